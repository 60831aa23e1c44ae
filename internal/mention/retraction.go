package mention

import (
	"math"
	"time"

	"twical/shared/post"
)

// Retraction takes posts back. It names either a post's id or an author.
type Retraction struct {
	Source string `cbor:"1,keyasint,omitempty"`
	ID     string `cbor:"2,keyasint,omitempty"`
	Author uint64 `cbor:"3,keyasint,omitempty"`
	// At is the time of an edit, which takes back only the older versions of its post, or the time
	// when an account was closed, which leaves the posts of an account that opens again.
	// If it is zero, everything is taken back.
	At time.Time `cbor:"4,keyasint,omitzero"`
}

// AllVersions returns the retraction of every version of a post, past and future. Unlike a delete, it is not
// reported if it finds none.
func AllVersions(source, id string) Retraction {
	return Retraction{Source: source, ID: id, At: post.NewDay(9999, time.December, 31).Time()}
}

// AppendRetractions appends what a post takes back. Most posts take back nothing.
func AppendRetractions(dst []Retraction, p *post.Post) []Retraction {
	switch {
	case p.AccountClosed && p.User != "":
		dst = append(dst, Retraction{Author: AuthorOf(p.Source, p.User), At: p.CreatedAt.UTC()})
	case p.Withheld:
		dst = append(dst, AllVersions(p.Source, p.ID))
	case p.Deleted:
		dst = append(dst, Retraction{Source: p.Source, ID: p.ID})
	case !p.EditedAt.IsZero():
		dst = append(dst, Retraction{Source: p.Source, ID: p.ID, At: p.EditedAt.UTC()})
	}
	for _, id := range p.Replaces {
		if id != p.ID {
			dst = append(dst, Retraction{Source: p.Source, ID: id})
		}
	}
	return dst
}

// Retractions is a set of retractions, which may have come before their posts or after them.
// The zero value is empty.
type Retractions struct {
	// Each holds the latest At, in Unix milliseconds.
	posts   map[PostKey]int64
	authors map[uint64]int64
}

// Add adds a retraction. Adding it again changes nothing.
func (s *Retractions) Add(r Retraction) {
	if s.posts == nil {
		s.posts, s.authors = map[PostKey]int64{}, map[uint64]int64{}
	}
	at := int64(math.MaxInt64)
	if !r.At.IsZero() {
		at = r.At.UnixMilli()
	}
	if r.Author == 0 {
		raise(s.posts, KeyOf(r.Source, r.ID), at)
		return
	}
	raise(s.authors, r.Author, at)
	raise(s.authors, max(1, r.Author&math.MaxUint32), at) // all that a version 1 store kept of the hash
}

func raise[K comparable](times map[K]int64, key K, at int64) {
	if known, ok := times[key]; !ok || at > known {
		times[key] = at
	}
}

// Empty reports whether the set takes nothing back.
func (s *Retractions) Empty() bool { return s.posts == nil }

// ClosesAccounts reports whether any retraction names an author.
func (s *Retractions) ClosesAccounts() bool { return len(s.authors) > 0 }

// Voids reports whether a record is taken back: its post was deleted or has a later version, or its
// author's account is closed. A retweet has its original's words, so it goes when that is
// deleted or is edited later, and when that author's account is closed.
func (s *Retractions) Voids(r *Record) bool {
	if s.Empty() {
		return false
	}
	if at, ok := s.posts[r.IDKey()]; ok && r.EditedAt.UnixMilli() < at {
		return true
	}
	if r.RetweetOf != "" {
		if at, ok := s.posts[KeyOf(r.Source, r.RetweetOf)]; ok && max(r.CreatedAt.UnixMilli(), r.EditedAt.UnixMilli()) < at {
			return true
		}
	}
	return s.Closed(r) || s.closedAfter(r.OriginalAuthor, r.CreatedAt) || s.Deletes(r.Source, r.Alias)
}

// Closed reports whether a record's account was closed after it was posted. To take back the
// retweets of such a post too, add a Retraction of its id.
func (s *Retractions) Closed(r *Record) bool { return s.closedAfter(r.Author, r.CreatedAt) }

func (s *Retractions) closedAfter(author uint64, posted time.Time) bool {
	at, ok := s.authors[author]
	return ok && posted.UnixMilli() <= at
}

// VoidsStamp reports whether a stamp's post was deleted, or its account was closed.
func (s *Retractions) VoidsStamp(stamp Stamp) bool {
	return s.posts[stamp.IDKey()] == math.MaxInt64 || s.closedAfter(stamp.Author, stamp.At)
}

// Deletes reports whether the set has a delete of that id.
func (s *Retractions) Deletes(source, id string) bool {
	return id != "" && s.posts[KeyOf(source, id)] == math.MaxInt64
}
