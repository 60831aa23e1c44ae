package streams

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/csv"
	"maps"
	"slices"

	"twical/shared/post"
)

// EachLabel visits each row of a gzipped table of labels with its post. The table's columns are
// separated by tabs. The first two are the corpus and the post's id, and visit gets the others.
func EachLabel(ctx context.Context, data string, table []byte, visit func(corpus string, p *post.Post, label []string) error) error {
	unpacked, err := gzip.NewReader(bytes.NewReader(table))
	if err != nil {
		return err
	}
	reader := csv.NewReader(unpacked)
	reader.Comma, reader.Comment = '\t', '#'
	rows, err := reader.ReadAll()
	if err != nil {
		return err
	}
	labels := map[string]map[string][][]string{}
	for _, row := range rows {
		corpus, id := row[0], row[1]
		if labels[corpus] == nil {
			labels[corpus] = map[string][][]string{}
		}
		labels[corpus][id] = append(labels[corpus][id], row[2:])
	}
	for _, corpus := range slices.Sorted(maps.Keys(labels)) {
		err := Each(ctx, data, corpus, func(p *post.Post) error {
			for _, label := range labels[corpus][p.ID] {
				if err := visit(corpus, p, label); err != nil {
					return err
				}
			}
			delete(labels[corpus], p.ID)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
