package linklda

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestLargeGridDrawsAlikeOnAnyNumberOfCores(t *testing.T) {
	r, c := rand.New(rand.NewPCG(1, 0)), Corpus{Docs: 100, Fields: []Field{{Words: 200}}}
	for range 5000 {
		c.Fields[0].Tokens = append(c.Fields[0].Tokens, Token{r.Int32N(100), r.Int32N(200)})
	}
	run := func(workers int) []uint16 {
		s, err := New(c, Config{Topics: 8, Alpha: 0.1, Beta: 0.01, Seed: 1, Parts: 16})
		if err != nil {
			t.Fatal(err)
		}
		for range 5 {
			s.Sweep(workers)
		}
		return s.State().Topics
	}
	for _, workers := range []int{3, 16, 40} {
		if !slices.Equal(run(1), run(workers)) {
			t.Errorf("%d cores drew other topics than one", workers)
		}
	}
}

func TestGridGrowsWithTheCorpus(t *testing.T) {
	for tokens, want := range map[int]int{0: 4, 500_000: 4, 600_000: 8, 3_000_000: 16} {
		if got := PartsFor(Corpus{Fields: []Field{{Tokens: make([]Token, tokens)}}}); got != want {
			t.Errorf("%d parts for %d tokens, want %d", got, tokens, want)
		}
	}
}
