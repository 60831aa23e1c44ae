package entry

import (
	"reflect"
	"time"

	"twical/shared/calendar"
	"twical/shared/post"
)

const (
	// briefingConfidence is the default filter's threshold. The briefing is the change log as a reader with that
	// filter sees it, and an entry joins it on reaching the threshold.
	briefingConfidence = 0.5
	// An entry that falls below lingerConfidence leaves the briefing at once. Between the two it
	// lingers until EndLingering, so that one that hovers at the threshold does not flap.
	lingerConfidence = briefingConfidence - 0.1
)

// Audience is a set of the two views of the change log. Each view is complete in itself.
type Audience uint8

const (
	// Everything follows every entry, whatever its confidence.
	Everything Audience = 1 << iota
	// Briefing follows the entries that the default filter shows.
	Briefing
)

// AudienceOf returns the view that answers a query.
func AudienceOf(q calendar.Query) Audience {
	if q.MinConfidence >= briefingConfidence {
		return Briefing
	}
	return Everything
}

// Change is a calendar.Change as it is stored: with its entry's record, and without evidence.
type Change struct {
	Number   int64                `cbor:"1,keyasint"` // its place in the log
	Audience Audience             `cbor:"2,keyasint"`
	Kind     calendar.ChangeKind  `cbor:"3,keyasint"`
	At       time.Time            `cbor:"4,keyasint"`
	Entry    calendar.DatedEntry  `cbor:"5,keyasint"`
	Before   *calendar.DatedEntry `cbor:"6,keyasint,omitempty"`
	// Names stands in for the names that were scrubbed from the change.
	Names NameHashes `cbor:"7,keyasint,omitempty"`
}

// Logged is a line of the change log. It leads to the record that holds the change.
type Logged struct {
	ID       string   `cbor:"1,keyasint"`
	Home     post.Day `cbor:"2,keyasint"` // when the change was made
	Audience Audience `cbor:"3,keyasint"`
	At       int64    `cbor:"4,keyasint"` // Unix time
}

// Lingers reports whether the briefing still has an entry that the default filter no longer shows.
func (r *Record) Lingers() bool {
	return r.Announced && r.Visible() && r.Detail().Confidence < briefingConfidence
}

// EndLingering takes every lingering entry of the held days out of the briefing.
func (u *Update) EndLingering() {
	for _, r := range u.records() {
		if r.Lingers() {
			u.touch(r)
			r.Announced = false
		}
	}
}

// event is a change that has yet to be numbered.
type event struct {
	audience Audience
	kind     calendar.ChangeKind
	record   *Record // of the entry that is shown
	before   *calendar.DatedEntry
}

// Close ends the update. It raises the revisions of the entries that changed, adds the changes to
// their histories, numbered from next, and returns their lines for the log. With quiet it adds none.
func (u *Update) Close(next int64, quiet bool) []Logged {
	var touched []*Record
	for _, r := range u.records() {
		if u.before[r] != nil {
			touched = append(touched, r)
			r.Announced = r.inBriefing()
		}
	}
	var events, merges []event
	for _, r := range touched {
		for _, e := range u.eventsOf(r) {
			if e.kind == calendar.ChangeMerged {
				merges = append(merges, e) // after the change that may add the entry it names
			} else {
				events = append(events, e)
			}
		}
	}
	events = append(events, merges...)
	u.revise(touched, events)
	if quiet {
		events = nil
	}
	lines := make([]Logged, len(events))
	for i, e := range events {
		c := Change{Number: next + int64(i), Audience: e.audience, Kind: e.kind, At: u.Now, Entry: e.record.Snapshot(u.home[e.record]), Before: e.before}
		if e.kind == calendar.ChangeRemoved {
			c.Entry, c.Before = *e.before, nil
			c.Entry.Updated, c.Entry.Revision = e.record.Updated, e.record.Revision
		}
		e.record.History = append(e.record.History, c)
		lines[i] = Logged{ID: e.record.ID, Home: u.home[e.record], Audience: e.audience, At: u.Now.Unix()}
	}
	for _, r := range u.toScrub {
		r.scrub()
	}
	return lines
}

func (r *Record) inBriefing() bool {
	if !r.Followed() {
		return false
	}
	confidence := r.Detail().Confidence
	return confidence >= briefingConfidence || r.Announced && confidence >= lingerConfidence
}

// revise raises the revision of each record that changed in more than its confidence.
func (u *Update) revise(touched []*Record, events []event) {
	revised := map[*Record]bool{}
	for _, e := range events {
		revised[e.record] = revised[e.record] || e.audience&Everything != 0
	}
	for _, r := range touched {
		if revised[r] || u.edited(r) {
			r.Revision, r.Updated = r.Revision+1, u.Now
		}
	}
}

func (u *Update) edited(r *Record) bool {
	return !reflect.DeepEqual(u.before[r].correction, r.Correction)
}

// eventsOf returns what happened to a record: one event if both views see the same, or one for each.
func (u *Update) eventsOf(r *Record) []event {
	all, briefing := u.eventIn(Everything, r), u.eventIn(Briefing, r)
	switch {
	case all.kind == "" && briefing.kind == "":
		return nil
	case all.kind == briefing.kind:
		all.audience |= Briefing
		return []event{all}
	case all.kind == "":
		return []event{briefing}
	case briefing.kind == "":
		return []event{all}
	}
	return []event{all, briefing}
}

// eventIn returns what one view sees happen to a record. Its kind is empty if that is nothing.
func (u *Update) eventIn(view Audience, r *Record) event {
	shown := func(r *Record) *calendar.DatedEntry {
		if r == nil || view == Briefing && !r.Announced {
			return nil
		}
		return u.shown(r)
	}
	e := event{audience: view, record: r}
	if was := u.before[r]; view == Everything || was.announced {
		e.before = was.shown
	}
	switch now := shown(r); {
	case e.before == nil && now == nil:
	case e.before == nil:
		e.kind = calendar.ChangeAdded
	case now != nil:
		if e.kind = kindOf(e.before, now); e.kind == "" && u.edited(r) {
			e.kind = calendar.ChangeUpdated
		}
	case shown(u.mergedInto[r]) != nil:
		e.kind, e.record = calendar.ChangeMerged, u.mergedInto[r]
	default:
		e.kind = calendar.ChangeRemoved
	}
	return e
}

// kindOf returns the kind of the most important difference, or "" if there is none that a reader is told of.
func kindOf(was, now *calendar.DatedEntry) calendar.ChangeKind {
	newStatus := was.Status != now.Status
	switch {
	case newStatus && now.Status == calendar.Cancelled:
		return calendar.ChangeCancelled
	case newStatus && now.Status == calendar.Postponed:
		return calendar.ChangePostponed
	case was.Date != now.Date, newStatus && now.Status == calendar.Rescheduled:
		return calendar.ChangeRescheduled
	case newStatus && was.Status != calendar.Rescheduled:
		return calendar.ChangeReinstated
	case newStatus, was.Entity != now.Entity, LastDay(was) != LastDay(now),
		was.Time != now.Time, was.Offset != now.Offset, was.Place != now.Place:
		return calendar.ChangeUpdated
	}
	return ""
}

// LastDay returns the last day of an entry's event.
func LastDay(e *calendar.DatedEntry) post.Day {
	if e.Until == nil {
		return e.Date
	}
	return *e.Until
}
