package ranking

import (
	"context"
	"slices"

	"twical/internal/eventtype"
	"twical/internal/namekind"
	"twical/internal/nlp/doc"
	"twical/internal/rank"
	"twical/internal/recipe/names"
	"twical/internal/recipe/streams"
	"twical/shared/post"
)

// Outcome is how one entry was judged, beside the confidence that it was given.
type Outcome struct {
	Group      string
	Confidence float64
	// Date is whether the day is right, and Right whether the entity is too.
	Date, Right          bool
	Phrase, Type, Usable bool
}

// Training is the judged entries that the ranking's models are fitted on. Their features come from models of
// publicity and of names' kinds that have not seen the entry's corpus, just as the shipped models have not seen a
// user's posts.
type Training struct {
	Corpora Corpora
	Judged  []Judged
	Kinds   namekind.Model
}

// ReadTraining tags the judged corpora of a data folder, and pairs their stories with the built-in verdicts.
func ReadTraining(ctx context.Context, data string, tag func(*post.Post) *doc.Doc) (*Training, error) {
	labelled, err := names.Read(ctx, data)
	if err != nil {
		return nil, err
	}
	t := &Training{Corpora: OpenHeldOut(ctx, data, tag), Kinds: names.Fit(labelled, names.IsWidespread)}
	t.Judged, err = Match(t.Corpora)
	return t, err
}

// Fit returns the models of all corpora but one, or of all for "".
func (t *Training) Fit(types *eventtype.Model, without string) *rank.Models {
	return rank.Fit(t.without(without), types, t.Kinds)
}

func (t *Training) without(corpus string) (judged []rank.Judged) {
	for _, j := range t.Judged {
		if j.Family() != streams.Family(corpus) {
			judged = append(judged, rank.Judged{Story: j.Story, Verdict: j.Verdict})
		}
	}
	return judged
}

// HeldOut names and scores each judged story with models that were fitted without its corpus, and checks the
// result against its verdict. These verdicts do not say whether an entry is usable as printed.
func (t *Training) HeldOut(types *eventtype.Model) []Outcome {
	models := map[string]*rank.Models{}
	outcomes := make([]Outcome, len(t.Judged))
	for i, j := range t.Judged {
		if models[j.Family()] == nil {
			models[j.Family()] = t.Fit(types, j.Corpus)
		}
		m := models[j.Family()]
		desc := m.Describer(types).Describe(j.Story)
		phrase := desc.ShownPhrase()
		confidence, _ := m.Events.Judge(desc)
		outcomes[i] = Outcome{
			Group: j.Family(), Confidence: confidence,
			Date: j.DateOK, Right: j.DateOK && j.NameIsRight(desc.Lead.Text), Type: slices.Contains(j.Types, desc.Type),
			Phrase: j.PhraseIsRight(phrase) || phrase == desc.Phrase.Text && slices.ContainsFunc(desc.Phrase.Forms, j.PhraseIsRight),
		}
	}
	return outcomes
}

// ShareOf returns the share of some outcomes for which a test holds.
func ShareOf(outcomes []Outcome, holds func(Outcome) bool) float64 {
	return float64(len(Only(outcomes, holds))) / float64(max(len(outcomes), 1))
}

// Only returns the outcomes for which a test holds.
func Only(outcomes []Outcome, holds func(Outcome) bool) []Outcome {
	return slices.DeleteFunc(slices.Clone(outcomes), func(o Outcome) bool { return !holds(o) })
}

// Fifth is the entries whose confidence lies in one fifth of the range from 0 to 1.
type Fifth struct {
	Entries               int
	MeanConfidence, Right float64
}

// Calibration returns, for each fifth of the range of confidence, the share of its entries that are right.
func Calibration(outcomes []Outcome) (fifths [5]Fifth) {
	for i := range fifths {
		within := Only(outcomes, func(o Outcome) bool { return min(int(o.Confidence*5), 4) == i })
		fifths[i] = Fifth{Entries: len(within), Right: ShareOf(within, func(o Outcome) bool { return o.Right })}
		for _, o := range within {
			fifths[i].MeanConfidence += o.Confidence / float64(len(within))
		}
	}
	return fifths
}
