package rank

import (
	"math"
	"slices"

	"twical/internal/count"
	"twical/internal/mention"
)

// significantG2 is the G² that chance exceeds once in a hundred times.
const significantG2 = 6.63

// fewVoices is the support below which chance explains much of what a name's posts say.
const fewVoices = 4 * count.Voice

// strengthOf returns a name's G², less what makes it doubtful as an event. It is 0 if the
// name is with the day hardly more often than expected.
func (r *ranker) strengthOf(n *name) float64 {
	// A short form that is used for other things too must not weaken the name.
	g2 := max(n.forms[0].G2, r.margins.G2(n.forms[0].Day, n.voices, n.entityVoices))
	if g2 < significantG2 || n.posts < count.MinPosts {
		if !n.isForetold() {
			return 0
		}
		g2 = significantG2
	}
	corroborated := min(1, n.voices.Voices()/2)
	if n.isCoincidence() {
		corroborated *= 0.4
	}
	return g2 * corroborated * n.asName() * n.asBurst() * n.asDated() * n.asHappening()
}

// isForetold reports what is no chance, however common the name: two people who write out the same
// date, or one who announces an event on it.
func (n *name) isForetold() bool {
	d := n.dating
	return d.Explicit > 0 && d.Explicit+d.DayOfMonth >= 2*count.Voice || d.Announced > 0 && n.namesAnOccasion()
}

// asName is how far the corpus uses the name for something that acts or takes place.
func (n *name) asName() float64 {
	merit := 1 - 0.7*min(1, 2.5*n.roleShare(mention.Location))
	merit *= 1 - 0.8*n.roleShare(mention.Credit)
	merit *= 1 - 1.5*max(0, n.roleShare(mention.Common)-0.6)
	if n.isBareTag() {
		merit *= 0.5
	}
	return merit
}

// isBareTag reports a hashtag of one word, which is a channel or a mood as often as an event.
func (n *name) isBareTag() bool {
	shown := n.shown()
	return shown.tagOnly && len(shown.words) == 1
}

// asBurst is how far the day stands out from the entity's usual days, and from the same weekday
// a week off. G² sees neither an entity that is in the news for a month nor a weekly habit.
func (n *name) asBurst() float64 {
	others := slices.Concat(n.nearby[:count.Week], n.nearby[count.Week+1:])
	slices.Sort(others)
	usual := others[len(others)/2]
	weekly := min(n.nearby[0], n.nearby[2*count.Week])
	return share(n.formVoices, n.formVoices+2*usual+2*weekly)
}

// asDated is how sure the day is, and whether the event was news when the posts were written.
func (n *name) asDated() float64 {
	// 1 if all was written on one day, and about √k for k days.
	spread := n.dating.Attested.Voices() / math.Sqrt(n.formVoices.Voices())
	merit := math.Sqrt(min(max(spread, 1), 3)/3) * (1 - 0.6*n.part(n.dating.Recalled))
	if n.dating.DayOfMonth == n.formVoices && spread < 1.5 { // one afternoon's "on the 1st" is a hole or an inning
		merit *= 0.2
	}
	return merit
}

// asHappening is how far the posts agree that something happens.
func (n *name) asHappening() float64 {
	const enough = 0.2 // of the voices, for one phrase
	var most count.Weight
	for _, f := range n.forms {
		if i := slices.IndexFunc(f.Phrases, func(p count.Tally) bool { return !isEmptyPhrase(p.Text) }); i >= 0 {
			most += f.Phrases[i].Weight
		}
	}
	return 0.7 + 0.3*min(1, n.part(most)/enough+n.part(n.dating.Holiday))
}

// claim orders a day's names, and so picks each event's head: what happens, before where.
func (n *name) claim() float64 { return n.strength * (1 - 0.5*n.roleShare(mention.Venue)) }

// score is the strength of the story's best day.
func (s story) score() float64 {
	best := 0.0
	for _, e := range slices.Concat(s.run, s.echoes) {
		best = max(best, e.strength)
	}
	return best
}
