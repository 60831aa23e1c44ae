// Package mention reduces a tagged post to the Record that counting needs: its names, event
// phrases and dates, without its text.
package mention

import (
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"twical/internal/eventtype/cue"
	"twical/internal/nlp/doc"
	"twical/shared/post"
)

// The most that one post adds to the counts. What stands later in the post is left out.
const (
	MaxEntities = 12
	MaxPhrases  = 12
	MaxDates    = 14
	// MaxNameBytes bounds a name or a phrase. A longer span is a tagging error, and is left out.
	MaxNameBytes = 160
)

// Record is what is kept of a post that has an entity and a date.
type Record struct {
	Source, ID string
	CreatedAt  time.Time
	Written    post.Day // the author's day
	Lang       string
	Author     uint32 // a hash; 0 for an unknown author
	// Opening and Closing are hashes of the first and last words. Copies share at least one.
	Opening, Closing uint32
	Retweet          bool

	Entities []Entity // with distinct keys
	Phrases  []Phrase // with distinct keys
	Dates    []Date   // with distinct days
	Cues     []cue.Word
}

// Entity is a name in a post.
type Entity struct {
	Key  string // see EntityKey
	Text string // as written
	// Before and After are the capitalised words next to the name, which may belong to it.
	Before, After string
	Role          Role
	Place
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
	Key string // its words in lower case, with single spaces
	Place
}

// Date is a day that a post refers to.
type Date struct {
	Day     post.Day
	Kind    doc.DateKind
	InRange bool
	Quoted  bool // it stands alone in quotation marks, as a title does
	Place
}

// Place is where something stands in its post: tokens from First up to End, in a sentence.
// All three stop at 255.
type Place struct{ First, End, Sentence uint8 }

// PostKey identifies a post. Its order is as good as random, and picks the evidence.
type PostKey uint64

// KeyOf returns the key of the post with that id. An empty source is X.
func KeyOf(source, id string) PostKey {
	if source == "" {
		source = post.SourceX
	}
	return PostKey(xxh3.HashStringSeed(id, xxh3.HashString(source)))
}

// Key returns the key of the record's post.
func (r *Record) Key() PostKey { return KeyOf(r.Source, r.ID) }

// PartitionOf returns which of n partitions counts the entity with that key.
func PartitionOf(entityKey string, n int) int {
	if n == 1 {
		return 0
	}
	return int(xxh3.HashString(entityKey) % uint64(n))
}

// Partitions returns those of n partitions that need the record, in ascending order. Each takes
// the whole record, and counts its own entities.
func (r *Record) Partitions(n int) []int {
	partitions := make([]int, len(r.Entities))
	for i, e := range r.Entities {
		partitions[i] = PartitionOf(e.Key, n)
	}
	slices.Sort(partitions)
	return slices.Compact(partitions)
}

// Owner returns the index of the entity with the smallest key. The post adds to the totals in
// that entity's partition alone.
func (r *Record) Owner() int {
	owner := 0
	for i, e := range r.Entities {
		if e.Key < r.Entities[owner].Key {
			owner = i
		}
	}
	return owner
}
