package count

import (
	"math"
	"math/bits"
	"slices"
)

// Weight is a number of independent posts, or voices, in fixed point. Sums of integers are the
// same in any order, which sums of floats are not.
type Weight int64

// Voice is the weight of one independent post.
const Voice Weight = 1 << 24

// Voices returns the weight as a number of independent posts.
func (w Weight) Voices() float64 { return float64(w) / float64(Voice) }

// coarse is a pair's weight in four bytes: 64ths of a voice.
type coarse uint32

const coarseUnit = Voice / 64

func toCoarse(w Weight) coarse  { return coarse(min((w+coarseUnit/2)/coarseUnit, math.MaxUint32)) }
func (c coarse) weight() Weight { return Weight(c) * coarseUnit }

// weighed is a pair's row with its post and its share of a voice.
type weighed struct {
	row
	packedHead
	crowd  uint32 // the size of the largest group of the pair's posts with its author or its text
	weight Weight
}

// rowsOf returns a pair's rows, not weighed yet. They are valid until the next call.
func (c *Counts) rowsOf(p *pair) []weighed {
	c.weighed = c.weighed[:0]
	for i := p.lastRow; i != 0; i = c.rows.at(i).next {
		c.weighed = append(c.weighed, weighed{row: *c.rows.at(i), crowd: 1})
	}
	// Apart from the chain, these reads need not wait for each other.
	for i := range c.weighed {
		c.weighed[i].packedHead, _ = c.posts.head(c.weighed[i].post)
	}
	return c.weighed
}

// maxDoublings makes a flood of any size worth a voice and a half.
const maxDoublings = 4

// weigh returns a pair's rows, valid until the next call. Posts with one author or one text share
// a voice, and an eighth more for each doubling of their number.
func (c *Counts) weigh(p *pair) []weighed {
	rows := c.rowsOf(p)
	if len(rows) > 1 {
		c.findCrowds(rows, func(r *weighed) (uint32, bool) { return r.author, r.flags&hasAuthor != 0 })
		c.findCrowds(rows, func(r *weighed) (uint32, bool) { return r.opening, true })
		c.findCrowds(rows, func(r *weighed) (uint32, bool) { return r.closing, true })
	}
	for i := range rows {
		r := &rows[i]
		doublings := Weight(min(bits.Len32(r.crowd)-1, maxDoublings))
		r.weight = r.tie.discount((Voice + doublings*Voice/8) / Weight(r.crowd))
		if r.flags&isRetweet != 0 {
			r.weight /= 2
		}
	}
	return rows
}

// findCrowds groups the rows that have a hash by it.
func (c *Counts) findCrowds(rows []weighed, hash func(*weighed) (uint32, bool)) {
	c.sorted = c.sorted[:0]
	for i := range rows {
		if h, ok := hash(&rows[i]); ok {
			c.sorted = append(c.sorted, uint64(h)<<32|uint64(i))
		}
	}
	slices.Sort(c.sorted)
	for rest := c.sorted; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n]>>32 == rest[0]>>32 {
			n++
		}
		for _, member := range rest[:n] {
			r := &rows[uint32(member)]
			r.crowd = max(r.crowd, uint32(n))
		}
		rest = rest[n:]
	}
}

// refresh weighs the pairs that have new posts, and brings the margins up to date.
func (c *Counts) refresh() {
	for _, at := range c.stale {
		p, before := c.pairs.at(at), *c.pairs.at(at)
		var voices, owned Weight
		rows := c.weigh(p)
		for i := range rows {
			voices += rows[i].weight
			if rows[i].entity == rows[i].owner {
				owned += rows[i].weight
			}
		}
		p.voices, p.owned, p.stale = toCoarse(voices), toCoarse(owned), false
		entity, _ := c.partsOf(at)
		c.entities.at(entity).voices += p.voices.weight() - before.voices.weight()
		c.day(c.dayOf(at)).voices += p.owned.weight() - before.owned.weight()
		delete(c.summaries, at)
		c.touch(at)
	}
	c.stale = nil
}
