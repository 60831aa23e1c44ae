package entry

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"twical/shared/calendar"
)

// maxText is the most characters in a title, and in any text that an editor gives.
const maxText = 100

// CheckEdit returns an edit in the form that is stored, or an error that wraps calendar.ErrBadEdit.
// A type takes the spelling of the known label that it names, if there is one.
func CheckEdit(e calendar.Edit, types []calendar.Type) (calendar.Edit, error) {
	if err := checkActions(e); err != nil {
		return e, err
	}
	for _, field := range []struct {
		name       string
		text       **string
		mayBeEmpty bool
	}{
		{"entity", &e.Entity, false}, {"title", &e.Title, false}, {"type", &e.Type, false},
		{"phrase", &e.Phrase, true}, {"place", &e.Place, true}, {"time", &e.Time, true},
	} {
		if *field.text == nil {
			continue
		}
		text := strings.TrimSpace(**field.text)
		switch *field.text = &text; {
		case !utf8.ValidString(text) || strings.ContainsFunc(text, breaksLine):
			return e, badEdit("the %s must be one line of UTF-8 text", field.name)
		case utf8.RuneCountInString(text) > maxText:
			return e, badEdit("the %s has more than %d characters", field.name, maxText)
		case text == "" && !field.mayBeEmpty:
			return e, badEdit("the %s is empty", field.name)
		}
	}
	for _, t := range types {
		if e.Type != nil && strings.EqualFold(t.Label, *e.Type) {
			e.Type = &t.Label
		}
	}
	if e.Time != nil && *e.Time != "" {
		clock, ok := canonicalTime(*e.Time)
		if !ok {
			return e, badEdit("%q is not a time such as 20:00 or 20:00-04:00", *e.Time)
		}
		e.Time = &clock
	}
	return e, checkDateAndStatus(e)
}

func breaksLine(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }

func checkActions(e calendar.Edit) error {
	e.Revision = 0
	switch {
	case e == calendar.Edit{}:
		return badEdit("it changes nothing")
	case e.Undo && e != calendar.Edit{Undo: true}:
		return badEdit("an undo cannot come with other corrections")
	case e.MergeInto != "" && e != calendar.Edit{MergeInto: e.MergeInto}:
		return badEdit("a merge cannot come with other corrections: make those on the entry that stays")
	case e.Hide && e.Confirm:
		return badEdit("an entry cannot be both hidden and confirmed")
	}
	return nil
}

func checkDateAndStatus(e calendar.Edit) error {
	statuses := []calendar.EventStatus{calendar.Scheduled, calendar.Cancelled, calendar.Postponed, calendar.Rescheduled}
	switch {
	case e.Date != nil && (*e.Date < calendar.MinDay || *e.Date > calendar.MaxDay):
		return badEdit("the date is not in the years 1 to 9999")
	case e.Status != nil && !slices.Contains(statuses, *e.Status):
		return badEdit("the status %.40q is not one of %v", *e.Status, statuses)
	}
	return nil
}

// maxOffset is that of the zone furthest from UTC, in seconds.
const maxOffset = 14 * 60 * 60

func canonicalTime(text string) (string, bool) {
	if t, err := time.Parse("15:04", text); err == nil {
		return t.Format("15:04"), true
	}
	t, err := time.Parse("15:04Z07:00", text)
	_, offset := t.Zone()
	return t.Format("15:04-07:00"), err == nil && max(offset, -offset) <= maxOffset
}
