package train

import (
	"twical/internal/corpus"
	"twical/internal/nlp"
	"twical/internal/train/card"
)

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

// tagger tags with the models that the job has written so far, and the built-in ones for the rest.
func (j *Job) tagger() (*nlp.Tagger, error) {
	models, err := nlp.Load(j.Out)
	if err != nil {
		return nil, err
	}
	return models.NewTagger(nlp.Options{}), nil
}

// modelLabelled credits our own labels on the streams' posts.
func modelLabelled(name string, size int) card.Set {
	return card.Set{Name: name, Size: size, Credit: "model-labelled for the project", Licence: "posts: " + corpus.StreamLicences}
}
