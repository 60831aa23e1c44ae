package entry

import (
	"slices"
	"strings"

	"twical/shared/calendar"
)

// Scrub makes Close remove from a record's history all words that its entry no longer shows, since they may have
// come only from posts that were taken back.
func (u *Update) Scrub(r *Record) { u.toScrub = append(u.toScrub, r) }

func (r *Record) scrub() {
	if !r.Live() {
		for i := range r.History {
			r.History[i].dropNames(r.Names)
		}
		return
	}
	if len(r.History) == 0 {
		return
	}
	now := r.Detail()
	known := knownWords(&now) + knownWords(r.Ranked)
	for i := range r.History {
		c := &r.History[i]
		scrubEntry(&c.Entry.Entry, &now.Entry, known)
		if c.Before != nil {
			before := *c.Before // which two changes may share
			switch {
			case c.Kind != calendar.ChangeMerged:
				scrubEntry(&before.Entry, &now.Entry, known)
			case strings.Contains(known, strings.ToLower(before.Entity)):
				// It was another entry, so this one's words cannot stand in for its own.
				scrubEntry(&before.Entry, &calendar.Entry{Title: before.Entity}, known)
			default:
				before = nameless(before)
			}
			c.Before = &before
		}
	}
}

// knownWords returns all the text that an entry now shows, in lower case.
func knownWords(d *calendar.Detail) string {
	texts := slices.Concat([]string{d.Entity, d.Title, d.Phrase, d.Place}, d.Related, d.Aliases)
	for _, p := range d.Phrases {
		texts = append(texts, p.Phrase)
	}
	for _, p := range d.Pairs {
		texts = append(texts, p.EntityKey)
	}
	for _, e := range d.Evidence {
		texts = append(texts, e.Text)
	}
	return strings.ToLower(strings.Join(texts, "\n") + "\n")
}

// scrubEntry replaces each text of an earlier entry that is not known by the present one.
func scrubEntry(e, now *calendar.Entry, known string) {
	if e.Entity == "" {
		return
	}
	unknown := func(text string) bool { return !strings.Contains(known, strings.ToLower(text)) }
	replace := func(text *string, present string) {
		if unknown(*text) {
			*text = present
		}
	}
	replace(&e.Entity, now.Entity)
	replace(&e.Title, now.Title)
	replace(&e.Phrase, now.Phrase)
	replace(&e.Place, "")
	e.Related, e.Aliases = without(e.Related, unknown), without(e.Aliases, unknown)
}

// without is slices.DeleteFunc for a list that others may share.
func without(list []string, drop func(string) bool) []string {
	if !slices.ContainsFunc(list, drop) {
		return list
	}
	return slices.DeleteFunc(slices.Clone(list), drop)
}

// dropNames removes from a change all that came from posts, except its dates.
func (c *Change) dropNames(names NameHashes) {
	if c.Entry.Entity == "" {
		return
	}
	c.Names = slices.Concat(names, hashNamesAndWords(&c.Entry.Entry))
	if c.Kind == calendar.ChangeMerged {
		// A reader must still learn that the merged entry is gone.
		c.Kind, c.Entry = calendar.ChangeRemoved, *c.Before
		c.Names = append(c.Names, hashNamesAndWords(&c.Entry.Entry)...)
	}
	slices.Sort(c.Names)
	c.Names, c.Entry, c.Before = slices.Compact(c.Names), nameless(c.Entry), nil
}

// nameless keeps of an entry what identifies it, and what a filter needs besides names.
func nameless(e calendar.DatedEntry) calendar.DatedEntry {
	return calendar.DatedEntry{Date: e.Date, Entry: calendar.Entry{
		ID: e.ID, Lang: e.Lang, Type: e.Type, Status: e.Status, Until: e.Until, Authors: e.Authors, Confidence: e.Confidence,
		FirstSeen: e.FirstSeen, Updated: e.Updated, Revision: e.Revision, Related: []string{}, Evidence: []calendar.Evidence{},
	}}
}
