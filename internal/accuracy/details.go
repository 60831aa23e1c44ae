package accuracy

import (
	"slices"

	"twical/internal/corpus"
	"twical/internal/nlp"
	"twical/internal/nlp/doc"
	"twical/shared/post"
)

// DetailScores are the results on times of day, days that are off, new days and places.
type DetailScores struct{ Times, Off, MovedTo, Places Counts }

func (s *DetailScores) add(e *corpus.Example, d *doc.Doc) {
	var times [][2]string
	var off, movedTo []post.Day
	for _, date := range d.Dates {
		if c := date.Clock; c.HasTime {
			times = append(times, [2]string{date.Day.String(), string(c.AppendTime(nil))})
		}
		switch date.Status {
		case doc.Cancelled, doc.Postponed:
			off = append(off, date.Day)
		case doc.Rescheduled:
			movedTo = append(movedTo, date.Day)
		}
	}
	compareSets(&s.Times, e.Times, times)
	compareSets(&s.Off, e.Off, off)
	compareSets(&s.MovedTo, e.MovedTo, movedTo)
	if e.Places != nil {
		wanted, found := spellings(e.Text, e.Places, d, d.Places)
		compareSets(&s.Places, append([]string{}, wanted...), found)
	}
}

// compareSets counts each answer once, and passes over a layer that is not labelled.
func compareSets[T comparable](c *Counts, wanted, found []T) {
	distinct := func(all []T) (set []T) {
		for _, answer := range all {
			if !slices.Contains(set, answer) {
				set = append(set, answer)
			}
		}
		return set
	}
	if wanted != nil {
		Compare(c, distinct(wanted), distinct(found))
	}
}

// IndicDetails scores times and statuses on the test posts of Hindi, Tamil or Malayalam.
func IndicDetails(data, lang string, models *nlp.Models) ([]Row, error) {
	posts, err := corpus.ReadStreams(data, lang, new(corpus.HeldOut), corpus.StreamsOf(lang))
	if err != nil {
		return nil, err
	}
	if posts, err = corpus.WithDetails(posts, lang+".test"); err != nil {
		return nil, err
	}
	return Score(models.NewTagger(nlp.Options{}), posts).Rows(lang + "-details.test"), nil
}
