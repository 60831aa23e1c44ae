package ledger

import (
	"context"
	"slices"

	"twical/internal/mention"
	"twical/internal/pipeline/internal/queue"
	"twical/internal/pipeline/internal/tree"
	"twical/shared/calendar"
	"twical/shared/post"
)

// frozenEntry adds to an entry the fields that its own encoding leaves out.
type frozenEntry struct {
	Detail calendar.Detail `cbor:"1,keyasint"`
	Pairs  []calendar.Pair `cbor:"2,keyasint,omitempty"`
	Keys   []uint64        `cbor:"3,keyasint,omitempty"` // of its evidence
}

// Frozen returns the entries that a date was frozen with, without the posts taken back since.
func (l *Ledger) Frozen(ctx context.Context, date post.Day) ([]calendar.Detail, error) {
	var entries []frozenEntry
	_, err := l.get(ctx, dateKey(frozenDays, date), &entries)
	details := make([]calendar.Detail, len(entries))
	for i, e := range entries {
		details[i], details[i].Pairs = e.Detail, e.Pairs
		for j := range min(len(e.Keys), len(e.Detail.Evidence)) {
			details[i].Evidence[j].Key = e.Keys[j]
		}
	}
	return details, err
}

func (l *Ledger) setFrozen(date post.Day, details []calendar.Detail) {
	entries := make([]frozenEntry, len(details))
	for i, d := range details {
		entries[i] = frozenEntry{Detail: d, Pairs: d.Pairs}
		for _, e := range d.Evidence {
			entries[i].Keys = append(entries[i].Keys, e.Key)
		}
	}
	l.set(dateKey(frozenDays, date), entries, len(entries) > 0)
}

// Freeze stores a day's entries for good, so that they outlive its posts. Each post that they show as evidence
// gets a pinned filing, so that it can still be taken back.
func (l *Ledger) Freeze(ctx context.Context, info DayInfo, details []calendar.Detail) error {
	// The day's rows lie together, while its posts' own filings are spread over the whole ledger.
	shown, err := l.evidenceRows(ctx, details, allDates)
	byKey := map[mention.PostKey]*filing{}
	var r mention.Record
	for i := 0; i < len(shown) && err == nil; i++ {
		_, _, err = readContent(&shown[i], &r)
		byKey[r.Key()] = filingOf(&r)
	}
	if err != nil {
		return err
	}
	var rows []tree.Row
	for i := range details {
		for _, e := range details[i].Evidence {
			pin := filing{Source: e.Source, ID: e.ID, CreatedAt: queue.Millis(e.CreatedAt)}
			if f := byKey[mention.PostKey(e.Key)]; f != nil {
				pin = *f
			}
			pin.Pinned, pin.Days = true, []post.Day{info.Date}
			rows = pin.rows(rows)
		}
	}
	l.tree.Apply(rows)
	l.setFrozen(info.Date, details)
	l.SetDay(info)
	return nil
}

// evidenceKeys returns the prefixes of one kind of filing, for the posts that some entries show.
func evidenceKeys(details []calendar.Detail, kind string) (keys []string) {
	for i := range details {
		for _, e := range details[i].Evidence {
			keys = append(keys, idKey(e.Source, e.ID)+kind)
		}
	}
	return keys
}

// Unfreeze drops a date's frozen entries.
func (l *Ledger) Unfreeze(ctx context.Context, date post.Day) error {
	details, err := l.Frozen(ctx, date)
	if err != nil {
		return err
	}
	pins, err := l.filings(ctx, evidenceKeys(details, dateKey(pinned, date)))
	var rows []tree.Row
	for _, pin := range pins {
		rows = pin.unfile(rows)
	}
	l.tree.Apply(rows)
	l.setFrozen(date, nil)
	return err
}

// withdrawEvidence takes a post out of the frozen entries that show it. Unless it still counts, they have one post
// less, and an entry that loses its last is removed.
func (l *Ledger) withdrawEvidence(ctx context.Context, pin *filing, counts bool) error {
	details, err := l.Frozen(ctx, pin.Days[0])
	if err != nil {
		return err
	}
	key := uint64(pin.record().Key())
	for i := range details {
		d, shown := &details[i], len(details[i].Evidence)
		d.Evidence = slices.DeleteFunc(d.Evidence, func(e calendar.Evidence) bool { return e.Key == key })
		if !counts {
			d.Posts -= shown - len(d.Evidence)
		}
		d.Authors = min(d.Authors, d.Posts)
	}
	l.setFrozen(pin.Days[0], slices.DeleteFunc(details, func(d calendar.Detail) bool { return d.Posts <= 0 }))
	return nil
}
