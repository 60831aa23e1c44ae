package tagger

import (
	"context"
	"slices"

	"twical/shared/ml/crf"
)

// Adapt returns a copy of the model whose entities and event phrases are trained further on
// examples. It starts from the packed weights, so it needs none of the first training's data.
func (m *Model) Adapt(ctx context.Context, examples []Example, how crf.Training) (*Model, error) {
	d := &dataset{layout: &spansLayout, options: Options{Affixes: m.Affixes, Entities: how, Events: how}, examples: examples, describe: m.describeTagged()}
	old := append([]table{m.spans.affixes, {m.vocabulary, m.spans.words}}, m.spans.tables...)
	known := func(t table, w window) int { return len(t.blocks)/(w.rows*spansWidth) - 1 }

	w := m.Affixes.window(spansLayout.word)
	d.affixes = d.newFamily(w, old[0].index, known(old[0], w))
	d.words = d.newFamily(spansLayout.word, old[1].index, known(old[1], spansLayout.word))
	keyCounts, _ := d.countKeys()
	for k, t := range spansLayout.templates {
		// New keys get blocks too, or a name that the model has never met could not be learnt.
		x, size := slices.Clone(m.spans.tables[k].index), known(m.spans.tables[k], t.window)
		keys := mostFrequent(keyCounts[k], itself, 1, crf.MaxKeys-size)
		if size == 0 {
			x = crf.EmptyIndex(len(keys))
		}
		for _, key := range keys {
			if x.Insert(key, size+1) {
				size++
			}
		}
		d.tables = append(d.tables, d.newFamily(t.window, x, size))
	}
	d.number()

	start := func(chain crf.Chain) *crf.Model {
		weights := chain.Model(int(d.rows))
		for k, f := range append([]family{d.affixes, d.words}, d.tables...) {
			for row := range f.size * f.rows {
				at := row * spansWidth
				if at >= len(old[k].blocks) {
					at = row % f.rows * spansWidth // a new key starts with the weights of block 0, which it got while it was unknown
				}
				crf.Dequantise(weights.Row(int(f.firstRow)+row), old[k].blocks[at:], chain.FirstLane)
			}
		}
		return weights
	}
	return d.trainSpans(ctx, m, start(m.Entities), start(m.Events))
}
