package rank

import (
	"slices"

	"twical/internal/count"
)

// relate tells what an entity's weaker day is to its stronger one: another occasion, a further day
// of the same event, or an echo, which people only reach by "today", "tomorrow" or "last night".
func relate(weak, strong *name) (run, same bool) {
	sizeable := 4*weak.voices >= strong.voices
	together := sharesCompany(weak, strong)
	switch {
	case sizeable && weak.part(weak.dating.InRange) >= 0.3 && strong.part(strong.dating.InRange) >= 0.15:
		return true, true
	case !together && differInPlace(weak, strong):
		return false, false
	case sizeable && together && weak.part(weak.dating.Weekday+weak.dating.Explicit+weak.dating.DayOfMonth) >= 0.7 && weak.voices >= fewVoices:
		return true, true
	case !sizeable || !isPlanned(weak, strong):
		return false, true
	}
	// Without company to tell by, an entity with many other dates is on tour.
	onTour := share(weak.voices+strong.voices, strong.entityVoices) < 0.4
	same = together || !onTour
	return same, same
}

// isPlanned reports whether people named the weaker day beforehand, about as they did the stronger.
func isPlanned(weak, strong *name) bool {
	planned := weak.dating.Planned
	return planned >= 2*count.Voice && weak.part(planned) >= 0.25 && 3*planned >= strong.dating.Planned
}

// echoesWeek reports whether e is other's weekday read a week off: nearly all its posts give only
// the weekday, and they name no other place.
func echoesWeek(e, other *event) bool {
	here, there := e.head(), other.nameOf(e.head())
	return here.part(here.dating.Weekday) >= 0.75 && there.voices > here.voices &&
		(sharesCompany(here, there) || !differInPlace(here, there))
}

// sharesCompany reports whether some other entity is often named with both.
func sharesCompany(a, b *name) bool {
	often := func(n *name, with count.Tally) bool {
		return with.Posts >= 2 && share(with.Weight, n.voices) >= 0.1 && !a.has(with.Text) && !b.has(with.Text)
	}
	for _, with := range a.forms[0].With {
		if often(a, with) && often(b, b.with(with.Text)) {
			return true
		}
	}
	return false
}

// differInPlace reports whether each has a location or a venue that the other's posts never name.
func differInPlace(a, b *name) bool {
	here, there := a.place(), b.place()
	return here != "" && there != "" && a.with(there).Posts == 0 && b.with(here).Posts == 0
}

// place returns the key of the location or venue that the name's posts give most, if enough do.
func (n *name) place() string {
	for _, f := range n.forms {
		if len(f.Places) > 0 && f.Places[0].Weight >= count.Voice && share(f.Places[0].Weight, n.voices) >= 0.04 {
			return f.Places[0].Text
		}
	}
	return ""
}

// with returns how often the name's posts name another entity.
func (n *name) with(key string) count.Tally {
	for _, f := range n.forms {
		if i := slices.IndexFunc(f.With, func(with count.Tally) bool { return with.Text == key }); i >= 0 {
			return f.With[i]
		}
	}
	return count.Tally{}
}
