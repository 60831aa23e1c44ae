//go:build unix

package main

import (
	"context"
	"errors"
	"log"
	"net/url"
	"runtime"
	"strings"
	"syscall"
	"time"

	"twical/bench/internal/crowd"
	"twical/internal/alert"
	"twical/internal/eventtype"
	"twical/internal/garbage"
	"twical/internal/input"
	"twical/internal/nlp"
	"twical/internal/pipeline"
	"twical/internal/pipeline/paced"
	"twical/internal/published"
	"twical/internal/sample"
	"twical/shared/post"
	"twical/shared/store/memory"
)

// typesSample keeps the fit short. Its use, which is linear in the posts, is scaled to a full sample.
const typesSample = 5000

// measured is what a run found. Ingest and alerts are for the time between two folds; the others are for one call.
type measured struct {
	ingest, alerts, types usage
	warm, cold, expiring  usage // folds
	fortnightPosts        float64
	bytesAPost            float64 // in the ledger
	heapBytes             float64 // that a warm fold keeps
	calendarBytes         float64
}

type simulation struct {
	plan
	options  pipeline.Options
	now      time.Time
	crowd    *crowd.Crowd
	meter    *meter
	ingester *pipeline.Ingester
	err      error // the first

	fortnightPosts float64
}

func newSimulation(p plan) *simulation {
	s := &simulation{plan: p, now: time.Date(2026, 3, 10, 12, 0, 0, 0, time.UTC), crowd: crowd.New(1000), meter: newMeter(memory.New())}
	s.options, s.ingester = paced.Options(1, p.retentionDays, p.foldMB), pipeline.NewIngester(s.meter.store(), 1)
	s.options.Now, s.ingester.Now = s.clock, s.clock
	return s
}

func (s *simulation) clock() time.Time { return s.now }

// measure meters one call of a function, unless an earlier one has failed.
func (s *simulation) measure(job func() error) usage {
	if s.err != nil {
		return usage{}
	}
	s.meter.take()
	before := cpuTime()
	s.err = job()
	used := s.meter.take()
	used.runs, used.cpuSeconds = 1, (cpuTime() - before).Seconds()
	return used
}

func (s *simulation) run(ctx context.Context) (m measured, _ error) {
	log.Printf("built the history in %.0f s of CPU time", s.measure(func() error { return s.buildHistory(ctx) }).cpuSeconds)
	alerts := alert.Alerts{Table: s.meter.store().Table, Desk: published.Open(s.meter.store().Bucket), Topic: nowhere{}, Now: s.clock}
	s.measure(func() error {
		_, err := alerts.Add(ctx, "called-off", url.Values{"status": {"cancelled"}}, "")
		return err
	})
	folder := paced.NewFolder(s.meter.store(), s.options)
	cycle := func() (ingest, fold usage) {
		ingest = s.ingest(ctx)
		var did pipeline.Report
		fold = s.measure(func() (err error) {
			did, err = folder.Run(ctx, false)
			return err
		})
		log.Printf("folded %d posts, wrote %d days and left %d stale: %+v", did.Posts, did.Days, did.Stale, fold)
		return ingest, fold
	}

	_, m.cold = cycle()
	// That fold left far days stale. After the pause they are due, as some always are.
	s.now = s.now.Add(s.options.SettleEvery)
	s.measure(func() error { return alerts.Deliver(ctx) })
	for range s.runs {
		ingest, fold := cycle()
		m.ingest.add(ingest, 1/float64(s.runs))
		m.warm.add(fold, 1/float64(s.runs))
		for range s.foldMinutes {
			m.alerts.add(s.measure(func() error { return alerts.Deliver(ctx) }), 1/float64(s.runs))
		}
	}
	s.now = s.now.Truncate(day).Add(day)
	_, m.expiring = cycle()

	m.heapBytes = liveHeap()
	runtime.KeepAlive(folder)
	m.heapBytes -= liveHeap()

	m.ingest.cpuSeconds += s.taggingSeconds() * float64(s.rate*s.foldMinutes*60)
	m.types = s.fit(ctx)
	m.fortnightPosts = s.fortnightPosts
	s.measure(func() error { return s.weigh(ctx, &m) })
	return m, s.err
}

type nowhere struct{}

func (nowhere) Send(context.Context, *alert.Message) error { return nil }

// ingest stores the posts of the time between two folds, and the deletes of a tenth as many.
func (s *simulation) ingest(ctx context.Context) (used usage) {
	between := time.Duration(s.foldMinutes) * time.Minute
	posts, end := s.rate*s.foldMinutes*60, s.now.Add(between)
	batch := s.ingester.NewBatch()
	for left := posts; left > 0; {
		size := min(left, max(1, s.rate*batchWindow/s.shards), batchSize*10/11)
		for range size {
			if s.now = s.now.Add(between / time.Duration(posts)); s.crowd.Float64() < crowd.CountedShare {
				s.crowd.Add(&batch.Posts, s.now)
			}
			if s.crowd.IntN(10) == 0 {
				s.crowd.Delete(&batch.Posts, s.now, s.retentionDays)
			}
		}
		used.add(s.measure(func() error { return batch.Commit(ctx) }), 1)
		left -= size
	}
	s.now = end
	return used
}

// taggingSeconds is the CPU time to read and tag a post of the sample. Nearly all of those have a
// date, so a real post takes less.
func (s *simulation) taggingSeconds() float64 {
	var records []byte
	for _, p := range sample.Posts() {
		records = append(input.AppendNative(records, &p), '\n')
	}
	tagger := nlp.Shipped().NewTagger(nlp.Options{})
	var posts []post.Post
	tag := func() error {
		var errs []error
		posts, errs = input.NewDecoder(input.Options{}).AppendLines(nil, records)
		pipeline.NewIngester(s.meter.inner, 0).NewBatch().AddPosts(posts, tagger.TagDated)
		return errors.Join(errs...)
	}
	s.measure(tag) // which loads the models
	return s.measure(tag).cpuSeconds / float64(len(posts))
}

func (s *simulation) fit(ctx context.Context) (full usage) {
	fit := func() error {
		_, err := pipeline.FitTypes(ctx, s.meter.store(), pipeline.FitOptions{SampleSize: typesSample})
		return err
	}
	used := s.measure(fit)
	if s.rate == 0 {
		return s.measure(fit) // which finds no new posts
	}
	full.add(used, eventtype.DefaultSampleSize/typesSample)
	full.runs, full.puts = 1, used.puts
	return full
}

func (s *simulation) weigh(ctx context.Context, m *measured) error {
	bucket := s.meter.inner.Bucket
	status, statusErr := published.Open(bucket).Status(ctx)
	names, err := bucket.List(ctx, "")
	for i := 0; i < len(names) && err == nil; i++ {
		var data []byte
		if data, _, err = bucket.Get(ctx, names[i]); strings.HasPrefix(names[i], published.Prefix) {
			m.calendarBytes += float64(len(data))
		} else {
			m.bytesAPost += float64(len(data)) / float64(max(status.Posts, 1))
		}
	}
	return errors.Join(statusErr, err)
}

func liveHeap() float64 {
	runtime.GC()
	return float64(garbage.Live())
}

func cpuTime() time.Duration {
	var used syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &used)
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}
