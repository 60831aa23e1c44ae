// Package entry keeps what must outlast each new ranking of a calendar entry: its id, editors' corrections, and
// its history of changes. It reads and writes nothing; package published stores it.
package entry

import (
	"slices"
	"time"

	"twical/shared/calendar"
	"twical/shared/post"
)

// Day holds the records of the entries that the ranker puts, or last put, on one date.
type Day struct {
	Date    post.Day  `cbor:"1,keyasint"`
	Records []*Record `cbor:"2,keyasint,omitempty"` // the ranked ones first, in the ranker's order
	// Left holds the ids of records that moved to another day. They are never given out again.
	Left []string `cbor:"3,keyasint,omitempty"`
}

// Record is all that is kept of one entry. It is live while the entry is ranked. After that it is
// dormant, and keeps only hashes by which to know the event if it returns.
type Record struct {
	ID string `cbor:"1,keyasint"`
	// Ranked is the entry as the ranker last gave it, or nil if the record is dormant.
	Ranked *calendar.Detail `cbor:"2,keyasint,omitempty"`
	// Held says that the ranker has dropped the entry, but an editor's correction keeps it live.
	Held bool `cbor:"3,keyasint,omitempty"`
	// MissingSince is set when the ranker has dropped an entry that may turn up on a day that is yet
	// to be ranked. Queries no longer find it, but its removal is not logged yet.
	MissingSince time.Time `cbor:"14,keyasint,omitzero"`
	// Marks and Names are set on a dormant record.
	Marks []Mark     `cbor:"4,keyasint,omitempty"`
	Names NameHashes `cbor:"5,keyasint,omitempty"`

	FirstSeen time.Time `cbor:"6,keyasint"`
	Updated   time.Time `cbor:"7,keyasint"`
	Revision  int       `cbor:"8,keyasint"`
	// Announced says that the briefing has added the entry, and has not removed it since.
	Announced bool `cbor:"9,keyasint,omitempty"`

	// Merged holds the ids of the entries that the ranker merged into this one, and Joined the
	// entries that an editor did. A joined entry's record stays live, so that the merge can be undone.
	Merged []string `cbor:"10,keyasint,omitempty"`
	Joined []Joined `cbor:"11,keyasint,omitempty"`

	// Correction is the sum of the edits in force, made last at CorrectedAt.
	Correction  calendar.Edit `cbor:"12,keyasint,omitzero"`
	CorrectedAt time.Time     `cbor:"13,keyasint,omitzero"`

	History []Change `cbor:"-"` // oldest first
}

// Joined is an entry that an editor merged into another, which is then also found by its name.
type Joined struct {
	ID   string `cbor:"1,keyasint"`
	Name string `cbor:"2,keyasint,omitempty"`
}

// Live reports whether the record has an entry, shown or not.
func (r *Record) Live() bool { return r.Ranked != nil }

// Corrected reports whether a correction is in force.
func (r *Record) Corrected() bool { return r.Correction != calendar.Edit{} }

// suppressed reports whether an editor has taken the entry off the calendar.
func (r *Record) suppressed() bool { return r.Correction.Hide || r.Correction.MergeInto != "" }

// Missing reports whether the entry is off the calendar, but may only be on its way to another day.
func (r *Record) Missing() bool { return !r.MissingSince.IsZero() }

// Followed reports whether the entry is in the view Everything.
func (r *Record) Followed() bool { return r.Live() && !r.suppressed() }

// Visible reports whether queries find the entry.
func (r *Record) Visible() bool { return r.Followed() && !r.Missing() }

// Detail returns a live record's entry as readers see it. It shares its lists with the record.
func (r *Record) Detail() calendar.Detail {
	d := *r.Ranked
	d.ID, d.MergedIDs = r.ID, slices.Clone(r.Merged)
	d.FirstSeen, d.Updated, d.Revision = r.FirstSeen, r.Updated, r.Revision
	d.Edited = r.Corrected() || len(r.Joined) > 0
	correct(&d, r.Correction)
	for _, j := range r.Joined {
		if d.MergedIDs = append(d.MergedIDs, j.ID); j.Name != "" && j.Name != d.Entity && !slices.Contains(d.Related, j.Name) {
			d.Related = append(slices.Clip(d.Related), j.Name)
		}
	}
	return d
}

// Snapshot returns the entry without its evidence. A dormant record's has only an id and a date.
func (r *Record) Snapshot(home post.Day) calendar.DatedEntry {
	if !r.Live() {
		return nameless(calendar.DatedEntry{Entry: calendar.Entry{ID: r.ID}, Date: home})
	}
	d := r.Detail()
	d.Evidence = []calendar.Evidence{}
	return calendar.DatedEntry{Entry: d.Entry, Date: d.Date}
}

// ClearHistory clears from a calendar what depends on the order in which its posts came. Two calendars of the same
// posts are then equal.
func ClearHistory(c calendar.Calendar) {
	for _, e := range c.All {
		e.ID, e.FirstSeen, e.Updated, e.Revision = "", time.Time{}, time.Time{}, 0
	}
}

// retire makes a live record dormant.
func (r *Record) retire() {
	marks := marksOf(r.Ranked)
	shown := r.Detail()
	r.Marks, r.Names = marks[:min(len(marks), dormantMarks)], hashNamesAndWords(&shown.Entry)
	r.Ranked, r.Held, r.MissingSince = nil, false, time.Time{}
}

// maxDormant is how many dormant records a day keeps besides those with a history or a correction.
const maxDormant = 2000

// Forget drops the changes numbered below first, and the dormant records that a day has no room for.
func (d *Day) Forget(first int64) {
	room := maxDormant
	d.Records = slices.DeleteFunc(d.Records, func(r *Record) bool {
		r.History = slices.DeleteFunc(r.History, func(c Change) bool { return c.Number < first })
		if r.Live() || r.Corrected() || len(r.Joined) > 0 || len(r.History) > 0 {
			return false
		}
		room--
		return room < 0
	})
}
