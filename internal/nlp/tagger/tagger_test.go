package tagger

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
	"twical/shared/ml/crf"
)

// inventPost makes up a post of the form "wow Name Name launches the thing", with its labels.
func inventPost(random *rand.Rand) (string, Example) {
	var words []string
	l := Example{Entities: []doc.Span{}, Events: []doc.Span{}, Weight: 1}
	add := func(tag string, choices ...string) {
		words, l.POS = append(words, choices[random.IntN(len(choices))]), append(l.POS, tag)
	}
	for range random.IntN(3) {
		add("UH", "wow", "Oh", "hey", ":)", "@fan")
	}
	first := len(words)
	for range 1 + random.IntN(3) {
		add("NNP", fmt.Sprintf("%c%c%c", 'A'+random.IntN(26), 'a'+random.IntN(26), 'a'+random.IntN(9)))
	}
	l.Entities = append(l.Entities, doc.Span{First: int32(first), End: int32(len(words))})
	if random.IntN(2) == 0 {
		l.Events = append(l.Events, doc.Span{First: int32(len(words)), End: int32(len(words) + 1)})
		add("VBZ", "launches", "opens", "cancels")
	} else {
		add("VBZ", "likes", "knows")
	}
	add("DT", "the", "a")
	add("NN", "thing", "shop", "bridge")
	text := strings.Join(words, " ")
	l.Tokens = new(token.Tokenizer).Split(text)
	return text, l
}

func trainInvented() (*Model, error) {
	random := rand.New(rand.NewPCG(1, 1))
	texts, examples := make([]string, 400), make([]Example, 400)
	for i := range texts {
		texts[i], examples[i] = inventPost(random)
	}
	lexicon := NewLexicon(texts, LexiconOptions{MaxWords: 100, MinCount: 3, FrequentWords: 10, Classes: []int{4}, Seed: 1})
	how := crf.Training{Epochs: 5, Rate: 0.2, L2: 0.1, Seed: 1}
	o := Options{Affixes: Affixes{Prefix: 1, Suffix: 2, Reach: 1}, MinCount: 2, Dropout: 0.1, POS: how, Entities: how, Events: how}
	o.MaxPairs, o.CapitalRuns, o.Beams = 1000, true, Beams{3 * crf.Unit, 3 * crf.Unit}
	pos, err := TrainPOS(context.Background(), lexicon, examples, o)
	if err != nil {
		return nil, err
	}
	return TrainSpans(context.Background(), pos, lexicon, examples, o)
}

func marshal(t testing.TB, m *Model, err error) []byte {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	file, err := m.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return file
}

var trainedOnce = sync.OnceValues(trainInvented)

// inventedModel returns the file of a trained model, and the model as read from it.
func inventedModel(t testing.TB) ([]byte, *Model) {
	m, err := trainedOnce()
	file := marshal(t, m, err)
	if m, err = Parse(file); err != nil {
		t.Fatal(err)
	}
	return file, m
}

func checkTags(t *testing.T, m *Model, text string, want Example) {
	t.Helper()
	d := doc.Doc{Tokens: want.Tokens}
	m.NewTagger().Tag(&d)
	if want.POS != nil && !slices.Equal(d.POS, want.POS) || !slices.Equal(d.Entities, want.Entities) || !slices.Equal(d.Events, want.Events) {
		t.Errorf("%q: got %v %v %v, want %v %v %v", text, d.POS, d.Entities, d.Events, want.POS, want.Entities, want.Events)
	}
}

func TestTagsNamesThatItNeverSaw(t *testing.T) {
	_, m := inventedModel(t)
	random := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		text, want := inventPost(random)
		checkTags(t, m, text, want)
	}
}

func TestTheSameSeedGivesTheSameFile(t *testing.T) {
	first, _ := inventedModel(t)
	again, err := trainInvented()
	if !bytes.Equal(first, marshal(t, again, err)) {
		t.Error("two runs gave different files")
	}
}

func TestAdaptLearnsANewNameAndKeepsTheRest(t *testing.T) {
	file, m := inventedModel(t)
	const text = "hey Vale likes the moonpaper"
	example := Example{Tokens: new(token.Tokenizer).Split(text), Entities: []doc.Span{{First: 1, End: 2}, {First: 4, End: 5}}, Events: []doc.Span{}, Weight: 1}
	d := doc.Doc{Tokens: example.Tokens}
	if m.NewTagger().Tag(&d); slices.Equal(d.Entities, example.Entities) {
		t.Fatal("the model has nothing to learn from this example")
	}
	random := rand.New(rand.NewPCG(3, 3))
	examples := []Example{example, example, example}
	for range 20 {
		_, l := inventPost(random)
		examples = append(examples, l)
	}
	adapted, err := m.Adapt(t.Context(), examples, crf.Training{Epochs: 10, Rate: 0.1})
	if adapted, err = Parse(marshal(t, adapted, err)); err != nil {
		t.Fatal(err)
	}
	checkTags(t, adapted, text, example)
	for range 50 {
		text, want := inventPost(random)
		checkTags(t, adapted, text, want)
	}
	if err := Verify(file); err != nil {
		t.Errorf("adapting changed the original: %v", err)
	}
}

// plainScores sums a pass's rows one weight at a time, as [position][label].
func plainScores(m *Model, p *pass, chain *crf.Chain, s *sentence, tokens []token.Token) [][]float32 {
	scores := make([][]float32, len(tokens))
	for t := range scores {
		scores[t] = make([]float32, chain.Labels)
	}
	add := func(t int, blocks []byte, n int, w window) {
		weights := make([]float32, chain.Labels)
		for row := range w.rows {
			if at := t + w.first + row; at >= 0 && at < len(tokens) {
				crf.Dequantise(weights, blocks[(n*w.rows+row)*p.width:], chain.FirstLane)
				for y, weight := range weights {
					scores[at][y] += weight
				}
			}
		}
	}
	keys := p.layout.keys(s)
	for t, word := range s.words {
		add(t, p.words, int(word), p.layout.word)
		if word == 0 {
			for _, key := range m.Affixes.appendKeys(nil, spelling(&tokens[t])) {
				add(t, p.affixes.blocks, p.affixes.index.Find(key), m.Affixes.window(p.layout.word))
			}
		}
		for k, table := range p.tables {
			add(t, table.blocks, table.index.Find(keys[k][t]), p.layout.templates[k].window)
		}
	}
	return scores
}

// plainViterbi weighs every pair of labels, in floating point.
func plainViterbi(chain *crf.Chain, scores [][]float32, allowed func(t, y int) bool) []uint8 {
	boundary, moves := chain.Labels, chain.Model(0).Transitions
	best, paths := slices.Repeat([]float64{math.Inf(-1)}, boundary+1), make([][]uint8, boundary+1)
	best[boundary] = 0
	for t := range len(scores) + 1 {
		next, nextPaths := slices.Repeat([]float64{math.Inf(-1)}, boundary+1), make([][]uint8, boundary+1)
		for y := range next {
			if (y == boundary) != (t == len(scores)) || y < boundary && !allowed(t, y) {
				continue
			}
			for x := range best {
				if score := best[x] + float64(moves[x*(boundary+1)+y]); score > next[y] {
					next[y], nextPaths[y] = score, append(slices.Clone(paths[x]), uint8(y))
				}
			}
			if y < boundary {
				next[y] += float64(scores[t][y])
			}
		}
		best, paths = next, nextPaths
	}
	return paths[boundary][:len(scores)]
}

func plainTag(m *Model, tokens []token.Token) doc.Doc {
	var s sentence
	var d doc.Doc
	m.lookUp(&s, tokens)
	m.describe(&s, tokens)
	scores := plainScores(m, &m.pos, &m.POS, &s, tokens)
	for t, y := range plainViterbi(&m.POS, scores, func(t, y int) bool { return slices.Max(scores[t])-scores[t][y] <= float32(m.POSBeam)/crf.Unit }) {
		s.tokens()[t].tag, d.POS = y+1, append(d.POS, m.Tags[y])
	}
	canSpan := func(t, y int) bool {
		return y == outside || tokens[t].Kind <= token.Punct && scores[t][outside]-scores[t][y] <= float32(m.SpanBeam)/crf.Unit
	}
	scores = plainScores(m, &m.spans, &m.Entities, &s, tokens)
	biased := make([][]float32, len(scores))
	for t := range scores {
		if biased[t] = slices.Clone(scores[t]); s.style == styleLower {
			biased[t][outside] -= float32(m.LowerCaseBias) / crf.Unit
		}
	}
	entities := plainViterbi(&m.Entities, biased, canSpan)
	scores = plainScores(m, &m.spans, &m.Events, &s, tokens)
	events := plainViterbi(&m.Events, scores, func(t, y int) bool { return y == outside || canSpan(t, y) && entities[t] == outside })
	d.Entities, d.Events = appendSpans(nil, 0, entities), appendSpans(nil, 0, events)
	return d
}

func TestTheFastPathAgreesWithAPlainDecoder(t *testing.T) {
	file, err := os.ReadFile("../models/en.tagger")
	if err != nil {
		t.Fatal(err)
	}
	english, err := Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	_, invented := inventedModel(t)
	words := strings.Fields(`the a of in at on to is was will comes out kicks off opens launches game concert season finale
		tomorrow Friday new New York london Paper Moons ATLAS Zorblat xqzzy 's n't , . ! : " 7 3/4 21st :) 🔥 @vale #tour $MOON http://example.com`)
	random := rand.New(rand.NewPCG(4, 4))
	var tokenizer token.Tokenizer
	for _, m := range []*Model{english, invented} {
		tagger, got := m.NewTagger(), doc.Doc{}
		for range 600 {
			var text strings.Builder
			for range random.IntN(25) {
				text.WriteString(words[random.IntN(len(words))] + " ")
			}
			got.Tokens = tokenizer.Split(text.String())
			tagger.Tag(&got)
			want := plainTag(m, got.Tokens)
			if !slices.Equal(got.POS, want.POS) || !slices.Equal(got.Entities, want.Entities) || !slices.Equal(got.Events, want.Events) {
				t.Fatalf("%q: got %v %v %v, want %v %v %v", &text, got.POS, got.Entities, got.Events, want.POS, want.Entities, want.Events)
			}
		}
		if allocations := testing.AllocsPerRun(10, func() { tagger.Tag(&got) }); allocations > 0 {
			t.Errorf("tagging a post allocates %v times", allocations)
		}
	}
}

func TestRefusesADamagedFile(t *testing.T) {
	file, _ := inventedModel(t)
	changed := func(at int) []byte {
		damaged := slices.Clone(file)
		damaged[at]++
		return damaged
	}
	for want, damaged := range map[string][]byte{
		"not a tagger model": []byte("{}"),
		"format version 3":   changed(len(magic)),
		"cut short":          file[:len(file)/2],
		"damaged":            changed(len(file) - 50),
	} {
		if err := Verify(damaged); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// FuzzParse overwrites a part of a model, since a whole one is too large to mutate well.
func FuzzParse(f *testing.F) {
	file, _ := inventedModel(f)
	files := map[bool][]byte{false: file, true: version1File()}
	f.Add(true, uint32(len(magic)+1), []byte{0xff}, "wow Vale opens a shop")
	f.Add(false, uint32(bytes.Index(file, []byte(`"Labels":`))), []byte(`"Labels":9`), "Vale of Zia opens")
	f.Fuzz(func(t *testing.T, old bool, at uint32, patch []byte, text string) {
		damaged := slices.Clone(files[old])
		copy(damaged[int(at)%len(damaged):], patch)
		m, err := Parse(damaged)
		if err != nil {
			return
		}
		d := doc.Doc{Tokens: new(token.Tokenizer).Split(text)}
		if m.NewTagger().Tag(&d); len(d.POS) != len(d.Tokens) {
			t.Errorf("%d tags for %d tokens", len(d.POS), len(d.Tokens))
		}
	})
}
