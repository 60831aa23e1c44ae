package eventtype

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
)

// ticketsAreForMovies goes against the seed terms, by which a ticket is mostly for a concert.
func ticketsAreForMovies() (examples []Example) {
	for range 200 {
		examples = append(examples,
			Example{event("en", "Zorvale", "ticket", ""), []string{"Movie"}},
			Example{event("en", "Combo3", "concert", "setlist"), []string{"Concert", "Music"}},
			Example{event("en", "Club3", "match", "league"), []string{"Sports"}})
	}
	return examples
}

func TestWeightsFollowTheExamplesAndLoadFromAFolder(t *testing.T) {
	file, err := plantedModel(t).FitWeights(ticketsAreForMovies(), AllParts).Marshal()
	if err != nil || strings.Contains(strings.ToLower(string(file)), "zorvale") {
		t.Fatalf("%v, or a name is a feature: %s", err, file)
	}
	dir := t.TempDir()
	load := func(file string) (*Model, error) {
		if err := os.WriteFile(filepath.Join(dir, WeightsName), []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
		return Load(dir)
	}
	m, err := load(string(file))
	if err != nil {
		t.Fatal(err)
	}
	expectLabel(t, plantedModel(t), event("en", "Other Name", "ticket", ""), "Concert")
	expectLabel(t, plantedModel(t).Over(m), event("en", "Other Name", "ticket", ""), "Movie")

	for file, want := range map[string]string{`{"version": 3}`: "format version 3", `{"version": 2, "terms": {"gig": 1}}`: "not a language, a term and a label"} {
		if _, err := load(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", file, err)
		}
	}
}

func TestGradientIsTheSlopeOfTheLoss(t *testing.T) {
	d, random := newDesign(plantedModel(t), ticketsAreForMovies()[:3], AllParts), rand.New(rand.NewPCG(1, 0))
	x, got := make([]float64, len(d.penalties)), make([]float64, len(d.penalties))
	for i := range x {
		x[i] = random.NormFloat64()
	}
	want := fd.Gradient(nil, func(x []float64) float64 { return d.loss(x, got) }, x, &fd.Settings{Formula: fd.Central})
	d.loss(x, got)
	for i := range got {
		if math.Abs(got[i]-want[i]) > 1e-4 {
			t.Errorf("parameter %d: gradient %v, slope %v", i, got[i], want[i])
		}
	}
}

// The file was written by release 1, by a fit of 12 types on the invented sample.
func TestModelOfRelease1StillGivesTypes(t *testing.T) {
	m, err := Load("testdata/release-1")
	if err != nil || len(m.Learned("en")) != 12 {
		t.Fatalf("not the model of 12 types: %v", err)
	}
	expectLabel(t, m, event("en", "Zorvale", "concert", "tickets"), "Concert")
	expectLabel(t, m, event("en", "Zorvale", "remembrance", "victims"), "Commemoration")
	expectLabel(t, m, event("en", "Zorvale", "", ""), Other)
	// Its own counts are used: only they know the names of the sample.
	known := 0
	for _, learned := range m.Learned("en") {
		ev := gather(m.labelings["en"], event("en", learned.Entities[0], "", ""))
		if ev.values[indexOfLabel(learned.Label)][typesOfEntity] > 0 {
			known++
		}
	}
	if known < 6 {
		t.Errorf("the top entity of only %d types points to the type's label", known)
	}
}

func FuzzParseWeights(f *testing.F) {
	f.Add([]byte(`{"version": 2, "features": {"inferred mixture of types": 1e300}, "terms": {"en gig Party": 1}}`))
	f.Fuzz(func(t *testing.T, file []byte) {
		if w, err := parseWeights(file); err == nil {
			if _, p := Shipped().WithWeights(w).Classify(busyEvent()); !(p > 0 && p <= 1) {
				t.Errorf("probability %v", p)
			}
		}
	})
}
