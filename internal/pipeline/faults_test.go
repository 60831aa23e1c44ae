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
	"twical/internal/pipeline/published"
	"twical/shared/post"
	"twical/shared/store"
	"twical/shared/store/storetest"
)

var schedules = flag.Int("schedules", 1000, "how many fault schedules to run")

// A schedule runs several ingests and folds and a reader at once on one store. Each store call
// takes a seeded time on a fake clock, so they interleave at any call, and may meet a fault.
type schedule struct {
	*world
	seed       uint64
	partitions int
	shared     store.Store // as the jobs see it
	// apart gives each partition its own processes, which meet through exports.
	apart bool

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
			wait *= 100 // long enough for others to run whole jobs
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
	if err != nil && !errors.Is(err, storetest.ErrInjected) {
		select {
		case s.failures <- err:
		default:
		}
	}
}

// produce sends posts as a shard does: what fails is sent again, cut and ordered in another way.
func (s *schedule) produce(random *rand.Rand, posts []post.Post) {
	for len(posts) > 0 {
		random.Shuffle(len(posts), func(i, j int) { posts[i], posts[j] = posts[j], posts[i] })
		batch := posts[:1+random.IntN(len(posts))]
		err := s.tryIngest(s.newProcess(random.Uint64(), 80).Table, s.partitions, batch)
		if s.check(err); !errors.Is(err, storetest.ErrInjected) {
			posts = posts[len(batch):]
		}
		time.Sleep(time.Duration(random.IntN(60e6)))
	}
}

// fold runs a function that stays warm until it crashes.
func (s *schedule) fold(random *rand.Rand, runs int, partitions ...int) {
	var p *process
	var f *pipeline.Folder
	for range runs {
		time.Sleep(time.Duration(random.IntN(80e6)))
		if p == nil || p.crashed.Load() {
			p = s.newProcess(random.Uint64(), 30)
			f = s.folder(p.Store, pipeline.Options{Partitions: s.partitions})
		}
		_, err := f.Run(s.Context(), partitions...)
		s.check(err)
	}
}

// read checks that the calendar can be read at any moment, and never goes back.
func (s *schedule) read(random *rand.Rand) {
	r, counted := published.NewReader(s.newProcess(random.Uint64(), 0).Table), int64(0)
	for range 3 {
		time.Sleep(time.Duration(random.IntN(150e6)))
		_, err := r.Events(s.Context(), everything)
		s.check(err)
		status, err := r.Status(s.Context())
		if s.check(err); status.Posts < counted {
			s.check(fmt.Errorf("the count of posts fell from %d to %d", counted, status.Posts))
		}
		counted = status.Posts
	}
}

// play returns the first thing that went wrong.
func (s *schedule) play(c corpus) error {
	random := rand.New(rand.NewPCG(s.seed, 1))
	var actors sync.WaitGroup
	start := func(act func(*rand.Rand)) {
		own := rand.New(rand.NewPCG(s.seed, random.Uint64()))
		actors.Go(func() { act(own) })
	}
	// The shards overlap, as after a producer's resend.
	third := len(c.posts) / 3
	start(func(r *rand.Rand) { s.produce(r, slices.Clone(c.posts[:2*third])) })
	start(func(r *rand.Rand) { s.produce(r, slices.Clone(c.posts[third:])) })
	start(s.read)
	start(func(r *rand.Rand) {
		time.Sleep(time.Duration(r.IntN(200e6)))
		for len(c.hidden) > 0 && s.hide(s.newProcess(r.Uint64(), 80).Table, c.hidden...) != nil {
		}
	})
	for i := range 2 {
		if !s.apart {
			start(func(r *rand.Rand) { s.fold(r, 3) })
			continue
		}
		for p := range s.partitions {
			if i == 0 || p < 2 {
				start(func(r *rand.Rand) { s.fold(r, 2, p) })
			}
		}
	}
	actors.Wait()
	select {
	case err := <-s.failures:
		return err
	default:
	}
	if err := s.recover(); err != nil {
		return err
	}
	return s.verify(c)
}

// recover does no more than the schedules of a deployment would, an hour or two on.
func (s *schedule) recover() error {
	if !s.apart {
		_, err := s.folder(s.shared, pipeline.Options{}).Settle(s.Context())
		return err
	}
	f := s.folder(s.shared, pipeline.Options{})
	for range 3 {
		s.now = s.now.Add(time.Hour)
		for p := s.partitions - 1; p >= 0; p-- {
			if _, err := f.Run(s.Context(), p); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *schedule) verify(c corpus) error {
	got, err := describe(s.Context(), s.reader())
	if err := cmp.Or(err, difference(got, c.want)); err != nil {
		return err
	}
	if backlog := s.status().Backlog; backlog > 0 {
		return fmt.Errorf("%d deltas are left", backlog)
	}
	stored := s.contents()
	for _, p := range c.posts {
		if p.Deleted && strings.Contains(stored, secret(p.ID)) {
			return fmt.Errorf("the text of deleted post %s is still stored", p.ID)
		}
	}
	return nil
}

type corpus struct {
	posts  []post.Post
	hidden []string
	want   string
}

// playSchedules plays seeded schedules on stores that spoil may have broken, until one goes wrong.
func playSchedules(t *testing.T, n int, spoil func(store.Store) store.Store) (err error) {
	corpora := make([]corpus, 7)
	for i := range corpora {
		c := corpus{posts: chatter(uint64(i), 30, 2), hidden: names[:i%2]}
		c.want, _ = describe(t.Context(), oracle(c.posts, c.hidden...))
		corpora[i] = c
	}
	for seed := 0; seed < n && err == nil; seed++ {
		withFakeClock(t, func(t *testing.T) {
			s := schedule{world: newWorld(t), seed: uint64(seed), partitions: 1, failures: make(chan error, 1)}
			if s.shared = spoil(s.Store); seed%4 == 3 {
				s.partitions, s.apart = 4, seed%8 == 7
			}
			if err = s.play(corpora[seed%len(corpora)]); err != nil {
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
		"commit without If-Match":          func(s store.Store) store.Store { return store.Store{Table: s.Table, Bucket: blindSwaps{s.Bucket}} },
		"deltas deleted before the commit": func(s store.Store) store.Store { return store.Store{Table: eagerDeletes{s.Table}, Bucket: s.Bucket} },
		"deltas not named by content":      func(s store.Store) store.Store { return store.Store{Table: fewNames{s.Table}, Bucket: s.Bucket} },
		"an older publish replaces":        func(s store.Store) store.Store { return store.Store{Table: blindPuts{s.Table}, Bucket: s.Bucket} },
	} {
		err := playSchedules(t, 1000, spoil)
		if t.Logf("%s: %.80v", name, err); err == nil {
			t.Errorf("%s: no schedule noticed", name)
		}
	}
}

type blindSwaps struct{ store.Bucket }

func (b blindSwaps) Swap(ctx context.Context, object store.Object, oldTag string) (string, error) {
	if strings.HasSuffix(object.Name, "manifest") {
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

type blindPuts struct{ store.Table }

func (t blindPuts) PutNewer(ctx context.Context, items ...store.Item) error {
	if len(items) > 0 && strings.HasPrefix(items[0].Group, "calendar/") {
		return t.Put(ctx, items...)
	}
	return t.Table.PutNewer(ctx, items...)
}
