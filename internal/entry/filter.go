package entry

import (
	"slices"
	"strings"

	"twical/shared/calendar"
	"twical/shared/post"
)

// ChangeFilter picks the changes that a reader asks for and may see.
type ChangeFilter struct {
	Audience Audience

	from, to post.Day
	hidden   Hidden
	filter   calendar.Filter
	// A change without names is tested by the other conditions, and by the hashes of the names asked for.
	butNames calendar.Filter
	asked    map[uint32]bool
}

// NewChangeFilter prepares a query.
func NewChangeFilter(q calendar.Query, hidden Hidden) *ChangeFilter {
	f := &ChangeFilter{Audience: AudienceOf(q), from: q.From, to: q.To, hidden: hidden}
	if q.MinConfidence == briefingConfidence {
		q.MinConfidence = 0 // the view has applied it, and lingering entries must pass
	}
	f.filter, f.asked = q.Filter(), HashSet(slices.Concat(q.Entities, strings.Split(q.Search, ",")))
	q.Entities, q.Search = nil, ""
	f.butNames = q.Filter()
	return f
}

// Pick returns a change as the reader gets it, but for its cursor, or false if it is left out.
func (f *ChangeFilter) Pick(c *Change) (calendar.Change, bool) {
	if c.Audience&f.Audience == 0 {
		return calendar.Change{}, false
	}
	if c.Entry.Entity == "" {
		asked := len(f.asked) == 0 || c.Names.AnyIn(f.asked)
		picked := c.Kind == calendar.ChangeRemoved && asked && f.inRange(&c.Entry) && f.butNames.Match(&c.Entry.Entry)
		return calendar.Change{Kind: c.Kind, At: c.At, Entry: c.Entry}, picked
	}
	if !f.matches(&c.Entry) && (c.Before == nil || !f.matches(c.Before)) {
		return calendar.Change{}, false
	}
	return f.hide(c)
}

func (f *ChangeFilter) inRange(e *calendar.DatedEntry) bool {
	return e.Date <= f.to && LastDay(e) >= f.from
}

func (f *ChangeFilter) matches(e *calendar.DatedEntry) bool {
	return f.inRange(e) && f.filter.Match(&e.Entry)
}

// hide returns a copy of a change that names nothing hidden. Of a hidden entry, only its removal is told.
func (f *ChangeFilter) hide(c *Change) (calendar.Change, bool) {
	out := calendar.Change{Kind: c.Kind, At: c.At, Entry: c.Entry}
	if !f.show(&out.Entry) {
		if c.Kind == calendar.ChangeMerged {
			out.Kind, out.Entry = calendar.ChangeRemoved, nameless(*c.Before)
		}
		return out, out.Kind == calendar.ChangeRemoved
	}
	if c.Before != nil {
		out.Before = new(*c.Before)
		f.show(out.Before)
	}
	return out, true
}

// show readies a copy of a stored entry for the reader, and reports whether it keeps its name.
func (f *ChangeFilter) show(e *calendar.DatedEntry) bool {
	if !f.hidden.Apply(&e.Entry) {
		*e = nameless(*e)
		return false
	}
	e.Entry = Clone(e.Entry)
	e.Matched = f.filter.Matched(&e.Entry)
	return true
}

// Clone returns a copy of an entry that shares nothing with it, so that a caller may change it.
func Clone(e calendar.Entry) calendar.Entry {
	e.Related, e.Aliases, e.Evidence = slices.Clone(e.Related), slices.Clone(e.Aliases), slices.Clone(e.Evidence)
	for _, day := range []**post.Day{&e.Until, &e.PreviousDate} {
		if *day != nil {
			*day = new(**day)
		}
	}
	return e
}
