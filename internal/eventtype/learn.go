package eventtype

import (
	"cmp"
	"slices"

	"twical/shared/ml/linklda"
)

// rows is the counts of each phrase, entity or word of a vocabulary, by topic.
type rows [][]linklda.Count

// rowsOf reads n rows of a sampler's counts, and takes the seeds out of them.
func rowsOf(n int, seeds []linklda.Seed, read func(item int) []linklda.Count) rows {
	r := make(rows, n)
	for item := range r {
		r[item] = read(item)
	}
	for _, s := range seeds {
		at := slices.IndexFunc(r[s.Item], func(c linklda.Count) bool { return c.Topic == uint32(s.Topic) })
		if r[s.Item][at].N -= float32(s.Count); r[s.Item][at].N == 0 {
			r[s.Item] = slices.Delete(r[s.Item], at, at+1)
		}
	}
	return r
}

// learn turns the sampler's last state into named types.
func learn(d *dataset, s *linklda.Sampler, topics int) *language {
	field := func(f int) rows {
		return rowsOf(d.Corpus.Fields[f].Words, d.Corpus.Fields[f].Seeds, func(w int) []linklda.Count { return s.WordCounts(nil, f, w) })
	}
	phrases := rowsOf(d.Corpus.Docs, d.Corpus.Seeds, func(doc int) []linklda.Count { return s.DocCounts(nil, doc) })
	entities, words := field(entityField), field(wordField)

	sizes, total := phrases.sizes(topics), 0.0
	order := make([]int, topics)
	for k := range order {
		order[k] = k
		total += sizes[k]
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[b], sizes[a]) })

	// The paper lists the phrases with the highest P(type | phrase). That is 1 for many a phrase
	// seen twice, so it is weighted by the phrase's count.
	topPhrases := phrases.top(topics, d.Phrases.Texts, func(n, all float64) float64 { return n * n * n / (all * all) })
	topEntities := entities.top(topics, d.Entities.Texts, func(n, _ float64) float64 { return n })

	l := &language{Lang: d.Lang, Posts: d.Posts}
	typeOf := make([]uint32, topics)
	for t, k := range order {
		typeOf[k] = uint32(t)
		l.Types = append(l.Types, Type{
			Lang: d.Lang, Number: t + 1, Share: sizes[k] / max(total, 1),
			Phrases: topPhrases[k], Entities: topEntities[k],
		})
	}
	l.Phrases, l.Entities, l.Words = phrases.table(d.Phrases, typeOf), entities.table(d.Entities, typeOf), words.table(d.Words, typeOf)
	l.nameTypes()
	return l
}

func (r rows) sizes(topics int) []float64 {
	sizes := make([]float64, topics)
	for _, row := range r {
		for _, c := range row {
			sizes[c.Topic] += float64(c.N)
		}
	}
	return sizes
}

func sumOf(row []linklda.Count) (sum float64) {
	for _, c := range row {
		sum += float64(c.N)
	}
	return sum
}

// top returns each topic's best items, given a score of an item's count there and in all.
func (r rows) top(topics int, texts []string, score func(n, all float64) float64) [][]string {
	type scored struct {
		text  string
		score float64
	}
	byTopic := make([][]scored, topics)
	for item, row := range r {
		all := sumOf(row)
		for _, c := range row {
			byTopic[c.Topic] = append(byTopic[c.Topic], scored{texts[item], score(float64(c.N), all)})
		}
	}
	best := make([][]string, topics)
	for k, items := range byTopic {
		slices.SortStableFunc(items, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
		for _, item := range head(items, shownTerms) {
			best[k] = append(best[k], item.text)
		}
	}
	return best
}

// table keeps the rows that have enough tokens to say something, with topics numbered as types.
func (r rows) table(v vocabulary, typeOf []uint32) (t table) {
	const minTokens = 3
	for item, row := range r {
		if sumOf(row) >= minTokens {
			row = slices.Clone(row)
			for i := range row {
				row[i].Topic = typeOf[row[i].Topic]
			}
			t.add(v.Keys[item], row)
		}
	}
	return t
}
