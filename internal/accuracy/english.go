package accuracy

import (
	"cmp"
	"path/filepath"
	"slices"

	"twical/internal/corpus"
	"twical/internal/nlp"
)

// Row is one named measurement.
type Row struct {
	Measure string
	Counts
}

// Rows returns the layers that a set labels.
func (s Scores) Rows(set string) []Row {
	rows := []Row{
		{"Entities, " + set, s.Entities}, {"Event phrases, " + set, s.Events}, {"Dates, " + set, s.Dates},
		{"Times, " + set, s.Times}, {"Days that are off, " + set, s.Off}, {"New days, " + set, s.MovedTo}, {"Places, " + set, s.Places},
	}
	return slices.DeleteFunc(rows, func(r Row) bool { return r.Counts == Counts{} })
}

// English scores the English taggers and dates on the test sets of a data folder.
func English(data string, models *nlp.Models) ([]Row, error) {
	var err error
	read := func(reader func(string) ([]corpus.Example, error), path string) []corpus.Example {
		examples, readErr := reader(filepath.Join(data, path))
		err = cmp.Or(err, readErr)
		return slices.DeleteFunc(examples, func(e corpus.Example) bool { return e.Lang != "en" })
	}
	t := models.NewTagger(nlp.Options{})
	stream := read(corpus.ReadPosts, "model-labelled/en-stream.test.jsonl")
	bluesky, blueskyErr := corpus.ReadBlueskyTest(data)
	rows := slices.Concat(
		[]Row{{"Parts of speech (accuracy), ritter-eval", ScorePOS(models.Language("en").Taggers, read(corpus.ReadTweetPOS, "english/twitter-supersense/ritter-eval.tsv"))}},
		Score(t, read(corpus.ReadEntitiesAsLabelled, "english/wnut16/dev")).Rows("wnut16/dev"),
		Score(t, stream).Rows("en-stream.test"),
		Scores{Entities: Score(t, Lowered(stream)).Entities}.Rows("en-stream.test in lower case"),
		Score(t, bluesky).Rows("bluesky.test"),
		Score(t, read(corpus.ReadPosts, "english/dates/xtime-train.jsonl")).Rows("xtime-train"),
		Score(t, read(corpus.ReadPosts, "english/dates/tweetime-dev.jsonl")).Rows("tweetime-dev"),
		Score(t, read(corpus.ReadPosts, "english/dates/reported-faults.jsonl")).Rows("reported-faults"),
		Score(t, read(corpus.ReadPosts, "english/dates/reported-faults-2.jsonl")).Rows("reported-faults-2"),
		Score(t, read(corpus.ReadPosts, "model-labelled/en-details.test.jsonl")).Rows("en-details.test"),
	)
	return rows, cmp.Or(err, blueskyErr)
}
