// Package mention reduces a tagged post to the Record that counting needs: its names, event
// phrases and dates, without its text.
package mention

import (
	"encoding/binary"
	"math/bits"
	"strconv"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"twical/internal/keyword"
	"twical/internal/nlp/doc"
	"twical/internal/publicity"
	"twical/shared/post"
)

// The most that one post adds to the counts. What stands later in the post is left out.
const (
	MaxEntities = 12
	MaxPhrases  = 12
	MaxDates    = 14
	MaxPlaces   = 3
	// MaxNameBytes bounds a name or a phrase. A longer span is a tagging error, and is left out.
	MaxNameBytes = 160
)

// Record is what is kept of a post that has an entity and a date.
type Record struct {
	Source, ID string
	Variant    uint64 // tells apart different posts that share an ID
	Alias      string // a second id that a delete may name
	CreatedAt  time.Time
	EditedAt   time.Time
	Written    post.Day // the author's day
	Lang       string
	Author     uint64 // see AuthorOf
	RetweetOf  string // the id of the original, if the network gives it
	// OriginalAuthor is the hash of the original's author, if the network gives that.
	OriginalAuthor uint64

	Signature Signature
	Card      uint32 // a hash of the link card's words, or 0

	Retweet, Unquotable, Bot bool
	Shape                    Shape

	Entities []Entity // with distinct keys
	Phrases  []Phrase // with distinct keys
	Dates    []Date   // with distinct days
	Places   []Place  // with distinct keys
	Keywords []keyword.Hash
}

// Shape describes the form of a post's text. The counts stop at 255.
type Shape struct {
	Words, Links, Hashtags, Mentions uint8

	Question    bool // it has a question mark
	Reply       bool // it starts with a handle
	FirstPerson bool // it says "I", "me" or "my"
}

// Entity is a name in a post.
type Entity struct {
	Key  string // see namekey.Of
	Text string // as written
	// Before and After are the capitalised words next to the name, which may belong to it.
	Before, After string
	// Prev and Next are the tokens on each side of the name, or 0 at an end of the post.
	Prev, Next keyword.Hash
	Role       Role
	Span
}

// Role is what a name does in its sentence, where the words around it tell.
type Role uint8

// The roles of a name.
const (
	Actor    Role = iota // any other use
	Location             // "in Chicago"
	Venue                // "at Fenway Park"
	Credit               // "via YouTube", "- Reuters", a dateline, or the act that a tribute imitates
	Common               // no word of it was read as a proper noun
	Roles                // their number
)

// Phrase is an event phrase in a post.
type Phrase struct {
	Key  string // its words in lower case, with single spaces
	Verb bool   // one of its words was read as a verb
	Span
}

// Date is a day that a post refers to.
type Date struct {
	Day     post.Day
	Kind    doc.DateKind
	InRange bool
	Quoted  bool // it stands alone in quotation marks, as a title does
	InCard  bool // it stands in the link card, which may have been written days before the post
	Clock   doc.Clock
	Status  doc.Status
	Sense   doc.Sense
	// Publicity says how far the post ties a happening of public interest to the day.
	Publicity publicity.Rating
	Span
}

// Place is the name of where a post says that its event takes place.
type Place struct {
	Key, Text string // as in an Entity
	Span
}

// Span is the tokens of a post from First up to End, and the number of their sentence.
// All three stop at 255.
type Span struct{ First, End, Sentence uint8 }

// PostKey is a hash that identifies a post. Its order is as good as random, and picks the samples.
type PostKey uint64

// KeyOf returns the key of an id, which is what a delete names. An empty source is X.
func KeyOf(source, id string) PostKey {
	if source == "" {
		source = post.SourceX
	}
	return PostKey(xxh3.HashStringSeed(id, xxh3.HashString(source)))
}

// Position is some bytes that sort ids of one kind in their own order. Networks make ids that grow
// with time, so a store that sorts posts by it finds those of one moment together.
type Position [6]byte

// PositionOf takes only the part of an id after the last slash, since what stands before it names an account.
func PositionOf(id string) (p Position) {
	id = id[strings.LastIndexByte(id, '/')+1:]
	if id != "" && id[0]-'0' <= 9 && id[len(id)-1]-'0' <= 9 {
		if number, err := strconv.ParseUint(id, 10, 64); err == nil {
			var digits [9]byte
			digits[0] = byte(bits.Len64(number))
			binary.BigEndian.PutUint64(digits[1:], number<<bits.LeadingZeros64(number))
			return Position(digits[:])
		}
	}
	copy(p[:], id)
	return p
}

// AuthorOf returns the hash of an account, or 0 for an unknown author.
func AuthorOf(source, user string) uint64 {
	if user == "" {
		return 0
	}
	return xxh3.HashStringSeed(user, uint64(KeyOf(source, "")))
}

// IDKey returns the key of the post's id, which all its variants and versions share.
func (r *Record) IDKey() PostKey { return KeyOf(r.Source, r.ID) }

// Key identifies one version of one post. Records with the same Key are duplicates.
func (r *Record) Key() PostKey {
	if r.Variant == 0 && r.EditedAt.IsZero() {
		return r.IDKey()
	}
	var version [16]byte
	binary.LittleEndian.PutUint64(version[:], r.Variant)
	binary.LittleEndian.PutUint64(version[8:], uint64(r.EditedAt.UnixMilli()))
	return PostKey(xxh3.HashSeed(version[:], uint64(r.IDKey())))
}
