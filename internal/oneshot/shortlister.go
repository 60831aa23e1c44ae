package oneshot

import (
	"context"
	"maps"
	"slices"

	"golang.org/x/sync/semaphore"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/internal/parallel"
	"twical/shared/post"
)

// shortlister makes the shortlists of some days in order, and forgets each summary once it is out of the window.
type shortlister struct {
	*Builder
	waiting []count.Day
	hidden  func(entityKey string) bool

	summaries   map[count.Day]*count.Summary
	kept        map[count.Day]*countedDay
	keptRecords int
	// texts says where the texts of each shortlist's evidence are.
	texts map[count.Day]map[mention.PostKey]extent
}

type countedDay struct {
	*count.DayCounts
	texts []filedText
}

type filedText struct {
	key mention.PostKey
	at  extent
}

func (b *Builder) newShortlister(days []count.Day, hidden func(string) bool) *shortlister {
	b.applyRetractions()
	return &shortlister{
		Builder: b, hidden: hidden, waiting: slices.DeleteFunc(days, func(day count.Day) bool { return b.files.days[day] == nil }),
		summaries: map[count.Day]*count.Summary{}, kept: map[count.Day]*countedDay{}, texts: map[count.Day]map[mention.PostKey]extent{},
	}
}

func shift(day count.Day, by post.Day) count.Day {
	return count.Day{Lang: day.Lang, Date: day.Date + by}
}

func (s *shortlister) hasDayUpTo(last count.Day) bool {
	return len(s.waiting) > 0 && s.waiting[0].Compare(last) <= 0
}

// next returns the shortlists of the first waiting days: one for each core, or more if they are small.
func (s *shortlister) next() []count.Shortlist {
	step := 0
	for records := 0; step < len(s.waiting) && (step < s.cores || step < count.Window && records < stepRecords); step++ {
		records += s.recordsOf(s.waiting[step])
	}
	days := s.waiting[:step]
	maps.DeleteFunc(s.summaries, func(d count.Day, _ *count.Summary) bool { return d.Compare(shift(days[0], -count.Window)) < 0 })
	s.summariseAround(days)
	s.waiting = s.waiting[step:]

	lists, texts := make([]count.Shortlist, step), make([]map[mention.PostKey]extent, step)
	s.countEach(days, func(i int, counted *countedDay) {
		lists[i] = counted.Shortlist(func(day count.Day) *count.Summary { return s.summaries[day] }, s.hidden)
		texts[i] = counted.evidenceTexts(&lists[i])
	})
	for i, day := range days {
		if s.texts[day] = texts[i]; s.kept[day] != nil {
			delete(s.kept, day)
			s.keptRecords -= s.recordsOf(day)
		}
	}
	return lists
}

// summariseAround makes the summaries that are missing within the windows of some days. As far as there
// is room, it keeps the counts of the waiting days among them.
func (s *shortlister) summariseAround(days []count.Day) {
	var missing []count.Day
	var keep []bool
	for _, day := range days {
		for _, other := range count.Around(day, count.Window) {
			if _, planned := s.summaries[other]; planned || s.files.days[other] == nil {
				continue
			}
			_, waits := slices.BinarySearchFunc(s.waiting, other, count.Day.Compare)
			keeps := waits && s.keptRecords+s.recordsOf(other) <= maxKeptRecords
			if s.summaries[other], missing, keep = nil, append(missing, other), append(keep, keeps); keeps {
				s.keptRecords += s.recordsOf(other)
			}
		}
	}
	summaries, kept := make([]*count.Summary, len(missing)), make([]*countedDay, len(missing))
	s.countEach(missing, func(i int, counted *countedDay) {
		if summaries[i] = counted.Summary(); keep[i] {
			kept[i] = counted
		}
	})
	for i, day := range missing {
		if s.summaries[day] = summaries[i]; keep[i] {
			s.kept[day] = kept[i]
		}
	}
}

// countEach gives the counts of each day to use, on every core. The days in hand have no more
// records than the largest day may, so that more cores need no more memory.
func (s *shortlister) countEach(days []count.Day, use func(i int, counted *countedDay)) {
	room := semaphore.NewWeighted(count.MaxDayPosts)
	parallel.Each(s.cores, len(days), func(_, i int) {
		records := int64(s.recordsOf(days[i]))
		_ = room.Acquire(context.Background(), records) // it fails only with its context
		defer room.Release(records)
		counted := s.kept[days[i]]
		if counted == nil {
			counted = s.countDay(days[i])
		}
		use(i, counted)
	})
}

// recordsOf returns at least as many records as a day's count holds.
func (b *Builder) recordsOf(day count.Day) (records int) {
	for _, n := range b.files.days[day].levels {
		records += n
	}
	return min(records, count.MaxDayPosts)
}

// countDay counts the records of a day that are not taken back, or their sample if they are too many.
func (b *Builder) countDay(day count.Day) *countedDay {
	counted, level := &countedDay{DayCounts: count.NewDay(day)}, b.files.days[day].levels.Level()
	counted.SetLevel(level)
	var viewed mention.Record
	b.fail(b.files.each(day, func(it item) {
		if count.LevelOf(it.key) < level {
			return
		}
		if !b.retractions.Empty() || len(b.unquotableIDs) > 0 {
			r := b.view(&viewed, it)
			if b.retractions.Voids(r) {
				return
			}
			if b.unquotable[it.key] || r.RetweetOf != "" && b.unquotableIDs[mention.KeyOf(r.Source, r.RetweetOf)] {
				r.Unquotable = true
				it.encoded = r.Append(nil)
			}
		}
		b.fail(counted.AddEncoded(it.encoded))
		counted.texts = append(counted.texts, filedText{it.key, it.text})
	}))
	return counted
}

func (d *countedDay) evidenceTexts(list *count.Shortlist) map[mention.PostKey]extent {
	texts := map[mention.PostKey]extent{}
	for i := range list.Candidates {
		for _, witness := range list.Candidates[i].Evidence {
			texts[mention.PostKey(witness.Key)] = extent{}
		}
	}
	for _, text := range d.texts {
		if _, wanted := texts[text.key]; wanted {
			texts[text.key] = text.at
		}
	}
	return texts
}
