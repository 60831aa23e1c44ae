package entry

import (
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

	"twical/internal/namekey"
	"twical/shared/calendar"
	"twical/shared/post"
)

// Mark is one thing by which an event is known: the hash of a pair, or of the shown name and date.
type Mark struct {
	_    struct{} `cbor:",toarray"`
	Hash uint64
	// Share is the part of the event that the mark stands for.
	Share float32
}

const (
	dormantMarks = 6
	// nameShare is that of the shown name. The pairs have the rest, by their posts.
	nameShare = 0.5

	// A ranked entry matches a mark in full if it has the mark's pair. Having the same name on the same day counts
	// for more than all other marks, so that an id stays with the name that readers know.
	sameNameMatch     = 3
	aliasMatch        = 0.5
	previousDateMatch = 0.75

	// minOverlap is the least of a record's marks that a ranked entry must match to continue it.
	minOverlap = 0.2
	// minOverlapToMove is the threshold for a live record whose own day is not being ranked. Its entry may still
	// be on that day, and the update cannot tell.
	minOverlapToMove = 0.35

	// neighbourDays is how far from a ranked day to look for records that may continue on it.
	neighbourDays = 2
)

func pairHash(lang, entityKey string, date post.Day) uint64 {
	return xxh3.HashStringSeed(lang+" "+entityKey, uint64(date))
}

// asName turns a pair's hash into that of an entry shown under that name on that day.
func asName(pairHash uint64) uint64 { return ^pairHash }

func nameHash(d *calendar.Detail) uint64 {
	return asName(pairHash(d.Lang, namekey.Of(d.Entity), d.Date))
}

// marksOf returns an entry's marks, the largest first.
func marksOf(d *calendar.Detail) []Mark {
	total := 0
	for _, p := range d.Pairs {
		total += max(p.Posts, 1)
	}
	marks := []Mark{{Hash: nameHash(d), Share: nameShare}}
	for _, p := range d.Pairs {
		marks = append(marks, Mark{Hash: pairHash(d.Lang, p.EntityKey, p.Date), Share: (1 - nameShare) * float32(max(p.Posts, 1)) / float32(total)})
	}
	slices.SortStableFunc(marks, func(a, b Mark) int { return cmp.Compare(b.Share, a.Share) })
	return marks
}

// matchedBy returns how well a ranked entry matches each mark that it can.
func matchedBy(d *calendar.Detail) map[uint64]float32 {
	match := map[uint64]float32{nameHash(d): sameNameMatch}
	raise := func(hash uint64, weight float32) {
		match[hash], match[asName(hash)] = max(match[hash], weight), max(match[asName(hash)], weight)
	}
	add := func(key string, date post.Day, weight float32) {
		if raise(pairHash(d.Lang, key, date), weight); d.PreviousDate != nil {
			raise(pairHash(d.Lang, key, *d.PreviousDate), weight*previousDateMatch)
		}
	}
	add(namekey.Of(d.Entity), d.Date, 1)
	for _, p := range d.Pairs {
		add(p.EntityKey, p.Date, 1)
	}
	for _, alias := range d.Aliases {
		add(namekey.Of(alias), d.Date, aliasMatch)
	}
	return match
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
