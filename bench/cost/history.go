//go:build unix

package main

import (
	"context"
	"maps"
	"slices"
	"time"

	"twical/bench/internal/crowd"
	"twical/internal/mention"
	"twical/internal/pipeline"
	"twical/shared/post"
)

// A fold counts a bounded sample of a day, and a bounded number of posts outside the coming fortnight.
// So the history gives the fortnight as many posts as a fold would read, and the other days only a few.
const (
	monthPosts = 2500   // the most on another day within a month of today
	pilotPosts = 20_000 // a day, to learn how the crowd spreads its posts over days
	day        = 24 * time.Hour
)

// countedPosts is how many a store holds in its steady state.
func (p plan) countedPosts() float64 {
	return float64(p.rate*p.retentionDays) * 86400 * crowd.CountedShare
}

// buildHistory leaves a year of entries and the retention's days of posts, all published.
func (s *simulation) buildHistory(ctx context.Context) error {
	end := s.now
	f := pipeline.NewFolder(s.meter.inner, s.options)
	batch := pipeline.NewIngester(s.meter.inner, 0).NewBatch()
	foldDay := func(posts map[post.Day]float64) error {
		for _, date := range slices.Sorted(maps.Keys(posts)) {
			for range int(posts[date] + s.crowd.Float64()) {
				s.crowd.AddAbout(&batch.Posts, s.now.Add(-time.Duration(s.crowd.Int64N(int64(day)))), date)
			}
		}
		err := batch.Commit(ctx)
		if err == nil {
			_, err = f.Fold(ctx)
		}
		return err
	}

	s.now = end.Add(-s.options.Retention - 2*day)
	expired := map[post.Day]float64{}
	for date := post.DayOf(end) - 365; date <= post.DayOf(s.now); date++ {
		expired[date] = float64(s.farPosts)
	}
	if err := foldDay(expired); err != nil {
		return err
	}
	for ago, posts := range slices.Backward(s.spread(end)) {
		s.now = end.Add(-time.Duration(ago) * day)
		if err := foldDay(posts); err != nil {
			return err
		}
	}
	s.now = end
	_, err := f.Settle(ctx)
	return err
}

// spread returns how many of the posts written so many days ago name each day.
func (s *simulation) spread(end time.Time) (byAge []map[post.Day]float64) {
	totals, weight := map[post.Day]float64{}, s.countedPosts()/float64(s.retentionDays*pilotPosts)
	var pilot mention.Batch
	for ago := range s.retentionDays {
		posts, c := map[post.Day]float64{}, crowd.New(uint64(ago))
		for i := range pilotPosts {
			pilot.Reset()
			c.Add(&pilot, end.Add(-time.Duration(ago)*day-time.Duration(i)*day/pilotPosts))
			date := pilot.Records[0].Dates[0].Day
			posts[date], totals[date] = posts[date]+weight, totals[date]+weight
		}
		byAge = append(byAge, posts)
	}
	for date, total := range totals {
		most := float64(s.farPosts)
		if ahead := date - post.DayOf(end); -1 <= ahead && ahead <= 14 {
			most = float64(s.nearPosts)
			s.fortnightPosts += min(total, most)
		} else if max(ahead, -ahead) <= 31 {
			most = monthPosts
		}
		for _, posts := range byAge {
			posts[date] *= most / max(total, most)
		}
	}
	return byAge
}
