package tree

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"twical/shared/post"
	"twical/shared/store"
	"twical/shared/store/memory"
	"twical/shared/store/storetest"
)

var small = Options{NodeBytes: 200, CacheBytes: 20_000}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// model is the slow, obvious tree.
type model map[string]Row

func (m model) list(horizon post.Day, keep func(key string) bool) (list []string) {
	for _, key := range slices.Sorted(maps.Keys(m)) {
		if r := m[key]; r.Value != nil && (r.KeepUntil == 0 || r.KeepUntil >= horizon) && keep(key) {
			list = append(list, key+"="+string(r.Value))
		}
	}
	return list
}

func scanned(t *testing.T, tree *Tree, from, to string) (list []string) {
	t.Helper()
	must(t, tree.Scan(t.Context(), from, to, func(r *Row) error {
		list = append(list, r.Key+"="+string(r.Value))
		return nil
	}))
	return list
}

// storedValues returns the values in every object of a bucket, live or not.
func storedValues(t *testing.T, bucket store.Bucket) (values []string) {
	names, err := bucket.List(t.Context(), "")
	must(t, err)
	for _, name := range names {
		tree := Open(bucket, "", small)
		var n node
		if strings.HasSuffix(name, "root") {
			tree.prefix = strings.TrimSuffix(name, "root")
			err = tree.Sync(t.Context())
			n = tree.root
		} else {
			n, err = tree.load(t.Context(), name, allRows)
		}
		must(t, err)
		for _, row := range n.rows {
			if row.Value != nil {
				values = append(values, row.Key+"="+string(row.Value))
			}
		}
	}
	slices.Sort(values)
	return values
}

func TestALargeCacheKeepsNodesCompressed(t *testing.T) {
	tree := Open(memory.New().Bucket, "t/", Options{NodeBytes: 256, CacheBytes: 2 * maxOpenBytes})
	tree.cache = newCache[packedNode](0)
	must(t, tree.Sync(t.Context()))
	for i := range 300 {
		tree.Apply([]Row{{Key: fmt.Sprint("k", i), Value: []byte("value")}})
	}
	must(t, tree.Commit(t.Context(), 0))
	if rows, err := tree.Lookup(t.Context(), "k"); err != nil || len(rows) != 300 || tree.Reads() > 0 {
		t.Errorf("got %d rows and %v, after %d reads", len(rows), err, tree.Reads())
	}
}

func TestWithinLeavesCountsTheLeavesThatLookupsRead(t *testing.T) {
	ctx, bucket := t.Context(), memory.New().Bucket
	tree := Open(bucket, "t/", small)
	must(t, tree.Sync(ctx))
	var keys []string
	for i := range 2000 {
		keys = append(keys, fmt.Sprintf("%04d", i))
		tree.Apply([]Row{{Key: keys[i], Value: []byte("value")}})
	}
	must(t, tree.Commit(ctx, 0))
	for range 2 {
		slices.Reverse(keys)
		tree = Open(bucket, "t/", Options{})
		must(t, tree.Sync(ctx))
		_, err := tree.WithinLeaves(ctx, keys, len(keys)) // which reads every inner node
		must(t, err)
		inner := tree.Reads()
		n, err := tree.WithinLeaves(ctx, keys, 20)
		must(t, err)
		for more := range 2 {
			_, err = tree.Lookup(ctx, slices.Clone(keys[:n+more])...)
			if must(t, err); tree.Reads()-inner != 20+more {
				t.Errorf("%d keys from %s lie in %d leaves, want %d", n+more, keys[0], tree.Reads()-inner, 20+more)
			}
		}
	}
}

func TestASmallPurgeRewritesOnlyTheNodesAboveItsLeaves(t *testing.T) {
	ctx, written := t.Context(), atomic.Int64{}
	tree := Open(storetest.Faulty(memory.New(), func(call storetest.Call) storetest.Fault {
		if call.Method == "Bucket.Put" {
			written.Add(int64(len(call.Names)))
		}
		return storetest.NoFault
	}).Bucket, "t/", small)
	must(t, tree.Sync(ctx))
	for i := range 2000 {
		tree.Apply([]Row{{Key: fmt.Sprintf("%04d", i), Value: []byte("value"), KeepUntil: post.Day(1 + i%5)}})
	}
	must(t, tree.Commit(ctx, 0))
	written.Store(0)
	tree.Horizon = 2
	if must(t, tree.Commit(ctx, 3)); written.Load() != 3+1 {
		t.Errorf("a purge of 3 leaves below one node wrote %d nodes", written.Load())
	}
}

func TestTreeAgreesWithAMap(t *testing.T) {
	for seed := range uint64(6) {
		ctx, random, bucket, want := t.Context(), rand.New(rand.NewPCG(seed, 0)), memory.New().Bucket, model{}
		key := func() string { return fmt.Sprintf("%04d", random.IntN(3000)) }
		trees := []*Tree{Open(bucket, "t/", small), Open(bucket, "t/", small)}
		var tree *Tree
		for round := range 50 {
			tree = trees[random.IntN(2)]
			must(t, tree.Sync(ctx))
			rows := make([]Row, random.IntN(1<<random.IntN(11)))
			for i := range rows {
				if rows[i] = Erase(key()); random.IntN(50) > round {
					rows[i].Value, rows[i].KeepUntil = fmt.Append(nil, round, ".", i), post.Day(random.IntN(2)*(round+random.IntN(20)))
				}
				want[rows[i].Key] = rows[i]
			}
			tree.Apply(rows)
			if tree.Horizon = post.Day(round); random.IntN(3) > 0 {
				must(t, tree.Commit(ctx, random.IntN(3)))
			}
			from, to := key(), key()
			if got := scanned(t, tree, from, to); !slices.Equal(got, want.list(tree.Horizon, func(k string) bool { return from <= k && k < to })) {
				t.Fatalf("seed %d, round %d: the scan from %s to %s gave %v", seed, round, from, to, got)
			}
			prefixes := []string{key()[:3], key()[:3], key()[:3], "31"}
			wanted := want.list(tree.Horizon, func(k string) bool { return slices.Contains(prefixes, k[:3]) })
			found, err := tree.Lookup(ctx, slices.Clone(prefixes)...)
			if must(t, err); !slices.EqualFunc(found, wanted, func(r Row, s string) bool { return r.Key+"="+string(r.Value) == s }) {
				t.Fatalf("seed %d, round %d: the lookup of %v gave %v, not %v", seed, round, prefixes, found, wanted)
			}
			must(t, tree.Commit(ctx, 0))
		}
		for commits := 0; tree.NeedsPurge(); commits++ {
			if must(t, tree.Commit(ctx, 3)); commits > 1000 {
				t.Fatalf("seed %d: the purge does not end", seed)
			}
		}
		if got, live := storedValues(t, bucket), want.list(tree.Horizon, func(string) bool { return true }); !slices.Equal(got, live) {
			t.Fatalf("seed %d: after a purge the bucket holds %d values, of which %d are live", seed, len(got), len(live))
		}
	}
}

func numbered(from, to int) (rows []Row) {
	for i := from; i < to; i++ {
		rows = append(rows, Row{Key: fmt.Sprintf("%06d", i), Value: []byte("value")})
	}
	return rows
}

func TestTheLoserOfACommitLeavesNothingBehind(t *testing.T) {
	ctx, bucket := t.Context(), memory.New().Bucket
	winner, loser := Open(bucket, "t/", small), Open(bucket, "t/", small)
	must(t, errors.Join(winner.Sync(ctx), loser.Sync(ctx)))
	winner.Apply(numbered(0, 100))
	loser.Apply(numbered(100, 200))
	must(t, winner.Commit(ctx, 0))
	if err := loser.Commit(ctx, 0); !errors.Is(err, store.ErrConflict) {
		t.Fatalf("the second commit gave %v", err)
	}
	must(t, loser.Sync(ctx))
	must(t, loser.Commit(ctx, 0))
	if got := storedValues(t, bucket); len(got) != 100 {
		t.Errorf("%d values are stored", len(got))
	}
}

func TestWorkFollowsTheDepthAndNotTheSize(t *testing.T) {
	var calls atomic.Int64
	ctx, s := t.Context(), storetest.Faulty(memory.New(), func(storetest.Call) storetest.Fault {
		calls.Add(1)
		return storetest.NoFault
	})
	tree := Open(s.Bucket, "t/", small)
	must(t, tree.Sync(ctx))
	tree.Apply(numbered(0, 50_000))
	must(t, tree.Commit(ctx, 0))

	calls.Store(0)
	tree = Open(s.Bucket, "t/", small)
	must(t, tree.Sync(ctx))
	tree.Apply([]Row{Erase("025000")})
	if must(t, tree.Commit(ctx, PurgeAll)); calls.Load() > 12 {
		t.Errorf("erasing one row took %d calls", calls.Load())
	}
}

func TestACopyFollowsATreeThatChanges(t *testing.T) {
	ctx, s, twin := t.Context(), memory.New(), memory.New().Bucket
	writer := Open(s.Bucket, "t/", small)
	rewrite := func(value string) {
		rows := numbered(0, 300)
		for i := range rows {
			rows[i].Value, rows[i].Erases = []byte(value), true
		}
		writer.Apply(rows)
		must(t, writer.Commit(ctx, PurgeAll))
	}
	must(t, writer.Sync(ctx))
	rewrite("old")
	var calls atomic.Int64
	busy := storetest.Faulty(s, func(storetest.Call) storetest.Fault {
		if calls.Add(1) == 10 {
			rewrite("new")
		}
		return storetest.NoFault
	})
	must(t, Open(busy.Bucket, "t/", small).CopyTo(ctx, twin))
	if got := storedValues(t, twin); !slices.Equal(got, storedValues(t, s.Bucket)) {
		t.Errorf("the copy holds %d values, such as %v", len(got), got[:1])
	}
}

func FuzzRows(f *testing.F) {
	f.Add(appendRows(nil, []Row{{Key: "a", Value: []byte{}, KeepUntil: 20_000}, Erase("b")}))
	f.Fuzz(func(t *testing.T, data []byte) {
		packed, err := indexRows(data, len(data))
		if err != nil {
			return
		}
		encoded := appendRows(nil, allRows(&packed))
		if again, err := indexRows(encoded, 0); err != nil || !bytes.Equal(appendRows(nil, allRows(&again)), encoded) {
			t.Fatalf("%v came back as %v, %v", packed, again, err)
		}
	})
}
