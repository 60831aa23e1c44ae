package count

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"twical/internal/mention"
	"twical/internal/nlp/doc"
)

const (
	// MinPosts is the fewest posts that put a pair on a shortlist, unless one announces it or gives it a status.
	MinPosts = 2
	// A pair with only one post is listed only if its entity has knownName voices within the window. A name that
	// nobody else uses may well be a tagging error.
	knownName = 4 * Voice
	// wellAttested is the support that lists a pair whatever its G². In a short stream nearly all
	// posts name the same day, so that no entity is with it more often than expected.
	wellAttested = 3 * Voice
	// MaxPerDay is the most pairs on a day's shortlist, and so the most entries of a day.
	// As many hidden ones may be listed beside them.
	MaxPerDay = 300
)

// Shortlist is what the ranker needs of one day. It shares no memory with the counts.
type Shortlist struct {
	Day        Day
	Margin     Margin
	Candidates []Candidate // by descending G²
}

// ShareRecords makes the candidates of a decoded shortlist share each post's record again, which saves memory.
func (s *Shortlist) ShareRecords() {
	records := map[mention.PostKey]*mention.Record{}
	for i := range s.Candidates {
		c := &s.Candidates[i]
		for _, posts := range [...][]Sampled{c.Sample, c.Reports, c.Latest} {
			for j := range posts {
				key := posts[j].Key()
				posts[j].Record = cmp.Or(records[key], posts[j].Record)
				records[key] = posts[j].Record
			}
		}
	}
}

// contender is a pair that may get on the shortlist.
type contender struct {
	*pair
	entityVoices Weight // n(e)
	g2, priority float64
	hidden       bool
	brief        bool // it gets a smaller sample
}

// Shortlist returns the day's strongest pairs. It asks summaryOf for each other day within Window,
// and takes nil for a day without posts. Hidden entities are listed too, so that the ranker can hide
// their aliases, but they take no place from the others. A nil hidden hides nothing.
func (c *DayCounts) Shortlist(summaryOf func(Day) *Summary, hidden func(entityKey string) bool) Shortlist {
	c.weigh()
	list := Shortlist{Day: c.day, Margin: Margin{Day: c.voices, Window: c.voices}}
	others, none := make([]*Summary, 2*Window+1), new(Summary)
	for i, day := range Around(c.day, Window) {
		if day != c.day {
			others[i] = summaryOf(day)
		}
		others[i] = cmp.Or(others[i], none)
		list.Margin.Window += others[i].Voices
	}
	chosen := c.choose(c.contenders(list.Margin, others), hidden)
	list.Candidates = c.describe(chosen, others)
	slices.SortFunc(list.Candidates, func(a, b Candidate) int { return cmp.Or(cmp.Compare(b.G2, a.G2), strings.Compare(a.Key, b.Key)) })
	return list
}

// contenders returns the pairs that have enough support to be listed.
func (c *DayCounts) contenders(margin Margin, others []*Summary) []contender {
	var all []contender
	for _, p := range c.pairs {
		if (len(p.rows) >= MinPosts || p.rows[0].tie == announces || p.hasStatus()) && !c.onlyInLists(p) {
			all = append(all, contender{pair: p, entityVoices: p.voices})
		}
	}
	keys := keysOf(all)
	for _, summary := range others {
		summary.eachShared(keys, func(i int, r indexRow) { all[i].entityVoices += r.voices() })
	}
	for i := range all {
		p := &all[i]
		p.g2 = margin.G2(p.voices, p.entityVoices)
		// The bonus for support lets a well-attested pair compete with a rare one.
		p.priority = max(p.g2, 0) + 2*math.Log2(1+p.voices.Voices())
	}
	return slices.DeleteFunc(all, func(p contender) bool {
		return len(p.rows) < MinPosts && p.entityVoices < knownName || p.g2 <= 0 && p.voices < wellAttested && !p.hasStatus()
	})
}

func (p *pair) hasStatus() bool {
	return slices.ContainsFunc(p.rows, func(r row) bool { return r.status != doc.Unstated })
}

func keysOf(contenders []contender) []hashedKey {
	return hashKeys(len(contenders), func(i int) string { return contenders[i].key })
}

// choose fills the shortlist's places by priority.
func (c *DayCounts) choose(all []contender, hidden func(string) bool) []contender {
	slices.SortFunc(all, func(a, b contender) int {
		if a.priority != b.priority {
			return cmp.Compare(b.priority, a.priority)
		}
		return strings.Compare(a.key, b.key)
	})
	var chosen []contender
	taken, sampled, takenBy := map[bool]int{}, map[bool]int{}, map[uint32]int{}
	for _, p := range all {
		if p.hidden = hidden != nil && hidden(p.key); taken[p.hidden] == MaxPerDay {
			continue
		}
		if author := c.prolificBacker(p.pair); author != 0 && !p.hidden {
			if takenBy[author]++; takenBy[author] > maxPerAuthor {
				continue
			}
		}
		p.brief = sampled[p.hidden] >= fullSamples
		sampled[p.hidden] += min(len(p.rows), SamplePosts)
		taken[p.hidden]++
		chosen = append(chosen, p)
	}
	return chosen
}

// prolificBacker returns one of a pair's authors if all of them are prolific and too few to attest
// it well, and otherwise 0.
func (c *DayCounts) prolificBacker(p *pair) uint32 {
	if p.voices > wellAttested<<c.level {
		return 0
	}
	lowest := uint32(math.MaxUint32)
	for i := range p.rows {
		post := &c.posts[p.rows[i].post]
		if !post.isProlific() {
			return 0
		}
		lowest = min(lowest, post.Author)
	}
	return lowest
}

// DaysOf returns the day of each shortlist.
func DaysOf(lists []Shortlist) []Day {
	days := make([]Day, len(lists))
	for i := range lists {
		days[i] = lists[i].Day
	}
	return days
}

// Shortlists counts distinct records that are all in memory, and returns the shortlist of each day
// that they name, in order. It counts every record, however many name one day.
func Shortlists(records []mention.Record, hidden func(entityKey string) bool) []Shortlist {
	days := map[Day]*DayCounts{}
	for i := range records {
		for _, date := range records[i].Dates {
			day := Day{records[i].Lang, date.Day}
			if days[day] == nil {
				days[day] = NewDay(day)
			}
			days[day].Add(&records[i])
		}
	}
	summaries := make(map[Day]*Summary, len(days))
	for day, counts := range days {
		summaries[day] = counts.Summary()
	}
	var lists []Shortlist
	for _, day := range slices.SortedFunc(maps.Keys(days), Day.Compare) {
		lists = append(lists, days[day].Shortlist(func(d Day) *Summary { return summaries[d] }, hidden))
	}
	return lists
}
