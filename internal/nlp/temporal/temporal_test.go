package temporal

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"twical/internal/lang"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/temporal/rule"
	"twical/internal/nlp/token"
	"twical/shared/post"
)

func resolve(t testing.TB, line string) *doc.Doc {
	t.Helper()
	d, options := example(t, languageOf(line), line)
	NewResolver(options).Resolve(d)
	return d
}

func TestSpansAndKinds(t *testing.T) {
	for line, want := range map[string]struct {
		text string
		kind doc.DateKind
	}{
		"out on March 13, sadly":   {"March 13", doc.Explicit},
		"on Friday, March 13 at 9": {"Friday, March 13", doc.Explicit},
		"Friday (3/13) at 9":       {"Friday (3/13)", doc.Explicit},
		"out 3/13/2026.":           {"3/13/2026", doc.Explicit},
		"tomorrow, March 11":       {"tomorrow, March 11", doc.Explicit},
		"tonight's show":           {"tonight", doc.Relative},
		"out in 3 days":            {"in 3 days", doc.Relative},
		"the vigil is at 7 p.m.":   {"7 p.m.", doc.Implied},
		"last Friday night":        {"last Friday night", doc.Weekday},
		"it will open on Friday":   {"Friday", doc.Weekday},
		"it was on Friday":         {"Friday", doc.Weekday},
		"Paper Moons, Friday":      {"Friday", doc.GuessedWeekday},
		"closed on Good Friday":    {"Good Friday", doc.Holiday},
		"ബജറ്റ് 24ന് അവതരിപ്പിക്കും": {"24ന്", doc.Explicit},
	} {
		d := resolve(t, line)
		if len(d.Dates) != 1 || d.Text(d.Dates[0].Span) != want.text || d.Dates[0].Kind != want.kind || d.Dates[0].InRange {
			t.Errorf("%q gives %+v, want %+v", line, d.Dates, want)
		}
	}
}

func TestRangeOfUpToAWeekGivesEachDay(t *testing.T) {
	for last, want := range map[int]int{2: 2, 7: 7, 8: 2} {
		d := resolve(t, fmt.Sprintf("open April 1-%d", last))
		if len(d.Dates) != want || !d.Dates[0].InRange || d.Dates[want-1].Day != post.NewDay(2026, time.April, last) {
			t.Errorf("April 1-%d gives %v", last, days(d))
		}
	}
}

func TestZones(t *testing.T) {
	tokyo := time.FixedZone("", 9*60*60)
	for _, c := range []struct {
		line, want string
		zone       *time.Location
	}{
		{"@2026-03-11T05:59:00Z today", "2026-03-10", nil},
		{"@2026-03-11T06:00:00Z today", "2026-03-11", nil},
		{"@2026-03-10T18:29:00Z आज", "2026-03-10", nil},
		{"@2026-03-10T18:30:00Z आज", "2026-03-11", nil},
		{"@2026-03-10T16:00:00Z today", "2026-03-11", tokyo},
		{"@2026-03-10T16:00:00Z आज", "2026-03-11", tokyo},
		{"@2026-03-10T16:00:00-04:00 today", "2026-03-10", tokyo},
		{"@1969-12-31T12:00:00-04:00 today", "1969-12-31", nil},
	} {
		d, _ := example(t, languageOf(c.line), c.line)
		NewResolver(Options{Zone: c.zone}).Resolve(d)
		if got := days(d); !slices.Equal(got, []string{c.want}) || d.Written.String() != c.want {
			t.Errorf("%q in zone %v gives %v, written %v, want %s", c.line, c.zone, got, d.Written, c.want)
		}
	}
}

func TestRetweetCountsFromItsOriginal(t *testing.T) {
	d, _ := example(t, "en", "out tomorrow")
	d.Post.OriginalCreatedAt = d.Post.CreatedAt.AddDate(0, 0, -5)
	NewResolver(Options{}).Resolve(d)
	if got := days(d); !slices.Equal(got, []string{"2026-03-06"}) {
		t.Errorf("got %v", got)
	}
}

func TestOldMalayalamSpelling(t *testing.T) {
	if got := days(resolve(t, "മേള ഏപ്രില്\u200d 10ന്\u200c തുടങ്ങും")); !slices.Equal(got, []string{"2026-04-10"}) {
		t.Errorf("got %v", got)
	}
}

func TestARangeOfDaysIsNoPartOfAName(t *testing.T) {
	for text, want := range map[string][]doc.Span{
		"Paper Moons Fri-Sun": {{First: 0, End: 2}},
		"Fri-Sun":             {},
		"Kite Fest Friday":    {{First: 0, End: 3}},
	} {
		d, options := example(t, "en", text)
		d.Entities = []doc.Span{{End: int32(len(d.Tokens))}}
		if NewResolver(options).Resolve(d); !slices.Equal(d.Entities, want) {
			t.Errorf("%q has the names %v, want %v", text, d.Entities, want)
		}
	}
}

func TestLanguageWithoutRules(t *testing.T) {
	d, _ := example(t, "fr", "tomorrow 2026-03-13")
	r := NewResolver(Options{})
	if r.Resolve(d); len(d.Dates) > 0 || r.MayHaveDate(untagged(d)) {
		t.Errorf("got %v", days(d))
	}
}

// untagged returns a post as it is when it is screened.
func untagged(d *doc.Doc) *doc.Doc { return &doc.Doc{Post: d.Post, Lang: d.Lang, Tokens: d.Tokens} }

func TestMostPostsNeedNoTagging(t *testing.T) {
	for _, text := range []string{"", "we may go in March", "3 goals in the 2nd half", "5k for $20 @today", "we won 21-19", "बारिश में 12 लोग"} {
		if d, _ := example(t, languageOf(text), text); NewResolver(Options{}).MayHaveDate(untagged(d)) {
			t.Errorf("%q may have a date", text)
		}
	}
}

// The oracle steps through the calendar a day at a time, over year ends and a leap day.
func TestEveryDayAgainstAWalkOfTheCalendar(t *testing.T) {
	walk := func(from time.Time, step int, stop func(time.Time) bool) time.Time {
		for from = from.AddDate(0, 0, step); !stop(from); {
			from = from.AddDate(0, 0, step)
		}
		return from
	}
	random := rand.New(rand.NewPCG(1, 2))
	for today := time.Date(2027, time.December, 1, 0, 0, 0, 0, time.UTC); today.Year() < 2029; today = today.AddDate(0, 0, 1) {
		weekday := (today.Weekday() + 1 + time.Weekday(random.IntN(6))) % 7
		isWeekday := func(d time.Time) bool { return d.Weekday() == weekday }
		monday := walk(today, 1, func(d time.Time) bool { return d.Weekday() == time.Monday })
		n := 2 + random.IntN(58)
		soon, lately := today.AddDate(0, 0, n), today.AddDate(0, 0, -n)
		for text, want := range map[string]time.Time{
			"it will be on " + weekday.String(): walk(today, 1, isWeekday),
			"it was on " + weekday.String():     walk(today, -1, isWeekday),
			"next " + weekday.String():          walk(monday.AddDate(0, 0, -1), 1, isWeekday),
			fmt.Sprintf("out in %d days", n):    soon,
			fmt.Sprintf("%d days ago", n):       lately,
			soon.Format("on January 2"):         soon,
			lately.Format("on 2 Jan"):           lately,
			soon.Format("Mon 1/2"):              soon,
			lately.Format("01/02/06"):           lately,
			soon.Format("परीक्षा 2/1/2006 को"):  soon,
		} {
			line := today.Format("@2006-01-02 ") + text
			if got := days(resolve(t, line)); !slices.Equal(got, []string{want.Format(time.DateOnly)}) {
				t.Fatalf("%q gives %v, want %v", line, got, want)
			}
		}
	}
}

func TestDatesPerPostAreLimited(t *testing.T) {
	d := &doc.Doc{Post: &post.Post{Text: strings.Repeat("May 1-7 and ", 8000)}, Lang: "en"}
	setTime(t, d.Post, exampleTime)
	d.Tokens = new(token.Tokenizer).Split(d.Post.Text)
	if NewResolver(Options{}).Resolve(d); len(d.Dates) != rule.MaxDates {
		t.Errorf("got %d dates, want %d", len(d.Dates), rule.MaxDates)
	}
}

func TestNoAllocation(t *testing.T) {
	eachExample(func(lang string, _ rule.Rule, text string, _ []string) {
		d, options := example(t, lang, text)
		r := NewResolver(options)
		if n := testing.AllocsPerRun(2, func() { r.Resolve(d) }); n > 0 {
			t.Errorf("%q allocates %v times", text, n)
		}
	})
}

// checkAnyText holds what must be true of every text, with any time and any entities.
func checkAnyText(t *testing.T, text string, seconds int32, entity uint8) {
	d := &doc.Doc{Post: &post.Post{Text: text}, Tokens: new(token.Tokenizer).Split(text)}
	if seconds != 0 {
		d.Post.CreatedAt = time.Unix(int64(seconds), 0)
	}
	if first, end := int32(entity%8), int32(entity%8+1+entity/64); int(end) <= len(d.Tokens) {
		d.Entities = []doc.Span{{First: first, End: end}}
	}
	r := NewResolver(Options{DayFirst: entity&8 != 0})
	for _, g := range lang.All {
		d.Lang = g.Tag
		r.Resolve(d)
		if len(d.Dates) > rule.MaxDates || len(d.Dates) > 0 && !r.MayHaveDate(untagged(d)) {
			t.Fatalf("%s %q: %d dates, or MayHaveDate misses them", d.Lang, text, len(d.Dates))
		}
		for _, date := range d.Dates {
			year := date.Day.Time().Year()
			if date.First < 0 || date.End <= date.First || int(date.End) > len(d.Tokens) || year < 1700 || year > 2199 {
				t.Fatalf("%s %q: %+v", d.Lang, text, date)
			}
		}
	}
}

func TestShuffledExamples(t *testing.T) {
	words := map[string][]string{}
	eachExample(func(lang string, _ rule.Rule, text string, _ []string) {
		words[lang] = append(words[lang], strings.Fields(text)...)
	})
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 20_000 {
		pool, text := words[lang.All[i%len(lang.All)].Tag], ""
		for range 1 + random.IntN(4) {
			start := random.IntN(len(pool))
			text += strings.Join(pool[start:min(start+1+random.IntN(3), len(pool))], " ") + []string{" ", " ", "-", ", ", ""}[random.IntN(5)]
		}
		checkAnyText(t, text, random.Int32()*int32(min(i%7, 1)), uint8(random.Uint32()))
	}
}

func FuzzResolve(f *testing.F) {
	eachExample(func(_ string, _ rule.Rule, text string, _ []string) { f.Add(text, int32(1773165600), uint8(0)) })
	f.Fuzz(checkAnyText)
}
