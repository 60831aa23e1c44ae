package describe

import (
	"twical/internal/count"
	"twical/internal/lexicon"
	"twical/internal/nlp/doc"
	"twical/shared/post"
)

const minutesInDay = 24 * 60

// Until returns the last day of an event of several days, or nil. An outcome, such as a death, has only the day on
// which most posts tell of it.
func (desc *Description) Until() *post.Day {
	if len(desc.Run) == 1 {
		return nil
	}
	if kind := lexicon.KindOf(desc.ShownPhrase()); kind != nil && kind.IsOutcome && desc.Run[0] == desc.Peak {
		return nil
	}
	return new(desc.Run[len(desc.Run)-1].Day.Date)
}

// Time returns the time of day at which the event starts, as HH:MM, and its offset from UTC, such
// as -04:00. Each is "" unless most of the posts that give one agree.
func (desc *Description) Time() (clock, offset string) {
	var clocks []doc.Clock
	posts := desc.Posts
	if desc.Run[0] != desc.Peak {
		posts = desc.Run[0].Head().Sample()
	}
	for _, p := range posts {
		if c := p.Dates[p.Date].Clock; c.HasTime {
			clocks = append(clocks, c)
		}
	}
	best, ok := mostAgreed(clocks, isSameTime)
	if !ok || !desc.speaksForAll(len(clocks), posts) {
		return "", ""
	}
	// Of the ways to write that moment, take the commonest, and its zone if the posts give one.
	var same, zoned []doc.Clock
	for _, c := range clocks {
		if isSameTime(c, best) {
			same = append(same, c)
		}
	}
	best, _ = mostAgreed(same, func(a, b doc.Clock) bool { return a.Minute == b.Minute })
	for _, c := range same {
		if c.Minute == best.Minute && c.HasOffset {
			zoned = append(zoned, c)
		}
	}
	clock = string(best.AppendTime(nil))
	if zone, agreed := mostAgreed(zoned, func(a, b doc.Clock) bool { return a.Offset == b.Offset }); agreed || len(zoned) == 1 {
		offset = string(zone.AppendOffset(nil))
	}
	return clock, offset
}

// speaksForAll reports whether the posts that give a time or a place are enough to speak for the whole event. If
// they are a few among very many, they are probably about something else. An observance has no one time or place.
func (desc *Description) speaksForAll(some int, all []count.Sampled) bool {
	return 12*some >= len(all) && !desc.Lead.Name.IsObservance()
}

// isSameTime reports whether two clocks can mean one moment, as "8pm ET", "5pm PT" and "8pm" can.
func isSameTime(a, b doc.Clock) bool {
	if a.HasOffset && b.HasOffset {
		return (a.Minute-a.Offset-b.Minute+b.Offset)%minutesInDay == 0
	}
	return a.Minute == b.Minute
}

// mostAgreed returns the first of the values that most others agree with. It reports whether at
// least minAgreeing of them do, and more than half.
func mostAgreed[T any](values []T, agree func(a, b T) bool) (best T, ok bool) {
	most := 0
	for _, a := range values {
		votes := 0
		for _, b := range values {
			if agree(a, b) {
				votes++
			}
		}
		if votes > most {
			best, most = a, votes
		}
	}
	return best, most >= minAgreeing && 2*most > len(values)
}
