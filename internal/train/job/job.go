// Package job is what `twical train` gives the trainer of each model.
package job

import "twical/internal/corpus"

// Job is one run of training.
type Job struct {
	Data    string // the folder of corpora
	Out     string // the folder to write models and cards to
	HeldOut *corpus.HeldOut
	// Own has the user's labelled posts, by language.
	Own  map[string][]corpus.Example
	Seed uint64
	// Step reports what the trainer starts next.
	Step func(what string)
}
