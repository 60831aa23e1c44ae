package pipeline_test

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"twical/internal/pipeline"
	"twical/internal/pipeline/desk"
	"twical/internal/schema"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store"
	"twical/shared/store/storetest"
)

var (
	schedules = flag.Int("schedules", 1000, "how many fault schedules to run")
	firstSeed = flag.Int("first-seed", 0, "the seed of the first fault schedule")
)

// A schedule runs several ingests, folds and repartitions and a reader at once on one store. Each store call
// takes a seeded time on a fake clock, so they interleave at any call, and may meet a fault.
type schedule struct {
	*world
	seed    uint64
	shared  store.Store // as the jobs see it
	options pipeline.Options
	old     bool // the store starts in format version 1

	failures chan error
}

// process is one process's view of the store. Once it has crashed, all its calls fail.
type process struct {
	store.Store
	crashed atomic.Bool
}

func (s *schedule) newProcess(seed uint64, faultsPerMille int) *process {
	var mu sync.Mutex
	p, random := &process{}, rand.New(rand.NewPCG(s.seed, seed))
	p.Store = storetest.Faulty(s.shared, func(storetest.Call) storetest.Fault {
		mu.Lock()
		wait, fault := time.Duration(random.IntN(1e6)), storetest.NoFault
		if random.IntN(25) == 0 {
			wait <<= 4 + random.IntN(8) // long enough for others to run whole jobs, or all of theirs
		}
		if p.crashed.Load() {
			fault = storetest.Refused
		} else if random.IntN(1000) < faultsPerMille {
			fault = storetest.Refused + storetest.Fault(random.IntN(4))
			p.crashed.Store(fault != storetest.Resent && random.IntN(2) == 0)
		}
		mu.Unlock()
		time.Sleep(wait)
		return fault
	})
	return p
}

// check notes an error that no injected fault explains.
func (s *schedule) check(err error) {
	if err != nil && !errors.Is(err, storetest.ErrInjected) && !errors.Is(err, pipeline.ErrRepartitioned) && (!s.old || !errors.Is(err, schema.ErrOldVersion)) {
		select {
		case s.failures <- err:
		default:
		}
	}
}

// produce sends posts as a shard does: what fails is sent again, cut and ordered in another way.
func (s *schedule) produce(random *rand.Rand, posts []post.Post, replace bool) {
	for len(posts) > 0 {
		random.Shuffle(len(posts), func(i, j int) { posts[i], posts[j] = posts[j], posts[i] })
		batch := posts[:1+random.IntN(len(posts))]
		var err error
		if process := s.newProcess(random.Uint64(), 80); replace {
			err = s.tryReplace(process.Store, noon, batch)
		} else {
			err = s.tryIngest(process.Store, s.options.Partitions, batch)
		}
		if s.check(err); !errors.Is(err, storetest.ErrInjected) {
			posts = posts[len(batch):]
		}
		time.Sleep(time.Duration(random.IntN(60e6)))
	}
}

// fold runs a function that stays warm until it crashes.
func (s *schedule) fold(random *rand.Rand, runs int) {
	var p *process
	var f *pipeline.Folder
	for range runs {
		time.Sleep(time.Duration(random.IntN(80e6)))
		if p == nil || p.crashed.Load() {
			p = s.newProcess(random.Uint64(), 15)
			f = s.folder(p.Store, s.options)
		}
		_, err := f.Run(s.Context())
		s.check(err)
	}
}

// read checks that the calendar can be read at any moment, and follows its changes as a client does.
func (s *schedule) read(random *rand.Rand) (cursor string, seen []string) {
	r := desk.Open(s.newProcess(random.Uint64(), 0).Store)
	for range 3 {
		time.Sleep(time.Duration(random.IntN(150e6)))
		_, err := r.Events(s.Context(), everything)
		s.check(err)
		cursor, seen = s.follow(r, cursor, seen)
	}
	return cursor, seen
}

// follow adds the changes after a cursor to those seen.
func (s *schedule) follow(r calendar.Desk, cursor string, seen []string) (string, []string) {
	for more := true; more; {
		page, err := r.Changes(s.Context(), calendar.ChangeQuery{Query: everything, Cursor: cursor})
		for _, c := range page.Changes {
			seen = append(seen, fmt.Sprint(c.Cursor, c.Kind, c.Entry.ID))
		}
		s.check(err)
		cursor, more = cmp.Or(page.Next, cursor), page.More
	}
	return cursor, seen
}

// play returns the first thing that went wrong.
func (s *schedule) play(c corpus) error {
	random := rand.New(rand.NewPCG(s.seed, 1))
	var actors sync.WaitGroup
	start := func(act func(*rand.Rand)) {
		own := rand.New(rand.NewPCG(s.seed, random.Uint64()))
		actors.Go(func() { act(own) })
	}
	// The shards overlap, as after a producer's resend. Some posts are misread, and replaced at the same time.
	third, wrong := len(c.posts)/3, c.posts[:c.misread]
	sent := slices.Concat(misread(wrong), c.posts[c.misread:])
	start(func(r *rand.Rand) { s.produce(r, slices.Clone(sent[:2*third]), false) })
	start(func(r *rand.Rand) { s.produce(r, slices.Clone(sent[third:]), false) })
	start(func(r *rand.Rand) { s.produce(r, slices.Clone(wrong), true) })
	var cursor string
	var seen []string
	start(func(r *rand.Rand) { cursor, seen = s.read(r) })
	start(func(r *rand.Rand) {
		time.Sleep(time.Duration(r.IntN(200e6)))
		for len(c.hidden) > 0 && s.hide(s.newProcess(r.Uint64(), 80).Table, c.hidden...) != nil {
		}
	})
	for range 2 {
		start(func(r *rand.Rand) { s.fold(r, 3) })
		start(func(r *rand.Rand) {
			time.Sleep(time.Duration(r.IntN(100e6)))
			s.check(pipeline.Repartition(s.Context(), s.newProcess(r.Uint64(), 80).Store, 1+r.IntN(4)))
		})
	}
	actors.Wait()

	// What a process left behind when it was paused and then killed goes within a week.
	s.now = s.now.AddDate(0, 0, 8)
	_, err := s.folder(s.shared, pipeline.Options{}).Settle(s.Context())
	s.check(err)
	_, seen = s.follow(s.reader(), cursor, seen)
	_, all := s.follow(s.reader(), "", nil)
	// The log stops showing the changes of a name that is hidden or whose posts are deleted.
	if seen = slices.DeleteFunc(seen, func(c string) bool { return !slices.Contains(all, c) }); !slices.Equal(seen, all) {
		s.check(fmt.Errorf("a client that followed the changes saw %q of %q", seen, all))
	}
	select {
	case err := <-s.failures:
		return err
	default:
		return s.verify(c)
	}
}

func (s *schedule) verify(c corpus) error {
	got, err := describe(s.Context(), s.reader())
	if err := cmp.Or(err, difference(got, c.want), s.reader().Check(s.Context())); err != nil {
		return err
	}
	if backlog := s.status().Backlog + len(s.objects("text/")); backlog > 0 {
		return fmt.Errorf("%d deltas are left", backlog)
	}
	ids := idsOf(s.events(everything))
	for entry, id := range c.ids {
		if ids[entry] != id {
			return fmt.Errorf("%s has the id %s, not %s", entry, ids[entry], id)
		}
	}
	stored := s.contents()
	for _, p := range c.posts {
		if p.Deleted && p.ID != "" && strings.Contains(stored, secret(p.ID)) {
			return fmt.Errorf("the text of deleted post %s is still stored", p.ID)
		}
	}
	return nil
}

type corpus struct {
	posts   []post.Post
	misread int // so many of the first posts
	hidden  []string
	want    string
	ids     map[string]string // that some entries must have
}

// newCorpora returns some corpora for new stores, and last one for a store of format version 1.
func newCorpora(t *testing.T) []corpus {
	corpora := make([]corpus, 8)
	for i := range corpora {
		c := corpus{posts: chatter(uint64(i), 24, 2), misread: 6 * (i % 3 / 2), hidden: names[:i%2]}
		for j := range c.posts {
			if p := &c.posts[j]; i%4 == 0 && !p.Deleted {
				p.Text += " https://t.example/" + strings.Repeat("x", 1500) // so that texts go to the bucket
			}
		}
		c.want, _ = describe(t.Context(), oracle(c.posts, c.hidden...))
		corpora[i] = c
	}
	w, c := oldWorld(t), &corpora[len(corpora)-1]
	*c = corpus{posts: append(mentionsOf("new", 6, "Harbor Cup", 90), deleteOf("live2"), deleteOf("frozen1"))}
	w.add(c.posts...)
	c.want, _ = describe(t.Context(), w.reader())
	c.ids = idsOf(w.events(everything))
	return corpora
}

// playSchedules plays seeded schedules on stores that spoil may have broken, until one goes wrong.
func playSchedules(t *testing.T, n int, spoil func(store.Store) store.Store) (err error) {
	corpora := newCorpora(t)
	for seed := *firstSeed; seed < *firstSeed+n && err == nil; seed++ {
		withFakeClock(t, func(t *testing.T) {
			s := schedule{world: newWorld(t), seed: uint64(seed), failures: make(chan error, 1)}
			c := corpora[seed%(len(corpora)-1)]
			if s.old = seed%20 == 19; s.old {
				s.world, c, s.options.NodeBytes = oldWorld(t), corpora[len(corpora)-1], 32<<10
			}
			if s.shared = spoil(s.Store); seed%4 == 2 { // as in a deployment
				s.options.Partitions, s.options.Lease, s.options.Pace = 4, time.Minute, pipeline.Pace{FarPosts: 1, Lookups: 2, Purges: 1}
				s.options.Pace.BusyPosts, s.options.Pace.TurnEvery = seed%8/4, time.Hour
			}
			s.options.Workers = 1 + seed%3/2
			if err = s.play(c); err != nil {
				err = fmt.Errorf("schedule %d: %w", seed, err)
			}
		})
	}
	return err
}

func TestFaultSchedulesLoseAndDoubleNothing(t *testing.T) {
	if err := playSchedules(t, *schedules, func(s store.Store) store.Store { return s }); err != nil {
		t.Fatal(err)
	}
}

// Each of these stores takes away one of the design's safeguards, which the schedules must notice.
func TestFaultSchedulesCanFail(t *testing.T) {
	for name, spoil := range map[string]func(store.Store) store.Store{
		"commit without If-Match": func(s store.Store) store.Store {
			return store.Store{Table: s.Table, Bucket: blindSwaps{s.Bucket, "ledger/"}}
		},
		"publish without If-Match": func(s store.Store) store.Store {
			return store.Store{Table: s.Table, Bucket: blindSwaps{s.Bucket, "calendar/"}}
		},
		"deltas deleted before the commit": func(s store.Store) store.Store { return store.Store{Table: eagerDeletes{s.Table}, Bucket: s.Bucket} },
		"deltas not named by content":      func(s store.Store) store.Store { return store.Store{Table: fewNames{s.Table}, Bucket: s.Bucket} },
	} {
		err := playSchedules(t, 1000, spoil)
		if t.Logf("%s: %.80v", name, err); err == nil {
			t.Errorf("%s: no schedule noticed", name)
		}
	}
}

type blindSwaps struct {
	store.Bucket
	prefix string
}

func (b blindSwaps) Swap(ctx context.Context, object store.Object, oldTag string) (string, error) {
	if strings.HasPrefix(object.Name, b.prefix) {
		_, oldTag, _ = b.Get(ctx, object.Name)
	}
	return b.Bucket.Swap(ctx, object, oldTag)
}

type eagerDeletes struct{ store.Table }

func (t eagerDeletes) Query(ctx context.Context, r store.Range) ([]store.Item, error) {
	items, err := t.Table.Query(ctx, r)
	for i := 0; i < len(items) && err == nil && strings.HasPrefix(r.Group, "delta/") && !r.KeysOnly; i++ {
		err = t.Delete(ctx, items[i].Key)
	}
	return items, err
}

type fewNames struct{ store.Table }

func (t fewNames) Put(ctx context.Context, items ...store.Item) error {
	for i := range items {
		if strings.HasPrefix(items[i].Group, "delta/") {
			items[i].Name = items[i].Name[:1]
		}
	}
	return t.Table.Put(ctx, items...)
}
