package calendar

import (
	"context"
	"errors"
	"time"

	"twical/shared/post"
)

// ErrNotFound is the error for an id that names no entry.
var ErrNotFound = errors.New("no such entry")

// Reader answers from a published calendar. Hidden entities never appear in its answers.
type Reader interface {
	// Events returns the days of the query that have entries. An event of several days is listed
	// once, on the first of its days in the range.
	Events(ctx context.Context, q Query) (Calendar, error)
	// Entry returns the entry with that id, or the one it was merged into, or ErrNotFound.
	Entry(ctx context.Context, id string) (Detail, error)
	Types(ctx context.Context) ([]Type, error)
	Status(ctx context.Context) (Status, error)
}

// Query picks entries. Zero values filter nothing, except that From and To are always meant.
// Type, Lang and Search may each list alternatives, with commas between them.
type Query struct {
	From, To   post.Day // both included
	Top        int      // entries a day; 0 for all
	Type       string
	Lang       string
	Search     string // part of a title or of one of an entry's names, in any spelling
	MinAuthors int

	MinConfidence float64
	Status        string   // the event statuses to take, with commas between them
	Entities      []string // a watch list of whole names, in any spelling
	Best          int      // the most entries of the whole range; 0 for all
	// OnlyStarting leaves out the events that began before From, as a query does that continues another.
	OnlyStarting bool
}

// Type describes an event type, as in the TwiCal paper's Figures 2 and 3.
type Type struct {
	Label    string   `json:"label"`
	Share    float64  `json:"share"`
	Phrases  []string `json:"phrases"`
	Entities []string `json:"entities"`
}

// Status says how much a calendar holds and how fresh it is.
type Status struct {
	Posts      int64             `json:"posts_counted"`
	Skipped    int64             `json:"posts_skipped"`
	NewestPost time.Time         `json:"newest_post,omitzero"`
	LastFold   time.Time         `json:"last_fold,omitzero"`
	Backlog    int               `json:"backlog"` // deltas that wait for a fold
	Models     map[string]string `json:"models"`  // versions by name
	// FirstDay and LastDay bound the days that have entries. They are nil if there are none.
	FirstDay *post.Day `json:"first_day,omitempty"`
	LastDay  *post.Day `json:"last_day,omitempty"`

	// Anchor is the time that the default range of days is set around. It is NewestPost, unless that
	// post is a stray one, dated long after the rest.
	Anchor time.Time `json:"anchor,omitzero"`
	// UnmatchedDeletes is how many deletes have reached a store that named no post that counts.
	UnmatchedDeletes int64 `json:"unmatched_deletes,omitempty"`
}
