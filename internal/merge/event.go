package merge

import (
	"cmp"
	"slices"

	"twical/internal/count"
	"twical/internal/lang/spec"
	"twical/internal/lexicon"
	"twical/internal/mention"
)

// Event is the names that one day's posts use for one happening.
type Event struct {
	Day count.Day
	// Names begins with the head, the name that is most strongly tied to the day.
	Names []*Name

	ofDay  map[string]member // the byKey of its day
	link   *link             // see Merger.linkOf
	report *report           // see Event.reported
}

// Head returns the name that the others joined. The entry may be shown by another one.
func (e *Event) Head() *Name { return e.Names[0] }

// G2 returns the association of the whole event with its day. Each name after the head adds its own G², scaled by
// the share of its posts that do not name the head. That is halved, since those posts may be about something else.
func (e *Event) G2() float64 {
	g2 := e.Head().G2
	for _, n := range e.Names[1:] {
		g2 = max(g2+max(n.G2, 0)*max(1-Share(n.Shared(e.Head()), n.Voices), 0)/2, n.G2)
	}
	return g2
}

// nameOf returns the first of the event's names that shares a form with n. There must be one.
func (e *Event) nameOf(n *Name) *Name {
	first := len(e.Names)
	for _, f := range n.Forms {
		if m := e.ofDay[f.Key]; m.event == e {
			first = min(first, slices.Index(e.Names, m.name))
		}
	}
	return e.Names[first]
}

// DayEvents is one day's events, and the event of each entity key.
type DayEvents struct {
	Day count.Day

	events []*Event
	byKey  map[string]member
}

type member struct {
	event *Event
	name  *Name
}

// The share of a name's voices that must also name an event, for it to be part of that event.
const (
	joinShare = 0.3
	// joinShareOfDay is the lower share that is enough if the event's name is hardly ever used with another day.
	joinShareOfDay = 0.15
)

// Group groups a day's names into events. From the strongest down, a name joins the event
// that most of its posts also name, or starts its own. Days can be grouped at the same time.
func Group(list count.Shortlist) *DayEvents {
	d := &DayEvents{Day: list.Day, byKey: make(map[string]member, len(list.Candidates))}
	names := slices.DeleteFunc(joinAliases(list), (*Name).isMisplaced)
	slices.SortStableFunc(names, func(a, b *Name) int { return cmp.Compare(b.strength(), a.strength()) })
	for _, n := range names {
		var e *Event
		for _, find := range [...]func(*Name) *Event{d.hostOf, d.sameOccasion, d.sameHappening, d.greatOccasion, d.inSameWords, d.inOtherScript} {
			if e = find(n); e != nil {
				break
			}
		}
		if e == nil {
			e = &Event{Day: list.Day, ofDay: d.byKey}
			d.events = append(d.events, e)
		}
		e.Names = append(e.Names, n)
		for _, f := range n.Forms {
			d.byKey[f.Key] = member{e, n}
		}
	}
	return d
}

// strength orders a day's names. It is lowered for a name that is mostly used as a place or a source. Such a name
// would otherwise become the head of one event made of all that happens there.
func (n *Name) strength() float64 {
	setting := 2*n.RoleShare(mention.Location) + n.RoleShare(mention.Credit) + n.RoleShare(mention.Venue)/2
	return max(n.G2, 0) * (1 - 0.8*min(setting, 1))
}

// hostOf returns the event that n is a part of, or nil.
func (d *DayEvents) hostOf(n *Name) (host *Event) {
	shared := map[*Name]count.Weight{}
	best := 1.0
	for _, f := range n.Forms {
		for _, with := range f.With {
			other, ok := d.byKey[with.Text]
			if !ok {
				continue
			}
			// A post may write the other name in two forms, so the sum is capped by what the sample shows.
			shared[other.name] += with.Weight
			if len(other.name.Forms) > 1 {
				shared[other.name] = min(shared[other.name], max(n.Shared(other.name), n.sampledWith(other.name)))
			}
			if pull := pull(n, other, shared[other.name]); pull > best {
				best, host = pull, other.event
			}
		}
	}
	return host
}

// sampledWith estimates from the sample how many of n's voices name any form of another name.
func (n *Name) sampledWith(other *Name) count.Weight {
	naming := 0
	for _, p := range n.Sample() {
		if slices.ContainsFunc(p.Entities, func(e mention.Entity) bool { return other.Has(e.Key) }) {
			naming++
		}
	}
	return n.formVoices * count.Weight(naming) / count.Weight(max(len(n.Sample()), 1))
}

// pull measures how strongly n is tied to a member of an event by the voices that they share. Above 1, n joins the
// event.
func pull(n *Name, other member, shared count.Weight) float64 {
	isHead, several := other.name == other.event.Head(), shared >= 2*count.Voice
	pull := n.Part(shared) / joinShare
	switch {
	case n.Cashtag() != nil && other.event.Head().Cashtag() != nil: // traders list unrelated firms in one post
		return 0
	case other.name.isPlace() && !n.isPlace() && other.event.hasActWithout(n): // a venue has many acts
		return 0
	case several && other.name.belongsToTheDay():
		pull = n.Part(shared) / joinShareOfDay
	case !isHead && other.name.Focus() < 0.1: // an everyday name does not tie two events together
		return 0
	}
	if isHead && several && n.belongsToTheDay() { // n is the occasion that a stronger name takes part in
		pull = max(pull, other.name.Part(shared)/joinShareOfDay)
	}
	return pull
}

// isPlace reports whether most posts give the name as where something happens, and it is not that of an occasion.
func (n *Name) isPlace() bool {
	isOccasion := slices.ContainsFunc(n.Forms[0].Words, func(w string) bool { return lexicon.Is(w, spec.Occasion) })
	return n.RoleShare(mention.Location)+n.RoleShare(mention.Venue) >= 0.6 && !isOccasion
}

// hasActWithout reports whether the event has names other than places, and no post names n with any of them. Then
// n is probably another act at the same venue.
func (e *Event) hasActWithout(n *Name) bool {
	acts := slices.DeleteFunc(slices.Clone(e.Names), (*Name).isPlace)
	return len(acts) > 0 && !slices.ContainsFunc(acts, func(act *Name) bool { return n.Shared(act) > 0 })
}

// belongsToTheDay reports whether the name is used for little else than this day's event. A holiday
// does not count, since all kinds of things happen on it.
func (n *Name) belongsToTheDay() bool {
	return n.Focus() >= 0.45 && n.Voices >= fewVoices && !n.IsHoliday()
}
