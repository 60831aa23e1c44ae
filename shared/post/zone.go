package post

import "time"

const quarterHour, maxQuarters = 15 * 60, 14 * 4

var quarterHourZones = func() (zones [2*maxQuarters + 1]*time.Location) {
	for i := range zones {
		zones[i] = time.FixedZone("", (i-maxQuarters)*quarterHour)
	}
	return zones
}()

// FixedZone returns the unnamed zone that is offset seconds ahead of UTC. Unlike time.FixedZone, it
// does not allocate for a zone between whole hours, such as India's.
func FixedZone(offset int) *time.Location {
	if i := offset/quarterHour + maxQuarters; offset%quarterHour == 0 && 0 <= i && i < len(quarterHourZones) {
		return quarterHourZones[i]
	}
	return time.FixedZone("", offset)
}
