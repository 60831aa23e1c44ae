package rank

import (
	"twical/internal/eventtype"
	"twical/internal/mention"
)

// Observation returns what a record gives a fit of event types. It shares the record's cues.
func Observation(r *mention.Record) eventtype.Observation {
	o := eventtype.Observation{Lang: r.Lang, Words: r.Cues}
	for _, e := range r.Entities {
		o.Entities = append(o.Entities, e.Text)
	}
	for _, p := range r.Phrases {
		o.Phrases = append(o.Phrases, p.Key)
	}
	for _, d := range r.Dates {
		o.Days = append(o.Days, d.Day)
	}
	return o
}
