package ledger

import (
	"context"
	"slices"
	"strings"
	"time"

	"twical/internal/mention"
	"twical/internal/pipeline/internal/queue"
	"twical/internal/pipeline/internal/tree"
	"twical/shared/post"
)

// Outcome says what became of some deltas.
type Outcome struct {
	Posts      int // new
	Duplicates int
	// Reread counts the duplicates that came with other dates or another time. The stored post keeps its first
	// ones.
	Reread int
	// Replaced counts the posts that took the place of a stored one: edits, and the posts of 'ingest --replace'.
	Replaced int
	// Refused are the posts that were deleted before they came, or whose account is closed or blocked.
	Refused   int
	TakenBack int
	// UnmatchedDeletes named no post that counts. They are remembered, in case the post comes later.
	UnmatchedDeletes int
}

// Add adds another outcome.
func (o *Outcome) Add(other Outcome) {
	o.Posts += other.Posts
	o.Duplicates += other.Duplicates
	o.Reread += other.Reread
	o.Replaced += other.Replaced
	o.Refused += other.Refused
	o.TakenBack += other.TakenBack
	o.UnmatchedDeletes += other.UnmatchedDeletes
}

// Update is some changes to the ledger that are made at one time.
type Update struct {
	*Ledger
	Outcome

	// Arrived is the day on which its posts reached the store.
	Arrived post.Day
	// Imported marks posts from a store of an earlier format.
	Imported bool

	now  time.Time
	rows []tree.Row
	// ReadsLeft is how many nodes may still be read to find the posts of retractions.
	ReadsLeft int
	todo      []retraction
	blocked   map[string]map[uint64]bool // the hashes of the blocked authors, by source
}

// Update starts an update. It reads at most about reads nodes to find the posts of retractions, and leaves the
// remaining retractions for later updates.
func (l *Ledger) Update(now time.Time, reads int) *Update {
	return &Update{Ledger: l, Arrived: max(post.DayOf(now.UTC()), l.Horizon()), now: now, ReadsLeft: reads}
}

func (u *Update) apply() {
	u.tree.Apply(u.rows)
	u.rows = nil
}

// Fold adds what is new in a delta, and takes back what it retracts.
func (u *Update) Fold(ctx context.Context, d queue.Delta, lateTexts []queue.Text) error {
	texts, err := u.addPosts(ctx, d.Posts)
	if err != nil {
		return err
	}
	if err := u.addTexts(ctx, append(texts, lateTexts...)); err != nil {
		return err
	}
	if err := u.addSkips(ctx, d.Skips); err != nil {
		return err
	}
	u.addStatus(d)
	for _, r := range d.Retractions {
		u.retract(retraction{Retraction: r})
	}
	return u.takeBack(ctx)
}

func (u *Update) addStatus(d queue.Delta) {
	before := slices.Clone(u.Latest)
	for _, stamp := range d.Latest {
		// A post that is read again in another zone keeps its first time.
		if !slices.ContainsFunc(before, func(s mention.Stamp) bool { return s.Post == stamp.Post }) {
			u.Latest.Add(stamp)
		}
	}
	if len(d.Models) > 0 {
		u.Models = d.Models
	}
	if !slices.Equal(before, u.Latest) {
		u.MarkStatus()
	}
}

func (u *Update) addSkips(ctx context.Context, all []queue.Skip) error {
	for _, skip := range all {
		key := skips + number(skip.Key)
		known, err := u.tree.Lookup(ctx, key)
		if err != nil {
			return err
		}
		if len(known) == 0 {
			u.tree.Apply([]tree.Row{{Key: key, Value: []byte{}, KeepUntil: u.Arrived}})
			u.Skipped += skip.Records
			u.MarkStatus()
		}
	}
	return nil
}

// arrival is a post that is about to be filed.
type arrival struct {
	*filing
	queue.Post
	// earlier holds the keys under which it may have been filed before, its own first.
	earlier []string
	// retractions holds the prefixes of the rows that could take it back.
	retractions []string
}

func (u *Update) arrivalOf(p queue.Post, r *mention.Record) (a arrival, err error) {
	if a.Post = p; p.Uncounted != nil {
		n := p.Uncounted
		a.filing = &filing{Source: n.Source, ID: n.ID, Variant: n.Variant, CreatedAt: n.CreatedAt, EditedAt: n.EditedAt}
	} else if _, err = r.View(p.Record); err == nil {
		a.filing = filingOf(r)
		a.LacksText = p.Text.Body == "" && !r.Unquotable
	} else {
		return a, err
	}
	a.filing.Replaced, a.Arrived, a.Imported = p.Replaced, u.Arrived, u.Imported
	a.earlier, a.retractions = []string{a.key()}, u.retractionKeys(a.filing)
	if u.State.Imported && !u.Imported {
		// Posts imported from version 1 are filed without a variant, and some under what is now their alias.
		a.earlier = append(a.earlier, filingKey(a.Source, a.ID, 0), filingKey(a.Source, a.Alias, 0))
	}
	return a, nil
}

// addPosts files the posts. It returns the texts of those duplicates whose stored copy has no text yet.
func (u *Update) addPosts(ctx context.Context, posts []queue.Post) (texts []queue.Text, err error) {
	arrivals := make([]arrival, len(posts))
	filingKeys, retractionKeys := make([]string, 0, len(posts)), make([]string, 0, 2*len(posts))
	var r mention.Record
	for i, p := range posts {
		if arrivals[i], err = u.arrivalOf(p, &r); err != nil {
			return nil, err
		}
		filingKeys, retractionKeys = append(filingKeys, arrivals[i].earlier...), append(retractionKeys, arrivals[i].retractions...)
	}
	known, err := u.filings(ctx, filingKeys)
	if err != nil {
		return nil, err
	}
	retractions, err := u.storedRetractions(ctx, retractionKeys)
	if err != nil {
		return nil, err
	}
	const usualRows = 4 // of a post
	u.rows = slices.Grow(u.rows, usualRows*len(posts))
	var unquotable []*filing
	for _, a := range arrivals {
		old := a.earlierIn(known)
		if a.Unquotable && (old == nil || !old.Unquotable) {
			u.retract(retraction{Retraction: mention.Retraction{Source: a.Source, ID: a.ID}, TextsOnly: true})
		}
		if a.Unquotable || a.retweetsAnUnquotable(retractions) {
			unquotable = append(unquotable, a.filing)
		}
		switch {
		case u.refuses(a, retractions):
			u.Refused++
		case old == nil:
			u.add(a, known)
			u.Posts++
		case a.EditedAt > old.EditedAt || a.EditedAt == old.EditedAt && a.filing.Replaced > old.Replaced:
			u.remove(old)
			delete(known, old.key())
			u.add(a, known)
			u.Replaced++
		default:
			if u.Duplicates++; a.EditedAt == old.EditedAt && (a.CreatedAt != old.CreatedAt || !slices.Equal(a.Days, old.Days)) {
				u.Reread++
			}
			if a.Alias != "" && a.Alias != old.Alias && a.ID == old.ID {
				u.rows = append(u.rows, tree.Row{Key: idKey(a.Source, a.Alias) + aliasOf + number(uint64(mention.KeyOf(a.Source, a.ID))), Value: []byte(a.ID), KeepUntil: old.keepUntil()})
			}
			if old.LacksText && a.Text.Body != "" {
				texts = append(texts, queue.Text{Source: old.Source, ID: old.ID, Variant: old.Variant, EditedAt: a.EditedAt, Text: a.Text})
			}
		}
	}
	u.apply()
	return texts, u.unquote(ctx, unquotable)
}

// eachRecord visits the record in each of some days' rows, with the key of its post's filing.
func (u *Update) eachRecord(ctx context.Context, dayKeys []string, visit func(key string, encoded []byte, r *mention.Record)) error {
	rows, err := u.lookupContent(ctx, dayKeys)
	var r mention.Record
	for i := 0; i < len(rows) && err == nil; i++ {
		var encoded []byte
		if encoded, _, err = readContent(&rows[i], &r); err == nil {
			visit(filingKey(r.Source, r.ID, r.Variant), encoded, &r)
		}
	}
	return err
}

// earlierIn returns the filing of an earlier version or reading of the post, or nil.
func (a *arrival) earlierIn(known map[string]*filing) *filing {
	for i, key := range a.earlier {
		if old := known[key]; old != nil && (i == 0 || old.Imported && sameClockTime(a.CreatedAt, old.CreatedAt)) {
			return old
		}
	}
	return nil
}

// sameClockTime reports whether two times, in milliseconds, could be the same written time read in two different
// zones.
func sameClockTime(a, b int64) bool {
	apart := (time.Duration(a-b) * time.Millisecond).Abs()
	return apart <= 26*time.Hour && apart%(15*time.Minute) == 0
}

// maxSources bounds the list of networks in which a blocked author is looked for.
const maxSources = 256

func (u *Update) add(a arrival, known map[string]*filing) {
	known[a.earlier[0]], u.rows = a.filing, a.file(u.rows, a.Record, a.Text)
	if a.filing.Replaced != 0 {
		// Replacing the post may have changed its time, so forget the old one. The delta brings the new one.
		key := mention.KeyOf(a.Source, a.ID) ^ mention.PostKey(a.Variant)
		u.Latest = slices.DeleteFunc(u.Latest, func(s mention.Stamp) bool { return s.Post == key && s.At.UnixMilli() != a.CreatedAt })
	}
	if len(u.Sources) < maxSources && !slices.Contains(u.Sources, a.Source) {
		u.Sources = append(u.Sources, strings.Clone(a.Source))
	}
	u.State.Imported = u.State.Imported || a.Imported
	u.noteChange(a.filing, 1)
}

func (u *Update) remove(f *filing) {
	u.rows = f.unfile(u.rows)
	u.noteChange(f, -1)
}

// noteChange counts a post that came or went, and marks its days.
func (u *Update) noteChange(f *filing, posts int64) {
	if len(f.Days) > 0 && !f.Pinned && posts != 0 {
		u.State.Posts[f.keepUntil()] += posts
		u.Changed = u.Seq() + 1
		u.MarkStatus()
	}
	for _, day := range f.Days {
		u.Mark(day, Mark{Stage: Count, News: true, Retracted: posts < 0}, u.now)
	}
}

// addTexts gives texts to the posts that were filed without them.
func (u *Update) addTexts(ctx context.Context, texts []queue.Text) error {
	keys := make([]string, len(texts))
	for i, t := range texts {
		keys[i] = filingKey(t.Source, t.ID, t.Variant)
	}
	known, err := u.filings(ctx, slices.Clone(keys))
	if err != nil {
		return err
	}
	textOf, dayKeys := map[*filing]mention.Text{}, []string(nil)
	for i, t := range texts {
		if f := known[keys[i]]; f != nil && f.LacksText && f.EditedAt == t.EditedAt && t.Text.Body != "" {
			textOf[f], dayKeys = t.Text, append(dayKeys, f.dayKeys()...)
		}
	}
	err = u.eachRecord(ctx, dayKeys, func(key string, record []byte, _ *mention.Record) {
		if f := known[key]; f != nil && f.LacksText {
			f.LacksText = false
			u.rows = f.file(u.rows, record, textOf[f])
			u.noteChange(f, 0)
		}
	})
	u.apply()
	return err
}
