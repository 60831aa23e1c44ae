//go:build unix

package main

import (
	"context"
	"sync"

	"twical/internal/awsclient"
	"twical/shared/store"
)

// usage is what AWS would bill for a job, and what the job would wait for.
type usage struct {
	runs, cpuSeconds          float64
	writeUnits, readUnits     float64 // DynamoDB
	puts, gets                float64 // S3, where a list costs as a put does
	tableRounds, bucketRounds float64 // of calls that go out together
}

func (u *usage) add(v usage, times float64) {
	u.runs += times * v.runs
	u.cpuSeconds += times * v.cpuSeconds
	u.writeUnits += times * v.writeUnits
	u.readUnits += times * v.readUnits
	u.puts += times * v.puts
	u.gets += times * v.gets
	u.tableRounds += times * v.tableRounds
	u.bucketRounds += times * v.bucketRounds
}

// meter is a store that counts, by AWS's rules, the calls that package store/aws would make.
type meter struct {
	inner store.Store

	mu      sync.Mutex
	used    usage
	items   map[store.Key]int // sizes
	objects map[string]int
}

func newMeter(inner store.Store) *meter {
	return &meter{inner: inner, items: map[store.Key]int{}, objects: map[string]int{}}
}

func (m *meter) store() store.Store { return store.Store{Table: table{m}, Bucket: bucket{m}} }

// take returns the usage since the last call.
func (m *meter) take() (u usage) {
	m.note(func() { u, m.used = m.used, usage{} })
	return u
}

func (m *meter) note(f func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	f()
}

// units is how many started blocks n takes, and at least one.
func units(n, block int) float64 { return float64(max(1, (n+block-1)/block)) }

func rounds(calls int) float64 { return float64((calls + awsclient.Parallel - 1) / awsclient.Parallel) }

const (
	writeBlock, readBlock, queryPage = 1 << 10, 4 << 10, 1 << 20
	// itemOverhead is the attributes' names and the version.
	itemOverhead = 18
)

type table struct{ *meter }

func (t table) Get(ctx context.Context, keys ...store.Key) ([]store.Item, error) {
	t.note(func() {
		for _, key := range keys {
			t.used.readUnits += units(t.items[key], readBlock)
		}
		t.used.tableRounds += rounds((len(keys) + 99) / 100)
	})
	return t.inner.Table.Get(ctx, keys...)
}

// Query is charged by the items' whole size, even for their keys alone.
func (t table) Query(ctx context.Context, r store.Range) ([]store.Item, error) {
	items, err := t.inner.Table.Query(ctx, r)
	t.note(func() {
		size := 0
		for _, item := range items {
			size += t.items[item.Key]
		}
		t.used.readUnits += units(size, readBlock)
		t.used.tableRounds += units(size, queryPage)
	})
	return items, err
}

// write is charged by the larger of the old item and the new.
func (t table) write(items []store.Item) {
	t.note(func() {
		for _, item := range items {
			size := len(item.Group) + len(item.Name) + len(item.Value) + itemOverhead
			t.used.writeUnits += units(max(size, t.items[item.Key]), writeBlock)
			t.items[item.Key] = size
		}
		t.used.tableRounds += rounds(len(items))
	})
}

func (t table) Put(ctx context.Context, items ...store.Item) error {
	t.write(items)
	return t.inner.Table.Put(ctx, items...)
}

func (t table) PutNewer(ctx context.Context, items ...store.Item) error {
	t.write(items)
	return t.inner.Table.PutNewer(ctx, items...)
}

func (t table) Delete(ctx context.Context, keys ...store.Key) error {
	t.note(func() {
		for _, key := range keys {
			t.used.writeUnits += units(t.items[key], writeBlock)
			delete(t.items, key)
		}
		t.used.tableRounds += rounds((len(keys) + 24) / 25)
	})
	return t.inner.Table.Delete(ctx, keys...)
}

type bucket struct{ *meter }

func (b bucket) Get(ctx context.Context, name string) ([]byte, string, error) {
	b.note(func() { b.used.add(usage{gets: 1, bucketRounds: 1}, 1) })
	return b.inner.Bucket.Get(ctx, name)
}

func (b bucket) write(objects ...store.Object) {
	b.note(func() {
		for _, object := range objects {
			b.objects[object.Name] = len(object.Data)
		}
		b.used.add(usage{puts: float64(len(objects)), bucketRounds: rounds(len(objects))}, 1)
	})
}

func (b bucket) Put(ctx context.Context, objects ...store.Object) error {
	b.write(objects...)
	return b.inner.Bucket.Put(ctx, objects...)
}

func (b bucket) Swap(ctx context.Context, object store.Object, oldTag string) (string, error) {
	b.write(object)
	return b.inner.Bucket.Swap(ctx, object, oldTag)
}

func (b bucket) List(ctx context.Context, prefix string) ([]string, error) {
	names, err := b.inner.Bucket.List(ctx, prefix)
	b.note(func() { b.used.add(usage{puts: 1, bucketRounds: 1}, units(len(names), 1000)) })
	return names, err
}

// Delete is free.
func (b bucket) Delete(ctx context.Context, names ...string) error {
	b.note(func() {
		for _, name := range names {
			delete(b.objects, name)
		}
		b.used.bucketRounds += rounds((len(names) + 999) / 1000)
	})
	return b.inner.Bucket.Delete(ctx, names...)
}
