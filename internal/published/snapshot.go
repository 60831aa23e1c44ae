package published

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"twical/internal/entry"
	"twical/internal/schema"
	"twical/shared/post"
	"twical/shared/store"
)

// snapshot is the calendar as one commit left it.
type snapshot struct {
	root
	tag    string // of the root; empty if there is none yet
	bucket store.Bucket
	cache  *cache
}

// latest returns the calendar as it stands. Callers share it.
func (c *Calendar) latest(ctx context.Context) (*snapshot, error) {
	s := &snapshot{bucket: c.bucket, cache: c.cache}
	frame, tag, err := c.bucket.Get(ctx, rootName)
	if errors.Is(err, store.ErrNotFound) {
		return s, nil
	} else if err != nil {
		return nil, err
	}
	if last := c.last.Load(); last != nil && last.tag == tag {
		return last, nil
	}
	if err := schema.Unmarshal(rootKind, frame, &s.root); err != nil {
		return nil, schema.About(rootName, err)
	}
	s.tag = tag
	if c.last.Store(s); !s.Overview.Published.IsZero() {
		c.interim.Store(nil)
	}
	return s, nil
}

// read runs f on the latest snapshot. A commit deletes the objects that it replaces, so if f misses
// one and there has been a commit, it runs again on the newer snapshot.
func read[T any](ctx context.Context, c *Calendar, f func(*snapshot) (T, error)) (value T, err error) {
	for tag, first := "", true; ; first = false {
		s, rootErr := c.latest(ctx)
		if rootErr != nil || !first && s.tag == tag {
			return value, cmp.Or(rootErr, err)
		}
		if value, err = f(s); !errors.Is(err, store.ErrNotFound) {
			return value, err
		}
		tag = s.tag
	}
}

// get fetches an object and decodes it. Its error names the object.
func (s *snapshot) get(ctx context.Context, slot string, version stamp, decode func(frame []byte) error) error {
	name := objectName(slot, version)
	frame, _, err := s.bucket.Get(ctx, name)
	if err == nil {
		err = decode(frame)
	} else if !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return schema.About(name, err)
}

// getCached returns a small object's shared value.
func getCached[T any](ctx context.Context, s *snapshot, slot string, version stamp, kind schema.Kind) (T, error) {
	return cached(ctx, s.cache, slot, version, func() (value T, size int, err error) {
		err = s.get(ctx, slot, version, func(frame []byte) error {
			payload, err := schema.Open(kind, frame)
			size = 2 * len(payload)
			return cmp.Or(err, schema.Decode(payload, &value))
		})
		return value, size, err
	})
}

// parallelLoads is how many objects one call fetches at a time.
const parallelLoads = 16

// loadAll returns the value of each reference, in order.
func loadAll[Ref, T any](refs []Ref, load func(Ref) (T, error)) ([]T, error) {
	values := make([]T, len(refs))
	var next atomic.Int64
	var workers errgroup.Group
	for range min(len(refs), parallelLoads) {
		workers.Go(func() (err error) {
			for i := int(next.Add(1)) - 1; i < len(refs); i = int(next.Add(1)) - 1 {
				if values[i], err = load(refs[i]); err != nil {
					next.Store(int64(len(refs)))
					break
				}
			}
			return err
		})
	}
	return values, workers.Wait()
}

func (s *snapshot) hidden(ctx context.Context) (entry.Hidden, error) {
	if s.Hidden == "" {
		return nil, nil
	}
	return getCached[entry.Hidden](ctx, s, hiddenSlot, s.Hidden, hiddenKind)
}

func findPage(pages []pageRef, number int32) (int, bool) {
	return slices.BinarySearchFunc(pages, number, func(p pageRef, n int32) int { return cmp.Compare(p.Number, n) })
}

func (p page) find(date post.Day) (int, bool) {
	return slices.BinarySearchFunc(p, date, func(d dayRef, date post.Day) int { return cmp.Compare(d.Date, date) })
}

// page returns a page of the directory, which is empty if it has never been written.
func (s *snapshot) page(ctx context.Context, number int32) (page, error) {
	i, ok := findPage(s.Pages, number)
	if !ok {
		return nil, nil
	}
	return getCached[page](ctx, s, pageSlot(number), s.Pages[i].Stamp, pageKind)
}

// dayRef returns a day's line of the directory. Its stamp is empty if the day has never been written.
func (s *snapshot) dayRef(ctx context.Context, date post.Day) (dayRef, error) {
	p, err := s.page(ctx, pageOf(date))
	if i, ok := p.find(date); ok {
		return p[i], nil
	}
	return dayRef{Date: date}, err
}

func anyContents(contents) bool { return true }

// daysWhere returns, in order, the days whose contents are wanted. It looks only at the pages whose are.
func (s *snapshot) daysWhere(ctx context.Context, wanted func(contents) bool) ([]dayRef, error) {
	refs := slices.DeleteFunc(slices.Clone(s.Pages), func(p pageRef) bool { return !wanted(p.Contents) })
	pages, err := loadAll(refs, func(p pageRef) (page, error) { return s.page(ctx, p.Number) })
	return slices.DeleteFunc(slices.Concat(pages...), func(d dayRef) bool { return !wanted(d.Contents) }), err
}

// daysWithID returns the days that may answer for an id. Seldom is there one too many.
func (s *snapshot) daysWithID(ctx context.Context, id string) ([]dayRef, error) {
	days, err := s.daysWhere(ctx, anyContents)
	hash := appendIDHash(nil, id)
	return slices.DeleteFunc(days, func(d dayRef) bool { return !bytes.Contains(d.IDs, hash) }), err
}

// day returns all of a day's records. The caller may change them.
func (s *snapshot) day(ctx context.Context, ref dayRef) (day *entry.Day, err error) {
	if ref.Stamp == "" {
		return &entry.Day{Date: ref.Date}, nil
	}
	err = s.get(ctx, daySlot(ref.Date), ref.Stamp, func(frame []byte) (err error) {
		day, err = decodeDay(frame)
		return err
	})
	return day, err
}

// dayPart reads one part of a day into value, and returns its size before compression.
func (s *snapshot) dayPart(ctx context.Context, ref dayRef, part func(*dayObject) []byte, value any) (size int, err error) {
	err = s.get(ctx, daySlot(ref.Date), ref.Stamp, func(frame []byte) (err error) {
		var o dayObject
		if err = schema.Unmarshal(dayKind, frame, &o); err == nil {
			size, err = decodePart(part(&o), value)
		}
		return err
	})
	return size, err
}
