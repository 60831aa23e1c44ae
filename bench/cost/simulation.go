//go:build unix

package main

import (
	"context"
	"errors"
	"log"
	"net/url"
	"runtime/metrics"
	"strings"
	"syscall"
	"time"

	"twical/bench/internal/crowd"
	"twical/internal/alert"
	"twical/internal/eventtype"
	"twical/internal/input"
	"twical/internal/nlp"
	"twical/internal/pipeline"
	"twical/internal/pipeline/paced"
	"twical/internal/published"
	"twical/internal/sample"
	"twical/shared/post"
	"twical/shared/store"
	"twical/shared/store/memory"
)

// typesSweeps is how many sweeps of the sampler the measured fit of types makes. The time of the others is added.
const typesSweeps = 40

// measured is what a run found. Ingest and alerts are for the time between two folds; the others are for one call.
type measured struct {
	ingest, alerts, types usage
	// The four kinds of fold: in a new process, in a reused one, the hourly full publish, and the daily one that
	// also drops expired posts.
	cold, warm, turn, expiring usage
	start                      usage // a cold fold with nothing to fold
	// untilFresh is the longest that a fold took to publish the fortnight, and longest the longest fold, in seconds.
	untilFresh, longest float64
	coldPeak, peak      uint64  // bytes
	bytesAPost          float64 // in the ledger
	calendarBytes       float64
}

type simulation struct {
	plan
	options  pipeline.Options
	now      time.Time
	crowd    *crowd.Crowd
	meter    *meter
	ingester *pipeline.Ingester
	err      error // the first

	fresh usage  // of the last job, until it had published
	peak  uint64 // of the last job
}

func newSimulation(p plan, bucket store.Bucket) *simulation {
	s := &simulation{plan: p, now: end, crowd: p.stream().After(0), meter: newMeter(store.Store{Table: memory.New().Table, Bucket: bucket})}
	s.options, s.ingester = p.foldOptions(), pipeline.NewIngester(s.meter.store(), 1)
	s.options.Now, s.ingester.Now, s.ingester.Compact = s.clock, s.clock, true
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
	s.peak = peakDuring(func() { s.err = job() })
	if s.fresh = (usage{}); s.meter.fresh != nil {
		s.fresh = usage{cpuSeconds: s.meter.fresh.cpuSeconds - before.Seconds(), waitSeconds: s.meter.fresh.waitSeconds}
	}
	used := s.meter.take()
	used.runs, used.cpuSeconds = 1, (cpuTime() - before).Seconds()
	return used
}

func (s *simulation) run(ctx context.Context) (m measured, _ error) {
	alerts := alert.Alerts{Table: s.meter.store().Table, Desk: published.Open(s.meter.store().Bucket), Topic: nowhere{}, Now: s.clock}
	s.measure(func() error {
		_, err := alerts.Add(ctx, "called-off", url.Values{"status": {"cancelled"}}, "")
		return err
	})
	var folder *paced.Folder
	fold := func(kind string) usage {
		var did pipeline.Report
		used := s.measure(func() (err error) {
			did, err = folder.Run(ctx, false)
			return err
		})
		log.Printf("%s: folded %d posts, took back %d, wrote %d days and left %d stale, in %d MB: %+v", kind, did.Posts, did.TakenBack, did.Days, did.Stale, s.peak>>20, used)
		m.untilFresh, m.longest = max(m.untilFresh, s.fresh.billedSeconds(s.foldMB)), max(m.longest, used.billedSeconds(s.foldMB))
		m.peak = max(m.peak, s.peak)
		return used
	}
	folder = paced.NewFolder(s.meter.store(), s.options)
	m.start = fold("start")

	folder = paced.NewFolder(s.meter.store(), s.options)
	s.ingest(ctx)
	m.cold, m.coldPeak = fold("cold"), s.peak
	s.measure(func() error { return alerts.Deliver(ctx) })
	for range s.runs {
		m.ingest.add(s.ingest(ctx), 1/float64(s.runs))
		m.warm.add(fold("warm"), 1/float64(s.runs))
		for range s.foldMinutes {
			m.alerts.add(s.measure(func() error { return alerts.Deliver(ctx) }), 1/float64(s.runs))
		}
	}
	// Skip to the next midnight, when a day's posts expire and every stale day is due to be published.
	s.skipTo(ctx, end.Truncate(day).Add(day))
	s.ingest(ctx)
	m.expiring = fold("expiring")
	for range s.turns {
		s.skipTo(ctx, s.now.Add(time.Hour))
		s.ingest(ctx)
		m.turn.add(fold("turn"), 1/float64(s.turns))
	}

	m.ingest.cpuSeconds += s.taggingSeconds() * float64(s.rate*s.foldMinutes*60)
	m.types = s.fit(ctx)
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
		s.now = s.crowd.Stream(&batch.Posts, size, s.now, between/time.Duration(posts))
		used.add(s.measure(func() error { return batch.Commit(ctx) }), 1)
		left -= size
	}
	s.now = end
	return used
}

// maxSkippedPosts bounds the posts that skipTo adds. It is enough to make stale every day that the stream's posts
// name.
const maxSkippedPosts = 180_000

// skipTo moves the clock on. The posts of the last hour are folded, but not metered or published.
func (s *simulation) skipTo(ctx context.Context, now time.Time) {
	if posts := min(s.rate*3600, maxSkippedPosts); posts > 0 {
		batch, o := s.ingester.NewBatch(), s.options
		s.crowd.Stream(&batch.Posts, posts, now.Add(-time.Hour), time.Hour/time.Duration(posts))
		s.now, o.CacheBytes = now.Add(-time.Hour), 0
		s.measure(func() error {
			if err := batch.Commit(ctx); err != nil {
				return err
			}
			_, err := pipeline.NewFolder(s.meter.inner, o).Fold(ctx)
			return err
		})
	}
	s.now = now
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
		pipeline.NewIngester(s.meter.inner, 0).NewBatch().AddPosts(posts, tagger.TagAllDated)
		return errors.Join(errs...)
	}
	s.measure(tag) // which loads the models
	return s.measure(tag).cpuSeconds / float64(len(posts))
}

func (s *simulation) fit(ctx context.Context) usage {
	var first, last time.Duration // the CPU time after the first sweep, and after the last
	o := eventtype.Options{Sweeps: typesSweeps, Progress: func(done, _ int) {
		if last = cpuTime(); done == 1 {
			first = last
		}
	}}
	fit := func() error {
		_, err := pipeline.FitTypes(ctx, s.meter.store(), pipeline.FitOptions{Options: o})
		return err
	}
	used := s.measure(fit)
	if s.rate == 0 {
		return s.measure(fit) // which finds no new posts
	}
	used.cpuSeconds += (last - first).Seconds() / (typesSweeps - 1) * (eventtype.DefaultSweeps - typesSweeps)
	return used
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

// peakDuring returns the most memory that the runtime held while work ran.
func peakDuring(work func()) (peak uint64) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	held := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for {
		select {
		case <-done:
			return peak
		case <-time.After(50 * time.Millisecond):
			metrics.Read(held)
			peak = max(peak, held[0].Value.Uint64()-held[1].Value.Uint64())
		}
	}
}

func cpuTime() time.Duration {
	var used syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &used)
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}
