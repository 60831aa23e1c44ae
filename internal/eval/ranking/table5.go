package ranking

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"twical/internal/input"
	"twical/internal/rank"
	recipe "twical/internal/recipe/ranking"
	"twical/shared/calendar"
	"twical/shared/post"
)

// Row is the verdicts on a sample of one system's highest entries.
type Row struct {
	System string
	Top    int
	// Typed is false for a system that gives no phrase or type.
	Typed bool
	// Judged entries have all their verdicts. The others count the right ones among them.
	Judged, EntityAndDate, Phrase, Type, All int
	Unjudged                                 []calendar.Detail
}

// The paper judges a sample of this size at each depth.
const sampleSize = 50

var depths = [...]int{100, 500, 1000}

// The calendar of the future is made from the posts before cutOff, for the days that follow it.
var cutOff = time.Date(2015, time.August, 27, 0, 0, 0, 0, time.UTC)

const (
	futureDays    = 14
	futureEntries = 30
)

// ReadPosts reads the posts of the table: the SemEval tweets of 2015.
func ReadPosts(ctx context.Context, data string) (posts []post.Post, err error) {
	file := input.File{Name: filepath.Join(data, "streams", "semeval-2011-2016", "2015.jsonl.gz")}
	_, err = input.Each(ctx, []input.File{file}, input.Options{Strict: true}, func(p *post.Post) error {
		posts = append(posts, *p)
		return nil
	})
	return posts, err
}

// Table5 judges each system at each depth, and then twical's calendar of the future. All of
// twical's top 100 are judged, not a sample. Its ranking is fitted without the corpus.
func (e *Experiment) Table5(posts []post.Post, tag Tag, verdicts Verdicts) ([]Row, error) {
	stream, o, err := e.open(semEval2015, true)
	if err != nil {
		return nil, err
	}
	deepest := depths[len(depths)-1]
	var rows []Row
	for _, system := range []struct {
		name    string
		entries []calendar.Detail
	}{
		{"twical", stream.Calendar(recipe.Stretch{}, o)},
		{"Plain G²", Plain(posts, tag, o.Types, deepest)},
		{"1–4-grams", NGrams(posts, tag, deepest)},
	} {
		for _, depth := range depths {
			top := system.entries[:min(depth, len(system.entries))]
			if len(rows) > 0 {
				top = sample(top)
			}
			rows = append(rows, verdicts.row(system.name, depth, top))
		}
	}
	return append(rows, verdicts.row("twical, 14 days ahead", futureEntries, future(stream, o))), nil
}

// sample picks entries by their keys, so that a small change to a calendar keeps most of its sample.
func sample(entries []calendar.Detail) []calendar.Detail {
	byKey := slices.SortedStableFunc(slices.Values(entries), func(a, b calendar.Detail) int { return strings.Compare(KeyOf(a), KeyOf(b)) })
	return byKey[:min(sampleSize, len(byKey))]
}

func future(stream *recipe.Stream, o rank.Options) []calendar.Detail {
	first := post.DayOf(cutOff)
	coming := slices.DeleteFunc(stream.Calendar(recipe.Stretch{To: cutOff}, o), func(d calendar.Detail) bool { return d.Date < first || d.Date >= first+futureDays })
	return coming[:min(futureEntries, len(coming))]
}

func (v Verdicts) row(system string, top int, entries []calendar.Detail) Row {
	row := Row{System: system, Top: top}
	count := func(n *int, right bool) {
		if right {
			*n++
		}
	}
	for _, d := range entries {
		row.Typed = row.Typed || d.Type != ""
		entity, phrase, label, judged := v.judge(d)
		if !judged {
			row.Unjudged = append(row.Unjudged, d)
			continue
		}
		row.Judged++
		count(&row.EntityAndDate, entity)
		count(&row.Phrase, phrase)
		count(&row.Type, label)
		count(&row.All, phrase && label)
	}
	return row
}
