// Package ledger keeps every post that a store counts, in a tree in the bucket.
//
// A post is filed under each day that it names, so that a day can be counted from its own rows
// (days.go). It is also filed under its id and its author (filing.go), so that a duplicate meets
// its original (add.go) and a delete finds what to take back (retract.go). Each change marks the
// days that it makes stale (stale.go), in the same commit. Past retention, a day keeps only its
// entries (freeze.go). Nothing is read or held but what the posts at hand need.
package ledger

import (
	"context"
	"maps"
	"time"

	"twical/internal/mention"
	"twical/internal/pipeline/internal/tree"
	"twical/internal/schema"
	"twical/shared/post"
	"twical/shared/store"
)

const prefix = "ledger/"

// Ledger is one process's view of a store's posts. Changes last only once they are committed.
// As with the tree, several goroutines may read it while none changes it, and after an error it must be synced.
type Ledger struct {
	State
	tree *tree.Tree
	// days is empty until ReadDays. changedDays holds its changes, which the next commit stores.
	days        []DayInfo
	changedDays map[post.Day]DayInfo
}

// State is committed together with the rows.
type State struct {
	// Posts counts the posts by the last day for which they are kept.
	Posts   map[post.Day]int64 `cbor:"1,keyasint,omitempty"`
	Skipped int64              `cbor:"2,keyasint,omitempty"`
	Latest  mention.Latest     `cbor:"3,keyasint,omitempty"`
	Models  map[string]string  `cbor:"4,keyasint,omitempty"` // the taggers' versions, as in the last delta
	Sources []string           `cbor:"5,keyasint,omitempty"`
	Blocked []string           `cbor:"6,keyasint,omitempty"` // authors' names
	// Changed is the last commit that added or removed a post.
	Changed int64 `cbor:"7,keyasint,omitempty"`
	// Waiting says that some retractions have yet to be carried out, and WaitingFrom which is next.
	Waiting     bool   `cbor:"8,keyasint,omitempty"`
	WaitingFrom string `cbor:"9,keyasint,omitempty"`

	// Stale holds the days that must be published again.
	Stale map[post.Day]Mark `cbor:"10,keyasint,omitempty"`
	// StaleStatus is the last commit that changed the status, or 0 once that is published.
	StaleStatus int64 `cbor:"11,keyasint,omitempty"`

	// Imported says that some posts came from a store of an earlier format, and HashedDeletes that
	// some deletes did.
	Imported      bool `cbor:"12,keyasint,omitempty"`
	HashedDeletes bool `cbor:"13,keyasint,omitempty"`
	// Migration is the progress of an import, in the importer's own encoding.
	Migration []byte `cbor:"14,keyasint,omitempty"`

	// Unmatched counts the deletes that named no post that counts.
	Unmatched int64 `cbor:"16,keyasint,omitempty"`

	Chores Chores `cbor:"15,keyasint,omitzero"`
}

// Chores records how far the periodic jobs have come, from one fold to the next.
type Chores struct {
	// Settings is a hash of the settings and the type model. When it changes, every day is marked stale.
	Settings uint64 `cbor:"1,keyasint,omitempty"`
	// NextFarDay is the date from which the next run goes on publishing the days that are not near.
	NextFarDay post.Day  `cbor:"2,keyasint,omitempty"`
	SettledAt  time.Time `cbor:"3,keyasint,omitzero"`
	// Swept is the last commit whose unused nodes are gone, and SweptAllAt when all were last checked.
	Swept      int64     `cbor:"4,keyasint,omitempty"`
	SweptAllAt time.Time `cbor:"5,keyasint,omitzero"`
	// TurnAt is when days were last published in full, and not as a preview.
	TurnAt time.Time `cbor:"6,keyasint,omitzero"`
}

// Open returns the ledger of a bucket. Sync reads it.
func Open(bucket store.Bucket, o tree.Options) *Ledger {
	return &Ledger{tree: tree.Open(bucket, prefix, o)}
}

// Sync drops the uncommitted changes, and reads the latest commit.
func (l *Ledger) Sync(ctx context.Context) error {
	if err := l.tree.Sync(ctx); err != nil {
		return err
	}
	return l.readState()
}

func (l *Ledger) readState() error {
	l.days, l.changedDays = nil, map[post.Day]DayInfo{}
	l.State = State{Posts: map[post.Day]int64{}, Stale: map[post.Day]Mark{}}
	if l.tree.State == nil {
		return nil
	}
	return schema.About(prefix+"root", schema.Decode(l.tree.State, &l.State))
}

// Read calls read on the latest commit, and again on a newer one if that replaces what it needs.
func (l *Ledger) Read(ctx context.Context, read func() error) error {
	return l.tree.Read(ctx, func() error {
		if err := l.readState(); err != nil {
			return err
		}
		return read()
	})
}

// Commit stores the changes, as tree.Tree.Commit does.
func (l *Ledger) Commit(ctx context.Context, purge int) error {
	maps.DeleteFunc(l.Posts, func(keepUntil post.Day, posts int64) bool { return posts == 0 || keepUntil < l.Horizon() })
	l.storeDays()
	l.tree.State = schema.Encode(l.State)
	return l.tree.Commit(ctx, purge)
}

// Seq returns the number of commits.
func (l *Ledger) Seq() int64 { return l.tree.Seq() }

// BufferedBytes returns at least the size of the uncommitted rows.
func (l *Ledger) BufferedBytes() int { return l.tree.BufferedBytes() }

// NeedsPurge reports whether the bucket may still hold rows that were taken back or have expired.
func (l *Ledger) NeedsPurge() bool { return l.tree.NeedsPurge() }

// Sweep deletes what failed commits have left in the bucket, from a given commit on.
func (l *Ledger) Sweep(ctx context.Context, since int64) error { return l.tree.Sweep(ctx, since) }

// CopyTo makes another bucket hold one whole commit of the ledger.
func (l *Ledger) CopyTo(ctx context.Context, to store.Bucket) error { return l.tree.CopyTo(ctx, to) }

// Counted returns the number of posts that count.
func (l *Ledger) Counted() (posts int64) {
	for _, some := range l.Posts {
		posts += some
	}
	return posts
}

// Horizon returns the first day for which posts are still kept. A post stays on a day until the
// horizon has passed both that day and the post's arrival.
func (l *Ledger) Horizon() post.Day { return l.tree.Horizon }

// SetHorizon moves the horizon forward, which drops the posts that have expired by then. Freeze their days first.
func (l *Ledger) SetHorizon(horizon post.Day) {
	l.tree.Horizon = max(horizon, l.Horizon())
	l.MarkStatus()
}

// decodeRow reads a row whose value is CBOR.
func decodeRow(row *tree.Row, value any) error {
	if err := schema.Decode(row.Value, value); err != nil {
		return badRow(row)
	}
	return nil
}

func badRow(row *tree.Row) error {
	return schema.About(prefix+" row of kind "+row.Key[:1], schema.ErrCorrupt)
}
