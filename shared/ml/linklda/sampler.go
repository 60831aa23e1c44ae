package linklda

import (
	"cmp"
	"errors"
	"math"
	"sync"
	"sync/atomic"
)

// Sampler is a Markov chain over the topics of a corpus's tokens. It serves one goroutine.
type Sampler struct {
	cfg         Config
	alpha, beta float32
	docCounts   []float32 // n[d][k], as documents × topics
	fields      []*field
	sweeps      int
	lanes       [][]lane // fields × parts
}

// State is what a chain needs, beside its corpus and Config, to go on exactly as it would have.
type State struct {
	Sweeps int
	Topics []uint16
}

// New starts a chain. A token starts in a topic that seeds its word, or else in one that seeds
// its document, or else in any.
func New(c Corpus, cfg Config) (*Sampler, error) {
	s, err := layOut(c, cfg)
	if err != nil {
		return nil, err
	}
	docSeeds := map[int32][]int32{}
	for _, seed := range c.Seeds {
		docSeeds[seed.Item] = append(docSeeds[seed.Item], seed.Topic)
	}
	r := stream(cfg.Seed, math.MaxUint64)
	for _, f := range s.fields {
		f.eachToken(func(doc int32, at uint32, topic *uint16) {
			draw := r.next()
			if row := f.counts.row(at); len(row) > 0 {
				*topic = uint16(row[draw%uint64(len(row))].Topic)
			} else if seeds := docSeeds[doc]; len(seeds) > 0 {
				*topic = uint16(seeds[draw%uint64(len(seeds))])
			} else {
				*topic = uint16(draw % uint64(cfg.Topics))
			}
		})
	}
	s.countTokens()
	return s, nil
}

// Resume takes a chain up from its State.
func Resume(c Corpus, cfg Config, state State) (*Sampler, error) {
	s, err := layOut(c, cfg)
	if err != nil {
		return nil, err
	}
	rest, fits := state.Topics, state.Sweeps >= 0
	for _, f := range s.fields {
		f.eachToken(func(_ int32, _ uint32, topic *uint16) {
			if fits = fits && len(rest) > 0 && int(rest[0]) < cfg.Topics; fits {
				*topic, rest = rest[0], rest[1:]
			}
		})
	}
	if !fits || len(rest) > 0 {
		return nil, errors.New("the sampler's state is not of this corpus")
	}
	s.sweeps = state.Sweeps
	s.countTokens()
	return s, nil
}

// layOut returns a sampler that has counted only the seeds.
func layOut(c Corpus, cfg Config) (*Sampler, error) {
	cfg.Parts = cmp.Or(cfg.Parts, minParts)
	if err := validate(c, cfg); err != nil {
		return nil, err
	}
	s := &Sampler{
		cfg: cfg, alpha: float32(cfg.Alpha), beta: float32(cfg.Beta),
		docCounts: make([]float32, c.Docs*cfg.Topics),
	}
	for _, seed := range c.Seeds {
		s.doc(seed.Item)[seed.Topic] += float32(seed.Count)
	}
	sizes := make([]int, c.Docs)
	for _, f := range c.Fields {
		for _, t := range f.Tokens {
			sizes[t.Doc]++
		}
	}
	docPart, _ := deal(sizes, cfg.Parts)
	for _, given := range c.Fields {
		f := newField(given, docPart, cfg)
		for _, seed := range given.Seeds {
			f.counts.add(f.rowOf[seed.Item], uint32(seed.Topic), float32(seed.Count))
			f.totals[seed.Topic] += float32(seed.Count)
		}
		s.fields = append(s.fields, f)
		s.lanes = append(s.lanes, make([]lane, cfg.Parts))
	}
	return s, nil
}

func (s *Sampler) countTokens() {
	for _, f := range s.fields {
		f.eachToken(func(doc int32, at uint32, topic *uint16) {
			s.doc(doc)[*topic]++
			f.counts.add(at, uint32(*topic), 1)
			f.totals[*topic]++
		})
	}
}

func (s *Sampler) doc(d int32) []float32 {
	return s.docCounts[int(d)*s.cfg.Topics:][:s.cfg.Topics]
}

// Sweep draws a new topic for every token, on at most that many goroutines.
func (s *Sampler) Sweep(workers int) {
	parts := s.cfg.Parts
	for diagonal := range parts {
		var next atomic.Int32
		work := func() {
			for part := int(next.Add(1)) - 1; part < parts; part = int(next.Add(1)) - 1 {
				for i, f := range s.fields {
					l := &s.lanes[i][part]
					l.random = stream(s.cfg.Seed, uint64(((s.sweeps*parts+diagonal)*parts+part)*len(s.fields)+i))
					l.sample(s, f, &f.blocks[part][(part+diagonal)%parts])
				}
			}
		}
		var helpers sync.WaitGroup
		for range min(workers, parts) - 1 {
			helpers.Go(work)
		}
		work()
		helpers.Wait()
		s.mergeTotals()
	}
	s.sweeps++
}

func (s *Sampler) mergeTotals() {
	for i, f := range s.fields {
		for k, before := range f.totals {
			for part := range s.cfg.Parts {
				f.totals[k] += s.lanes[i][part].totals[k] - before
			}
		}
	}
}

// Sweeps returns the number of sweeps since the chain began.
func (s *Sampler) Sweeps() int { return s.sweeps }

// State returns a copy of the chain's state.
func (s *Sampler) State() State {
	state := State{Sweeps: s.sweeps}
	for _, f := range s.fields {
		f.eachToken(func(_ int32, _ uint32, topic *uint16) { state.Topics = append(state.Topics, *topic) })
	}
	return state
}

// DocCounts appends a document's counts above zero, by ascending topic.
func (s *Sampler) DocCounts(dst []Count, doc int) []Count {
	for k, n := range s.doc(int32(doc)) {
		if n > 0 {
			dst = append(dst, Count{uint32(k), n})
		}
	}
	return dst
}

// WordCounts appends a word's counts above zero, by ascending topic.
func (s *Sampler) WordCounts(dst []Count, field, word int) []Count {
	f := s.fields[field]
	return append(dst, f.counts.row(f.rowOf[word])...)
}
