package count

import (
	"math/bits"
	"slices"
	"strings"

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

// weigh gives every row its weight, sums the weights, and sorts the pairs by key.
func (c *DayCounts) weigh() {
	if c.weighed {
		return
	}
	slices.SortFunc(c.pairs, func(a, b *pair) int { return strings.Compare(a.key, b.key) })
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
	authors := make(map[uint32]activity, len(c.posts))
	for n, p := range c.pairs {
		for i := range p.rows {
			author := c.posts[p.rows[i].post].Author
			if a := authors[author]; author != 0 && (a.pairs == 0 || a.lastPair != int32(n)) {
				authors[author] = activity{a.pairs + 1, int32(n)}
			}
		}
	}
	for i := range c.posts {
		c.posts[i].authorsPairs = authors[c.posts[i].Author].pairs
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
	posts  []countedPost
	sorted []uint64
}

// find sets each row's crowd.
func (f *crowdFinder) find(rows []row) {
	for i := range rows {
		rows[i].crowd = 1
	}
	if len(rows) == 1 {
		return
	}
	f.group(rows, func(r *row) uint32 { return f.posts[r.post].Author })
	for position := range len(mention.Signature{}) {
		f.group(rows, func(r *row) uint32 { return f.posts[r.post].Signature[position] })
	}
	// People who share one link but give the date in their own words are independent.
	f.group(rows, func(r *row) uint32 {
		if r.inCard {
			return f.posts[r.post].Card
		}
		return 0
	})
}

// group raises each row's crowd to the number of rows with its hash. A hash of 0 joins no group.
func (f *crowdFinder) group(rows []row, hash func(*row) uint32) {
	f.sorted = f.sorted[:0]
	for i := range rows {
		if h := hash(&rows[i]); h != 0 {
			f.sorted = append(f.sorted, uint64(h)<<32|uint64(i))
		}
	}
	slices.Sort(f.sorted)
	for rest := f.sorted; len(rest) > 0; {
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
