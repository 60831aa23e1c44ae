package entry

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"twical/internal/namekey"
	"twical/shared/calendar"
)

// maxMove is how many days an editor may move an entry. A date further off has a mistyped year.
const maxMove = 100 * 365

// Edit adds a checked edit to a record's correction. For a merge, target is the record to join.
// former is the record that it was joined to until now, if any.
func (u *Update) Edit(r *Record, e calendar.Edit, target, former *Record) error {
	switch {
	case e.Undo && !r.Corrected():
		return badEdit("entry %s has no correction to undo", r.ID)
	case e.Undo:
	case r.Correction.MergeInto != "" && target == nil:
		return badEdit("entry %s is merged into %s: edit that one, or undo the merge", r.ID, r.Correction.MergeInto)
	case target == r:
		return badEdit("entry %s would be merged into itself, directly or through other merges", r.ID)
	case target != nil && !target.Visible():
		return badEdit("entry %s is hidden, so nothing can be merged into it", target.ID)
	case e.Date != nil && max(*e.Date-r.Ranked.Date, r.Ranked.Date-*e.Date) > maxMove:
		return badEdit("%s is a century or more from the entry's day, %s", *e.Date, r.Ranked.Date)
	case e.Entity != nil && u.Hidden.has(*e.Entity):
		return badEdit("%q is a hidden entity", *e.Entity)
	}
	u.touch(r)
	isThis := func(j Joined) bool { return j.ID == r.ID }
	if former != nil && former != target {
		former.Joined = slices.DeleteFunc(former.Joined, isThis)
	}
	if target != nil {
		u.touch(target)
		if e.MergeInto, u.mergedInto[r] = target.ID, target; !slices.ContainsFunc(target.Joined, isThis) {
			target.Joined = append(target.Joined, Joined{r.ID, r.Detail().Entity})
		}
	}
	if r.Correction = sum(r.Correction, e); e.Undo {
		r.Correction = calendar.Edit{}
	}
	if u.edited(r) {
		r.CorrectedAt = u.Now
	}
	for _, held := range []*Record{r, former} {
		if held != nil && held.Held {
			u.drop(held, false)
		}
	}
	return nil
}

// renameJoined updates the stored name of each joined entry, and clears it if that entry is gone or hidden. A
// cleared name may have come from a deleted post, so it is removed from the history too.
func (u *Update) renameJoined() {
	records, names := u.records(), map[string]string{}
	for _, r := range records {
		if names[r.ID] = ""; r.Live() && r.Correction.MergeInto != "" {
			names[r.ID] = r.Detail().Entity
		}
	}
	for _, r := range records {
		for i := range r.Joined {
			j := &r.Joined[i]
			name, held := names[j.ID]
			if !held && !u.Hidden.has(j.Name) || name == j.Name {
				continue
			}
			j.Name = name
			u.Scrub(r)
		}
	}
}

// Corrections lists the corrections in force on a day's records. One whose entry is gone, or that names
// a hidden entity, is listed without the editor's words, so that it can still be undone.
func (d *Day) Corrections(hidden Hidden) []calendar.Correction {
	var all []calendar.Correction
	for _, r := range d.Records {
		if !r.Corrected() {
			continue
		}
		c := calendar.Correction{At: r.CorrectedAt, Entry: r.Snapshot(d.Date), Edit: r.Correction}
		if !r.Live() || c.Edit.Entity != nil && hidden.has(*c.Edit.Entity) {
			c.Edit.Entity, c.Edit.Title, c.Edit.Phrase, c.Edit.Place = nil, nil, nil, nil
		}
		all = append(all, c)
	}
	return all
}

func badEdit(format string, args ...any) error {
	return fmt.Errorf("%w: %s", calendar.ErrBadEdit, fmt.Sprintf(format, args...))
}

// sum returns the correction that two edits make together. Where both set a field, the later stands.
func sum(earlier, later calendar.Edit) calendar.Edit {
	return calendar.Edit{
		Entity: cmp.Or(later.Entity, earlier.Entity), Title: cmp.Or(later.Title, earlier.Title),
		Phrase: cmp.Or(later.Phrase, earlier.Phrase), Type: cmp.Or(later.Type, earlier.Type),
		Date: cmp.Or(later.Date, earlier.Date), Time: cmp.Or(later.Time, earlier.Time),
		Place: cmp.Or(later.Place, earlier.Place), Status: cmp.Or(later.Status, earlier.Status),
		MergeInto: cmp.Or(later.MergeInto, earlier.MergeInto),
		Confirm:   later.Confirm || earlier.Confirm && !later.Hide,
		Hide:      later.Hide || earlier.Hide && !later.Confirm,
	}
}

// correct lays a correction over a ranked entry.
func correct(d *calendar.Detail, c calendar.Edit) {
	if c.Entity != nil {
		// A watch list with the ranker's name must go on finding the entry.
		if d.Aliases = without(d.Aliases, func(alias string) bool { return alias == *c.Entity }); namekey.Of(d.Entity) != namekey.Of(*c.Entity) {
			d.Aliases = append([]string{d.Entity}, d.Aliases...)
		}
		d.Title, d.Entity = clipTitle(strings.Replace(d.Title, d.Entity, *c.Entity, 1)), *c.Entity
		d.Related = without(d.Related, func(related string) bool { return related == d.Entity })
	}
	if c.Title != nil {
		d.Title = *c.Title
	}
	if c.Phrase != nil {
		d.Phrase = *c.Phrase
	}
	if c.Type != nil {
		d.Type, d.TypeProbability = *c.Type, 1
	}
	if c.Time != nil {
		d.Time, d.Offset = splitTime(*c.Time)
	}
	if c.Place != nil {
		d.Place = *c.Place
	}
	if c.Status != nil {
		if d.Status = *c.Status; d.Status != calendar.Rescheduled {
			d.PreviousDate = nil
		}
	}
	if c.Date != nil && *c.Date != d.Date {
		if d.Until != nil {
			d.Until = new(min(*d.Until+*c.Date-d.Date, calendar.MaxDay))
		}
		if d.Status == calendar.Rescheduled && (c.Status != nil || d.PreviousDate == nil || *d.PreviousDate == *c.Date) {
			d.PreviousDate = new(d.Date)
		}
		d.Date = *c.Date
	}
	if c.Confirm {
		d.Confidence = 1
	}
}

// splitTime cuts 20:00-04:00 into its time and its offset.
func splitTime(text string) (clock, offset string) {
	n := min(len(text), len("20:00"))
	return text[:n], text[n:]
}

func clipTitle(title string) string {
	if runes := []rune(strings.TrimSpace(title)); len(runes) > maxText {
		return string(runes[:maxText-1]) + "…"
	}
	return strings.TrimSpace(title)
}
