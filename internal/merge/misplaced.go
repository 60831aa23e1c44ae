package merge

import (
	"twical/internal/lang/spec"
	"twical/internal/lexicon"
	"twical/internal/nlp/doc"
)

// isMisplaced reports whether the name is that of an observance, such as "Kite Day", which falls on another day
// than this one. That happens when posts count from it ("two weeks from Kite Day"), or are written on it and give
// the date of something else.
func (n *Name) isMisplaced() bool {
	if !n.IsObservance() || len(n.Forms[0].Reports) >= minReports {
		return false
	}
	counted := 0
	for _, p := range n.Sample() {
		own, date := p.Entities[p.Entity], p.Dates[p.Date]
		if date.Kind != doc.Explicit && date.First < own.First && int(own.First) <= int(date.End)+2 && lexicon.ClassesOf(own.Prev)&spec.OriginMark != 0 {
			counted++
		}
	}
	const minFocus = 0.15
	return 2*counted >= len(n.Sample()) || !n.IsHoliday() && n.Focus() < minFocus
}
