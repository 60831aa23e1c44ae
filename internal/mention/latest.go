package mention

import (
	"cmp"
	"slices"
	"time"

	"twical/shared/post"
)

// Latest holds the times of the newest posts, newest first. It is the same in whatever order, and
// however often, the posts are added.
type Latest []Stamp

// Stamp is the time of one post, and what a delete finds the post by.
type Stamp struct {
	At       time.Time `cbor:"1,keyasint"`
	Post     PostKey   `cbor:"2,keyasint"` // the key of its id, xor its Variant
	Variant  uint64    `cbor:"3,keyasint,omitempty"`
	Position Position  `cbor:"4,keyasint"`
	Author   uint64    `cbor:"5,keyasint,omitempty"`
}

func stampOf(p *post.Post) Stamp {
	return Stamp{p.CreatedAt, KeyOf(p.Source, p.ID) ^ PostKey(p.Variant), p.Variant, PositionOf(p.ID), AuthorOf(p.Source, p.User)}
}

// IDKey returns the key of the post's id.
func (s Stamp) IDKey() PostKey { return s.Post ^ PostKey(s.Variant) }

const (
	// The anchor is found among anchorPosts. As many again are kept, to take the place of deleted ones.
	anchorPosts = 16
	latestPosts = 2 * anchorPosts
	// strayGap is the least silence before a post that can make it a stray.
	strayGap = 3 * 24 * time.Hour
)

// Add adds one post.
func (l *Latest) Add(s Stamp) {
	i, found := slices.BinarySearchFunc(*l, s, func(a, b Stamp) int { return cmp.Or(b.At.Compare(a.At), cmp.Compare(a.Post, b.Post)) })
	if !found && i < latestPosts && !s.At.IsZero() {
		s.At = s.At.UTC()
		*l = slices.Insert((*l)[:min(len(*l), latestPosts-1)], i, s)
	}
}

// Merge adds the posts of another Latest.
func (l *Latest) Merge(other Latest) {
	for _, s := range other {
		l.Add(s)
	}
}

// mayTake reports whether a post of that time could be among the newest.
func (l Latest) mayTake(at time.Time) bool { return len(l) < latestPosts || !at.Before(l[len(l)-1].At) }

// Without leaves out the posts that are gone. If the list was full and all of them are gone, it keeps the oldest,
// whose time is an upper bound on that of every remaining post.
func (l Latest) Without(gone func(Stamp) bool) Latest {
	left := slices.DeleteFunc(slices.Clone(l), gone)
	if len(left) == 0 && len(l) == latestPosts {
		return l[len(l)-1:]
	}
	return left
}

// Newest returns the time of the newest post, or zero if there is none.
func (l Latest) Newest() time.Time {
	if len(l) == 0 {
		return time.Time{}
	}
	return l[0].At
}

// Anchor returns the time of the newest post that is not a stray. Strays are a minority of the
// newest posts that follow a silence of over three days, which is also long for the pace of the others.
func (l Latest) Anchor() time.Time {
	l = l[:min(len(l), anchorPosts)]
	for i := (len(l) - 1) / 2; i > 0; i-- {
		if silence := l[i-1].At.Sub(l[i].At); silence > max(strayGap, l[i].At.Sub(l[(i+len(l))/2].At)*2) {
			return l[i].At
		}
	}
	return l.Newest()
}
