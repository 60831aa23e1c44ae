package corpus

import (
	"embed"
	"io/fs"

	"twical/shared/post"
)

// Details are the labels of when and where a post's events are, and whether they are still on.
// A nil layer is not labelled.
type Details struct {
	Times   [][2]string // a day and its HH:MM
	Off     []post.Day
	MovedTo []post.Day `json:"moved_to"`
	Places  []Range
}

// detailLabels are model-labelled posts of the streams, chosen by patterns for an hour, a word such as
// "cancelled", or a place. English has the sets train and dev, and the other languages dev and test.
//
//go:embed details/*.jsonl
var detailLabels embed.FS

// detailTests returns the labels of every language's test set.
func detailTests() (labels []byte) {
	paths, _ := fs.Glob(detailLabels, "details/*.test.jsonl")
	for _, path := range paths {
		file, _ := detailLabels.ReadFile(path)
		labels = append(labels, file...)
	}
	return labels
}

// WithDetails returns the stream posts that a set such as "en.train" labels, with their Details.
func WithDetails(streams []Example, set string) ([]Example, error) {
	labels, err := detailLabels.ReadFile("details/" + set + ".jsonl")
	if err != nil {
		return nil, err
	}
	return Standoff(streams, labels)
}
