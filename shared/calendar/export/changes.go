package export

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"twical/shared/calendar"
)

// ChangeLine says in one line what happened to an entry, and what stood before:
// "Rescheduled: Blue Atlas concert, Sun 3 May 2026, 20:00 (was Fri 13 Mar 2026)".
func ChangeLine(c *calendar.Change) string {
	kind := string(c.Kind)
	line := fmt.Sprintf("%s%s: %s", strings.ToUpper(kind[:min(1, len(kind))]), kind[min(1, len(kind)):], whatWhenWhere(&c.Entry))
	if was := difference(c); was != "" {
		line += " (" + was + ")"
	}
	return line
}

func whatWhenWhere(e *calendar.DatedEntry) string {
	return joinGiven(", ", cmp.Or(title(&e.Entry), "an entry"), days(e), clock(&e.Entry), oneLine(e.Place))
}

func days(e *calendar.DatedEntry) string {
	if e.Until == nil {
		return longDate(e.Date)
	}
	return longDate(e.Date) + " to " + longDate(*e.Until)
}

// difference returns the parts of an entry that a change replaced.
func difference(c *calendar.Change) string {
	before, now := c.Before, &c.Entry
	if before == nil || c.Kind == calendar.ChangeRemoved {
		return ""
	}
	if c.Kind == calendar.ChangeMerged {
		return "takes in " + whatWhenWhere(before)
	}
	var parts []string
	for _, field := range [][3]string{
		{title(&before.Entry), title(&now.Entry), ""},
		{days(before), days(now), ""},
		{clock(&before.Entry), clock(&now.Entry), "without a time"},
		{oneLine(before.Place), oneLine(now.Place), "without a place"},
	} {
		if field[0] != field[1] {
			parts = append(parts, cmp.Or(field[0], field[2]))
		}
	}
	if was := joinGiven(", ", parts...); was != "" {
		return "was " + was
	}
	// The line does not show these, so they need naming.
	for _, field := range [][3]string{{"name", now.Entity, before.Entity}, {"type", now.Type, before.Type}, {"phrase", now.Phrase, before.Phrase}} {
		if c.Kind == calendar.ChangeUpdated && field[1] != field[2] {
			return oneLine(fmt.Sprintf("its %s is now %s, and was %s", field[0], cmp.Or(field[1], "empty"), cmp.Or(field[2], "empty")))
		}
	}
	return ""
}

// ChangesText writes a line for each change, with its time in the given zone and its entry's id.
func ChangesText(w io.Writer, changes []calendar.Change, zone *time.Location) error {
	out := bufio.NewWriter(w)
	for i := range changes {
		c := &changes[i]
		fmt.Fprintf(out, "%s  %s  %s\n", c.At.In(zone).Format("2006-01-02 15:04"), oneLine(c.Entry.ID), ChangeLine(c))
	}
	return out.Flush()
}

// ChangesAtom writes changes, which come oldest first, as a feed of RFC 4287 with the newest first.
func ChangesAtom(w io.Writer, changes []calendar.Change, feed Feed) error {
	feed.ID = "changes:" + feed.ID
	entries := make([]atomEntry, len(changes))
	for i := range changes {
		c := &changes[i]
		entry := newAtomEntry(c.Entry.Date, &c.Entry.Entry, feed)
		entry.ID, entry.Title, entry.Updated = "urn:twical:change:"+c.Entry.ID+":"+c.Cursor, ChangeLine(c), c.At.UTC()
		entry.Category.Term = string(c.Kind)
		entries[len(changes)-1-i] = entry
	}
	return writeAtom(w, entries, feed)
}

// CorrectionsText writes a line for each correction, with its time in the given zone and its entry's id.
func CorrectionsText(w io.Writer, corrections []calendar.Correction, zone *time.Location) error {
	for i := range corrections {
		c := &corrections[i]
		fmt.Fprintf(w, "%s  %s  %s  ", c.At.In(zone).Format("2006-01-02 15:04"), oneLine(c.Entry.ID), whatWhenWhere(&c.Entry))
		if err := Value(w, c.Edit); err != nil {
			return err
		}
	}
	return nil
}
