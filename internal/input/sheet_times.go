package input

import (
	"math"
	"strconv"
	"time"
)

// spellSheetTimes rewrites as text the times of a spreadsheet's row. A sheet stores a date as the
// number of days since dayZero, and a time of day as a fraction of a day.
func spellSheetTimes(f *fields, dayZero time.Time) {
	for _, field := range [...]field{timeField, clockField, originalTimeField, editedField} {
		if !f.has(field) {
			continue
		}
		days, err := strconv.ParseFloat(f.value[field], 64)
		if err != nil || !(days >= 0 && days < 100_000) { // a larger number is Unix time, or like 20260310
			continue
		}
		at := dayZero.Add(time.Duration(math.Round(days*24*hour)) * time.Second)
		switch {
		case days < 1 && field == clockField && f.has(timeField):
			f.value[field] = at.Format(time.TimeOnly)
		case at.Year() < 2000: // some other number, which readTime will refuse
		case days == math.Trunc(days):
			f.value[field] = at.Format(time.DateOnly)
		default:
			f.value[field] = at.Format(time.DateTime)
		}
	}
}
