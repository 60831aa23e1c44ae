package published

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"twical/internal/entry"
	"twical/internal/schema"
	"twical/shared/store"
)

// recentCommits is how many commits the root remembers. After more than that, a writer whose reply was lost cannot
// tell whether its own commit succeeded.
const recentCommits = 32

// transaction is one attempt to commit.
type transaction struct {
	*workspace
	next  root
	stamp stamp

	objects     []store.Object
	replaced    []string
	daysWritten int
	// ranked holds the days that are now ranked under next.HiddenSum.
	ranked map[*entry.Day]bool
}

// errLost is the error of a transaction that another commit came before.
var errLost = errors.New("another commit came first")

// transact commits what change does to the latest snapshot, and starts over if another writer comes first.
func (c *Calendar) transact(ctx context.Context, now time.Time, change func(*transaction) error) (*transaction, error) {
	for {
		tx, err := read(ctx, c, func(s *snapshot) (*transaction, error) {
			tx, err := s.begin(ctx, now)
			if err == nil {
				err = change(tx)
			}
			if err == nil {
				err = tx.stage(ctx)
			}
			return tx, err
		})
		if err == nil {
			err = c.commit(ctx, tx)
		}
		if !errors.Is(err, errLost) {
			return tx, err
		}
	}
}

func (s *snapshot) begin(ctx context.Context, now time.Time) (*transaction, error) {
	hidden, err := s.hidden(ctx)
	// The log stays in order of time, even if two writers' clocks differ.
	if last := time.Unix(s.Log.lastAt(), 0); now.Before(last) {
		now = last
	}
	return &transaction{
		workspace: s.workspace(entry.NewUpdate(now, hidden)), next: s.clone(), ranked: map[*entry.Day]bool{},
		stamp: stamp(fmt.Sprintf("%d-%.10s", s.Commit+1, rand.Text())),
	}, err
}

// replace adds an object to the commit, in place of the slot's old one if there is one.
func (tx *transaction) replace(slot string, old stamp, frame []byte) stamp {
	tx.objects = append(tx.objects, store.Object{Name: objectName(slot, tx.stamp), Data: frame})
	tx.discard(slot, old)
	return tx.stamp
}

func (tx *transaction) discard(slot string, old stamp) {
	if old != "" {
		tx.replaced = append(tx.replaced, objectName(slot, old))
	}
}

// stage makes the objects of all that has changed, and points the next root at them.
func (tx *transaction) stage(ctx context.Context) error {
	lines := tx.update.Close(tx.Log.Next, tx.Adopting || tx.next.Adopting)
	if err := tx.appendToLog(ctx, lines); err != nil {
		return err
	}
	pages := map[int32]page{}
	for _, day := range tx.update.Days() {
		ref, changed := tx.stageDay(day)
		if !changed {
			continue
		}
		p, ok := pages[pageOf(day.Date)]
		if !ok {
			stored, err := tx.page(ctx, pageOf(day.Date))
			if err != nil {
				return err
			}
			p = slices.Clone(stored)
		}
		i, found := p.find(day.Date)
		pages[pageOf(day.Date)] = setOrInsert(p, i, found, ref)
	}
	for _, number := range slices.Sorted(maps.Keys(pages)) {
		tx.stagePage(number, pages[number])
	}
	return nil
}

func setOrInsert[List ~[]T, T any](list List, i int, found bool, item T) List {
	if !found {
		return slices.Insert(list, i, item)
	}
	list[i] = item
	return list
}

// stageDay returns a day's line of the directory, and whether it differs from the stored one.
func (tx *transaction) stageDay(day *entry.Day) (dayRef, bool) {
	old := tx.refs[day.Date]
	if old.Stamp == "" && len(day.Records) == 0 {
		return old, false
	}
	day.Forget(tx.next.Log.first())
	object, ref := encodeDay(day)
	if ref.Stamp, ref.HiddenSum = old.Stamp, old.HiddenSum; tx.ranked[day] {
		ref.HiddenSum = tx.next.HiddenSum
	}
	if ref.Sum != old.Sum {
		ref.Stamp = tx.replace(daySlot(day.Date), old.Stamp, object.seal())
		tx.daysWritten++
	}
	return ref, ref.Stamp != old.Stamp || ref.HiddenSum != old.HiddenSum
}

func (tx *transaction) stagePage(number int32, p page) {
	ref := pageRef{Number: number}
	i, found := findPage(tx.next.Pages, number)
	if found {
		ref.Stamp = tx.next.Pages[i].Stamp
	}
	ref.Stamp = tx.replace(pageSlot(number), ref.Stamp, schema.Marshal(pageKind, p))
	for _, day := range p {
		ref.Contents.add(day.Contents)
	}
	tx.next.Pages = setOrInsert(tx.next.Pages, i, found, ref)
}

// commit writes a staged transaction, unless it changes nothing.
func (c *Calendar) commit(ctx context.Context, tx *transaction) error {
	if len(tx.objects) == 0 && bytes.Equal(schema.Encode(tx.next), schema.Encode(tx.root)) {
		return nil
	}
	next := tx.next
	if next.Commit++; next.ID == 0 {
		next.ID = uint32(xxh3.HashString(string(tx.stamp))) | 1
	}
	next.Recent = append(next.Recent[max(0, len(next.Recent)+1-recentCommits):], tx.stamp)
	if len(tx.objects) > 0 {
		if err := c.bucket.Put(ctx, tx.objects...); err != nil {
			return err
		}
	}
	if _, err := c.bucket.Swap(ctx, store.Object{Name: rootName, Data: schema.Marshal(rootKind, next)}, tx.tag); err != nil {
		if err = c.outcome(ctx, tx, err); err != nil {
			return err
		}
	}
	c.delete(ctx, tx.replaced)
	return nil
}

// outcome finds out what became of a transaction whose swap failed, since it may have been applied
// all the same. It returns nil if it was, and errLost if it never can be.
func (c *Calendar) outcome(ctx context.Context, tx *transaction, swapErr error) error {
	s, err := c.latest(ctx)
	switch {
	case err != nil:
		return err
	case slices.Contains(s.Recent, tx.stamp):
		return nil
	case s.Commit == tx.Commit && errors.Is(swapErr, store.ErrConflict):
		return errLost // another write is still under way, and sweep will delete this one's objects
	case s.Commit <= tx.Commit || s.Commit > tx.Commit+recentCommits:
		return swapErr
	}
	c.delete(ctx, convert(tx.objects, func(o store.Object) string { return o.Name }))
	return errLost
}

// delete removes objects that no root names. If that fails, the next sweep does it.
func (c *Calendar) delete(ctx context.Context, names []string) {
	if len(names) > 0 {
		_ = c.bucket.Delete(ctx, names...)
	}
}
