//go:build unix

package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"twical/bench/internal/crowd"
	"twical/internal/count"
	"twical/internal/mention"
	"twical/internal/pipeline"
	"twical/internal/pipeline/paced"
	"twical/shared/post"
	"twical/shared/store"
	"twical/shared/store/memory"
)

const (
	day = 24 * time.Hour
	// At fullRate posts a second, each past day already has so many posts that it is counted from a sample. So a
	// faster stream reuses that history, and only its next 14 days are given more posts.
	fullRate = 50
	// The store also has a year of older entries whose posts have expired. expiredPosts is the number of such
	// posts a day.
	expiredPosts = 300
)

// end is when the history ends.
var end = time.Date(2026, 3, 10, 12, 0, 0, 0, time.UTC)

// countedPosts is how many a store holds in its steady state.
func (p plan) countedPosts() float64 {
	return float64(p.rate*p.retentionDays) * 86400 * crowd.CountedShare
}

func (p plan) stream() crowd.History {
	return crowd.History{End: end, Days: p.retentionDays, PostsADay: min(p.rate, fullRate) * 86400}
}

// foldOptions are the deployment's, at the pace of a store of full size.
func (p plan) foldOptions() pipeline.Options {
	o := paced.Options(1, p.retentionDays, p.foldMB)
	o.Pace = paced.PaceFor(int64(p.countedPosts()))
	return o
}

// history returns a bucket, in a new folder, with a year of entries and the retention's days of posts, all published.
func (p plan) history(ctx context.Context, dir string) (folderBucket, error) {
	from, err := p.build(ctx, fmt.Sprint(p.retentionDays, "-year"), "", p.yearEnd(), p.playYear)
	if err == nil {
		from, err = p.build(ctx, fmt.Sprint(p.retentionDays, "x", min(p.rate, fullRate)), from, end, p.stream().Play)
	}
	if err == nil && p.rate > fullRate {
		from, err = p.build(ctx, fmt.Sprint(p.retentionDays, "x", p.rate), from, end, p.fillFortnight)
	}
	if debug.FreeOSMemory(); err != nil {
		return "", err
	}
	return from.linkInto(ctx, dir)
}

// build adds posts to a copy of a bucket, or to an empty one, unless an earlier run has.
func (p plan) build(ctx context.Context, name string, from folderBucket, until time.Time, play func(at func(time.Time) *mention.Batch)) (folderBucket, error) {
	dir := filepath.Join(p.dir, name)
	if _, err := os.Stat(dir); err == nil {
		return folderBucket(dir), nil
	}
	before, o := cpuTime(), p.foldOptions()
	o.Lease, o.CacheBytes = 0, 256<<20
	bucket, err := from.linkInto(ctx, dir+".part")
	if err == nil {
		err = crowd.Load(ctx, store.Store{Table: memory.New().Table, Bucket: bucket}, o, until, play)
	}
	if err != nil {
		return "", err
	}
	log.Printf("built %s in %.0f s of CPU time", name, (cpuTime() - before).Seconds())
	return folderBucket(dir), os.Rename(string(bucket), dir)
}

// yearEnd is when the posts of that older year arrive. It is early enough for them to have expired when the
// history ends.
func (p plan) yearEnd() time.Time { return end.AddDate(0, 0, -p.retentionDays-2) }

func (p plan) playYear(at func(time.Time) *mention.Batch) {
	c := p.stream().After(1)
	for now := end.AddDate(-1, 0, 0); now.Before(p.yearEnd()); now = now.Add(day / expiredPosts) {
		c.AddAbout(at(now), now, post.DayOf(now))
	}
}

// fillFortnight adds the posts that each coming day would have at the plan's rate, beyond those that it has at
// fullRate. It stops once a day is large enough to be sampled, since more posts would not be read.
func (p plan) fillFortnight(at func(time.Time) *mention.Batch) {
	const pilotShare = 100
	pilot, has := p.stream(), map[post.Day]int{}
	var b mention.Batch
	pilot.PostsADay /= pilotShare
	pilot.Play(func(time.Time) *mention.Batch {
		for i := range b.Records {
			has[b.Records[i].Dates[0].Day] += pilotShare
		}
		b.Reset()
		return &b
	})
	c := p.stream().After(2)
	for date := post.DayOf(end); date <= post.DayOf(end)+15; date++ {
		// A sampled day reads between a half of count.MaxDayPosts and all of it. This size gives the middle of
		// that range.
		lacking := min(has[date]*p.rate/fullRate, count.MaxDayPosts*3/2) - has[date]
		for n := range lacking {
			now := end.Add(-time.Hour * time.Duration(lacking-n) / time.Duration(lacking)).Add(time.Duration(date))
			c.AddAbout(at(now), now, date)
		}
	}
}
