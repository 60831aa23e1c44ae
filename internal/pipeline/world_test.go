package pipeline_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/klauspost/compress/zstd"

	"twical/internal/entry"
	"twical/internal/eventtype"
	"twical/internal/mention"
	"twical/internal/mention/mentiontest"
	"twical/internal/nlp/doc"
	"twical/internal/oneshot"
	"twical/internal/pipeline"
	"twical/internal/pipeline/desk"
	"twical/internal/pipeline/settings"
	"twical/internal/published"
	"twical/internal/rank"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store"
	"twical/shared/store/memory"
	"twical/shared/store/storetest"
)

// All posts here are invented, and marked up for mentiontest, so that no test depends on the taggers.

var (
	noon       = mentiontest.Today.Time().Add(12 * time.Hour)
	everything = calendar.Query{From: calendar.MinDay, To: calendar.MaxDay}
	names      = []string{"Blue Atlas", "Paper Moons", "Harbor Cup", "Ada Quill", "Quill", "Velvet Fair", "Orbit Nine", "Tin Garden"}
	docs       sync.Map // tagging is slow beside a small fold
)

var tag = mention.OneByOne(docOf)

func docOf(p *post.Post) *doc.Doc {
	key := fmt.Sprint(*p)
	d, ok := docs.Load(key)
	if !ok {
		d = mentiontest.Doc(*p)
		docs.Store(key, d)
	}
	return d.(*doc.Doc)
}

// secret is a word that only one post's text has. It stands in a link, which no record keeps.
func secret(id string) string { return "https://t.example/" + id + "/" }

func mentionOf(id, entity string, offset int) post.Post {
	random := rand.New(rand.NewPCG(uint64(len(id)), uint64(mention.KeyOf("", id))))
	word := func() string { return string([]byte{'a' + byte(random.IntN(26)), 'o', 'a' + byte(random.IntN(26))}) }
	verb := []string{"plays", "opens", "launches"}[random.IntN(3)]
	return post.Post{
		ID: id, Source: post.SourceX, User: "u" + id, Lang: "en", CreatedAt: noon.Add(-time.Duration(random.IntN(3600)) * time.Second),
		Text: fmt.Sprintf("%s [%s] *%s* {then|e%d} %s %s", word(), entity, verb, offset, word(), secret(id)),
	}
}

// mentionsOf returns n posts by different people, with ids that start with prefix.
func mentionsOf(prefix string, n int, entity string, offset int) (posts []post.Post) {
	for i := range n {
		posts = append(posts, mentionOf(fmt.Sprint(prefix, i), entity, offset))
	}
	return posts
}

func deleteOf(id string) post.Post { return post.Post{ID: id, Source: post.SourceX, Deleted: true} }

func closureOf(user string) post.Post {
	return post.Post{Source: post.SourceX, User: user, Deleted: true, AccountClosed: true}
}

func retweetOf(p post.Post) post.Post {
	p.ID, p.User, p.RetweetOf = "rt"+p.ID, "fan"+p.ID, p.ID
	return p
}

func editOf(p post.Post, entity string, offset int) post.Post {
	p.Text, p.EditedAt = mentionOf(p.ID+"edited", entity, offset).Text, p.CreatedAt.Add(time.Minute)
	return p
}

// chatter returns posts about a few events on a few days, with retweets, edits, deletes and closed accounts.
func chatter(seed uint64, n, days int) []post.Post {
	random := rand.New(rand.NewPCG(seed, 0))
	var posts []post.Post
	for i := range n {
		entity := random.IntN(len(names))
		offset := entity % days
		if random.IntN(6) == 0 {
			offset = random.IntN(days)
		}
		p := mentionOf(fmt.Sprint(seed, "n", i), names[entity], offset)
		switch random.IntN(10) {
		case 0, 1, 2:
			p.Text += " with [" + names[(entity+days)%len(names)] + "]"
		case 3:
			p.Lang = "hi"
		case 4:
			p.Text = "nothing to count"
		case 5:
			p.Text += fmt.Sprintf(" until {later|e%d,%d,%d}", offset+1, offset+2, offset+3)
			if i%2 == 0 {
				p.Text += " https://t.example/" + strings.Repeat("x", 3000) // too long to repeat under each day
			}
		}
		posts = append(posts, p)
		switch random.IntN(20) {
		case 0, 1:
			posts = append(posts, retweetOf(p), deleteOf(p.ID))
		case 2:
			posts = append(posts, retweetOf(p), closureOf(p.User))
		case 3:
			posts = append(posts, retweetOf(p))
		case 4:
			posts = append(posts, editOf(p, names[entity], offset+1))
		case 5:
			shy := p
			shy.Unquotable = true
			posts = append(posts, retweetOf(p), shy)
		}
	}
	return posts
}

// oracle returns the calendar that 'twical calendar' makes of the posts.
func oracle(posts []post.Post, hidden ...string) calendar.Reader {
	builder := oneshot.New()
	defer builder.Close()
	var batch mention.Batch
	batch.Add(posts, tag, noon)
	if err := builder.Count(&batch); err != nil {
		panic(err)
	}
	details := builder.Rank(builder.Days(), rank.Options{Types: eventtype.Shipped(), HiddenNames: hidden})
	return calendar.NewMemory(details, nil, builder.Status())
}

// describe returns all that a reader says of its entries, by each way of asking, but for their ids and history.
func describe(ctx context.Context, r calendar.Reader) (string, error) {
	status, err := r.Status(ctx)
	if err != nil {
		return "", err
	}
	all, err := r.Events(ctx, everything)
	if err != nil {
		return "", err
	}
	best := everything
	best.Top = 2
	heads, err := r.Events(ctx, best)
	said := []any{status.Posts, status.NewestPost.UTC(), status.Anchor.UTC(), status.FirstDay, status.LastDay, all, heads}
	for _, day := range all.Days {
		for i := 0; i < len(day.Entries) && err == nil; i++ {
			var d calendar.Detail
			d, err = r.Entry(ctx, day.Entries[i].ID)
			said = append(said, d.Date, d.Score, d.Phrases, d.Mentions, d.Reasons)
		}
	}
	entry.ClearHistory(all)
	entry.ClearHistory(heads)
	text, _ := json.Marshal(said)
	return string(text), err
}

// difference returns an error that shows where two descriptions part, if they do.
func difference(got, want string) error {
	if got == want {
		return nil
	}
	i := 0
	for i < len(got) && i < len(want) && got[i] == want[i] {
		i++
	}
	i = max(0, i-60)
	return fmt.Errorf("calendars differ:\n got …%.200s\nwant …%.200s", got[i:], want[i:])
}

// world is a store in memory with a clock.
type world struct {
	testing.TB
	store.Store
	now time.Time

	mu     sync.Mutex
	groups map[string]bool // ever written
	calls  []storetest.Call
}

func newWorld(t testing.TB) *world {
	w := &world{TB: t, now: noon, groups: map[string]bool{}}
	w.Store = storetest.Faulty(memory.New(), func(c storetest.Call) storetest.Fault {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.calls = append(w.calls, c); strings.HasPrefix(c.Method, "Table.Put") {
			for _, group := range c.Names {
				w.groups[group] = true
			}
		}
		return storetest.NoFault
	})
	return w
}

var firstUse sync.Once

// withFakeClock runs a test in which time passes only when all wait.
func withFakeClock(t *testing.T, test func(*testing.T)) {
	firstUse.Do(func() { // the channels that zstd makes must outlive one such test
		w := newWorld(t)
		w.ingest(chatter(0, 10, 1)...)
		w.settle(w.folder(w.Store, pipeline.Options{}))
	})
	synctest.Test(t, test)
}

func (w *world) must(err error) {
	if err != nil {
		w.Helper()
		w.Fatal(err)
	}
}

func (w *world) clock() time.Time { return w.now }

func (w *world) folder(s store.Store, o pipeline.Options) *pipeline.Folder {
	o.Now, o.NodeBytes = w.clock, cmp.Or(o.NodeBytes, 4<<10) // so that few posts make a deep tree
	return pipeline.NewFolder(s, o)
}

func (w *world) tryIngest(s store.Store, partitions int, posts []post.Post) error {
	in := pipeline.NewIngester(s, partitions)
	in.Now = w.clock
	batch := in.NewBatch()
	batch.AddPosts(posts, tag)
	return batch.Commit(w.Context())
}

func (w *world) ingest(posts ...post.Post) {
	w.Helper()
	w.must(w.tryIngest(w.Store, 0, posts))
}

func (w *world) run(f *pipeline.Folder) pipeline.Report {
	w.Helper()
	report, err := f.Run(w.Context())
	w.must(err)
	return report
}

func (w *world) tryReplace(s store.Store, at time.Time, posts []post.Post) error {
	in := pipeline.NewIngester(s, 0)
	in.Now = w.clock
	batch := in.NewReplacingBatch(at)
	batch.AddPosts(posts, tag)
	return batch.Commit(w.Context())
}

// add ingests posts, and settles with a new Folder.
func (w *world) add(posts ...post.Post) pipeline.Report {
	w.Helper()
	w.ingest(posts...)
	return w.settle(w.folder(w.Store, pipeline.Options{}))
}

func (w *world) change(change func(*settings.Settings)) {
	w.Helper()
	_, err := settings.Update(w.Context(), w.Table, func(s *settings.Settings) error {
		change(s)
		return nil
	})
	w.must(err)
}

func (w *world) settle(f *pipeline.Folder) pipeline.Report {
	w.Helper()
	report, err := f.Settle(w.Context())
	w.must(err)
	return report
}

func (w *world) hide(table store.Table, names ...string) error {
	_, err := settings.Update(w.Context(), table, func(s *settings.Settings) error {
		s.Hidden = names
		return nil
	})
	return err
}

func (w *world) reader() *published.Calendar { return desk.Open(w.Store) }

func (w *world) events(q calendar.Query) []calendar.Day {
	w.Helper()
	found, err := w.reader().Events(w.Context(), q)
	w.must(err)
	return found.Days
}

func (w *world) entriesOn(offset post.Day) []calendar.Entry {
	w.Helper()
	for _, day := range w.events(calendar.Query{From: mentiontest.Today + offset, To: mentiontest.Today + offset}) {
		return day.Entries
	}
	return nil
}

func (w *world) status() calendar.Status {
	w.Helper()
	status, err := w.reader().Status(w.Context())
	w.must(err)
	return status
}

func (w *world) compare(want calendar.Reader) error {
	wanted, err := describe(w.Context(), want)
	w.must(err)
	got, err := describe(w.Context(), w.reader())
	if err != nil {
		return err
	}
	return difference(got, wanted)
}

func (w *world) wantCalendarOf(posts []post.Post, hidden ...string) {
	w.Helper()
	w.must(w.compare(oracle(posts, hidden...)))
}

// callsOf returns the calls on the store that do makes.
func (w *world) callsOf(do func()) []storetest.Call {
	w.calls = nil
	do()
	return slices.Clone(w.calls)
}

func (w *world) objects(prefix string) []string {
	found, err := w.Bucket.List(w.Context(), prefix)
	w.must(err)
	return found
}

func (w *world) items() (all []store.Item) {
	for group := range w.groups {
		items, err := w.Table.Query(w.Context(), store.Range{Group: group})
		w.must(err)
		all = append(all, items...)
	}
	return all
}

var unpacker, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))

// contents returns every stored byte, and what each zstd frame among them unpacks to.
func (w *world) contents() string {
	var all bytes.Buffer
	add := func(data []byte) {
		all.Write(data)
		for i := range data {
			if bytes.HasPrefix(data[i:], []byte("\x28\xb5\x2f\xfd")) {
				unpacked, _ := unpacker.DecodeAll(data[i:], nil) // it fails at what follows the frame
				all.Write(unpacked)
			}
		}
	}
	for _, item := range w.items() {
		add(item.Value)
	}
	for _, name := range w.objects("") {
		data, _, err := w.Bucket.Get(w.Context(), name)
		w.must(err)
		add(data)
	}
	return all.String()
}

// dyingAfter returns a process's view of a store, whose calls fail after so many.
func dyingAfter(s store.Store, calls int) store.Store {
	var made atomic.Int64
	return storetest.Faulty(s, func(storetest.Call) storetest.Fault {
		if made.Add(1) > int64(calls) {
			return storetest.Refused
		}
		return storetest.NoFault
	})
}

func wantMessage(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got error %v, want one with %q", err, part)
		}
	}
}

func (w *world) wantEvidence(offset post.Day, posts int, ids ...string) {
	w.Helper()
	entries := w.entriesOn(offset)
	if len(entries) == 0 {
		w.Fatalf("day %d has no entry", offset)
	}
	var got []string
	for _, e := range entries[0].Evidence {
		got = append(got, e.ID)
	}
	if slices.Sort(got); entries[0].Posts != posts || !slices.Equal(got, ids) {
		w.Fatalf("got %d posts and evidence %q, want %d and %q", entries[0].Posts, got, posts, ids)
	}
}

func (w *world) wantStored(id string, want bool) {
	w.Helper()
	if strings.Contains(w.contents(), secret(id)) != want {
		w.Fatalf("that the text of %s is stored should be %v", id, want)
	}
}
