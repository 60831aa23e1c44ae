package linklda

// topicMask lets the compiler see that a topic is inside an array of MaxTopics.
const topicMask = MaxTopics - 1

// random is SplitMix64. It is not math/rand's, whose calls are not inlined and whose streams
// cost more to start than a small block does to sample.
type random uint64

func (r *random) next() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// fraction returns a number in [0, 1).
func (r *random) fraction() float32 { return float32(int32(r.next()>>40)) * (1.0 / (1 << 24)) }

// stream returns random numbers of their own for each seed and step.
func stream(seed, step uint64) random {
	r := random(seed)
	r = random(r.next() + step)
	return random(r.next())
}

// lane samples one row of the grid, with its own copy of the topics' totals.
//
// Products are wrapped in float32() wherever they are added to, which forbids a fused
// multiply-add, so that arm64 draws what amd64 does.
type lane struct {
	totals  [MaxTopics]float32 // n[k]
	inverse [MaxTopics]float32 // 1 / (n[k] + Vβ)
	weight  [MaxTopics]float32 // (n[d][k] + α) / (n[k] + Vβ), for the document in hand
	random  random
	warmed  uint32 // keeps the compiler from dropping warm's reads
}

// sample draws a new topic for each token of a block.
func (l *lane) sample(s *Sampler, f *field, b *block) {
	copy(l.totals[:], f.totals)
	for k, n := range f.totals {
		l.inverse[k] = 1 / (n + f.priorSum)
	}
	first := int32(0)
	for _, v := range b.visits {
		l.sampleDoc(s, f, s.doc(v.doc), b.rows[first:v.end], b.topics[first:v.end])
		first = v.end
	}
}

// sampleDoc draws for some tokens of one document. A token's mass is split in three:
//
//	stay   (n[w][old] - 1 + β) · weight[old], with the token left out of the weight
//	seen   Σ n[w][k] · weight[k] over the word's other topics
//	unseen Σ β · weight[k] over all other topics
//
// Most tokens keep their topic, and then nothing is written. Few draws fall in unseen, the only part that loops
// over all topics.
func (l *lane) sampleDoc(s *Sampler, f *field, doc []float32, rows []uint32, topics []uint16) {
	alpha, beta, priorSum, counts := s.alpha, s.beta, f.priorSum, f.counts
	l.warm(counts, rows)
	weights := l.setWeights(doc, alpha)
	topics = topics[:len(rows)]
	for i := 0; i < len(rows); i++ {
		at := rows[i]
		old := uint32(topics[i]) & topicMask
		row := counts.row(at)
		var seen float32
		own := 0
		for _, c := range row {
			seen += float32(c.N * l.weight[c.Topic&topicMask])
			own += int((c.Topic - old) >> 31) // counts the topics below old, without a branch
		}
		oldInverse := 1 / (l.totals[old] - 1 + priorSum)
		oldWeight := float32((doc[old] - 1 + alpha) * oldInverse)
		stay := float32((row[own].N - 1 + beta) * oldWeight)
		seen -= float32(row[own].N * l.weight[old])
		others := weights - l.weight[old]
		mass := stay + seen + float32(beta*others)
		u := float32(l.random.fraction()*mass) - stay
		// As long as tokens keep their topic, the next token with the same word and topic has the same masses.
		for u < 0 && i+1 < len(rows) && (rows[i+1]^at)|(uint32(topics[i+1])^old) == 0 {
			i++
			u = float32(l.random.fraction()*mass) - stay
		}
		if u < 0 {
			continue
		}

		l.weight[old] = 0
		var topic uint32
		if u < seen {
			j := 0
			for ; j < len(row)-1; j++ {
				if u -= float32(row[j].N * l.weight[row[j].Topic&topicMask]); u < 0 {
					break
				}
			}
			topic = row[j].Topic & topicMask
			row[j].N++
			counts.decrement(at, own)
		} else {
			topic = pick(l.weight[:len(doc)], (u-seen)/beta) & topicMask
			counts.decrement(at, own)
			counts.add(at, topic, 1)
		}
		topics[i] = uint16(topic)

		doc[old]--
		l.totals[old]--
		l.inverse[old], l.weight[old] = oldInverse, oldWeight
		doc[topic]++
		l.totals[topic]++
		l.inverse[topic] = 1 / (l.totals[topic] + priorSum)
		weight := float32((doc[topic] + alpha) * l.inverse[topic])
		weights = others + oldWeight + (weight - l.weight[topic])
		l.weight[topic] = weight
	}
}

// warm reads the rows before they are needed, to bring them into the cache. Here the cache misses can overlap.
// Between draws they cannot, since the draws' branches are not predictable.
func (l *lane) warm(counts wordCounts, rows []uint32) {
	var sum uint32
	for _, at := range rows {
		sum += counts[at].Topic
	}
	l.warmed = sum
}

// setWeights makes a document the current one, and returns the sum of its weights.
func (l *lane) setWeights(doc []float32, alpha float32) float32 {
	weight, inverse := l.weight[:len(doc)], l.inverse[:len(doc)]
	var sum, other float32 // taking turns, so that an addition need not wait for the last
	for k, n := range doc {
		w := float32((n + alpha) * inverse[k])
		weight[k] = w
		sum, other = other, sum+w
	}
	return sum + other
}

// pick returns the index at which the running sum passes u. Rounding may leave it the last.
func pick(weights []float32, u float32) uint32 {
	for k, w := range weights {
		if u -= w; u < 0 {
			return uint32(k)
		}
	}
	return uint32(len(weights) - 1)
}
