package published

import (
	"context"
	"path"
	"slices"
	"strconv"
	"strings"

	"twical/internal/schema"
	"twical/shared/store"
)

// objectNames returns the names of all that the root leads to.
func (s *snapshot) objectNames(ctx context.Context) ([]string, error) {
	days, err := s.daysWhere(ctx, anyContents)
	names := slices.Concat(
		convert(days, func(d dayRef) string { return objectName(daySlot(d.Date), d.Stamp) }),
		convert(s.Pages, func(p pageRef) string { return objectName(pageSlot(p.Number), p.Stamp) }),
		convert(s.Log.Chunks, func(c chunkRef) string { return objectName(c.slot(), c.Stamp) }),
	)
	if s.Hidden != "" {
		names = append(names, objectName(hiddenSlot, s.Hidden))
	}
	slices.Sort(names)
	return names, err
}

// sweep deletes the objects of failed commits, which may hold the text of deleted posts. It takes only those whose
// commit number has been used, since others may belong to a commit that is still under way.
func (c *Calendar) sweep(ctx context.Context) error {
	unused, err := read(ctx, c, func(s *snapshot) ([]string, error) {
		used, err := s.objectNames(ctx)
		if err != nil {
			return nil, err
		}
		names, err := c.bucket.List(ctx, Prefix)
		return slices.DeleteFunc(names, func(name string) bool {
			number, _, _ := strings.Cut(path.Base(name), "-")
			commit, notNumber := strconv.ParseInt(number, 10, 64)
			_, inUse := slices.BinarySearch(used, name)
			return notNumber != nil || commit > s.Commit || inUse
		}), err
	})
	if err != nil || len(unused) == 0 {
		return err
	}
	return c.bucket.Delete(ctx, unused...)
}

// CopyTo copies the calendar as one commit left it, while others may write to it. Ids, and the cursors
// given out until then, stay valid in the copy, which replaces any calendar in that bucket.
func (c *Calendar) CopyTo(ctx context.Context, to store.Bucket) error {
	copied := map[string]bool{}
	s, err := read(ctx, c, func(s *snapshot) (*snapshot, error) {
		names, err := s.objectNames(ctx)
		if err != nil {
			return nil, err
		}
		names = slices.DeleteFunc(names, func(name string) bool { return copied[name] })
		done, err := loadAll(names, func(name string) (bool, error) {
			data, _, err := c.bucket.Get(ctx, name)
			if err == nil {
				err = to.Put(ctx, store.Object{Name: name, Data: data})
			}
			return err == nil, schema.About(name, err)
		})
		for i, name := range names {
			copied[name] = done[i]
		}
		return s, err
	})
	if err != nil || s.tag == "" {
		return err
	}
	if err := to.Put(ctx, store.Object{Name: rootName, Data: schema.Marshal(rootKind, s.forked())}); err != nil {
		return err
	}
	return Open(to).sweep(ctx)
}
