package english

import (
	_ "embed"

	"twical/internal/corpus"
)

//go:embed teacher-labels.tsv.gz
var teacherLabels []byte

// TeacherSet returns the stream posts that the teacher labelled.
func TeacherSet(streams []corpus.Example) (Set, error) {
	examples, err := corpus.Taught(streams, teacherLabels)
	return Set{
		Name:    "Stream posts: all three layers",
		Credit:  "model-labelled, by RoBERTa (Liu and others, 2019) tuned on the public sets and the older stream posts",
		Licence: "RoBERTa: MIT; the posts are their authors'", Examples: examples, Weight: 0.7, EventWeight: 1.2,
	}, err
}
