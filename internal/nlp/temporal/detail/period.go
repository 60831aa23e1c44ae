package detail

import "twical/internal/nlp/doc"

// readPeriods marks the first and last days of a period whose other days are not among the dates.
func (r *Reading) readPeriods() {
	for n := range r.Dates {
		switch date := &r.Dates[n]; {
		case !date.InRange:
			if date.Day >= r.Written && r.isLedToAsEnd(date) {
				date.Sense |= doc.LastDay
			}
		case n > 0 && r.Dates[n-1].Span == date.Span && date.Day > r.Dates[n-1].Day+1:
			r.Dates[n-1].Sense |= doc.FirstDay
			date.Sense |= doc.LastDay
		}
	}
}

// isLedToAsEnd reports "through May 3", "ends on May 3" and "open until May 3", but not "nine days until May 3".
func (r *Reading) isLedToAsEnd(date *doc.Date) bool {
	lead := int(date.First) - 1
	if r.Is(lead, On) {
		lead--
	}
	return r.Is(lead, Through) || r.Is(lead, Until) && r.Is(lead, To) && r.Is(lead-1, Lasts)
}
