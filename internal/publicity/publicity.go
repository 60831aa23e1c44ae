// Package publicity tells whether a post ties one of its dates to a happening of public interest, as
// "tickets for Friday's show" does and "Friday's exam" does not. It is a linear classifier of the
// post's words and pairs of words. It does not see which names the post has, only where they stand.
package publicity

import (
	_ "embed"
	"math"
	"math/bits"

	"github.com/zeebo/xxh3"

	"twical/internal/nlp/detect"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
)

// FileName is the name of the model's file.
const FileName = "publicity.classifier"

// Shipped is the model inside the binary.
//
//go:embed shipped/publicity.classifier
var Shipped detect.Model

// Rating is the log-odds that a date is that of a public happening, in sixteenths. 0 says nothing.
type Rating int8

// LogOdds returns the rating as log-odds.
func (r Rating) LogOdds() float64 { return float64(r) / 16 }

// Post is a tagged post whose dates are to be rated. It keeps the hashes of its words from one date to the next.
type Post struct {
	Doc *doc.Doc

	padded       [2 + maxTokens + 2]uint64 // the masked words, with two zeros on each side
	from, hashed int                       // the first token that padded has, and how many
}

// Rate returns a model's rating of one of the post's dates.
func (p *Post) Rate(model detect.Model, date *doc.Date) Rating {
	var buffer [2*maxTokens + 32]uint32
	return Rating(max(math.MinInt8, min(math.Round(16*model.LogOdds(p.AppendFeatures(buffer[:0], date), 0)), math.MaxInt8)))
}

// The templates of the features, which keep equal values apart.
const (
	word = iota
	pair
	nearTheDate
	inTheDate
	beforeTheDate
	afterTheDate
	twoBeforeTheDate
	twoAfterTheDate
	daysAhead
	senseAndStatus
	clock
	counts
	length
)

// maxTokens is how many tokens around the date are read.
const maxTokens = 64

// AppendFeatures appends the features of one of the post's dates.
func (p *Post) AppendFeatures(features []uint32, date *doc.Date) []uint32 {
	const mix, near = 0x9E3779B97F4A7C15, 4
	add := func(template, value uint64) {
		features = append(features, uint32((value*mix+template)*mix>>32)%detect.Buckets)
	}
	d, padded := p.Doc, &p.padded
	from := max(min(int(date.First)-maxTokens/2, len(d.Tokens)-maxTokens), 0)
	if p.hashed == 0 || from != p.from {
		p.from, p.hashed = from, len(maskedWords(padded[2:2], d, from))
	}
	words := padded[2 : 2+p.hashed]
	first, end := int(date.First)-from, min(int(date.End)-from, len(words))
	var dateWords uint64
	for i, w := range words {
		add(pair, padded[i+1]*31+w)
		if first <= i && i < end {
			dateWords = dateWords*31 + w
		} else if w != padded[i+1] {
			add(word, w)
			if first-near <= i && i < end+near {
				add(nearTheDate, w)
			}
		}
	}
	add(inTheDate, dateWords)
	add(beforeTheDate, padded[first+1])
	add(twoBeforeTheDate, padded[first]*31+padded[first+1])
	add(afterTheDate, padded[end+2])
	add(twoAfterTheDate, padded[end+2]*31+padded[end+3])

	ahead := int(date.Day - d.Written)
	distance := uint64(bits.Len(uint(max(ahead, -ahead))))<<1 | flag(ahead < 0)
	add(daysAhead, distance)
	add(daysAhead, uint64(1+date.Kind)<<8|distance)
	const edges = doc.FirstDay | doc.LastDay // these only shape a title, and the classifier is fitted without them
	add(senseAndStatus, uint64(date.Sense&^edges)<<8|uint64(date.Status))
	add(clock, flag(date.Clock.HasTime)+flag(date.Clock.HasOffset))
	add(counts, uint64(min(len(d.Dates), 3))<<8|uint64(min(len(d.Entities), 4))<<1|flag(len(d.Places) > 0))
	add(length, uint64(len(words)/8))
	return features
}

func flag(holds bool) uint64 {
	if holds {
		return 1
	}
	return 0
}

// maskedWords appends a hash of each token, from one on. All words of names have one hash, and so have
// all links, all numbers, all hashtags and so on.
func maskedWords(words []uint64, d *doc.Doc, from int) []uint64 {
	const name = 1
	for i := from; i < min(len(d.Tokens), from+maxTokens); i++ {
		switch t := &d.Tokens[i]; {
		case t.Kind != token.Word && t.Kind != token.Punct:
			words = append(words, name+uint64(t.Kind))
		case len(t.Norm) <= token.KeyBytes:
			words = append(words, t.Key)
		default:
			words = append(words, xxh3.HashString(t.Norm))
		}
	}
	for _, e := range d.Entities {
		for i := max(int(e.First)-from, 0); i < min(int(e.End)-from, len(words)); i++ {
			words[i] = name
		}
	}
	return words
}
