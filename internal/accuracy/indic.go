package accuracy

import (
	"path/filepath"
	"slices"
	"strings"

	"twical/internal/corpus"
	"twical/internal/nlp"
)

// Detection counts verdicts on messages. Its Counts are those of event messages.
type Detection struct {
	Counts
	Messages int
}

// Add counts one verdict.
func (d *Detection) Add(wanted, found bool) {
	d.Messages++
	if wanted {
		d.Wanted++
	}
	if found {
		d.Found++
	}
	if wanted && found {
		d.Right++
	}
}

// Accuracy is the share of the verdicts that are right.
func (d Detection) Accuracy() float64 {
	return 1 - float64(d.Wanted+d.Found-2*d.Right)/float64(max(d.Messages, 1))
}

// ScoreDetection compares a tagger's verdicts with whether the messages have an event phrase.
func ScoreDetection(t *nlp.Tagger, messages []corpus.Example) Detection {
	var d Detection
	for i := range messages {
		d.Add(len(messages[i].Events) > 0, t.Tag(messages[i].Post()).IsEvent)
	}
	return d
}

// IndicScores are the scores of one language's models.
type IndicScores struct {
	Scores
	// Headlines leaves out the chatter, which is easy to tell from news.
	Detection, Headlines Detection
	POS                  Counts
	Treebank             string
}

var indicTreebanks = map[string]struct {
	name, path string
	read       func(string) ([]corpus.Example, error)
}{
	"hi": {"UD Hindi-HDTB test", "ud-pos/Hindi-HDTB/hi-ud-test.conllu.gz", corpus.ReadTreebank},
	"ta": {"UD Tamil-TTB test", "ud-pos/Tamil-TTB/ta_ttb-ud-test.conllu.gz", corpus.ReadTreebank},
	"ml": {"UD Malayalam-UFAL, second half", corpus.MalayalamTreebank, corpus.ReadSecondHalfOfTreebank},
}

// Indic scores one language's models on the test sets of a data folder.
func Indic(data, lang string, models *nlp.Models) (IndicScores, error) {
	messages, err := corpus.ReadPosts(filepath.Join(data, "model-labelled", lang+".test.jsonl"))
	if err != nil {
		return IndicScores{}, err
	}
	treebank := indicTreebanks[lang]
	sentences, err := treebank.read(filepath.Join(data, "indic", treebank.path))
	headlines := slices.DeleteFunc(slices.Clone(messages), func(e corpus.Example) bool { return !strings.HasSuffix(e.Source, "-headlines") })
	t := models.NewTagger(nlp.Options{})
	return IndicScores{
		Scores: Score(t, messages), Detection: ScoreDetection(t, messages), Headlines: ScoreDetection(t, headlines),
		POS: ScorePOS(models.Language(lang).Taggers, sentences), Treebank: treebank.name,
	}, err
}
