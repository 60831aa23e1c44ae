// Package names holds the model-labelled kinds of names, and finds the names in the corpora.
package names

import (
	"bytes"
	"compress/gzip"
	"context"
	_ "embed"
	"encoding/csv"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"twical/internal/namekind"
	"twical/internal/recipe/streams"
	"twical/shared/post"
)

//go:embed kinds.tsv.gz
var table []byte

// Labelled is a name with its kind.
type Labelled struct {
	namekind.Example
	// Widespread says that several corpora have the name, so it would be known without any one of them.
	Widespread bool
}

// Read returns the labelled names, whose text it takes from the streams of a data folder.
func Read(ctx context.Context, data string) (labelled []Labelled, err error) {
	unpacked, err := gzip.NewReader(bytes.NewReader(table))
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(unpacked)
	reader.Comma, reader.Comment = '\t', '#'
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, err
	}
	byPost := map[string]map[string][][]string{}
	for _, row := range rows {
		if byPost[row[0]] == nil {
			byPost[row[0]] = map[string][][]string{}
		}
		byPost[row[0]][row[1]] = append(byPost[row[0]][row[1]], row)
	}
	for _, corpus := range slices.Sorted(maps.Keys(byPost)) {
		err := streams.Each(ctx, data, corpus, func(p *post.Post) error {
			for _, row := range byPost[corpus][p.ID] {
				first, _ := strconv.Atoi(row[2])
				end, _ := strconv.Atoi(row[3])
				kind := slices.Index(namekind.Names[:], row[4])
				if kind < 0 || first >= end || end > len(p.Text) {
					return fmt.Errorf("the label %q does not fit its post", row)
				}
				labelled = append(labelled, Labelled{namekind.Example{Name: strings.Clone(p.Text[first:end]), Kind: namekind.Kind(kind)}, row[5] == "1"})
			}
			delete(byPost[corpus], p.ID)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return labelled, nil
}

// Fit returns the model of the labelled names that are wanted.
func Fit(labelled []Labelled, wanted func(Labelled) bool) namekind.Model {
	var examples []namekind.Example
	for _, l := range labelled {
		if wanted(l) {
			examples = append(examples, l.Example)
		}
	}
	return namekind.Fit(examples)
}

// IsWidespread picks the names for a model that knows no corpus better than it would know a new one.
func IsWidespread(l Labelled) bool { return l.Widespread }
