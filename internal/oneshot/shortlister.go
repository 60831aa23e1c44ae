package oneshot

import (
	"maps"
	"slices"

	"twical/internal/count"
	"twical/internal/mention"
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

// next returns the shortlist of the first waiting day.
func (s *shortlister) next() count.Shortlist {
	day := s.waiting[0]
	s.waiting = s.waiting[1:]
	maps.DeleteFunc(s.summaries, func(d count.Day, _ *count.Summary) bool { return d.Compare(shift(day, -count.Window)) < 0 })

	counted := s.kept[day]
	if counted == nil {
		counted = s.countDay(day)
	} else {
		delete(s.kept, day)
		s.keptRecords -= len(counted.texts)
	}
	if s.summaries[day] == nil {
		s.summaries[day] = counted.Summary()
	}
	list := counted.Shortlist(s.summaryOf, s.hidden)
	s.texts[day] = counted.evidenceTexts(&list)
	return list
}

func (s *shortlister) summaryOf(day count.Day) *count.Summary {
	if s.summaries[day] != nil || s.files.days[day] == nil {
		return s.summaries[day]
	}
	counted := s.countDay(day)
	s.summaries[day] = counted.Summary()
	if _, waits := slices.BinarySearchFunc(s.waiting, day, count.Day.Compare); waits && s.keptRecords+len(counted.texts) <= maxKeptRecords {
		s.kept[day] = counted
		s.keptRecords += len(counted.texts)
	}
	return s.summaries[day]
}

// countDay counts the records of a day that are not taken back, or their sample if they are too many.
func (b *Builder) countDay(day count.Day) *countedDay {
	counted, level := &countedDay{DayCounts: count.NewDay(day)}, b.files.days[day].levels.Level()
	counted.SetLevel(level)
	b.fail(b.files.each(day, func(it item) {
		if count.LevelOf(it.key) >= level && (b.retractions.Empty() || !b.retractions.Voids(b.view(it))) {
			if b.unquotable[it.key] {
				r := b.view(it)
				r.Unquotable = true
				it.encoded = r.Append(nil)
			}
			b.fail(counted.AddEncoded(it.encoded))
			counted.texts = append(counted.texts, filedText{it.key, it.text})
		}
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
