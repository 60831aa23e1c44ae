// Package zone knows the time zones that posts name after an hour, as in "9pm ET".
package zone

import (
	"strings"
	"sync"
	"time"

	"twical/shared/post"
)

// Zone is a place in Names.
type Zone int

// UTC says nothing about where an author is.
const UTC Zone = 0

// Central is the zone of the "c" in "8/7c".
const Central Zone = 6

// Names lists each zone's spellings, separated by spaces, with "_" inside a phrase. A zone's summer
// and winter names stand together, because writers use either all year.
var Names = [...]struct{ Spellings, location string }{
	UTC: {"utc", "UTC"},
	{"gmt", "UTC"},
	{"hst", "Pacific/Honolulu"},
	{"akst akdt", "America/Anchorage"},
	{"pt pst pdt pacific", "America/Los_Angeles"},
	{"mt mst mdt mountain_time", "America/Denver"},
	Central: {"ct cst cdt central", "America/Chicago"},
	{"et est edt eastern", "America/New_York"},
	{"brt", "America/Sao_Paulo"},
	{"bst uk_time", "Europe/London"},
	{"cet cest central_european", "Europe/Berlin"},
	{"eet eest eastern_european", "Europe/Athens"},
	{"msk", "Europe/Moscow"},
	{"wat", "Africa/Lagos"},
	{"sast", "Africa/Johannesburg"},
	{"ist", "Asia/Kolkata"},
	{"sgt hkt pht awst", "Asia/Singapore"},
	{"jst kst", "Asia/Tokyo"},
	{"aest", "Australia/Brisbane"}, // Queensland keeps it in summer
	{"aedt aet", "Australia/Sydney"},
	{"nzt nzst nzdt", "Pacific/Auckland"},
}

var locations [len(Names)]struct {
	once sync.Once
	*time.Location
}

// Location returns the zone's rules. The program must link package time/tzdata.
func (z Zone) Location() *time.Location {
	l := &locations[z]
	l.once.Do(func() {
		var err error
		if l.Location, err = time.LoadLocation(Names[z].location); err != nil {
			panic(err) // a test loads every zone
		}
	})
	return l.Location
}

// Offset returns the zone's minutes east of UTC at a time of day on its own clock.
func (z Zone) Offset(day post.Day, minute int) int {
	year, month, date := day.Time().Date()
	_, seconds := time.Date(year, month, date, 0, minute, 0, 0, z.Location()).Zone()
	return seconds / 60
}

// WritesDayFirst reports whether the zone is one of Europe's, where 3/4 is 3 April.
func (z Zone) WritesDayFirst() bool {
	return strings.HasPrefix(Names[z].location, "Europe/")
}
