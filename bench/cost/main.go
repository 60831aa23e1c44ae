//go:build unix

// Command cost plays posts through the pipeline at a given rate, on a simulated clock, meters the
// calls, bytes and CPU time that a deployment would use, and prices a month. See docs/cost.md.
package main

import (
	"context"
	"flag"
	"log"
	"math/rand/v2"
	"os"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"twical/internal/eventtype"
	"twical/internal/garbage"
	"twical/internal/input"
	"twical/internal/nlp"
	"twical/internal/pipeline"
	"twical/internal/pipeline/settings"
	"twical/shared/post"
	"twical/shared/store/memory"
)

// batchWindow is the template's MaximumBatchingWindowInSeconds.
const batchWindow = 10

// typesSample keeps the fit short. Its time, which is linear in the posts, is scaled to a full sample.
const typesSample = 5000

// plan is a deployment and its load.
type plan struct {
	rate, shards, partitions, foldMB, retentionDays int
	history, minutes                                int
}

// measured is what a run found. Each usage is for one minute, but settle and types are for one run.
type measured struct {
	ingest, fold, settle, types usage
	postBytes, countedShare     float64
	bucketBytes, heapBytes      float64 // for each counted post
	tableBytes                  float64
}

func main() {
	var p plan
	flag.IntVar(&p.rate, "rate", 50, "posts a second")
	flag.IntVar(&p.shards, "shards", 1, "the parameter Shards")
	flag.IntVar(&p.partitions, "partitions", 1, "the parameter Partitions")
	flag.IntVar(&p.foldMB, "fold-memory", 2048, "the parameter FoldMemory")
	flag.IntVar(&p.retentionDays, "retention", 90, "the parameter RetentionDays")
	flag.IntVar(&p.history, "history", 700_000, "posts to load before measuring")
	flag.IntVar(&p.minutes, "minutes", 20, "minutes to measure, fewer than 60")
	flag.Parse()
	garbage.Limit() // as the functions do
	ctx := context.Background()

	var files []input.File
	for _, name := range flag.Args() {
		files = append(files, input.File{Name: name})
	}
	s := newSimulation(p)
	_, err := input.Each(ctx, files, input.Options{}, func(p *post.Post) error {
		s.posts = append(s.posts, *p)
		return nil
	})
	if err != nil || len(s.posts) == 0 {
		log.Fatalf("usage: cost [flags] FILE...: no posts were read (%v)", err)
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(s.posts), func(i, j int) { s.posts[i], s.posts[j] = s.posts[j], s.posts[i] })
	m, err := s.run(ctx)
	if err == nil {
		err = report(os.Stdout, p, m)
	}
	if err != nil {
		log.Fatal(err)
	}
}

type simulation struct {
	plan
	posts    []post.Post
	now      time.Time
	meter    *meter
	tagger   *nlp.Tagger
	ingester *pipeline.Ingester
	folders  []*pipeline.Folder // one for each partition, as on AWS

	sent, counted, bytes int
}

func newSimulation(p plan) *simulation {
	s := &simulation{plan: p, now: time.Date(2026, 3, 10, 12, 0, 0, 0, time.UTC), meter: newMeter(memory.New())}
	s.tagger, s.ingester = nlp.Shipped().NewTagger(nlp.Options{}), pipeline.NewIngester(s.meter.store(), p.partitions)
	s.ingester.Now = func() time.Time { return s.now }
	for range p.partitions {
		s.folders = append(s.folders, pipeline.NewFolder(s.meter.store(), pipeline.Options{Partitions: p.partitions, Now: s.ingester.Now}))
	}
	return s
}

func (s *simulation) run(ctx context.Context) (m measured, err error) {
	// step meters a job, unless an earlier one has failed.
	step := func(into *usage, weight float64, job func(context.Context) error) {
		if err != nil {
			return
		}
		before := cpuTime()
		err = job(ctx)
		used := s.meter.take()
		used.cpuSeconds = (cpuTime() - before).Seconds()
		into.add(used, weight)
	}
	var warmUp usage
	for s.sent < s.history && err == nil {
		step(&warmUp, 0, func(ctx context.Context) error { return s.ingest(ctx, 10_000) })
	}
	step(&warmUp, 0, s.fold)
	step(&warmUp, 0, s.settle)

	perMinute := 1 / float64(s.minutes)
	for range s.minutes {
		for range 60 / batchWindow * s.shards {
			step(&m.ingest, perMinute, func(ctx context.Context) error { return s.ingest(ctx, s.rate*batchWindow/s.shards) })
		}
		s.now = s.now.Add(time.Minute)
		step(&m.fold, perMinute, s.fold)
	}
	step(&m.settle, 1, s.settle)
	step(&m.types, 1, func(ctx context.Context) error {
		s.meter.note(func() { s.meter.used.runs++ })
		_, err := pipeline.FitTypes(ctx, s.meter.store(), pipeline.FitOptions{SampleSize: typesSample})
		return err
	})
	m.types.cpuSeconds *= eventtype.DefaultSampleSize / typesSample

	m.postBytes, m.countedShare = float64(s.bytes)/float64(s.sent), float64(s.counted)/float64(s.sent)
	for _, size := range s.meter.objects {
		m.bucketBytes += float64(size) / float64(s.counted)
	}
	for _, size := range s.meter.items {
		m.tableBytes += float64(size)
	}
	withCounts := liveHeap()
	s.folders = nil
	m.heapBytes = (withCounts - liveHeap()) / float64(s.counted)
	return m, err
}

func liveHeap() float64 {
	runtime.GC()
	runtime.GC() // for what pools held
	return float64(garbage.Live())
}

// ingest is one call of the function, on the next posts, which are written now under new ids.
func (s *simulation) ingest(ctx context.Context, count int) error {
	var decoder input.Decoder
	var posts []post.Post
	var record []byte
	for range count {
		p := s.posts[s.sent%len(s.posts)]
		p.ID, p.CreatedAt, p.OriginalCreatedAt = strconv.Itoa(1e18+s.sent), s.now, time.Time{}
		record = input.AppendNative(record[:0], &p)
		posts, _ = decoder.Append(posts, record)
		s.sent, s.bytes = s.sent+1, s.bytes+len(record)
	}
	batch := s.ingester.NewBatch()
	batch.AddPosts(posts, s.tagger.TagDated)
	s.counted += batch.Counted()
	s.meter.note(func() { s.meter.used.runs++ })
	return batch.Commit(ctx)
}

// fold is one minute's calls, with the publisher's last.
func (s *simulation) fold(ctx context.Context) error {
	for number := s.partitions - 1; number >= 0; number-- {
		if _, err := s.folders[number].Run(ctx); err != nil {
			return err
		}
		// The function adds its heartbeat, and a read of it.
		s.meter.note(func() { s.meter.used.add(usage{runs: 1, writeUnits: 1, readUnits: 1, tableRounds: 2}, 1) })
	}
	return nil
}

func (s *simulation) settle(ctx context.Context) error {
	if err := settings.RequestSettle(ctx, s.meter.store().Table); err != nil {
		return err
	}
	return s.fold(ctx)
}

func cpuTime() time.Duration {
	var used syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &used)
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}
