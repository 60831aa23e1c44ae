package oneshot

import (
	"flag"
	"math/rand/v2"
	"runtime"
	"strconv"
	"testing"

	"twical/internal/mention"
)

var benchPosts = flag.Int("posts", 1_000_000, "how many counted posts BenchmarkSpill makes")

// BenchmarkSpill counts invented posts that name 150 days, and shortlists one day after another.
// It reports the heap that is in use once all the posts are filed.
func BenchmarkSpill(b *testing.B) {
	batch := NewBatch(invented(20_000), mention.OneByOne(tag))
	random := rand.New(rand.NewPCG(1, 1))
	for b.Loop() {
		builder := New()
		for id := 0; id < *benchPosts; {
			for i := range batch.Records {
				r := &batch.Records[i]
				r.ID, r.Author, r.Signature = strconv.Itoa(id), random.Uint64(), mention.Signature{random.Uint32(), random.Uint32()}
				id++
			}
			if err := builder.Count(batch); err != nil {
				b.Fatal(err)
			}
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.HeapAlloc)/1e6, "heap-MB")
		b.ReportMetric(float64(builder.files.spool.written)/1e6, "disk-MB")
		for s := builder.newShortlister(builder.Days(), nil); len(s.waiting) > 0; {
			s.next()
			clear(s.texts)
		}
		if err := builder.Close(); err != nil {
			b.Fatal(err)
		}
	}
}
