package english

import (
	"context"
	"slices"
	"strings"

	"twical/internal/eval"
	"twical/internal/eval/corpus"
	"twical/internal/nlp"
	"twical/internal/nlp/tagger"
	"twical/internal/train/card"
	"twical/internal/train/job"
)

const about = "Three linear-chain CRFs for English posts: Penn Treebank parts of speech, untyped entities, and event phrases. " +
	"No test post, and no copy of one, is among the training data. Scores are F1 on exact spans unless marked."

// Input is all that the English taggers learn from.
type Input struct {
	Sets    []Set
	Streams []corpus.Example
}

// ReadInput reads the labelled sets, the teacher's labels and the streams, without the held-out posts.
func ReadInput(j *job.Job) (*Input, error) {
	sets, err := ReadSets(j.Data, j.HeldOut)
	if err != nil {
		return nil, err
	}
	streams, err := corpus.ReadStreams(j.Data, "en", j.HeldOut)
	if err != nil {
		return nil, err
	}
	taught, err := TeacherSet(streams)
	if err != nil {
		return nil, err
	}
	sets = append(sets, taught)
	if own := j.HeldOut.Drop(j.Own["en"]); len(own) > 0 {
		sets = append(sets, Set{Name: "Your own labelled posts", Credit: "yours", Licence: "yours", Examples: own, Weight: 4})
	}
	return &Input{sets, streams}, nil
}

// Train trains the English taggers, and writes them with their card.
func Train(ctx context.Context, j *job.Job) error {
	j.Step("en: reading the corpora")
	in, err := ReadInput(j)
	if err != nil {
		return err
	}
	c := &card.Card{Title: "English taggers", About: about, Sets: in.credits(), Seed: j.Seed}

	j.Step("en: word classes")
	lexicon, err := NewLexicon(j.Data, in.Streams, j.Seed)
	if err != nil {
		return err
	}
	j.Step("en: parts of speech")
	lessons, options := Lessons(in.Sets, LoweredShare, j.Seed), Options(j.Seed)
	model, err := tagger.TrainPOS(ctx, lexicon, lessons, options)
	if err != nil {
		return err
	}
	j.Step("en: entities and event phrases")
	if model, err = tagger.TrainSpans(ctx, model, lexicon, lessons, options); err != nil {
		return err
	}

	rows, err := eval.English(j.Data, nlp.Only("en", &nlp.Language{Taggers: model}))
	if err != nil {
		return err
	}
	for _, r := range rows {
		if !strings.HasPrefix(r.Measure, "Dates") { // dates come from rules, which change without the model
			c.Scores = append(c.Scores, card.Score{Measure: r.Measure, Value: r.F1()})
		}
	}
	file, err := model.MarshalBinary()
	if err != nil {
		return err
	}
	return c.Write(j.Out, nlp.TaggerFile("en"), file)
}

func (in *Input) credits() []card.Set {
	var credits []card.Set
	for _, s := range in.Sets {
		if i := slices.IndexFunc(credits, func(c card.Set) bool { return c.Name == s.Name }); i >= 0 {
			credits[i].Size += len(s.Examples)
		} else {
			credits = append(credits, card.Set{Name: s.Name, Size: len(s.Examples), Credit: s.Credit, Licence: s.Licence})
		}
	}
	return append(credits,
		card.Set{Name: "Unlabelled stream posts: word classes and habits of case", Size: len(in.Streams), Credit: corpus.StreamCredits, Licence: corpus.StreamLicences},
		card.Set{Name: "Evita's lists of event nouns", Size: len(eventWordLists), Credit: "Saurí, Knippen, Verhagen and Pustejovsky (2005)", Licence: "Apache 2.0"},
	)
}
