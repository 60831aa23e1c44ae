package fire

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"twical/internal/accuracy"
	"twical/internal/corpus"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/tagger"
	"twical/internal/nlp/token"
)

// Disasters trains the Hindi event tagger on the human-labelled disaster articles alone, and scores
// untyped triggers on their test file.
func (b *Bench) Disasters(ctx context.Context) (accuracy.Counts, error) {
	dir := filepath.Join(b.data, "indic", "hi-disaster-events")
	training, err := corpus.ReadTriggers(filepath.Join(dir, "train.conll"))
	if err != nil {
		return accuracy.Counts{}, err
	}
	test, err := corpus.ReadTriggers(filepath.Join(dir, "test.conll"))
	if err != nil {
		return accuracy.Counts{}, err
	}
	return b.triggers(ctx, training, test, triggerOptions(b.settings.Taggers))
}

// triggerOptions were chosen by cross-validation over the training articles.
func triggerOptions(o tagger.Options) tagger.Options {
	o.EntityBias, o.EventBias = 0, 1
	o.Events.L2, o.Dropout = 1, 0
	return o
}

func (b *Bench) triggers(ctx context.Context, training, test []corpus.Example, o tagger.Options) (accuracy.Counts, error) {
	var examples []tagger.Example
	for _, e := range training {
		e.Words = nil // the set leaves punctuation on its words, and our tokenizer takes it off
		if !isHeading(e.Text) {
			examples = append(examples, e.Tokenized(1))
		}
	}
	usual := triggerWords(examples)
	model, err := tagger.TrainSpans(ctx, b.pos, marked(b.lexicon, usual), consistent(examples, usual), o)
	if err != nil {
		return accuracy.Counts{}, err
	}
	var counts accuracy.Counts
	var ours, theirs token.Tokenizer
	t := model.NewTagger()
	for _, e := range test {
		d := doc.Doc{Tokens: ours.Split(e.Text)}
		if !isHeading(e.Text) {
			t.Tag(&d)
		}
		var found []corpus.Range
		for _, s := range d.Events {
			found = append(found, corpus.Range{int(d.Tokens[s.First].Start), int(d.Tokens[s.End-1].End)})
		}
		words := e.Tokens(&theirs)
		accuracy.Compare(&counts, corpus.Spans(e.Events, words), corpus.Spans(found, words))
	}
	return counts, nil
}

// isHeading reports whether a line ends without a stop. The training articles mark next to no
// trigger in their headings, and the tagger's window is too narrow to see that it is in one.
func isHeading(line string) bool {
	last, _ := utf8.DecodeLastRuneInString(line)
	return !strings.ContainsRune("।|.?!", last)
}

// triggerWords returns the words that end a trigger in a good share of their uses.
func triggerWords(examples []tagger.Example) map[string]bool {
	const goodShare = 0.3
	ends, uses := map[string]float64{}, map[string]float64{}
	for _, l := range examples {
		for _, t := range l.Tokens {
			uses[t.Norm]++
		}
		for _, s := range l.Events {
			ends[l.Tokens[s.End-1].Norm]++
		}
	}
	usual := map[string]bool{}
	for word, n := range ends {
		usual[word] = n >= goodShare*uses[word]
	}
	return usual
}

// marked returns a copy of a lexicon in which the trigger words share a trait.
func marked(lexicon *tagger.Lexicon, usual map[string]bool) *tagger.Lexicon {
	copied := *lexicon
	copied.Words = slices.Clone(lexicon.Words)
	for i := range copied.Words {
		if word := &copied.Words[i]; usual[word.Spelling] {
			word.Traits = append(slices.Clip(word.Traits), "trigger")
		}
	}
	return &copied
}

// consistent drops the sentences that leave a trigger word unmarked, or mark a whole clause. The labellers marked
// only about half of a disaster's mentions, and the tagger would learn noise from the rest.
func consistent(examples []tagger.Example, usual map[string]bool) []tagger.Example {
	const longestTrigger = 2
	return slices.DeleteFunc(examples, func(l tagger.Example) bool {
		if slices.ContainsFunc(l.Events, func(s doc.Span) bool { return s.End-s.First > longestTrigger }) {
			return true
		}
		for i, t := range l.Tokens {
			word := doc.Span{First: int32(i), End: int32(i + 1)}
			if usual[t.Norm] && !slices.ContainsFunc(l.Events, word.Overlaps) {
				return true
			}
		}
		return false
	})
}
