// Package published keeps the calendar in a bucket: Writer puts ranked days there, and Calendar
// reads, follows and corrects them. It links no models.
//
// The calendar is a tree of immutable objects. The root names the pages of a directory, which name
// the days, and the chunks of the change log. A commit writes new objects and then swaps the root,
// so entries, ids and changes appear together or not at all.
package published

import (
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"twical/internal/schema"
	"twical/shared/calendar"
	"twical/shared/post"
)

// Prefix starts the name of every object of this package.
const Prefix = "calendar/"

const (
	rootName   = Prefix + "root"
	hiddenSlot = "hidden"

	rootKind   schema.Kind = 'R'
	pageKind   schema.Kind = 'h'
	dayKind    schema.Kind = 'e'
	logKind    schema.Kind = 'v'
	hiddenKind schema.Kind = 'o'

	// pageShift makes a page of the directory 64 days long.
	pageShift = 6
)

// stamp names one attempt to commit: the number that the commit would have, and a random part.
// An object's name is its slot, which says what it holds, and the stamp of the commit that wrote it.
type stamp string

func objectName(slot string, s stamp) string { return Prefix + slot + "/" + string(s) }

func daySlot(date post.Day) string { return "day/" + date.String() }

func pageSlot(number int32) string { return fmt.Sprint("page/", number) }

func pageOf(date post.Day) int32 { return int32(date) >> pageShift }

// root is the one object that is rewritten.
type root struct {
	// ID tells this calendar's cursors from those of any other.
	ID     uint32 `cbor:"1,keyasint"`
	Commit int64  `cbor:"2,keyasint"`
	// Recent holds the stamps of the last commits, so that a writer whose reply was lost can find its own.
	Recent []stamp `cbor:"3,keyasint"`
	Ticket int64   `cbor:"4,keyasint"`

	Pages     []pageRef `cbor:"5,keyasint,omitempty"` // in order
	Log       changeLog `cbor:"6,keyasint"`
	Hidden    stamp     `cbor:"7,keyasint,omitempty"`
	HiddenSum uint64    `cbor:"8,keyasint,omitempty"`
	Overview  Overview  `cbor:"9,keyasint"`

	// Adopting is set from Adopt until the next settle, and keeps a migration out of the change log.
	Adopting bool `cbor:"10,keyasint,omitempty"`
	// Adopted stays set: the calendar has entries that no change added.
	Adopted bool `cbor:"12,keyasint,omitempty"`
	// SettledOn holds the day of the last settle, by the clock and by the posts.
	SettledOn [2]post.Day `cbor:"11,keyasint"`
	// Forks holds the calendars that this one was copied from, the oldest first.
	Forks []fork `cbor:"13,keyasint,omitempty"`
}

// fork is the point at which a calendar was copied. The original's later changes are not the copy's, though they
// have the same numbers, so the copy takes a new ID for the cursors after it.
type fork struct {
	ID   uint32 `cbor:"1,keyasint"`
	Next int64  `cbor:"2,keyasint"`
}

// forked returns the root of a copy. Its next commit gives it an ID.
func (r root) forked() root {
	if n := len(r.Forks); n == 0 || r.Forks[n-1].Next < r.Log.Next {
		r.Forks = append(slices.Clip(r.Forks), fork{r.ID, r.Log.Next})
	}
	r.ID = 0
	return r
}

func (r root) clone() root {
	r.Recent, r.Pages, r.Log.Chunks = slices.Clone(r.Recent), slices.Clone(r.Pages), slices.Clone(r.Log.Chunks)
	return r
}

// Overview is what is published about the calendar as a whole.
type Overview struct {
	Posts      int64             `cbor:"1,keyasint"`
	Skipped    int64             `cbor:"2,keyasint"`
	Newest     time.Time         `cbor:"3,keyasint"`
	Anchor     time.Time         `cbor:"4,keyasint"`
	Published  time.Time         `cbor:"5,keyasint"`
	Models     map[string]string `cbor:"6,keyasint"`
	Types      []calendar.Type   `cbor:"7,keyasint"`
	Partitions int               `cbor:"8,keyasint"`

	UnmatchedDeletes int64 `cbor:"9,keyasint,omitempty"`
}

type pageRef struct {
	Number   int32    `cbor:"1,keyasint"`
	Stamp    stamp    `cbor:"2,keyasint"`
	Contents contents `cbor:"3,keyasint"`
}

// page lists its days in order.
type page []dayRef

type dayRef struct {
	Date     post.Day `cbor:"1,keyasint"`
	Stamp    stamp    `cbor:"2,keyasint"`
	Contents contents `cbor:"3,keyasint"`
	// Sum is a hash of the day's object, by which an unchanged day is not written again.
	Sum uint64 `cbor:"4,keyasint"`
	// HiddenSum is the root's when the day was last ranked.
	HiddenSum uint64 `cbor:"5,keyasint,omitempty"`
	// IDs holds four bytes of a hash of every id that the day answers for.
	IDs []byte `cbor:"6,keyasint"`
}

func appendIDHash(hashes []byte, id string) []byte {
	return binary.LittleEndian.AppendUint32(hashes, uint32(xxh3.HashString(id)))
}

// contents tells a reader whether a day, or a page of days, is worth loading.
type contents struct {
	Visible bool `cbor:"1,keyasint,omitempty"`
	// The visible entries begin from First to LastStart, and are over by LastEnd. An entry that an
	// editor has re-dated stays with the day on which it is ranked, so these can be any days.
	First     post.Day `cbor:"2,keyasint,omitempty"`
	LastStart post.Day `cbor:"3,keyasint,omitempty"`
	LastEnd   post.Day `cbor:"4,keyasint,omitempty"`

	Corrected bool `cbor:"5,keyasint,omitempty"`
	Lingering bool `cbor:"6,keyasint,omitempty"`
	Missing   bool `cbor:"7,keyasint,omitempty"`
}

func (c *contents) add(o contents) {
	c.Corrected, c.Lingering, c.Missing = c.Corrected || o.Corrected, c.Lingering || o.Lingering, c.Missing || o.Missing
	switch {
	case !o.Visible:
	case !c.Visible:
		c.Visible, c.First, c.LastStart, c.LastEnd = true, o.First, o.LastStart, o.LastEnd
	default:
		c.First, c.LastStart, c.LastEnd = min(c.First, o.First), max(c.LastStart, o.LastStart), max(c.LastEnd, o.LastEnd)
	}
}
