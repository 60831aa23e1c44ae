package count

import (
	"math/bits"
	"slices"

	"twical/internal/mention"
)

// Weight is a number of independent posts, or voices, in fixed point. Sums of integers are the
// same in any order, which sums of floats are not.
type Weight int64

// Voice is the weight of one independent post.
const Voice Weight = 1 << 24

// Voices returns the weight as a number of independent posts.
func (w Weight) Voices() float64 { return float64(w) / float64(Voice) }

const (
	// maxDoublings makes a flood of any size worth a voice and a half.
	maxDoublings = 4
	// maxPerAuthor is how many entities one author can name with a day at full weight, and how many
	// places the author's posts can take on its shortlist without anybody else's.
	maxPerAuthor = mention.MaxEntities
)

// weigh gives every row its weight, and sums the weights.
func (c *DayCounts) weigh() {
	if c.weighed {
		return
	}
	c.countAuthorsPairs()
	crowds := crowdFinder{posts: c.posts}
	c.voices = 0
	for _, p := range c.pairs {
		crowds.find(p.rows)
		p.voices = 0
		for i := range p.rows {
			r := &p.rows[i]
			r.weight = c.weightOf(r)
			p.voices += r.weight
			addIf(r.first, &c.voices, r.weight)
		}
	}
	c.weighed = true
}

// countAuthorsPairs sets each post's authorsPairs.
func (c *DayCounts) countAuthorsPairs() {
	type activity struct{ pairs, lastPair int32 }
	var slots hashSlots
	authors, slotOf := make([]activity, slots.reset(len(c.posts))), make([]uint32, len(c.posts))
	for i := range c.posts {
		slotOf[i] = slots.of(c.posts[i].Author)
	}
	for n, p := range c.pairs {
		for i := range p.rows {
			if a := &authors[slotOf[p.rows[i].post]]; a.pairs == 0 || a.lastPair != int32(n) {
				*a = activity{a.pairs + 1, int32(n)}
			}
		}
	}
	authors[0].pairs = 0
	for i := range c.posts {
		c.posts[i].authorsPairs = authors[slotOf[i]].pairs
	}
}

// weightOf returns a row's share of a voice. It is less for a loose tie to the date, for a retweet,
// and for an author who names very many entities with the day.
func (c *DayCounts) weightOf(r *row) Weight {
	weight, post := r.tie.discount(c.shareOf(r)), &c.posts[r.post]
	if post.retweet {
		weight /= 2
	}
	if post.isProlific() {
		weight = weight * maxPerAuthor / Weight(post.authorsPairs)
	}
	return weight
}

func (p *countedPost) isProlific() bool { return p.authorsPairs > maxPerAuthor }

// shareOf divides one voice among the posts that have one author or one text, with an eighth more
// for each doubling of their number. In a sample, a post that stands alone stands for 2ⁿ such posts,
// while a crowd is still one crowd.
func (c *DayCounts) shareOf(r *row) Weight {
	if r.crowd == 1 {
		return Voice << c.level
	}
	doublings := Weight(min(bits.Len32(r.crowd)-1, maxDoublings))
	return (Voice + doublings*Voice/8) / Weight(r.crowd)
}

// crowdFinder finds the posts of a pair that share an author or a text.
type crowdFinder struct {
	posts []countedPost

	hashes        []crowdHashes // by row
	slots         hashSlots
	slotOf, sizes []uint32
}

// crowdHashes holds the hashes of a post's text, its author and its link card. A 0 joins no group.
type crowdHashes [len(mention.Signature{}) + 2]uint32

// find sets each row's crowd.
func (f *crowdFinder) find(rows []row) {
	if rows[0].crowd = 1; len(rows) == 1 {
		return
	}
	f.hashes = slices.Grow(f.hashes[:0], len(rows))[:len(rows)]
	for i := range rows {
		p, hashes := &f.posts[rows[i].post], &f.hashes[i]
		n := copy(hashes[:], p.Signature[:])
		// People who share one link but give the date in their own words are independent.
		if rows[i].crowd, hashes[n], hashes[n+1] = 1, p.Author, 0; rows[i].inCard {
			hashes[n+1] = p.Card
		}
	}
	for position := range len(crowdHashes{}) {
		f.group(rows, position)
	}
}

// group raises each row's crowd to the number of rows that have its hash in one position.
func (f *crowdFinder) group(rows []row, position int) {
	f.sizes, f.slotOf = zeroed(f.sizes, f.slots.reset(len(rows))), f.slotOf[:0]
	for i := range rows {
		slot := f.slots.of(f.hashes[i][position])
		f.slotOf = append(f.slotOf, slot)
		f.sizes[slot]++
	}
	f.sizes[0] = 0
	for i, slot := range f.slotOf {
		rows[i].crowd = max(rows[i].crowd, f.sizes[slot])
	}
}
