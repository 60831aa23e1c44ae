package eventtype

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"twical/shared/ml/linklda"
)

// The defaults and limits of a fit.
const (
	DefaultTypes  = 100
	DefaultSweeps = 1000
	MaxTypes      = 1000
	// MinPosts is the fewest posts of one language that types are fitted on.
	MinPosts = 200
)

// The Dirichlet priors of a phrase's types and of a type's tokens.
const alpha, beta = 0.05, 0.01

// One post in testEvery, by its hash, is never fitted on by any model. Up to maxTests of those
// decide between two models.
const (
	testEvery = 20
	maxTests  = 10_000
)

// ErrTooFewPosts is the error for a sample that is too small to learn types from.
var ErrTooFewPosts = fmt.Errorf("too few posts to learn types from: one language needs %d different ones with an entity, an event phrase and a date", MinPosts)

// Options tune a fit. Zero values mean DefaultTypes, DefaultSweeps and every core.
type Options struct {
	Types, Sweeps, Workers int
	Seed                   uint64
	Overrides              []Override
	Progress               func(done, total int) // called after each sweep
}

// Fit is a run of the sampler, which can be saved and resumed. The same sample, types, sweeps,
// seed and overrides give the same model, whatever the cores and however often it is resumed.
type Fit struct {
	// Workers and Progress are as in Options. They are not saved.
	Workers  int
	Progress func(done, total int)

	saved    savedFit
	samplers []*linklda.Sampler // one for each chain
}

type savedFit struct {
	Config linklda.Config
	Sweeps int
	Chains []chain
}

// chain is the fit of one language.
type chain struct {
	Data  dataset
	Tests []Observation
	Parts int           // of the sampler's grid
	State linklda.State // only while saved
}

// NewFit starts a fit of each language that has MinPosts in the sample.
func NewFit(s *Sample, o Options) (*Fit, error) {
	if o.Types < 0 || o.Types > MaxTypes || o.Sweeps < 0 {
		return nil, fmt.Errorf("%d types and %d sweeps: a fit takes 1 to %d types and at least one sweep", o.Types, o.Sweeps, MaxTypes)
	}
	f := &Fit{Workers: o.Workers, Progress: o.Progress, saved: savedFit{
		Config: linklda.Config{Topics: cmp.Or(o.Types, DefaultTypes), Alpha: alpha, Beta: beta, Seed: o.Seed},
		Sweeps: cmp.Or(o.Sweeps, DefaultSweeps),
	}}
	posts, tests := map[string][]Observation{}, map[string][]Observation{}
	for _, hash := range s.trim() {
		into, seen := posts, s.kept[hash]
		if hash%testEvery == 0 {
			into = tests
		}
		into[seen.Lang] = append(into[seen.Lang], seen)
	}
	for _, lang := range slices.Sorted(maps.Keys(posts)) {
		if len(posts[lang])+len(tests[lang]) < MinPosts {
			continue
		}
		d := newDataset(lang, posts[lang])
		d.seed(f.saved.Config.Topics, o.Overrides)
		c := chain{Data: *d, Tests: head(tests[lang], maxTests), Parts: linklda.PartsFor(d.Corpus)}
		sampler, err := linklda.New(d.Corpus, f.configOf(c))
		if err != nil {
			return nil, err
		}
		f.saved.Chains = append(f.saved.Chains, c)
		f.samplers = append(f.samplers, sampler)
	}
	if len(f.samplers) == 0 {
		return nil, ErrTooFewPosts
	}
	return f, nil
}

func (f *Fit) configOf(c chain) linklda.Config {
	config := f.saved.Config
	config.Parts = c.Parts
	return config
}

// Sweeps returns how many sweeps are done, of how many.
func (f *Fit) Sweeps() (done, total int) { return f.samplers[0].Sweeps(), f.saved.Sweeps }

// Run sweeps until the fit is done, or returns the context's error between two sweeps.
func (f *Fit) Run(ctx context.Context) error {
	for f.samplers[0].Sweeps() < f.saved.Sweeps {
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, s := range f.samplers {
			s.Sweep(cmp.Or(f.Workers, runtime.GOMAXPROCS(0)))
		}
		if f.Progress != nil {
			f.Progress(f.Sweeps())
		}
	}
	return nil
}

// Model returns the types as they stand.
func (f *Fit) Model() *Model {
	var fitted []*language
	for i, s := range f.samplers {
		fitted = append(fitted, learn(&f.saved.Chains[i].Data, s, f.saved.Config.Topics))
	}
	return modelOf(fitted)
}

// MarshalBinary saves the fit.
func (f *Fit) MarshalBinary() ([]byte, error) {
	saved := f.saved
	saved.Chains = slices.Clone(saved.Chains)
	for i, s := range f.samplers {
		saved.Chains[i].State = s.State()
	}
	return fitFormat.encode(saved)
}

// ResumeFit reads what a Fit's MarshalBinary wrote.
func ResumeFit(data []byte) (*Fit, error) {
	f := &Fit{}
	if err := fitFormat.decode(data, &f.saved); err != nil {
		return nil, err
	}
	for i, c := range f.saved.Chains {
		if !c.Data.sound() {
			return nil, fitFormat.damaged(errUnsound)
		}
		s, err := linklda.Resume(c.Data.Corpus, f.configOf(c), c.State)
		if err != nil {
			return nil, fitFormat.damaged(err)
		}
		f.samplers, f.saved.Chains[i].State = append(f.samplers, s), linklda.State{}
	}
	if len(f.samplers) == 0 {
		return nil, fitFormat.damaged(errUnsound)
	}
	return f, nil
}
