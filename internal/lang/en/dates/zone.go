package dates

import (
	"time"

	. "twical/internal/nlp/temporal/rule"
)

// zoneWords leaves out UTC, which says nothing about an author. A zone that is named without
// its season has its summer offset, which holds for most of the year.
var zoneWords = []Words{
	{Class: zone, Value: -10 * 60, Spellings: "hst"},
	{Class: zone, Value: -8 * 60, Spellings: "pst"},
	{Class: zone, Value: -7 * 60, Spellings: "pdt pt pacific mst"},
	{Class: zone, Value: -6 * 60, Spellings: "mdt mt cst"},
	{Class: zone, Value: -5 * 60, Spellings: "cdt ct central est"},
	{Class: zone, Value: -4 * 60, Spellings: "edt et eastern"},
	{Class: zone, Spellings: "gmt uk_time"},
	{Class: zone, Value: 60, Spellings: "bst cet wat"},
	{Class: zone, Value: 2 * 60, Spellings: "cest sast eet"},
	{Class: zone, Value: 5*60 + 30, Spellings: "ist"},
	{Class: zone, Value: 8 * 60, Spellings: "sgt hkt awst"},
	{Class: zone, Value: 9 * 60, Spellings: "jst kst"},
	{Class: zone, Value: 10 * 60, Spellings: "aest"},
	{Class: zone, Value: 11 * 60, Spellings: "aedt"},
	{Class: zone, Value: 12 * 60, Spellings: "nzst nzt"},
	{Class: zone, Value: 13 * 60, Spellings: "nzdt"},
}

var zoneRules = []Rule{{
	Name:    "named zone",
	Pattern: []Class{Clock, Sign | Optional, zone},
	Helps:   true,
	Build: func(m *Match) Result {
		if m.Timed && !m.Doc.Post.HasOffset && m.Seen&zoneUsed == 0 {
			offset := time.Duration(m.Get(zone).Value) * time.Minute
			m.SetTime(m.Doc.Post.WrittenAt(time.UTC).Add(offset))
			m.ZoneKnown = true
			m.Seen |= zoneUsed
		}
		return Result{Class: m.Head().Class | Meridiem}
	},
	Examples: `
		@2026-03-10T22:00:00Z live today at 9pm AEDT => 03-11
		@2026-03-11T06:30:00Z doors open tomorrow 10am (PT), 6pm GMT => 03-11
		@2026-03-11T02:00:00Z on air tonight => 03-10
		@2026-03-11T02:00:00Z on air tonight at 04:00 UTC => 03-10
		@2026-03-10T20:00:00-04:00 on air today at 11am JST => 03-10`,
}}
