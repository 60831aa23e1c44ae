package rank

import (
	"cmp"
	"slices"

	"twical/internal/count"
	"twical/internal/mention"
)

// event is the names that one day's posts use for one happening, its head first.
type event struct {
	day      count.Day
	names    []*name
	strength float64

	link *link // see ranker.linkOf
}

func (e *event) head() *name { return e.names[0] }

// subject is the name that the event is shown by. G² favours a rare name, so the head of a few
// posts may be a venue or a mood's hashtag. Then an act that most of them name takes its place.
// With many posts, what people are "at" is as likely the event itself.
func (e *event) subject() *name {
	head := e.head()
	if head.voices >= fewVoices || !head.isSetting() {
		return head
	}
	for _, n := range e.names[1:] {
		if !n.isSetting() && slices.ContainsFunc(n.forms, func(f *form) bool { return share(head.with(f.Key).Weight, head.voices) >= 0.6 }) {
			return n
		}
	}
	return head
}

func (n *name) isSetting() bool {
	return n.isBareTag() || n.roleShare(mention.Location)+n.roleShare(mention.Venue) >= 0.5
}

// dayEvents is one day's events, and the event of each entity key.
type dayEvents struct {
	events []*event
	byKey  map[string]member
}

type member struct {
	*event
	name *name
}

// How much of a name's posts must name an event for it to be part of that event.
const (
	joinShare = 0.3
	// joinShareOfDay is enough if what they name is hardly ever named with another day.
	joinShareOfDay = 0.15
)

// joinCredit is what the other posts of such a name add to the event, since they may be about
// something else.
const joinCredit = 0.5

// eventsOn groups a day's names into events. From the strongest down, a name joins the event
// that most of its posts also name, or starts its own.
func (r *ranker) eventsOn(day count.Day) *dayEvents {
	if d := r.days[day]; d != nil {
		return d
	}
	d := &dayEvents{byKey: map[string]member{}}
	r.days[day] = d
	names := r.joinAliases(r.candidates[day])
	slices.SortStableFunc(names, func(a, b *name) int { return cmp.Compare(b.claim(), a.claim()) })
	for _, n := range names {
		e, overlap := d.hostOf(n)
		if e == nil {
			e = d.inSameWords(n)
		}
		if e == nil {
			e = &event{day: day, strength: n.strength}
			d.events = append(d.events, e)
		} else {
			e.strength = max(e.strength+n.strength*max(1-overlap, 0)*joinCredit, n.strength)
		}
		e.names = append(e.names, n)
		for _, f := range n.forms {
			d.byKey[f.Key] = member{e, n}
		}
	}
	return d
}

// hostOf returns the event that n is a part of, if any, and the share of n's posts that name it.
func (d *dayEvents) hostOf(n *name) (host *event, overlap float64) {
	shared := map[*name]count.Weight{}
	best := 1.0
	for _, f := range n.forms {
		for _, with := range f.With {
			other, ok := d.byKey[with.Text]
			if !ok {
				continue
			}
			shared[other.name] += with.Weight
			if pull := pull(n, other, shared[other.name]); pull > best {
				best, host, overlap = pull, other.event, n.part(shared[other.name])
			}
		}
	}
	return host, overlap
}

// pull is above 1 if the posts that n shares with a member are enough to join its event.
func pull(n *name, other member, shared count.Weight) float64 {
	isHead, several := other.name == other.head(), shared >= 2*count.Voice
	pull := n.part(shared) / joinShare
	switch {
	case several && other.name.isOfTheDay():
		pull = n.part(shared) / joinShareOfDay
	case !isHead && other.name.focus() < 0.1: // an everyday name does not tie two events together
		return 0
	}
	if isHead && several && n.isOfTheDay() { // the occasion that a stronger name is at
		pull = max(pull, other.name.part(shared)/joinShareOfDay)
	}
	return pull
}

// focus is the share of the entity's mentions that are with this day.
func (n *name) focus() float64 { return share(n.voices, n.entityVoices) }

// isOfTheDay reports whether the name is an occasion's own. A holiday's is not, since all kinds of
// things happen on it.
func (n *name) isOfTheDay() bool {
	return n.focus() >= 0.45 && n.voices >= fewVoices && !n.isHoliday()
}

func (n *name) isHoliday() bool { return n.part(n.dating.Holiday) >= 0.3 }

// nameOf returns the event's name that shares a form with n.
func (e *event) nameOf(n *name) *name {
	i := slices.IndexFunc(e.names, func(own *name) bool {
		return slices.ContainsFunc(n.forms, func(f *form) bool { return own.has(f.Key) })
	})
	return e.names[i]
}
