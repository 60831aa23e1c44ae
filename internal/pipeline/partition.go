package pipeline

import (
	"iter"
	"maps"
	"time"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/internal/pipeline/internal/snapshot"
	"twical/internal/pipeline/published"
	"twical/shared/post"
	"twical/shared/store"
)

// partition is one partition's log with its counts, kept in memory from fold to fold.
type partition struct {
	number, of int
	log        *snapshot.Log

	counts   *count.Counts
	days     map[post.Day]dayShare
	posts    int64 // those that add to the totals here
	replayed bool  // the counts have been rebuilt since the last share
}

// share is what a publish needs to know of one partition, but for its shortlists.
type share struct {
	Seq            int64
	Posts, Skipped int64
	Newest         time.Time
	Models         string
	Totals         count.Totals
	Days           map[post.Day]dayShare
	Erasures       []snapshot.Erasure // those not yet known to be published
}

type dayShare struct {
	Touched int64 // the last commit that bears on the day
	Support int64 // its mentions with this partition's entities
}

// dayList is one partition's shortlist for a date, in every language.
type dayList struct {
	count.Shortlist
	Packs map[mention.PostKey]string // where the texts of its evidence are, unless deleted
}

func newPartition(bucket store.Bucket, number, of int) *partition {
	p := &partition{number: number, of: of}
	p.log = snapshot.Open(bucket, snapshot.Prefix(number, of), p)
	return p
}

// Reset implements snapshot.Counter.
func (p *partition) Reset() {
	p.counts, p.days, p.posts, p.replayed = count.New(p.number, p.of), map[post.Day]dayShare{}, 0, true
}

// Add implements snapshot.Counter.
func (p *partition) Add(seq int64, r *mention.Record) {
	p.counts.Add(r)
	if owns(r, p.number, p.of) {
		p.posts++
	}
	var entities int64
	for i := range r.Entities {
		if mention.PartitionOf(r.Entities[i].Key, p.of) == p.number {
			entities++
		}
	}
	for _, date := range r.Dates {
		p.days[date.Day] = dayShare{seq, p.days[date.Day].Support + entities}
	}
}

// owns reports whether a partition is the one, of those that hold a record, that speaks for it.
func owns(r *mention.Record, partition, partitions int) bool {
	return mention.PartitionOf(r.Entities[r.Owner()].Key, partitions) == partition
}

// share sums the partition up, given the last of its commits that is published.
func (p *partition) share(published int64) share {
	// The counts also know on which other days the new posts may have an echo. After a replay every
	// post looks new, so those days wait for the settle.
	if touched := p.counts.TakeTouched(); !p.replayed {
		for _, day := range touched {
			p.days[day.Date] = dayShare{p.log.Seq(), p.days[day.Date].Support}
		}
	}
	p.replayed = false
	return share{
		Seq: p.log.Seq(), Posts: p.posts, Skipped: p.log.Skipped(), Newest: p.log.Newest(), Models: p.log.Models(),
		Totals: p.counts.Totals(), Days: maps.Clone(p.days), Erasures: p.log.ErasuresAfter(published),
	}
}

func (p *partition) shortlist(margins count.Margins, days []count.Day) dayList {
	list := dayList{Packs: map[mention.PostKey]string{}}
	for _, day := range days {
		list.Candidates = append(list.Candidates, p.counts.ShortlistDay(margins, day).Candidates...)
	}
	for i := range list.Candidates {
		for _, w := range list.Candidates[i].Evidence {
			key := published.KeyOf(w.Evidence)
			if pack := p.log.PackOf(key); pack != "" {
				list.Packs[key] = pack
			}
		}
	}
	return list
}

// erasedDays returns the dates that may show a post erased after commit seq. An entry of several
// days can take its evidence from any of them.
func (s *share) erasedDays(seq int64) map[post.Day]bool {
	named := map[post.Day]bool{}
	for _, e := range s.Erasures {
		for _, day := range e.Days {
			named[day] = named[day] || e.Seq > seq
		}
	}
	maps.DeleteFunc(named, func(_ post.Day, unpublished bool) bool { return !unpublished })
	return withinReach(maps.Keys(named))
}

// changedDays returns the dates that commits after seq bear on.
func (s *share) changedDays(seq int64) map[post.Day]bool {
	days := s.erasedDays(seq)
	for date, day := range s.Days {
		if day.Touched > seq {
			days[date] = true
		}
	}
	return days
}

func withinReach(dates iter.Seq[post.Day]) map[post.Day]bool {
	near := map[post.Day]bool{}
	for date := range dates {
		for day := date - count.Reach; day <= date+count.Reach; day++ {
			near[day] = true
		}
	}
	return near
}
