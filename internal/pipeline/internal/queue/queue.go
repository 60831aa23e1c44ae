package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"

	"twical/internal/schema"
	"twical/shared/store"
)

const (
	textsPrefix = "text/"
	// pageItems is how many deltas are read at once: 4 MB at most, and their texts.
	pageItems = 16
	// MaxBacklog is where Backlog stops counting a partition's deltas. DynamoDB bills their whole size even to
	// count them.
	MaxBacklog = 100
)

func group(partition int) string { return fmt.Sprint("delta/", partition) }

// Put adds a delta to the queue, spread over some partitions.
func Put(ctx context.Context, s store.Store, d Delta, partitions int) error {
	parts, err := d.pack()
	if err != nil {
		return err
	}
	var items []store.Item
	var texts []store.Object
	for _, p := range parts {
		key := store.Key{Group: group(int(xxh3.HashString(p.name) % uint64(partitions))), Name: p.name}
		if slices.ContainsFunc(items, func(item store.Item) bool { return item.Key == key }) {
			continue // a batch that repeats itself can give the same item twice
		}
		if items = append(items, store.Item{Key: key, Value: p.item}); p.texts != nil {
			texts = append(texts, store.Object{Name: textsPrefix + p.name, Data: p.texts})
		}
	}
	if err := s.Table.Put(ctx, items...); err != nil || len(texts) == 0 {
		return err
	}
	return s.Bucket.Put(ctx, texts...)
}

// Backlog counts the deltas that wait in the given number of partitions.
func Backlog(ctx context.Context, table store.Table, partitions int) (deltas int, err error) {
	for p := range partitions {
		items, err := table.Query(ctx, store.Range{Group: group(p), KeysOnly: true, Limit: MaxBacklog})
		if err != nil {
			return 0, err
		}
		deltas += len(items)
	}
	return deltas, nil
}

// Load is some deltas that have been read from the queue. They stay in it until Remove.
type Load struct {
	Delta
	// LateTexts belong to posts that were folded without them.
	LateTexts []Text

	keys    []store.Key
	objects []string
	bytes   int
}

// Deltas returns how many deltas the load holds.
func (l *Load) Deltas() int { return len(l.keys) }

// Remove takes the load out of the queue.
func (l *Load) Remove(ctx context.Context, s store.Store) error {
	if len(l.objects) > 0 {
		if err := s.Bucket.Delete(ctx, l.objects...); err != nil {
			return err
		}
	}
	return s.Table.Delete(ctx, l.keys...)
}

// Reader goes through the queue once. It ends even while more is being put.
type Reader struct {
	// Unreadable is the error about a damaged delta, which stays in the queue and holds up no other.
	Unreadable error

	store      store.Store
	partitions int
	partition  int
	from       string
	unclaimed  map[string]bool // the texts that no delta has named yet
}

// NewReader starts to read the queue. It lists the objects of texts first, and only then asks for the number of
// partitions. So the delta of each listed object is either in a partition that will be read, or already folded.
func NewReader(ctx context.Context, s store.Store, partitions func() (int, error)) (*Reader, error) {
	names, err := s.Bucket.List(ctx, textsPrefix)
	if err != nil {
		return nil, err
	}
	r := &Reader{store: s, unclaimed: map[string]bool{}}
	for _, name := range names {
		r.unclaimed[strings.TrimPrefix(name, textsPrefix)] = true
	}
	r.partitions, err = partitions()
	return r, err
}

// Next returns a load of about the given size, or nil at the end. Each load must be folded before the next is
// asked for.
func (r *Reader) Next(ctx context.Context, bytes int) (*Load, error) {
	l := new(Load)
	for r.partition < r.partitions && l.bytes < bytes {
		page, err := r.store.Table.Query(ctx, store.Range{Group: group(r.partition), From: r.from, Limit: pageItems})
		if err == nil {
			err = r.addPage(ctx, l, page)
		}
		if err != nil {
			return nil, err
		}
		if len(page) < pageItems {
			r.partition, r.from = r.partition+1, ""
		} else {
			r.from = page[len(page)-1].Name + "0"
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.unclaimed)) {
		if l.bytes >= bytes {
			break
		}
		delete(r.unclaimed, name)
		texts, err := r.texts(ctx, name)
		if errors.Is(err, errUnreadable) {
			r.Unreadable = err
		} else if err != nil {
			return nil, err
		} else if texts != nil {
			l.LateTexts, l.objects = append(l.LateTexts, texts...), append(l.objects, textsPrefix+name)
			l.bytes += 500 * len(texts)
		}
	}
	if len(l.keys)+len(l.objects) == 0 {
		return nil, nil
	}
	return l, nil
}

var errUnreadable = errors.New("some posts cannot be folded")

func (r *Reader) addPage(ctx context.Context, l *Load, page []store.Item) error {
	deltas, hasTexts, errs := make([]Delta, len(page)), make([]bool, len(page)), make([]error, len(page))
	var reads errgroup.Group
	for i, item := range page {
		reads.Go(func() error {
			deltas[i], hasTexts[i], errs[i] = r.read(ctx, item)
			return nil
		})
	}
	_ = reads.Wait()
	for i, item := range page {
		if delete(r.unclaimed, item.Name); errors.Is(errs[i], errUnreadable) {
			r.Unreadable = errs[i]
			continue
		} else if errs[i] != nil {
			return errs[i]
		}
		l.Merge(deltas[i])
		if l.keys, l.bytes = append(l.keys, item.Key), l.bytes+deltas[i].Bytes(); hasTexts[i] {
			l.objects = append(l.objects, textsPrefix+item.Name)
		}
	}
	return nil
}

func (r *Reader) read(ctx context.Context, item store.Item) (d Delta, hasTexts bool, err error) {
	var stored storedDelta
	if err = schema.Unmarshal(kindDelta, item.Value, &stored); err == nil {
		d, err = stored.delta()
	}
	if err != nil {
		return d, false, fmt.Errorf("%w: %w", errUnreadable, schema.AboutItem(item.Key, err))
	}
	if stored.TextsSum == 0 {
		return d, false, nil
	}
	texts, err := r.texts(ctx, item.Name)
	for i := range min(len(texts), len(stored.Records)) {
		d.Posts[i].Text = texts[i].Text
	}
	return d, texts != nil, err
}

// texts returns nil if they have not been written yet, or have been folded by another process.
func (r *Reader) texts(ctx context.Context, name string) (texts []Text, err error) {
	frame, _, err := r.store.Bucket.Get(ctx, textsPrefix+name)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if err := schema.Unmarshal(kindTexts, frame, &texts); err != nil {
		return nil, fmt.Errorf("%w: %w", errUnreadable, schema.About(textsPrefix+name, err))
	}
	return texts, nil
}

// Each passes the loads of a queue to use, until that fails.
func Each(ctx context.Context, s store.Store, partitions func() (int, error), use func(*Load) error) error {
	r, err := NewReader(ctx, s, partitions)
	for err == nil {
		var l *Load
		if l, err = r.Next(ctx, 1); l == nil {
			return cmp.Or(err, r.Unreadable)
		}
		err = use(l)
	}
	return err
}

// CopyTo writes the load's items and objects to another store's first partition, unchanged. Those
// that have been folded meanwhile are left out.
func (l *Load) CopyTo(ctx context.Context, from, to store.Store) error {
	items, err := from.Table.Get(ctx, l.keys...)
	if err != nil {
		return err
	}
	for _, item := range items {
		if err := to.Table.Put(ctx, store.Item{Key: store.Key{Group: group(0), Name: item.Name}, Value: item.Value}); err != nil {
			return err
		}
	}
	for _, name := range l.objects {
		data, _, err := from.Bucket.Get(ctx, name)
		if err == nil {
			err = to.Bucket.Put(ctx, store.Object{Name: name, Data: data})
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	return nil
}
