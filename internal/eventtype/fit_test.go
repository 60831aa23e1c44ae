package eventtype

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestFitNamesPlantedTypesAndLearnsBeyondTheSeeds(t *testing.T) {
	m := plantedModel(t)
	for _, k := range kinds {
		phrases, words := strings.Fields(k.phrases), strings.Fields(k.words)
		expectLabel(t, m, event("en", "Unheard Of", phrases[2], ""), k.label)
		expectLabel(t, m, event("en", "Unheard Of", "", words[3]), k.label)
		expectLabel(t, m, event("en", strings.ToUpper(k.name)+"7", "", ""), k.label)
	}
	shares := map[string]float64{}
	for _, label := range m.Types() {
		shares[label.Label] = label.Share
	}
	if len(shares) != len(labels) || math.Abs(shares["Sports"]-0.2) > 0.03 || math.Abs(shares[Other]-0.4) > 0.03 {
		t.Errorf("shares %v", shares)
	}
}

func TestModelDependsOnlyOnPostsAndSeed(t *testing.T) {
	posts := invent(1500, 2)
	version := func(posts []Observation, workers int, seed uint64) string {
		f, err := NewFit(sampleOf(600, posts), Options{Types: 9, Sweeps: 5, Workers: workers, Seed: seed})
		if err != nil || f.Run(t.Context()) != nil {
			t.Fatal(err)
		}
		return f.Model().Version()
	}
	want := version(posts, 1, 1)
	again := slices.Concat(posts, posts[:700])
	slices.Reverse(again)
	if version(again, 4, 1) != want {
		t.Error("order, copies or cores changed the model")
	}
	if version(posts, 1, 2) == want {
		t.Error("the seed did not")
	}
}

func TestInterruptedFitEndsInTheSameModel(t *testing.T) {
	f, err := NewFit(sampleOf(MaxSampleSize, invent(3000, 1)), quick)
	if err != nil {
		t.Fatal(err)
	}
	runs := 0
	for done := false; !done; runs++ {
		ctx, cancel := context.WithCancel(t.Context())
		f.Progress = func(sweeps, _ int) {
			if sweeps%25 == 0 {
				cancel()
			}
		}
		done = f.Run(ctx) == nil
		cancel()
		saved, err := f.MarshalBinary()
		if err == nil {
			f, err = ResumeFit(saved)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if runs != 3 || f.Model().Version() != plantedModel(t).Version() {
		t.Errorf("after %d runs the model is %s, want %s", runs, f.Model().Version(), plantedModel(t).Version())
	}
}

func TestTooFewPosts(t *testing.T) {
	copies := slices.Repeat(invent(MinPosts-1, 3), 5)
	noPhrase := invent(1000, 4)
	for i := range noPhrase {
		noPhrase[i].Phrases = nil
	}
	for _, posts := range [][]Observation{nil, copies, noPhrase} {
		if _, err := NewFit(sampleOf(1000, posts), quick); !errors.Is(err, ErrTooFewPosts) {
			t.Errorf("%d posts: %v", len(posts), err)
		}
	}
}

func TestPostsWithNothingInCommonGiveAnEmptyModel(t *testing.T) {
	posts := invent(400, 5)
	for i := range posts {
		posts[i].Phrases = []string{strings.Repeat("a", i+1)}
	}
	saved, err := fitted(t, posts, quick).Model().MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	m, err := Unmarshal(saved)
	if err != nil {
		t.Fatal(err)
	}
	expectLabel(t, m, event("en", "Club1", "match", "match league"), "Sports")
}

func TestOnlyABetterFitOfEnoughPostsReplacesTheServingModel(t *testing.T) {
	malayalam := invent(300, 6)
	for i := range malayalam {
		malayalam[i].Lang = "ml"
	}
	serving := fitted(t, malayalam, quick).Model().WithOverrides([]Override{{Label: "Gig", Of: "Concert"}})

	if next, better := fitted(t, invent(3000, 7), quick).Improve(serving); better || next != serving {
		t.Error("a small fit replaced the serving model")
	}
	large := fitted(t, invent(MinPostsToReplace*6/5, 7), quick)
	next, better := large.Improve(serving)
	if !better || !slices.Equal(next.Languages(), []string{"en", "ml"}) {
		t.Fatalf("a large fit: better is %v, with languages %v", better, next.Languages())
	}
	expectLabel(t, next, event("en", "Combo3", "", ""), "Gig")

	if _, better := fitted(t, invent(MinPostsToReplace*6/5, 8), quick).Improve(next); better {
		t.Error("an equally good fit replaced it")
	}
	jumbled := invent(MinPostsToReplace*6/5, 9)
	for i := range jumbled[1:] {
		jumbled[i].Phrases = jumbled[i+1].Phrases
	}
	if _, better := fitted(t, jumbled, quick).Improve(next); better {
		t.Error("a fit on noise replaced it")
	}
}
