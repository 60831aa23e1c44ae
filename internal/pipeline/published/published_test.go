package published

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/quick"
	"time"

	"twical/internal/mention"
	"twical/internal/pipeline/internal/delta"
	"twical/internal/pipeline/internal/wire"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store"
	"twical/shared/store/memory"
	"twical/shared/store/storetest"
)

const firstDay post.Day = 20_000

// invent returns the entries of some days, each with from none to 150.
func invent(days int) (details []calendar.Detail) {
	random := rand.New(rand.NewSource(1))
	pick := func(from ...string) string { return from[random.Intn(len(from))] }
	for day := range post.Day(days) {
		for range []int{150, 0, 3, 25}[day%4] {
			id := fmt.Sprint(len(details))
			details = append(details, calendar.Detail{
				Date: firstDay + day, MergedIDs: []string{"was" + id}, Phrases: []calendar.PhraseCount{}, Mentions: []calendar.DayCount{},
				Entry: calendar.Entry{
					ID: id, Entity: pick("Blue Atlas", "Café Quill", "Harbor Cup"), Related: []string{pick("Paper Moons", "Tin Garden")},
					Type: pick("Music", "Sports", "Other"), Lang: pick("en", "en", "en", "hi"), Authors: random.Intn(9), Score: float64(random.Intn(99)),
					Evidence: []calendar.Evidence{{ID: id, Text: "text", CreatedAt: firstDay.Time()}},
				},
			})
		}
	}
	return details
}

func publish(t testing.TB, table store.Table, ticket int64, details []calendar.Detail) {
	t.Helper()
	w := Writer{Table: table, Ticket: ticket, Hiding: Hiding{Hides: func(string) bool { return false }}}
	w.Texts = func(_ context.Context, keys []mention.PostKey) (map[mention.PostKey]delta.Text, error) {
		texts := map[mention.PostKey]delta.Text{}
		for _, key := range keys {
			texts[key] = delta.Text{Body: "text"}
		}
		return texts, nil
	}
	var drafts []Draft
	for _, d := range details {
		if len(drafts) == 0 || drafts[len(drafts)-1].Date != d.Date {
			drafts = append(drafts, Draft{Date: d.Date, Support: 1})
		}
		drafts[len(drafts)-1].Details = append(drafts[len(drafts)-1].Details, d)
	}
	if _, err := w.Publish(t.Context(), drafts); err != nil {
		t.Fatal(err)
	}
}

func wantSame(t *testing.T, about, got, want any, err error) {
	t.Helper()
	gotText, _ := json.Marshal(got)
	if wantText, _ := json.Marshal(want); err != nil || string(gotText) != string(wantText) {
		t.Fatalf("%+v: got error %v and\n%.300s\nwant\n%.300s", about, err, gotText, wantText)
	}
}

func TestReaderAgreesWithOneInMemory(t *testing.T) {
	table, details := memory.New().Table, invent(40)
	publish(t, table, 1, details)
	reader, oracle := NewReader(table), calendar.NewMemory(details, nil, calendar.Status{})
	random := rand.New(rand.NewSource(2))
	seldom := func(from ...string) string { return append(from, make([]string, 6)...)[random.Intn(len(from)+6)] }
	for range 150 {
		q := calendar.Query{
			From: firstDay + post.Day(random.Intn(50)-5), Top: []int{0, 1, 5, 10, 11}[random.Intn(5)], MinAuthors: random.Intn(2) * random.Intn(5),
			Type: seldom("music", "Sports,Other"), Lang: seldom("hi", "en,hi", "ta"), Search: seldom("CAFE", "moons, atlas", "nobody"),
		}
		q.To = q.From + []post.Day{-1, 0, 6, 33, 1 << 30}[random.Intn(5)]
		got, err := reader.Events(t.Context(), q)
		want, _ := oracle.Events(t.Context(), q)
		wantSame(t, q, got, want, err)
	}
	for _, id := range []string{"0", "170", "was0", "was170"} {
		got, err := reader.Entry(t.Context(), id)
		want, _ := oracle.Entry(t.Context(), id)
		wantSame(t, id, got, want, err)
	}
	for _, id := range []string{"", "unknown", "0/../1", "é", strings.Repeat("a", 5000)} {
		if _, err := reader.Entry(t.Context(), id); !errors.Is(err, calendar.ErrNotFound) {
			t.Errorf("%.20q: got %v", id, err)
		}
	}
}

func watched(s store.Store, see func(storetest.Call)) store.Table {
	return storetest.Faulty(s, func(c storetest.Call) storetest.Fault {
		see(c)
		return storetest.NoFault
	}).Table
}

func TestAWeekIsOneQuery(t *testing.T) {
	s, calls := memory.New(), 0
	publish(t, s.Table, 1, invent(9))
	reader := NewReader(watched(s, func(storetest.Call) { calls++ }))
	week, err := reader.Events(t.Context(), calendar.Query{From: firstDay, To: firstDay + 6, Top: 10, Lang: "hi"})
	if err != nil || calls != 1 || len(week.Days[0].Entries) != 10 {
		t.Fatalf("%d calls, and error %v", calls, err)
	}
}

func TestOnlyChangedEntriesAreWrittenAgain(t *testing.T) {
	s, details := memory.New(), invent(1)
	publish(t, s.Table, 1, details)
	for i := range details {
		details[i].Score += 0.5
	}
	details[7].Posts++
	written := 0
	publish(t, watched(s, func(c storetest.Call) {
		if strings.HasPrefix(c.Method, "Table.Put") {
			written += len(c.Names)
		}
	}), 3, details)
	publish(t, s.Table, 2, invent(1)) // older
	got, err := NewReader(s.Table).Entry(t.Context(), "7")
	wantSame(t, "the changed entry", got, details[7], err)
	if items, _ := s.Table.Query(t.Context(), store.Range{Group: entryGroup(firstDay)}); written != 3 || len(items) != len(details) {
		t.Fatalf("%d items were written, and %d entries are stored", written, len(items))
	}
}

func TestAnIDFollowsItsEntryToAnotherDay(t *testing.T) {
	table, details := memory.New().Table, invent(3)
	publish(t, table, 1, details)
	last := &details[len(details)-1]
	last.MergedIDs = append(last.MergedIDs, "0")
	publish(t, table, 2, details[1:])
	got, err := NewReader(table).Entry(t.Context(), "0")
	wantSame(t, "the merged id", got, last, err)
}

func TestAReaderStartsOverWhenADayIsReplaced(t *testing.T) {
	s, details := memory.New(), invent(1)
	publish(t, s.Table, 1, details)
	replaced := false
	reader := NewReader(watched(s, func(c storetest.Call) {
		if !replaced && slices.Contains(c.Names, entryGroup(firstDay)) {
			replaced, details[5].Posts = true, 77
			publish(t, s.Table, 2, details)
		}
	}))
	if got, err := reader.Entry(t.Context(), "5"); err != nil || got.Posts != 77 {
		t.Fatalf("got %d posts and error %v", got.Posts, err)
	}
}

// fill gives every field a value that is not zero, so that one added to Detail is noticed here.
func fill(v reflect.Value, random *rand.Rand) {
	switch {
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(random.Int63n(4e9), 5).In(time.FixedZone("", -3600))))
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), random)
		}
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), random)
	default:
		for v.IsZero() {
			value, _ := quick.Value(v.Type(), random)
			v.Set(value)
		}
	}
}

func TestEveryFieldOfAnEntryIsStored(t *testing.T) {
	var put, got calendar.Detail
	fill(reflect.ValueOf(&put).Elem(), rand.New(rand.NewSource(3)))
	if err := wire.Decode(wire.Entry, encodeEntry(put), codeDetail(&got)); err != nil || !reflect.DeepEqual(got, put) {
		t.Fatalf("got error %v and %+v, want %+v", err, got, put)
	}
}

func TestAnIndexTooLargeForItsItemKeepsTheBestRows(t *testing.T) {
	table, details, random := memory.New().Table, invent(1), rand.New(rand.NewSource(4))
	for i := range details {
		name := make([]byte, 3000)
		random.Read(name)
		details[i].Entity, details[i].Score = string(name), float64(-i)
	}
	publish(t, table, 1, details)
	got, err := NewReader(table).Events(t.Context(), calendar.Query{From: firstDay, To: firstDay})
	if err != nil || len(got.Days[0].Entries) < 70 || got.Days[0].Entries[69].ID != "69" {
		t.Fatalf("got error %v", err)
	}
}

func TestTheReaderLinksNoModels(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, heavy := range []string{"twical/internal/nlp", "twical/internal/nlp/tagger", "twical/internal/eventtype", "modernc.org/sqlite"} {
		if slices.Contains(strings.Fields(string(out)), heavy) {
			t.Errorf("it links %s", heavy)
		}
	}
}

func FuzzItems(f *testing.F) {
	table := memory.New().Table
	publish(f, table, 1, invent(3)[149:])
	for _, group := range []string{headGroup, indexGroup, entryGroup(firstDay)} {
		items, _ := table.Query(f.Context(), store.Range{Group: group})
		payload, _ := wire.Open(wire.Kind(items[0].Value[1]), items[0].Value)
		f.Add(payload)
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		for _, code := range []func(*wire.Codec){new(head).code, new(index).code, codeDetail(new(calendar.Detail))} {
			if wire.Unmarshal(payload, code) != nil {
				continue
			}
			sum := wire.Sum(code)
			if err := wire.Decode(wire.Entry, wire.Encode(wire.Entry, code), code); err != nil || wire.Sum(code) != sum {
				t.Fatalf("what was read does not survive being written: %v", err)
			}
		}
	})
}
