package dates

import (
	. "twical/internal/nlp/temporal/rule"
	"twical/internal/nlp/temporal/zone"
)

func zoneWords() []Words {
	var words []Words
	for z, name := range zone.Names {
		if zone.Zone(z) != zone.UTC { // people everywhere write UTC, so it does not show where the author is
			words = append(words, Words{Class: zoneName, Value: z, Spellings: name.Spellings})
		}
	}
	return words
}

var zoneRules = []Rule{{
	Name:    "named zone",
	Pattern: []Class{Clock, Sign | Optional, zoneName},
	Helps:   true,
	Build: func(m *Match) Result {
		if named := zone.Zone(m.Get(zoneName).Value); m.Seen&zoneUsed == 0 {
			m.Seen |= zoneUsed
			m.DayFirst = m.DayFirst || named.WritesDayFirst()
			if m.Timed && !m.Doc.Post.HasOffset {
				m.SetTime(m.Doc.Post.WrittenAt(named.Location()))
				m.ZoneKnown = true
			}
		}
		return Result{Class: m.Head().Class | Meridiem}
	},
	Examples: `
		@2026-03-10T22:00:00Z live today at 9pm AEDT => 03-11
		@2026-03-11T06:30:00Z doors open tomorrow 10am (PT), 6pm GMT => 03-11
		@2026-03-11T02:00:00Z on air tonight => 03-10
		@2026-03-11T02:00:00Z on air tonight at 04:00 UTC => 03-10
		@2026-03-10T20:00:00-04:00 on air today at 11am JST => 03-10
		the fair is on 3/4/2026 at 09:30 CET => 04-03
		the fair is on 3/4/2026 at 9am ET, 2pm BST => 03-04`,
}}
