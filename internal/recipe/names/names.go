// Package names holds the model-labelled kinds of names, and finds the names in the corpora.
package names

import (
	"context"
	_ "embed"
	"fmt"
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
	err = streams.EachLabel(ctx, data, table, func(_ string, p *post.Post, label []string) error {
		first, _ := strconv.Atoi(label[0])
		end, _ := strconv.Atoi(label[1])
		kind := slices.Index(namekind.Names[:], label[2])
		if kind < 0 || first >= end || end > len(p.Text) {
			return fmt.Errorf("the label %q does not fit the post %s", label, p.ID)
		}
		labelled = append(labelled, Labelled{namekind.Example{Name: strings.Clone(p.Text[first:end]), Kind: namekind.Kind(kind)}, label[3] == "1"})
		return nil
	})
	return labelled, err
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

// IsWidespread picks the names that several corpora have. A model fitted on only these has no special knowledge of
// any one corpus, so its scores there are like those on a user's posts.
func IsWidespread(l Labelled) bool { return l.Widespread }
