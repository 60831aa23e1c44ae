package published

import (
	"context"
	"encoding/binary"
	"unsafe"

	"github.com/fxamacker/cbor/v2"

	"twical/internal/entry"
	"twical/internal/schema"
	"twical/shared/calendar"
	"twical/shared/post"
)

// listing holds a stored day's visible entries, ready for queries, which share it.
type listing struct {
	// entries are listed by the day on which they begin. Only an editor's re-dating makes that more
	// than one day. A query drops most of them, so their evidence is still encoded: each has one
	// Evidence, whose Text holds the bytes of them all, until unpack.
	entries map[post.Day][]calendar.Entry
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
	return l
}

const nameBytes = 3 * 4

// encodeListing returns the CBOR of some rows, and the dayObject's Names.
func encodeListing(rows []row) (encoded, names []byte) {
	parts, end := make([]cbor.RawMessage, len(rows)), 0
	for i := range rows {
		parts[i] = schema.Encode(&rows[i])
		end -= len(parts[i])
	}
	encoded = schema.Encode(parts)
	end += len(encoded) // of the array's head
	for i := range rows {
		start := end
		end += len(parts[i])
		for _, hash := range entry.HashNames(&rows[i].Entry) {
			for _, n := range [...]uint32{hash, uint32(start), uint32(end)} {
				names = binary.LittleEndian.AppendUint32(names, n)
			}
		}
	}
	return encoded, names
}

// watchedListing returns a listing of just the entries that may have one of some names' hashes.
func (s *snapshot) watchedListing(ctx context.Context, ref dayRef, watched map[uint32]bool) (*listing, error) {
	o, err := cached(ctx, s.cache, "names/"+ref.Date.String(), ref.Stamp, func() (o dayObject, size int, err error) {
		err = s.get(ctx, daySlot(ref.Date), ref.Stamp, func(frame []byte) (err error) {
			if err = schema.Unmarshal(dayKind, frame, &o); err == nil {
				o.Listing, err = schema.Open(dayKind, o.Listing)
			}
			return err
		})
		return dayObject{Listing: o.Listing, Names: o.Names}, len(o.Listing) + len(o.Names), err
	})
	var rows []row
	for names, last := o.Names, uint32(0); len(names) >= nameBytes && err == nil; names = names[nameBytes:] {
		hash, start, end := binary.LittleEndian.Uint32(names), binary.LittleEndian.Uint32(names[4:]), binary.LittleEndian.Uint32(names[8:])
		if start > end || int(end) > len(o.Listing) {
			err = schema.ErrCorrupt
		} else if start != last && watched[hash] {
			rows, last = append(rows, row{}), start
			err = schema.Decode(o.Listing[start:end], &rows[len(rows)-1])
		}
	}
	return newListing(ref.Date, rows), err
}

// unpack turns a copy of a listing's entry into one that the caller owns.
func unpack(e *calendar.Entry) (err error) {
	packed := e.Evidence[0].Text
	e.Evidence = nil
	*e = entry.Clone(*e)
	e.Evidence, err = decodeEvidence([]byte(packed))
	return err
}
