package calendar

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/url"
	"reflect"
	"slices"
	"testing"
	"time"

	"twical/shared/post"
)

func TestSearchFoldsNamesAsCountingDoes(t *testing.T) {
	for _, c := range []struct {
		search, entity string
		found          bool
	}{
		{"#SummerSlam", "Summer Slam", true},
		{"slam", "SummerSlam", true},
		{"acdc", "AC/DC", true},
		{"ant man", "Marvel's Ant-Man", true},
		{"the undertaker", "Undertaker", true},
		{`"Blue Atlas"`, "Blue Atlas", true},
		{"concert", "Blue Atlas", true}, // in the title
		{"art", "Oscar Tour", false},
		{"#", "Blue Atlas", false},
	} {
		if got := (Query{Search: c.search}).Filter().Match(&Entry{Entity: c.entity, Title: c.entity + " concert"}); got != c.found {
			t.Errorf("%s in %s: got %v", c.search, c.entity, got)
		}
	}
}

func TestAWatchListMatchesWholeNamesAndSaysWhich(t *testing.T) {
	filter := Query{Entities: []string{"GE", "Intel", "blue-atlas", "KSTL", "?"}}.Filter()
	for _, c := range []struct {
		entry Entry
		want  []string
	}{
		{Entry{Entity: "George Harlow"}, nil},
		{Entry{Entity: "Artificial Intelligence", Title: "Intel"}, nil},
		{Entry{Entity: "ge", Related: []string{"#BlueAtlas", "Blue Atlas"}}, []string{"GE", "blue-atlas"}},
		{Entry{Entity: "Kestrel Motors", Aliases: []string{"$KSTL"}}, []string{"KSTL"}},
	} {
		if got := filter.Matched(&c.entry); !slices.Equal(got, c.want) || filter.Match(&c.entry) != (c.want != nil) {
			t.Errorf("%s matched %q, want %q", c.entry.Entity, got, c.want)
		}
	}
}

// slowEvents answers a query by listing everything, sorting, and cutting.
func slowEvents(details []Detail, q Query) (listing []string, heldBack int) {
	type row struct {
		on post.Day
		Detail
	}
	var rows []row
	for _, d := range details {
		_, last := d.Span(d.Date)
		if last < q.From || d.Date > q.To || q.OnlyStarting && d.Date < q.From {
			continue
		} else if d.Confidence < q.MinConfidence {
			heldBack++
			continue
		}
		rows = append(rows, row{max(d.Date, q.From), d})
	}
	slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(b.Score, a.Score) })
	onDay, kept := map[post.Day]int{}, []row{}
	for _, r := range rows {
		if onDay[r.on]++; (q.Top == 0 || onDay[r.on] <= q.Top) && (q.Best == 0 || len(kept) < q.Best) {
			kept = append(kept, r)
		}
	}
	slices.SortStableFunc(kept, func(a, b row) int { return cmp.Compare(a.on, b.on) })
	for _, r := range kept {
		listing = append(listing, fmt.Sprint(r.on, r.Date, r.ID))
	}
	return listing, heldBack
}

func TestPickingAgreesWithSortingEverything(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		details := make([]Detail, 30)
		for i := range details {
			d := Detail{Date: today + post.Day(random.IntN(10)), Entry: Entry{ID: fmt.Sprint(i), Score: random.Float64(), Confidence: random.Float64()}}
			if random.IntN(3) == 0 {
				d.Until = new(d.Date + 1 + post.Day(random.IntN(5)))
			}
			details[i] = d
		}
		q := Query{From: today + post.Day(random.IntN(10)), Top: random.IntN(4), Best: random.IntN(6), MinConfidence: random.Float64() / 2, OnlyStarting: random.IntN(4) == 0}
		q.To = q.From + post.Day(random.IntN(5))
		want, heldBack := slowEvents(details, q)

		found, _ := NewMemory(details, nil, Status{}).Events(t.Context(), q)
		var got []string
		for listed, e := range found.All {
			first, _ := e.Span(listed)
			got = append(got, fmt.Sprint(listed, first, e.ID))
		}
		if !slices.Equal(got, want) || found.HeldBack != heldBack {
			t.Fatalf("%+v\ngot  %v, %d held back\nwant %v, %d", q, got, found.HeldBack, want, heldBack)
		}
	}
}

func TestSinceIsACursorOrATime(t *testing.T) {
	now := time.Date(2026, time.March, 10, 15, 0, 0, 0, time.FixedZone("", 3600))
	for since, want := range map[string]string{
		"yesterday": "2026-03-08T23:00:00Z", "-2d": "2026-03-07T23:00:00Z", "-12h": "2026-03-10T02:00:00Z", "1h30m": "2026-03-10T12:30:00Z",
		"2026-03-01T09:00:00 02:00": "2026-03-01T07:00:00Z", "c12-3": "c12-3", "soon": "", "2d": "",
	} {
		q, err := ParseChangeQuery(url.Values{"since": {since}}, now)
		if got := q.Values().Get("since"); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q, %v", since, got, err)
		}
	}
}

func FuzzChangeQueriesSurviveTheWire(f *testing.F) {
	f.Add("since=-2d&entity=a,b&status=canceled&min_confidence=0,8&limit=3&to=%2B30d")
	now := time.Date(2026, time.March, 10, 15, 0, 0, 0, time.UTC)
	f.Fuzz(func(t *testing.T, query string) {
		values, _ := url.ParseQuery(query)
		q, err := ParseChangeQuery(values, now)
		if err != nil || q.Since.Year() < 1 || q.Since.UTC().Year() > 9998 {
			return
		}
		if again, err := ParseChangeQuery(q.Values(), now); err != nil || !reflect.DeepEqual(again.Values(), q.Values()) {
			t.Errorf("%v came back as %v, %v", q.Values(), again.Values(), err)
		}
	})
}
