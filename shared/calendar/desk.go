package calendar

import (
	"context"
	"errors"
	"time"

	"twical/shared/post"
)

// Desk is a stored calendar, which besides being read can be followed and corrected.
type Desk interface {
	Reader
	// Changes returns one page of changes, oldest first. It fails with ErrBadCursor or ErrCursorTooOld.
	Changes(ctx context.Context, q ChangeQuery) (ChangePage, error)
	// History returns the kept changes of one entry, oldest first, or ErrNotFound.
	History(ctx context.Context, id string) ([]Change, error)
	// Posts returns one page of the posts that an entry counts, except those that may not be shown.
	// The first page has an empty cursor. It fails with ErrNotFound or ErrBadCursor.
	Posts(ctx context.Context, id, cursor string, limit int) (PostPage, error)
	// Edit corrects an entry and returns it as it now stands. It fails with ErrNotFound, ErrBadEdit
	// or ErrEditConflict, and then changes nothing.
	Edit(ctx context.Context, id string, e Edit) (Detail, error)
	// Corrections lists the corrections in force, oldest first.
	Corrections(ctx context.Context) ([]Correction, error)
}

// The errors of a Desk. They come wrapped, with the cause.
var (
	ErrBadCursor    = errors.New("not a cursor of this calendar")
	ErrCursorTooOld = errors.New("the changes after this cursor are no longer kept")
	ErrBadEdit      = errors.New("the correction cannot be made")
	ErrEditConflict = errors.New("the entry has changed since it was read")
)

// ChangeQuery picks changes. With neither Cursor nor Since, they start at the oldest that is kept.
type ChangeQuery struct {
	// Query picks the changes whose entry matches it, before or after. Top and Best are ignored.
	Query
	Cursor string // the Next of an earlier page
	Since  time.Time
	Limit  int // the most changes on the page; 0 for the default
}

// ChangePage is some changes, and the cursor that continues after them.
type ChangePage struct {
	Changes []Change `json:"changes"`
	Next    string   `json:"next"`
	// More says that further changes wait at Next. A page can be empty and still have more.
	More bool `json:"more"`
}

// Change is something that happened to an entry and that a reader would want to know.
type Change struct {
	Kind   ChangeKind  `json:"kind"`
	At     time.Time   `json:"at"`
	Entry  DatedEntry  `json:"entry"`
	Before *DatedEntry `json:"before,omitempty"`
	// Cursor continues after this change, and so also identifies it.
	Cursor string `json:"cursor"`
}

// DatedEntry is an entry with its first day.
type DatedEntry struct {
	Entry
	Date post.Day `json:"date"`
}

// ChangeKind says what changed. A new score is no change.
type ChangeKind string

// The kinds of change.
const (
	ChangeAdded       ChangeKind = "added"
	ChangeCancelled   ChangeKind = "cancelled"
	ChangePostponed   ChangeKind = "postponed"
	ChangeRescheduled ChangeKind = "rescheduled"
	ChangeReinstated  ChangeKind = "reinstated"
	ChangeUpdated     ChangeKind = "updated" // its name, time or place
	ChangeMerged      ChangeKind = "merged"  // Before is gone, and Entry is the one it joined
	ChangeRemoved     ChangeKind = "removed"
)

// PostPage is some of an entry's posts. Next is empty on the last page.
type PostPage struct {
	Posts []Evidence `json:"posts"`
	Next  string     `json:"next,omitempty"`
}

// Edit is an editor's correction of one entry. A nil field stays as it is.
type Edit struct {
	Entity *string      `json:"entity,omitempty"`
	Title  *string      `json:"title,omitempty"`
	Phrase *string      `json:"phrase,omitempty"`
	Type   *string      `json:"type,omitempty"`
	Date   *post.Day    `json:"date,omitempty"`
	Time   *string      `json:"time,omitempty"` // HH:MM, perhaps with an offset: 20:00-04:00
	Place  *string      `json:"place,omitempty"`
	Status *EventStatus `json:"status,omitempty"`

	MergeInto string `json:"merge_into,omitempty"` // the id of the entry that this one repeats
	Confirm   bool   `json:"confirm,omitempty"`    // the entry is right, whatever its confidence
	Hide      bool   `json:"hide,omitempty"`
	Undo      bool   `json:"undo,omitempty"` // takes back every correction of the entry

	// Revision, if given, is the one that the editor saw. The edit fails if the entry has changed since.
	Revision int `json:"revision,omitempty"`
}

// Correction is all the edits that are in force on one entry, combined into one.
type Correction struct {
	At    time.Time  `json:"at"`
	Entry DatedEntry `json:"entry"`
	Edit  Edit       `json:"edit"`
}
