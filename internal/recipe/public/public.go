// Package public holds the model-labelled posts that say whether a day is that of a public happening,
// and fits package publicity's classifier on them.
package public

import (
	"context"
	_ "embed"
	"slices"

	"twical/internal/ml/classify"
	"twical/internal/nlp/detect"
	"twical/internal/nlp/doc"
	"twical/internal/publicity"
	"twical/internal/recipe/streams"
	"twical/shared/post"
)

//go:embed posts.tsv.gz
var table []byte

// Labelled is the features of a post's date. Its class is 1 for a public happening.
type Labelled struct {
	classify.Example
	Family string
}

// Read tags the labelled posts of a data folder. A label is left out if the date rules do not find its day in the
// post.
func Read(ctx context.Context, data string, tag func(*post.Post) *doc.Doc) (labelled []Labelled, err error) {
	err = streams.EachLabel(ctx, data, table, func(corpus string, p *post.Post, label []string) error {
		d := tag(p)
		if i := slices.IndexFunc(d.Dates, func(date doc.Date) bool { return date.Day.String() == label[0] }); i >= 0 {
			example := classify.Example{Features: (&publicity.Post{Doc: d}).AppendFeatures(nil, &d.Dates[i])}
			if label[1] == "1" {
				example.Class = 1
			}
			labelled = append(labelled, Labelled{example, streams.Family(corpus)})
		}
		return nil
	})
	return labelled, err
}

// Fit returns the classifier of all corpora but one, or of all for "".
func Fit(labelled []Labelled, without string) detect.Model {
	const l2 = 20 // chosen by leaving corpora out
	var examples []classify.Example
	for _, l := range labelled {
		if l.Family != streams.Family(without) {
			examples = append(examples, l.Example)
		}
	}
	bias, weights := classify.MaxEnt(examples, classify.Shape{Features: detect.Buckets, Classes: 2}, l2).LogOdds()
	return detect.New(bias, 0, weights)
}
