package merge

import "twical/internal/count"

// relate compares two nearby days of one entity. If same is false, they are separate events. If run is true, they
// are days of one event. Otherwise the weaker day is an echo of the stronger.
func relate(weak, strong *Name) (run, same bool) {
	sizeable := 4*weak.Voices >= strong.Voices
	together := shareAnotherName(weak, strong)
	named := weak.Part(weak.Dating.Weekday + weak.Dating.Explicit + weak.Dating.DayOfMonth)
	switch {
	case sizeable && weak.Part(weak.Dating.InRange) >= 0.3 && strong.Part(strong.Dating.InRange) >= 0.15:
		return true, true
	case !together && differInPlace(weak, strong):
		return false, false
	case sizeable && together && named >= 0.7 && weak.Voices >= fewVoices:
		return true, true
	case !sizeable || !isPlanned(weak, strong):
		return false, true
	}
	// Both days were planned. If no other name ties them together, and the entity has many more
	// dates, they are two stops of a tour.
	onTour := Share(weak.Voices+strong.Voices, strong.EntityVoices) < 0.4
	same = together || !onTour
	return same, same
}

// isPlanned reports whether a fair share of the weaker day's posts were written in advance, and not far fewer than
// the stronger day's.
func isPlanned(weak, strong *Name) bool {
	planned := weak.Dating.Planned
	return planned >= 2*count.Voice && weak.Part(planned) >= 0.25 && 3*planned >= strong.Dating.Planned
}

// echoesWeek reports whether e is other's weekday, read a week off. That is so if nearly all its
// posts give only the weekday, and they name no other place.
func echoesWeek(e, other *Event) bool {
	here, there := e.Head(), other.nameOf(e.Head())
	return here.Part(here.Dating.Weekday) >= 0.75 && there.Voices > here.Voices && !statusesDiffer(e, other) &&
		(shareAnotherName(here, there) || !differInPlace(here, there))
}

// shareAnotherName reports whether some third entity is often named with both.
func shareAnotherName(a, b *Name) bool {
	often := func(n *Name, with count.Tally) bool {
		return with.Posts >= 2 && Share(with.Weight, n.Voices) >= 0.1 && !a.Has(with.Text) && !b.Has(with.Text)
	}
	for _, with := range a.Forms[0].With {
		if often(a, with) && often(b, b.With(with.Text)) {
			return true
		}
	}
	return false
}

// differInPlace reports whether each has a location or a venue that the other's posts never name.
func differInPlace(a, b *Name) bool {
	here, there := a.place(), b.place()
	return here != "" && there != "" && a.With(there).Posts == 0 && b.With(here).Posts == 0
}

// place returns the key of the location or venue that the name's posts give most, if enough do.
func (n *Name) place() string {
	for _, f := range n.Forms {
		if len(f.Places) > 0 && f.Places[0].Weight >= count.Voice && Share(f.Places[0].Weight, n.Voices) >= 0.04 {
			return f.Places[0].Text
		}
	}
	return ""
}
