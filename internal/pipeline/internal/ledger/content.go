package ledger

import (
	"bytes"
	"context"
	"errors"

	"twical/internal/mention"
	"twical/internal/pipeline/internal/tree"
	"twical/internal/schema"
)

// A post's content is its record followed by its text, if that is stored. Normally the content is copied into the
// row of each day that the post names, so that one scan reads a whole day. If the copies would take more than
// maxRepeatedBytes, it is kept once, and each day's row holds only referenceMark and that row's key. Such rows
// are few and lie together, so that they take few nodes to read.
const (
	maxRepeatedBytes = 8 << 10
	referenceMark    = 0 // no record starts with it
)

func contentOf(record []byte, text mention.Text) []byte {
	if text.Body == "" {
		return record
	}
	const overhead = 12
	content := bytes.NewBuffer(append(make([]byte, 0, len(record)+len(text.Body)+len(text.URL)+overhead), record...))
	schema.EncodeTo(content, &text)
	return content.Bytes()
}

// readContent fills a record that points into the row, and returns its encoding and that of the text.
func readContent(row *tree.Row, r *mention.Record) (record, text []byte, err error) {
	if text, err = r.View(row.Value); err != nil {
		return nil, nil, badRow(row)
	}
	return row.Value[:len(row.Value)-len(text)], text, nil
}

// readText is readContent for the text, which is empty if it is not kept.
func readText(row *tree.Row, r *mention.Record) (text mention.Text, err error) {
	_, encoded, err := readContent(row, r)
	if len(encoded) > 0 && schema.Decode(encoded, &text) != nil {
		return text, badRow(row)
	}
	return text, err
}

func isReference(row *tree.Row) bool { return len(row.Value) > 0 && row.Value[0] == referenceMark }

// resolve fills in the content of those days' rows that hold only a reference to it.
func (l *Ledger) resolve(ctx context.Context, rows []tree.Row) error {
	var keys []string
	for i := range rows {
		if isReference(&rows[i]) {
			keys = append(keys, string(rows[i].Value[1:]))
		}
	}
	shared, err := l.tree.Lookup(ctx, keys...)
	contents := make(map[string][]byte, len(shared))
	for _, row := range shared {
		contents[row.Key] = row.Value
	}
	for i := range rows {
		if !isReference(&rows[i]) {
			continue
		}
		if content, ok := contents[string(rows[i].Value[1:])]; ok {
			rows[i].Value = content
		}
	}
	return err
}

// lookupContent returns the days' rows with some keys, each with its content.
func (l *Ledger) lookupContent(ctx context.Context, keys []string) ([]tree.Row, error) {
	rows, err := l.tree.Lookup(ctx, keys...)
	if err != nil {
		return nil, err
	}
	return rows, l.resolve(ctx, rows)
}

// resolvedAtOnce is how many rows a scan holds back after it meets a reference, so that many references are looked
// up together.
const resolvedAtOnce = 4096

// scanContent is a scan of days' rows that gives each its content.
func (l *Ledger) scanContent(ctx context.Context, from, to string, visit func(*tree.Row) error) error {
	var waiting []tree.Row
	release := func() error {
		rows := waiting
		waiting = nil
		err := l.resolve(ctx, rows)
		for i := 0; i < len(rows) && err == nil; i++ {
			err = visit(&rows[i])
		}
		return err
	}
	err := l.tree.Scan(ctx, from, to, func(row *tree.Row) error {
		if len(waiting) == 0 && !isReference(row) {
			return visit(row)
		}
		if waiting = append(waiting, *row); len(waiting) < resolvedAtOnce {
			return nil
		}
		return release()
	})
	if err == nil && len(waiting) > 0 {
		err = release()
	}
	if errors.Is(err, tree.ErrStop) {
		return nil
	}
	return err
}
