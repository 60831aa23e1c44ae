package snapshot

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/internal/mention/mentiontest"
	"twical/internal/pipeline/internal/delta"
	"twical/internal/pipeline/internal/wire"
	"twical/shared/post"
	"twical/shared/store"
	"twical/shared/store/memory"
)

func TestStandingsAgreeWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	table, oracle := newStandings(), map[mention.PostKey]standing{}
	for range 100_000 {
		key := mention.PostKey(random.Uint64N(20_000) << (16 * random.IntN(4)))
		if got := table.get(key); got != oracle[key] {
			t.Fatalf("key %d has standing %x, want %x", key, got, oracle[key])
		}
		more := standing(1) << random.IntN(32)
		table.add(key, more)
		oracle[key] |= more
	}
}

func TestMergingKeepsFilesFewAndCopiesLittle(t *testing.T) {
	const days, foldsADay = 3, 1440
	for _, size := range []int{200, 20_000, 200_000} {
		random := rand.New(rand.NewPCG(1, 2))
		var segments []segment
		added, copied, most := 0, 0, 0
		for fold := range days * foldsADay {
			today := post.Day(fold / foldsADay)
			if run := mergeable(segments, today); run != nil {
				joined := segment{Arrived: run[0].Arrived}
				for _, s := range run {
					if joined.Size += s.Size; s.Arrived != joined.Arrived {
						t.Fatal("days were mixed")
					}
				}
				segments = append(segments[:len(segments)-len(run)], joined)
				copied, most = copied+joined.Size, max(most, joined.Size)
			}
			segments = append(segments, segment{Arrived: today, Size: 1 + random.IntN(2*size)})
			added += segments[len(segments)-1].Size
		}
		if most > maxMergeBytes || len(segments) > 30+added/(1<<20) || copied > 5*added+days*foldsADay*mergeFloor/4 {
			t.Errorf("folds of %d bytes: %d files, of up to %d bytes; %d bytes added and %d copied", size, len(segments), most, added, copied)
		}
	}
}

type counter struct{ *count.Counts }

func (c *counter) Reset()                         { c.Counts = count.New(0, 1) }
func (c *counter) Add(_ int64, r *mention.Record) { c.Counts.Add(r) }

func invented(from, to int) (d delta.Delta) {
	for i := from; i < to; i++ {
		r, _ := mention.FromDoc(mentiontest.Doc(post.Post{ID: fmt.Sprint(i), Text: "[Blue Atlas] *plays* [Tin Garden] {Friday|w3}"}))
		d.Posts = append(d.Posts, delta.Post{Key: r.Key(), Record: r.Append(nil), Text: delta.Text{Body: "text"}})
	}
	return d
}

// FuzzSnapshot puts any payload under a valid checksum in place of a block or a pack. The log must
// refuse it, or go on working.
func FuzzSnapshot(f *testing.F) {
	prepare := func(t testing.TB) (*Log, store.Bucket) {
		bucket := memory.New().Bucket
		l, d := Open(bucket, "log/", noCounter{}), invented(0, 3)
		d.Deletes = []mention.PostKey{d.Posts[2].Key}
		if err := l.Sync(t.Context()); err != nil {
			t.Fatal(err)
		}
		if _, err := l.Commit(t.Context(), d, 0); err != nil {
			t.Fatal(err)
		}
		return l, bucket
	}
	l, bucket := prepare(f)
	file, _, _ := bucket.Get(f.Context(), l.manifest.Segments[0].Name)
	blockPayload, _ := wire.Open(wire.Block, file[:len(file)-4])
	packPayload, _, _ := wire.Load(f.Context(), bucket, l.packs[1].name, wire.Pack)
	f.Add(blockPayload)
	f.Add(packPayload)
	f.Add(file)
	later := invented(1, 5)
	later.Deletes = []mention.PostKey{later.Posts[0].Key}

	f.Fuzz(func(t *testing.T, payload []byte) {
		_ = eachBlock(payload, func(*block) error { return nil })

		l, bucket := prepare(t)
		_ = bucket.Put(t.Context(), store.Object{Name: l.packs[1].name, Data: wire.Seal(wire.Pack, payload)})
		_, _ = l.Commit(t.Context(), later, 0)

		var b block
		if wire.Unmarshal(payload, b.code) != nil {
			return
		}
		l, bucket = prepare(t)
		m := manifest{Seq: 1}
		_ = bucket.Put(t.Context(), m.addSegment("log/fuzzed", b.encode(), 1, 0),
			store.Object{Name: manifestName(l.prefix), Data: wire.SealJSON(wire.Manifest, m)})
		var c counter
		if l = Open(bucket, l.prefix, &c); l.Sync(t.Context()) == nil {
			_, _ = l.Commit(t.Context(), later, 0)
		}
	})
}
