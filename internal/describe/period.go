package describe

import (
	"twical/internal/count"
	"twical/internal/lexicon"
	"twical/internal/nlp/doc"
)

// isEdge reports whether the entry stands for the first or the last day of a long period, as the sense says.
func (desc *Description) isEdge(sense doc.Sense) bool {
	if len(desc.Run) > 1 || desc.Lead.Name.IsHoliday() {
		return false
	}
	share := ShareOf(desc.Posts, func(p count.Sampled) bool { return p.Dates[p.Date].Sense&sense != 0 })
	return share == 1 || share >= 0.25 && desc.isSeveralPosts(share)
}

// atEdge changes a phrase and a pattern to say that the day is the first or last of a period. Without that, both
// ends of "early voting, May 3 to June 3" would read as the one day on which it takes place.
func (desc *Description) atEdge(phrase, pattern string) (string, string) {
	wording, kind := desc.wording(), lexicon.KindOf(phrase)
	first, last := desc.isEdge(doc.FirstDay), desc.isEdge(doc.LastDay)
	if first == last || pattern == wording.Deadline || desc.isAnniversary() {
		return phrase, pattern
	}
	isNoun := kind != nil && kind.IsNoun
	switch {
	case first && (isNoun || pattern == nameAlone):
		return phrase, fill(wording.FirstDay, pattern, "", "")
	case first:
		return phrase, pattern // a verb, such as "opens", is true of the first day
	case isNoun:
		return phrase, fill(wording.LastDay, pattern, "", "")
	case desc.namesAParticipant(): // it is the firm's offer that ends, and not the firm
		return wording.DeadlineNoun, wording.Deadline
	}
	return wording.EndPhrase, wording.LastDay
}
