package published

import (
	"context"
	"sync"
	"unsafe"

	"twical/internal/entry"
	"twical/shared/calendar"
	"twical/shared/post"
)

// listing holds a stored day's visible entries, ready for queries, which share it.
type listing struct {
	// entries are listed by the day on which they begin. Only an editor's re-dating makes that more
	// than one day. A query drops most of them, so their evidence is still encoded: each has one
	// Evidence, whose Text holds the bytes of them all, until unpack.
	entries map[post.Day][]calendar.Entry
	// names has the hashes of each entry's names. To fold them anew would take most of a watch list's time.
	names func() map[post.Day][]entry.NameHashes
}

// rowBytes is about what a listing needs for an entry, besides its texts.
const rowBytes = int(unsafe.Sizeof(calendar.Entry{})+unsafe.Sizeof(calendar.Evidence{})) + 64

func (s *snapshot) listing(ctx context.Context, ref dayRef) (*listing, error) {
	return cached(ctx, s.cache, "listing/"+ref.Date.String(), ref.Stamp, func() (*listing, int, error) {
		var rows []row
		size, err := s.dayPart(ctx, ref, func(o *dayObject) []byte { return o.Listing }, &rows)
		return newListing(ref.Date, rows), size + len(rows)*rowBytes, err
	})
}

func newListing(home post.Day, rows []row) *listing {
	l := &listing{entries: map[post.Day][]calendar.Entry{home: make([]calendar.Entry, 0, len(rows))}}
	packed := make([]calendar.Evidence, len(rows))
	for i := range rows {
		r := &rows[i]
		packed[i].Text, r.Entry.Evidence = string(r.Evidence), packed[i:i+1]
		l.entries[r.Date] = append(l.entries[r.Date], r.Entry)
	}
	l.names = sync.OnceValue(func() map[post.Day][]entry.NameHashes {
		names := map[post.Day][]entry.NameHashes{}
		for date, entries := range l.entries {
			for i := range entries {
				names[date] = append(names[date], entry.HashNames(&entries[i]))
			}
		}
		return names
	})
	return l
}

// candidates returns the entries that may have a watched name, or all if none is watched.
func (l *listing) candidates(watched map[uint32]bool) map[post.Day][]calendar.Entry {
	if len(watched) == 0 {
		return l.entries
	}
	found := map[post.Day][]calendar.Entry{}
	for date, names := range l.names() {
		for i := range names {
			if names[i].AnyIn(watched) {
				found[date] = append(found[date], l.entries[date][i])
			}
		}
	}
	return found
}

// unpack turns a copy of a listing's entry into one that the caller owns.
func unpack(e *calendar.Entry) (err error) {
	packed := e.Evidence[0].Text
	e.Evidence = nil
	*e = entry.Clone(*e)
	e.Evidence, err = decodeEvidence([]byte(packed))
	return err
}
