package tree

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"twical/internal/pipeline/internal/attempt"
	"twical/internal/schema"
	"twical/shared/store"
)

// Sweep deletes the unused nodes of the commits from a given one on: those of processes that lost
// the race for a commit, or were killed. It reads the inner nodes written since that commit.
// There must be no uncommitted changes.
func (t *Tree) Sweep(ctx context.Context, since int64) error {
	first, undecided := attempt.Dir("", since), attempt.Dir("", t.Seq()+1)
	shared := 0
	for shared < len(first) && first[shared] == undecided[shared] {
		shared++
	}
	names, err := t.bucket.List(ctx, t.prefix+first[:shared])
	if err != nil {
		return err
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name < t.prefix+first || name >= t.prefix+undecided })
	var mu sync.Mutex
	var used []string
	err = t.walk(ctx, t.root, func(c child) (descend bool, err error) {
		mu.Lock()
		defer mu.Unlock()
		used = append(used, t.prefix+c.Name)
		return c.Name >= first, nil // no node is older than its children
	}, nil)
	if err == nil {
		err = attempt.DeleteUnused(ctx, t.bucket, names, used)
	}
	if err == nil && since <= t.lostAt {
		t.lostAt = 0
	}
	return err
}

// walk calls enter for each child of n, from several goroutines, and goes down into an inner node if enter says
// so. If leave is not nil, it is called for such a node once everything below it is done.
func (t *Tree) walk(ctx context.Context, n node, enter func(child) (descend bool, err error), leave func(child) error) error {
	return t.inParallel(len(n.children), func(i int) error {
		c := n.children[i]
		descend, err := enter(c)
		if !descend || err != nil {
			return err
		}
		if c.Fanout > 0 {
			below, err := t.load(ctx, c.Name, noRows)
			if err == nil {
				err = t.walk(ctx, below, enter, leave)
			}
			if err != nil {
				return err
			}
		}
		if leave == nil {
			return nil
		}
		return leave(c)
	})
}

// CopyTo makes another bucket hold one whole commit of the tree, even while other processes commit:
// when they replace a node, it goes on from their newer root. It can be repeated, and then copies
// only what has changed.
func (t *Tree) CopyTo(ctx context.Context, to store.Bucket) error {
	names, err := to.List(ctx, t.prefix)
	if err != nil {
		return err
	}
	// A node is copied after its children. So if the destination has a node, it has that node's whole subtree.
	var copied sync.Map
	for _, name := range names {
		copied.Store(strings.TrimPrefix(name, t.prefix), true)
	}
	isMissing := func(c child) (bool, error) {
		_, ok := copied.Load(c.Name)
		return !ok, nil
	}
	copyNode := func(c child) error {
		data, _, err := t.bucket.Get(ctx, t.prefix+c.Name)
		if err == nil {
			_, err = schema.Open(kindNode, data)
		}
		if err != nil {
			return schema.About(t.prefix+c.Name, err)
		}
		if err = to.Put(ctx, store.Object{Name: t.prefix + c.Name, Data: data}); err == nil {
			copied.Store(c.Name, true)
		}
		return err
	}
	if err := t.Read(ctx, func() error { return t.walk(ctx, t.root, isMissing, copyNode) }); err != nil || t.Seq() == 0 {
		return err
	}
	if err := to.Put(ctx, store.Object{Name: t.rootName(), Data: schema.Marshal(kindRoot, t.header)}); err != nil {
		return err
	}
	twin := Open(to, t.prefix, Options{})
	if err := twin.Sync(ctx); err != nil {
		return err
	}
	return twin.Sweep(ctx, 0)
}

// Read calls read on the latest commit. If a node turns out to be gone because there has been
// a newer commit, it calls read again on that one.
func (t *Tree) Read(ctx context.Context, read func() error) error {
	var err error
	for last := int64(-1); ; last = t.Seq() {
		if err := t.Sync(ctx); err != nil {
			return err
		}
		if t.Seq() == last {
			return err
		}
		if err = read(); !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
}
