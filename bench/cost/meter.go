//go:build unix

package main

import (
	"context"
	"strings"
	"sync"
	"time"

	"twical/internal/awsclient"
	"twical/internal/published"
	"twical/shared/store"
)

// usage is what AWS would bill for a job, and what the job would wait for.
type usage struct {
	runs, cpuSeconds, waitSeconds float64
	writeUnits, readUnits         float64 // DynamoDB
	puts, gets                    float64 // S3, where a list costs as a put does
}

func (u *usage) add(v usage, times float64) {
	u.runs += times * v.runs
	u.cpuSeconds += times * v.cpuSeconds
	u.writeUnits += times * v.writeUnits
	u.readUnits += times * v.readUnits
	u.puts += times * v.puts
	u.gets += times * v.gets
	u.waitSeconds += times * v.waitSeconds
}

// meter is a store that counts, by AWS's rules, the calls that package store/aws would make.
type meter struct {
	inner store.Store

	mu    sync.Mutex
	used  usage
	items map[store.Key]int // sizes
	// published has the CPU time and the wait until the fold last wrote the calendar's root. The fold commits the
	// ledger when its first publish is complete, and fresh is what published was then.
	published, fresh *usage
}

func newMeter(inner store.Store) *meter {
	return &meter{inner: inner, items: map[store.Key]int{}}
}

func (m *meter) store() store.Store { return store.Store{Table: table{m}, Bucket: bucket{m}} }

// take returns the usage since the last call.
func (m *meter) take() (u usage) {
	m.note(func() { u, m.used, m.published, m.fresh = m.used, usage{}, nil, nil })
	return u
}

func (m *meter) note(f func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	f()
}

// The seconds that a round of calls takes, and the speed of the function's network. These are assumed, not measured.
const tableWait, firstByte, bytesASecond = 0.010, 0.040, 70e6

// call makes a call, which returns the bytes that it moved, and adds its time to the job's. Calls
// that are under way together overlap in their latencies, but their bytes share the network. Each sleeps for its
// latency, so that the calls that would be under way together on AWS are so here too.
func (m *meter) call(latency float64, do func() (bytes int)) {
	var start float64
	m.note(func() { start = m.used.waitSeconds })
	time.Sleep(time.Duration(latency * float64(time.Second)))
	bytes := do()
	m.note(func() { m.used.waitSeconds = max(m.used.waitSeconds, start+latency) + float64(bytes)/bytesASecond })
}

// wait is call for one whose bytes are known.
func (m *meter) wait(latency float64, bytes int) {
	m.call(latency, func() int { return bytes })
}

// units returns n divided by block, rounded up, and at least one.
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
	})
	t.wait(tableWait*rounds((len(keys)+99)/100), 0)
	return t.inner.Table.Get(ctx, keys...)
}

// Query is charged by the items' whole size, even for their keys alone.
func (t table) Query(ctx context.Context, r store.Range) ([]store.Item, error) {
	items, err := t.inner.Table.Query(ctx, r)
	size := 0
	t.note(func() {
		for _, item := range items {
			size += t.items[item.Key]
		}
		t.used.readUnits += units(size, readBlock)
	})
	t.wait(tableWait*units(size, queryPage), size)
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
	})
	t.wait(tableWait*rounds(len(items)), 0)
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
	})
	t.wait(tableWait*rounds((len(keys)+24)/25), 0)
	return t.inner.Table.Delete(ctx, keys...)
}

type bucket struct{ *meter }

func (b bucket) Get(ctx context.Context, name string) (data []byte, tag string, err error) {
	b.call(firstByte, func() int {
		data, tag, err = b.inner.Bucket.Get(ctx, name)
		return len(data)
	})
	b.note(func() { b.used.gets++ })
	return data, tag, err
}

func (b bucket) write(objects ...store.Object) {
	size := 0
	for _, object := range objects {
		size += len(object.Data)
	}
	b.note(func() { b.used.puts += float64(len(objects)) })
	b.wait(firstByte*rounds(len(objects)), size)
}

func (b bucket) Put(ctx context.Context, objects ...store.Object) error {
	b.write(objects...)
	return b.inner.Bucket.Put(ctx, objects...)
}

func (b bucket) Swap(ctx context.Context, object store.Object, oldTag string) (string, error) {
	b.write(object)
	b.note(func() {
		if strings.HasPrefix(object.Name, published.Prefix) {
			b.published = &usage{cpuSeconds: cpuTime().Seconds(), waitSeconds: b.used.waitSeconds}
		} else if b.fresh == nil {
			b.fresh = b.published
		}
	})
	return b.inner.Bucket.Swap(ctx, object, oldTag)
}

func (b bucket) List(ctx context.Context, prefix string) ([]string, error) {
	names, err := b.inner.Bucket.List(ctx, prefix)
	b.note(func() { b.used.puts += units(len(names), 1000) })
	b.wait(firstByte*units(len(names), 1000), 0)
	return names, err
}

// Delete is free.
func (b bucket) Delete(ctx context.Context, names ...string) error {
	b.wait(firstByte*rounds((len(names)+999)/1000), 0)
	return b.inner.Bucket.Delete(ctx, names...)
}
