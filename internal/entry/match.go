package entry

import (
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

	"twical/internal/namekey"
	"twical/shared/calendar"
	"twical/shared/post"
)

// Mark is one thing by which an event is known: the hash of a language, an entity and a date.
type Mark struct {
	_    struct{} `cbor:",toarray"`
	Hash uint64
	// Share is the part of the event that the mark stands for. An entry's shares sum to 1.
	Share float32
}

const (
	dormantMarks = 6

	// A ranked entry matches a mark less surely through an alias, or through the day that it left,
	// than through its own posts.
	aliasMatch        = 0.5
	previousDateMatch = 0.75

	// minOverlap is the least of a record's marks that a ranked entry must match to continue it.
	minOverlap = 0.2
	// minOverlapToMove holds for a live record whose own day is not being ranked, and so cannot say
	// whether the entry is still there.
	minOverlapToMove = 0.35

	// neighbourDays is how far from a ranked day to look for records that may continue on it.
	neighbourDays = 2
)

func markHash(lang, entityKey string, date post.Day) uint64 {
	return xxh3.HashStringSeed(lang+" "+entityKey, uint64(date))
}

// marksOf returns an entry's marks, the largest first. Its name weighs as much as all its pairs, so
// that when an entry splits, its id stays with the name that readers know.
func marksOf(d *calendar.Detail) []Mark {
	marks := []Mark{{Hash: markHash(d.Lang, namekey.Of(d.Entity), d.Date), Share: 1}}
	total := 0
	for _, p := range d.Pairs {
		total += max(p.Posts, 1)
	}
	if total == 0 {
		return marks
	}
	marks[0].Share = 0.5
	for _, p := range d.Pairs {
		mark := Mark{Hash: markHash(d.Lang, p.EntityKey, p.Date), Share: 0.5 * float32(max(p.Posts, 1)) / float32(total)}
		if mark.Hash == marks[0].Hash {
			marks[0].Share += mark.Share
		} else {
			marks = append(marks, mark)
		}
	}
	slices.SortStableFunc(marks, func(a, b Mark) int { return cmp.Compare(b.Share, a.Share) })
	return marks
}

// matchedBy returns how surely a ranked entry matches each mark that it can.
func matchedBy(d *calendar.Detail) map[uint64]float32 {
	sure := map[uint64]float32{}
	add := func(key string, date post.Day, weight float32) {
		hash := markHash(d.Lang, key, date)
		sure[hash] = max(sure[hash], weight)
		if d.PreviousDate != nil {
			hash = markHash(d.Lang, key, *d.PreviousDate)
			sure[hash] = max(sure[hash], weight*previousDateMatch)
		}
	}
	add(namekey.Of(d.Entity), d.Date, 1)
	for _, p := range d.Pairs {
		add(p.EntityKey, p.Date, 1)
	}
	for _, alias := range d.Aliases {
		add(namekey.Of(alias), d.Date, aliasMatch)
	}
	return sure
}

// overlap says how much of a record a ranked entry matches.
type overlap struct {
	ranked int // an index
	share  float32
}

// matcher finds the ranked entries that hold a record's marks.
type matcher map[uint64][]overlap

func newMatcher(ranked []*calendar.Detail) matcher {
	m := matcher{}
	for i, d := range ranked {
		for hash, weight := range matchedBy(d) {
			m[hash] = append(m[hash], overlap{i, weight})
		}
	}
	return m
}

// overlaps returns the ranked entries that match at least so much of the marks, the best first.
func (m matcher) overlaps(marks []Mark, least float32) []overlap {
	var found []overlap
	for _, mark := range marks {
		for _, o := range m[mark.Hash] {
			i := slices.IndexFunc(found, func(f overlap) bool { return f.ranked == o.ranked })
			if i < 0 {
				i, found = len(found), append(found, overlap{ranked: o.ranked})
			}
			found[i].share += o.share * mark.Share
		}
	}
	slices.SortStableFunc(found, func(a, b overlap) int { return cmp.Compare(b.share, a.share) })
	return slices.DeleteFunc(found, func(o overlap) bool { return o.share < least })
}

// DaysToLoad returns, in order, the days whose records may continue in the drafts' entries.
func DaysToLoad(drafts []Draft) []post.Day {
	var dates []post.Day
	around := func(date post.Day) {
		for d := date - neighbourDays; d <= date+neighbourDays; d++ {
			dates = append(dates, d)
		}
	}
	for _, draft := range drafts {
		around(draft.Date)
		for i := range draft.Details {
			d := &draft.Details[i]
			if d.PreviousDate != nil {
				around(*d.PreviousDate)
			}
			for _, p := range d.Pairs {
				dates = append(dates, p.Date)
			}
		}
	}
	slices.Sort(dates)
	return slices.Compact(dates)
}
