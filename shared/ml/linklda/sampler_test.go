package linklda_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"twical/internal/ml/ldatest"
	"twical/shared/ml/linklda"
)

var (
	smallShape  = ldatest.Shape{Docs: 300, Topics: 6, Fields: 2, Words: 240, Tokens: 6000}
	smallConfig = linklda.Config{Topics: 6, Alpha: 0.2, Beta: 0.05, Seed: 1}
)

func run(t testing.TB, c linklda.Corpus, cfg linklda.Config, sweeps, workers int) *linklda.Sampler {
	t.Helper()
	s, err := linklda.New(c, cfg)
	if err != nil {
		t.Fatal(err)
	}
	for range sweeps {
		s.Sweep(workers)
	}
	return s
}

// plainSampler is collapsed Gibbs sampling as the textbook has it: dense, and in order.
func plainSampler(c linklda.Corpus, cfg linklda.Config, sweeps int) ldatest.Counts {
	r := rand.New(rand.NewPCG(cfg.Seed, 0))
	counts := ldatest.NewCounts(c, cfg.Topics)
	topics, totals := make([][]int, len(c.Fields)), make([][]float64, len(c.Fields))
	for f, field := range c.Fields {
		totals[f] = make([]float64, cfg.Topics)
		for _, token := range field.Tokens {
			k := r.IntN(cfg.Topics)
			topics[f] = append(topics[f], k)
			counts.Add(f, token, k, 1)
			totals[f][k]++
		}
	}
	running := make([]float64, cfg.Topics)
	for range sweeps {
		for f, field := range c.Fields {
			for i, token := range field.Tokens {
				counts.Add(f, token, topics[f][i], -1)
				totals[f][topics[f][i]]--
				sum := 0.0
				for k := range running {
					sum += (counts.Docs[token.Doc][k] + cfg.Alpha) * (counts.Words[f][k][token.Word] + cfg.Beta) /
						(totals[f][k] + float64(field.Words)*cfg.Beta)
					running[k] = sum
				}
				topics[f][i], _ = slices.BinarySearch(running, r.Float64()*sum)
				counts.Add(f, token, topics[f][i], 1)
				totals[f][topics[f][i]]++
			}
		}
	}
	return counts
}

// With one document no total is ever stale, so the chain must visit each state as often as the
// posterior says. The posterior comes from listing every assignment.
func TestVisitsStatesAsThePosteriorSays(t *testing.T) {
	cfg := linklda.Config{Topics: 3, Alpha: 0.7, Beta: 0.4, Seed: 5}
	c := linklda.Corpus{Docs: 1, Seeds: []linklda.Seed{{Topic: 2, Count: 1}}, Fields: []linklda.Field{
		{Words: 3, Seeds: []linklda.Seed{{Item: 1, Topic: 0, Count: 2}}, Tokens: []linklda.Token{{}, {}, {}, {Word: 1}}},
		{Words: 2, Tokens: []linklda.Token{{Word: 1}}},
	}}
	type state [3 * 3 * 2]float64
	flatten := func(counts ldatest.Counts) (s state) {
		copy(s[:], slices.Concat(slices.Concat(counts.Words...)...))
		return s
	}
	want, total := map[state]float64{}, 0.0
	for assignment := range 3 * 3 * 3 * 3 * 3 {
		counts := ldatest.NewCounts(c, cfg.Topics)
		counts.Docs[0][2], counts.Words[0][0][1] = 1, 2
		for f, field := range c.Fields {
			for _, token := range field.Tokens {
				counts.Add(f, token, assignment%3, 1)
				assignment /= 3
			}
		}
		p := math.Exp(counts.LogLikelihood(cfg))
		want[flatten(counts)] += p
		total += p
	}

	const sweeps = 60_000
	s, got := run(t, c, cfg, 0, 1), map[state]float64{}
	for range sweeps {
		s.Sweep(1)
		got[flatten(ldatest.CountsOf(s, c, cfg.Topics))]++
	}
	distance := 0.0
	for state, p := range want {
		distance += math.Abs(p/total-got[state]/sweeps) / 2
	}
	if distance > 0.025 || len(got) > len(want) {
		t.Errorf("total variation %.4f over %d states, of which %d are possible", distance, len(got), len(want))
	}
}

func TestAgreesWithAPlainSampler(t *testing.T) {
	shape := smallShape
	shape.Shared = 0.3
	c := ldatest.Plant(shape, 1)
	var sparse, plain []float64
	for seed := range uint64(5) {
		cfg := smallConfig
		cfg.Seed = seed
		sparse = append(sparse, ldatest.CountsOf(run(t, c, cfg, 150, 2), c, cfg.Topics).LogLikelihood(cfg))
		plain = append(plain, plainSampler(c, cfg, 150).LogLikelihood(cfg))
	}
	slices.Sort(sparse)
	slices.Sort(plain)
	if math.Abs(sparse[2]/plain[2]-1) > 0.01 {
		t.Errorf("log likelihoods %.0f, and of the plain sampler %.0f", sparse, plain)
	}
}

func TestRecoversPlantedTopicsInEveryField(t *testing.T) {
	c := ldatest.Plant(smallShape, 2)
	counts := ldatest.CountsOf(run(t, c, smallConfig, 300, 2), c, smallConfig.Topics)
	found := map[int]bool{}
	for k := range smallConfig.Topics {
		planted, total := make([]float64, smallShape.Topics), 0.0
		for _, field := range counts.Words {
			for w, n := range field[k] {
				planted[w%smallShape.Topics] += n
				total += n
			}
		}
		found[slices.Index(planted, slices.Max(planted))] = true
		if purity := slices.Max(planted) / total; purity < 0.9 {
			t.Errorf("topic %d has purity %.2f", k, purity)
		}
	}
	if len(found) != smallShape.Topics {
		t.Errorf("found %d of %d topics", len(found), smallShape.Topics)
	}
}

func TestSeedsPinTopics(t *testing.T) {
	c := ldatest.Plant(smallShape, 2)
	for k := range int32(smallShape.Topics) {
		c.Fields[0].Seeds = append(c.Fields[0].Seeds, linklda.Seed{Item: k, Topic: k, Count: 50})
	}
	s := run(t, c, smallConfig, 100, 1)
	for word := range 3 * smallShape.Topics {
		best := slices.MaxFunc(s.WordCounts(nil, 1, word), func(a, b linklda.Count) int { return int(a.N - b.N) })
		if int(best.Topic) != word%smallShape.Topics {
			t.Errorf("word %d of the unseeded field is in topic %d", word, best.Topic)
		}
	}
}

func TestSeedAloneDecidesTheChain(t *testing.T) {
	c := ldatest.Plant(smallShape, 3)
	want := run(t, c, smallConfig, 20, 1).State()
	for _, workers := range []int{0, 2, 3, 64} {
		if !reflect.DeepEqual(run(t, c, smallConfig, 20, workers).State(), want) {
			t.Errorf("%d workers differ from one", workers)
		}
	}
	slices.Reverse(c.Fields[0].Tokens)
	if !reflect.DeepEqual(run(t, c, smallConfig, 20, 1).State(), want) {
		t.Error("the order of the tokens matters")
	}
	other := smallConfig
	other.Seed++
	if reflect.DeepEqual(run(t, c, other, 20, 1).State(), want) {
		t.Error("another seed gives the same chain")
	}
}

func TestResumedChainRepeatsAWholeOne(t *testing.T) {
	c := ldatest.Plant(smallShape, 4)
	c.Seeds = []linklda.Seed{{Item: 3, Topic: 1, Count: 9}}
	c.Fields[1].Seeds = []linklda.Seed{{Item: 7, Topic: 2, Count: 9}}
	s := run(t, c, smallConfig, 0, 1)
	for range 12 {
		var err error
		if s, err = linklda.Resume(c, smallConfig, s.State()); err != nil {
			t.Fatal(err)
		}
		s.Sweep(2)
	}
	if !reflect.DeepEqual(s.State(), run(t, c, smallConfig, 12, 1).State()) {
		t.Error("the resumed chain differs")
	}
}

func TestRefusesWhatDoesNotFit(t *testing.T) {
	for name, spoil := range map[string]func(*linklda.Corpus, *linklda.Config, *linklda.State){
		"no topics":  func(_ *linklda.Corpus, c *linklda.Config, _ *linklda.State) { c.Topics = 0 },
		"no prior":   func(_ *linklda.Corpus, c *linklda.Config, _ *linklda.State) { c.Beta = math.NaN() },
		"stray word": func(c *linklda.Corpus, _ *linklda.Config, _ *linklda.State) { c.Fields[0].Words = 2 },
		"stray seed": func(c *linklda.Corpus, _ *linklda.Config, _ *linklda.State) {
			c.Seeds = []linklda.Seed{{Topic: 6, Count: 1}}
		},
		"huge seed": func(c *linklda.Corpus, _ *linklda.Config, _ *linklda.State) {
			c.Seeds = []linklda.Seed{{Count: 1 << 30}}
		},
		"short state": func(_ *linklda.Corpus, _ *linklda.Config, s *linklda.State) { s.Topics = s.Topics[1:] },
		"long state":  func(_ *linklda.Corpus, _ *linklda.Config, s *linklda.State) { s.Topics = append(s.Topics, 0) },
		"stray topic": func(_ *linklda.Corpus, _ *linklda.Config, s *linklda.State) { s.Topics[9] = 6 },
	} {
		c, cfg := ldatest.Plant(smallShape, 5), smallConfig
		state := run(t, c, cfg, 0, 1).State()
		spoil(&c, &cfg, &state)
		if _, err := linklda.Resume(c, cfg, state); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

// The oracle is Gibbs sampling of the new document's tokens, with the likelihoods fixed.
func TestInferAgreesWithSampling(t *testing.T) {
	const topics, alpha, sweeps = 3, 1.0, 4000
	evidence := []linklda.Evidence{
		{Weight: 30, Likelihoods: []linklda.Count{{Topic: 0, N: 0.9}, {Topic: 1, N: 0.1}}},
		{Weight: 40, Likelihoods: []linklda.Count{{Topic: 0, N: 0.3}, {Topic: 1, N: 0.3}, {Topic: 2, N: 0.4}}},
		{Weight: 15, Likelihoods: []linklda.Count{{Topic: 2, N: 1}}},
	}
	var tokens [][]linklda.Count
	for _, e := range evidence {
		tokens = append(tokens, slices.Repeat([][]linklda.Count{e.Likelihoods}, int(e.Weight))...)
	}
	r := rand.New(rand.NewPCG(1, 0))
	assigned, counts, want := make([]uint32, len(tokens)), [topics]float64{float64(len(tokens))}, [topics]float64{}
	for range sweeps {
		for i, likelihoods := range tokens {
			counts[assigned[i]]--
			sum := 0.0
			for _, c := range likelihoods {
				p := float64(c.N) * (counts[c.Topic] + alpha)
				if sum += p; r.Float64()*sum < p {
					assigned[i] = c.Topic
				}
			}
			counts[assigned[i]]++
			want[assigned[i]] += 1.0 / sweeps
		}
	}
	got := make([]float64, topics)
	linklda.Infer(got, evidence, alpha, 50)
	for k := range got {
		if math.Abs(got[k]-want[k]) > 1.5 {
			t.Fatalf("expected counts %.1f, and by sampling %.1f", got, want)
		}
	}
}

func BenchmarkSweep(b *testing.B) {
	shape := ldatest.Shape{Docs: 5000, Topics: 100, Fields: 1, Words: 20_000, Tokens: 500_000, Shared: 0.3}
	s := run(b, ldatest.Plant(shape, 1), linklda.Config{Topics: 100, Alpha: 0.1, Beta: 0.01}, 100, 1)
	for b.Loop() {
		s.Sweep(1)
	}
	b.ReportMetric(float64(b.N*shape.Tokens)/b.Elapsed().Seconds(), "tokens/s")
}
