package parquet

import (
	"bytes"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/go-faster/jx"
	library "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

// maxRowBytes bounds the JSON of one row, whose lists may repeat a long value for a few bits each time.
const maxRowBytes = 64 << 20

var errLongRow = errors.New("a row of the Parquet file is larger than the limit of 64 MB")

// node is a key of the JSON object: a column, or an object of further keys.
type node struct {
	key      []byte // quoted, with its colon
	column   *column
	children []*node
}

// column reads one leaf of the schema, a row at a time.
type column struct {
	index    int
	repeated bool
	write    func(*jx.Writer, library.Value)

	values library.ColumnChunkValueReader
	buffer [256]library.Value
	unread []library.Value
}

// newNode returns the wanted part of a schema, or nil, and adds its leaves to columns.
func newNode(c *library.Column, path []string, wanted func([]string) bool, columns *[]*column) *node {
	// A list wraps its items in two groups, which JSON has no keys for.
	for isList(c) && len(c.Columns()) == 1 {
		if c = c.Columns()[0]; len(c.Columns()) == 1 && c.Name() != "array" {
			c = c.Columns()[0]
		}
	}
	n := new(node)
	if c.Leaf() && path != nil && wanted(path) {
		n.column = &column{index: c.Index(), repeated: c.MaxRepetitionLevel() > 0, write: valueWriter(c.Type(), path)}
		*columns = append(*columns, n.column)
		return n
	}
	for _, inner := range c.Columns() {
		if child := newNode(inner, append(slices.Clip(path), inner.Name()), wanted, columns); child != nil {
			var w jx.Writer
			w.FieldStart(inner.Name())
			child.key, n.children = w.Buf, append(n.children, child)
		}
	}
	if n.children == nil {
		return nil
	}
	return n
}

func logicalType(t library.Type) format.LogicalTypeValue {
	if logical := t.LogicalType(); logical != nil {
		return logical.Value
	}
	return nil
}

func isList(c *library.Column) bool {
	_, is := logicalType(c.Type()).(*format.ListType)
	return is
}

// write writes the node's value in the next row, or nothing if that is null throughout.
func (n *node) write(w *jx.Writer) error {
	if n.column != nil {
		return n.column.writeRow(w)
	}
	separator := byte('{')
	for _, child := range n.children {
		before := len(w.Buf)
		w.Buf = append(append(w.Buf, separator), child.key...)
		afterKey := len(w.Buf)
		if err := child.write(w); err != nil {
			return err
		}
		if len(w.Buf) == afterKey {
			w.Buf = w.Buf[:before]
		} else {
			separator = ','
		}
	}
	if separator == ',' {
		w.ObjEnd()
	}
	return nil
}

// writeRow writes the column's value in the next row, or an array if it has several.
func (c *column) writeRow(w *jx.Writer) error {
	start, written := len(w.Buf), 0
	for first := true; first || c.repeated; first = false {
		if len(c.unread) == 0 {
			n, err := c.values.ReadValues(c.buffer[:])
			if c.unread = c.buffer[:n]; n == 0 && !first && errors.Is(err, io.EOF) {
				break
			} else if n == 0 {
				return errors.Join(errors.New("a column ends early"), err)
			}
		}
		value := c.unread[0]
		if !first && value.RepetitionLevel() == 0 {
			break
		}
		if c.unread = c.unread[1:]; value.IsNull() {
			continue
		}
		if written++; written > 1 {
			w.Comma()
		}
		if c.write(w, value); len(w.Buf) > maxRowBytes {
			return errLongRow
		}
	}
	if written > 1 {
		w.Buf = append(slices.Insert(w.Buf, start, '['), ']')
	}
	return nil
}

// valueWriter returns the function that writes a column's values as JSON.
func valueWriter(t library.Type, path []string) func(*jx.Writer, library.Value) {
	switch logical := logicalType(t).(type) {
	case *format.TimestampType:
		return timestampWriter(logical)
	case *format.DateType:
		return func(w *jx.Writer, v library.Value) {
			writeTime(w, time.Unix(int64(v.Int32())*24*3600, 0), time.DateOnly)
		}
	case *format.JsonType:
		return writeEmbeddedJSON
	}
	switch t.Kind() {
	case library.Boolean:
		return func(w *jx.Writer, v library.Value) { w.Bool(v.Boolean()) }
	case library.Int32:
		return func(w *jx.Writer, v library.Value) { w.Int32(v.Int32()) }
	case library.Int64:
		return func(w *jx.Writer, v library.Value) { w.Int64(v.Int64()) }
	case library.Int96:
		return writeInt96
	case library.Float:
		return func(w *jx.Writer, v library.Value) { writeFloat(w, float64(v.Float())) }
	case library.Double:
		return func(w *jx.Writer, v library.Value) { writeFloat(w, v.Double()) }
	}
	// Bluesky dumps keep these as JSON in a string. Other strings stay text, whatever they hold.
	if name := path[len(path)-1]; name == "record" || name == "embed" || name == "labels" {
		return writeEmbeddedJSON
	}
	return func(w *jx.Writer, v library.Value) { w.ByteStr(v.ByteArray()) }
}

func timestampWriter(t *format.TimestampType) func(*jx.Writer, library.Value) {
	layout, toTime := time.RFC3339Nano, time.UnixMicro
	if !t.IsAdjustedToUTC {
		layout = "2006-01-02T15:04:05.999999999"
	}
	switch t.Unit.Value.(type) {
	case *format.MilliSeconds:
		toTime = time.UnixMilli
	case *format.NanoSeconds:
		toTime = func(n int64) time.Time { return time.Unix(0, n) }
	}
	return func(w *jx.Writer, v library.Value) { writeTime(w, toTime(v.Int64()), layout) }
}

// writeInt96 writes Spark's timestamp: the nanoseconds of a day, then its Julian day number.
func writeInt96(w *jx.Writer, v library.Value) {
	const julianDayOf1970 = 2440588
	n := v.Int96()
	writeTime(w, time.Unix((int64(n[2])-julianDayOf1970)*24*3600, int64(n[1])<<32|int64(n[0])), time.RFC3339Nano)
}

func writeTime(w *jx.Writer, t time.Time, layout string) {
	w.Buf = append(t.UTC().AppendFormat(append(w.Buf, '"'), layout), '"')
}

// writeFloat keeps the exponent of a number too long to be exact, which shows an id to be rounded.
func writeFloat(w *jx.Writer, x float64) {
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		w.Null()
	case math.Abs(x) < 1e15:
		w.Buf = strconv.AppendFloat(w.Buf, x, 'f', -1, 64)
	default:
		w.Buf = strconv.AppendFloat(w.Buf, x, 'e', -1, 64)
	}
}

func writeEmbeddedJSON(w *jx.Writer, v library.Value) {
	if text := v.ByteArray(); jx.Valid(text) {
		w.Raw(bytes.ReplaceAll(text, []byte("\n"), []byte(" ")))
	} else {
		w.ByteStr(text)
	}
}
