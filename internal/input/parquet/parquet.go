// Package parquet turns the rows of a Parquet file into JSON Lines, for package input to read.
package parquet

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/go-faster/jx"
	library "github.com/parquet-go/parquet-go"
)

// flushBytes is how much JSON is gathered for each write.
const flushBytes = 128 << 10

// WriteJSONLines writes each row as one object, with the columns whose path of keys is wanted.
// It holds one page of each such column at a time.
func WriteJSONLines(file *os.File, wanted func(path []string) bool, out io.Writer) (err error) {
	// The library trusts the offsets and lengths inside a page, and a damaged one makes it panic.
	defer func() {
		if cause := recover(); cause != nil {
			err = damaged(fmt.Errorf("%v", cause))
		}
	}()
	f, err := open(file)
	if err != nil {
		return err
	}
	var columns []*column
	root := newNode(f.Root(), nil, wanted, &columns)
	if root == nil {
		return fmt.Errorf("the file has no column of text that twical knows: name it with --text-column (its columns are %.400q)", columnNames(f))
	}
	for i, group := range f.RowGroups() {
		if err := checkPages(file, &f.Metadata().RowGroups[i], columns); err != nil {
			return err
		}
		if err := writeRows(group, root, columns, out); err != nil {
			return err
		}
	}
	return nil
}

func columnNames(f *library.File) (names []string) {
	for _, c := range f.Root().Columns()[:min(len(f.Root().Columns()), 20)] {
		names = append(names, c.Name())
	}
	return names
}

func writeRows(group library.RowGroup, root *node, columns []*column, out io.Writer) error {
	for _, c := range columns {
		c.values, c.unread = library.NewColumnChunkValueReader(group.ColumnChunks()[c.index]), nil
		defer c.values.Close()
	}
	var w jx.Writer
	for left := group.NumRows(); left > 0; left-- {
		start := len(w.Buf)
		if err := root.write(&w); err != nil {
			_, _ = out.Write(w.Buf[:start]) // the rows before the fault still count
			if errors.Is(err, errLongRow) {
				return err
			}
			return damaged(err)
		}
		if len(w.Buf) == start {
			w.RawStr("{}")
		}
		if w.RawStr("\n"); len(w.Buf) >= flushBytes || left == 1 {
			if _, err := out.Write(w.Buf); err != nil {
				return err
			}
			w.Buf = w.Buf[:0]
		}
	}
	return nil
}

func damaged(cause error) error {
	return fmt.Errorf("the Parquet file is damaged (%.200q)", cause.Error())
}
