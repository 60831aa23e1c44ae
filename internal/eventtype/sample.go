package eventtype

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"twical/internal/keyword"
	"twical/internal/mention"
	"twical/shared/post"
)

// The sizes of a Sample.
const (
	DefaultSampleSize = 200_000
	MaxSampleSize     = 500_000 // keeps each field under the sampler's limit
)

// The most of one post that a fit uses.
const (
	maxPhrases  = 3
	maxEntities = 6
	maxDays     = 3
)

// Observation is what one post gives a fit.
type Observation struct {
	Lang     string
	Entities []string // as written
	Phrases  []string
	Days     []post.Day // may be empty
	Words    []keyword.Hash
}

// Observe returns what a post gives a fit, whether it comes from a file or from a store.
// The result shares memory with the record.
func Observe(r *mention.Record) Observation {
	o := Observation{Lang: r.Lang, Words: r.Keywords}
	for _, e := range r.Entities {
		o.Entities = append(o.Entities, e.Text)
	}
	for _, p := range r.Phrases {
		o.Phrases = append(o.Phrases, p.Key)
	}
	for _, d := range r.Dates {
		o.Days = append(o.Days, d.Day)
	}
	return o
}

// Sample is a capped set of observations: those with the lowest hashes. It is the same in whatever
// order they were added, and holds copies of a post once. It serves one goroutine.
type Sample struct {
	size    int
	kept    map[uint64]Observation
	ceiling uint64 // no higher hash can be among the lowest
	scratch []byte
}

// NewSample returns a sample of at most size observations, and never more than MaxSampleSize.
func NewSample(size int) *Sample {
	return &Sample{size: max(1, min(size, MaxSampleSize)), kept: map[uint64]Observation{}, ceiling: math.MaxUint64}
}

// Add offers an observation. One with no entity or no phrase teaches nothing, and is left out.
// The sample copies what it keeps.
func (s *Sample) Add(o Observation) {
	if len(o.Entities) == 0 || len(o.Phrases) == 0 {
		return
	}
	o.Phrases, o.Entities = head(o.Phrases, maxPhrases), head(o.Entities, maxEntities)
	o.Days, o.Words = head(o.Days, maxDays), head(o.Words, keyword.MaxPerPost)
	hash := s.hash(o)
	if _, seen := s.kept[hash]; seen || hash > s.ceiling {
		return
	}
	s.kept[hash] = Observation{
		Lang: strings.Clone(o.Lang), Entities: cloneStrings(o.Entities), Phrases: cloneStrings(o.Phrases),
		Days: slices.Clone(o.Days), Words: slices.Clone(o.Words),
	}
	if len(s.kept) > s.size+s.size/4 {
		s.trim()
	}
}

// trim cuts the sample to its size, and returns its hashes in ascending order.
func (s *Sample) trim() []uint64 {
	hashes := slices.Sorted(maps.Keys(s.kept))
	if len(hashes) > s.size {
		for _, hash := range hashes[s.size:] {
			delete(s.kept, hash)
		}
		hashes, s.ceiling = hashes[:s.size], hashes[s.size-1]
	}
	return hashes
}

func (s *Sample) hash(o Observation) uint64 {
	b := append(s.scratch[:0], o.Lang...)
	for _, list := range [][]string{o.Entities, o.Phrases} {
		b = append(b, byte(len(list)))
		for _, text := range list {
			b = append(append(b, text...), 0)
		}
	}
	b = append(b, byte(len(o.Days)))
	for _, day := range o.Days {
		b = binary.LittleEndian.AppendUint32(b, uint32(day))
	}
	for _, word := range o.Words {
		b = binary.LittleEndian.AppendUint32(b, uint32(word))
	}
	s.scratch = b
	return xxh3.Hash(b)
}

func head[T any](list []T, n int) []T { return list[:min(len(list), n)] }

// cloneStrings copies the strings too, which may each hold on to a whole batch of posts.
func cloneStrings(list []string) []string {
	out := make([]string, len(list))
	for i, text := range list {
		out[i] = strings.Clone(text)
	}
	return out
}
