package ranking

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"twical/internal/rank"
	recipe "twical/internal/recipe/ranking"
	"twical/shared/calendar"
	"twical/shared/post"
)

// Sample is a way to draw entries of a corpus for a judge.
type Sample struct {
	Name, Corpus string
	draw         func(*recipe.Stream, rank.Options) []calendar.Detail
}

// Samples lists what `twical eval samples` draws.
var Samples = []Sample{
	{"top-semeval", semEval2015, top(100)},
	{"top-sentiment140", "sentiment140-2009", top(100)},
	{"shown-semeval", semEval2015, shownEvenly},
	{"shown-bluesky", "bluesky-firehose-2025", shownEvenly},
	{"coming-congress", "congress-2020", coming},
	{"top-hindi", "hindi-tweets-2021", top(40)},
	// The samples above hold only entries with a high confidence. These check the calibration of low confidence.
	{"held-back-semeval", semEval2015, heldBack},
	{"held-back-bluesky", "bluesky-firehose-2025", heldBack},
	{"held-back-congress", "congress-2020", heldBack},
}

func top(n int) func(*recipe.Stream, rank.Options) []calendar.Detail {
	return func(s *recipe.Stream, o rank.Options) []calendar.Detail {
		entries := s.Calendar(recipe.Stretch{}, o)
		return entries[:min(n, len(entries))]
	}
}

// isShown tells by their ids the entries that the default filters show. The entries come highest first.
func isShown(entries []calendar.Detail) map[string]bool {
	shown, onDay := map[string]bool{}, map[post.Day]int{}
	for _, d := range entries {
		if d.Confidence >= calendar.DefaultMinConfidence && onDay[d.Date] < calendar.DefaultTop {
			shown[d.ID] = true
			onDay[d.Date]++
		}
	}
	return shown
}

const daysAhead = 30

// shownOn returns the entries of some days that the default filters show.
func shownOn(entries []calendar.Detail, first, last post.Day) []calendar.Detail {
	shown := isShown(entries)
	return slices.DeleteFunc(entries, func(d calendar.Detail) bool { return !shown[d.ID] || d.Date < first || d.Date > last })
}

func shownEvenly(s *recipe.Stream, o rank.Options) []calendar.Detail {
	return evenly(shownOn(s.Calendar(recipe.Stretch{}, o), post.DayOf(s.First), post.DayOf(s.Last)+daysAhead), 100)
}

// heldBack draws 15 entries from each of the three lowest fifths of confidence.
func heldBack(s *recipe.Stream, o rank.Options) (drawn []calendar.Detail) {
	entries := s.Calendar(recipe.Stretch{}, o)
	for fifth := range 3 {
		within := slices.DeleteFunc(slices.Clone(entries), func(d calendar.Detail) bool { return int(d.Confidence*5) != fifth })
		drawn = append(drawn, evenly(within, 15)...)
	}
	return drawn
}

// evenly returns n of the entries, at equal steps.
func evenly(entries []calendar.Detail, n int) []calendar.Detail {
	drawn := make([]calendar.Detail, min(n, len(entries)))
	for i := range drawn {
		drawn[i] = entries[(2*i+1)*len(entries)/(2*len(drawn))]
	}
	return drawn
}

// coming takes five mornings, spread evenly over the stream. For each it draws the 20 best shown
// entries of the next 30 days, from only the posts written before it.
func coming(s *recipe.Stream, o rank.Options) (drawn []calendar.Detail) {
	const mornings, each, morningInAmerica = 5, 20, 12 * time.Hour
	first, days := post.DayOf(s.First), post.DayOf(s.Last)-post.DayOf(s.First)
	for i := post.Day(1); i <= mornings; i++ {
		day := first + days*i/(mornings+1)
		entries := shownOn(s.Calendar(recipe.Stretch{To: day.Time().Add(morningInAmerica)}, o), day, day+daysAhead)
		for _, d := range entries[:min(each, len(entries))] {
			d.Updated = day.Time().Add(morningInAmerica)
			drawn = append(drawn, d)
		}
	}
	return drawn
}

// Draw returns the sample's entries in a shuffled order, made with models that were fitted without its corpus.
func (e *Experiment) Draw(s Sample) ([]calendar.Detail, error) {
	stream, options, err := e.open(s.Corpus, true)
	if err != nil {
		return nil, err
	}
	entries := s.draw(stream, options)
	// The entries of one morning stay together, so that a judge can tell a repeat among them.
	slices.SortFunc(entries, func(a, b calendar.Detail) int {
		return cmp.Or(a.Updated.Compare(b.Updated), cmp.Compare(xxh3.HashString(a.ID), xxh3.HashString(b.ID)))
	})
	return entries, nil
}

// Sheet returns what a judge sees of some entries: each as it is printed, with its posts and without its score.
func Sheet(sample string, entries []calendar.Detail) string {
	var sheet strings.Builder
	for i, d := range entries {
		fmt.Fprintf(&sheet, "## %s %d\n%s", sample, i+1, d.Date)
		if d.Until != nil {
			fmt.Fprintf(&sheet, " to %s", d.Until)
		}
		fmt.Fprintf(&sheet, " | title: %s | entity: %s | phrase: %s | type: %s", d.Title, d.Entity, d.Phrase, d.Type)
		for _, field := range [][2]string{{"time", strings.TrimSpace(d.Time + " " + d.Offset)}, {"place", d.Place}} {
			if field[1] != "" {
				fmt.Fprintf(&sheet, " | %s: %s", field[0], field[1])
			}
		}
		if d.Status != calendar.Scheduled {
			fmt.Fprintf(&sheet, " | status: %s", d.Status)
		}
		if !d.Updated.IsZero() {
			fmt.Fprintf(&sheet, " | as known on %s", post.DayOf(d.Updated))
		}
		for _, e := range d.Evidence {
			fmt.Fprintf(&sheet, "\n- [%s] %s", e.CreatedAt.UTC().Format("2006-01-02 15:04"), strings.Join(strings.Fields(e.Text), " "))
		}
		sheet.WriteString("\n\n")
	}
	return sheet.String()
}
