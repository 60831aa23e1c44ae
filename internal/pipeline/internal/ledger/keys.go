package ledger

import (
	"encoding/binary"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/shared/post"
)

// The first letter of a key says what its row holds. docs/architecture.md has the rest of each key.
const (
	byAuthor     = "a" // an index from an author to a filing
	sharedPosts  = "b" // the record and text of a post that is too long to repeat for each day
	closures     = "c" // an account is closed
	byDay        = "d" // a post's record and text, once for each day that it names
	frozenDays   = "f" // the entries of a day whose posts have expired
	skips        = "k" // a queue.Skip that has been added to the status
	dayList      = "l" // a DayInfo
	byID         = "p" // all that is known of an id
	waiting      = "q" // a retraction whose posts have not been looked for yet
	summaries    = "s"
	shortlists   = "t"
	hashedDelete = "u" // a delete of which only the hash of the id is known
)

// The byte after an id in a key.
const (
	retracted = "\x00" // the id was deleted or edited, or its account was closed
	filed     = "\x01" // the filing of a post, by its variant
	pinned    = "\x02" // the filing of a post that a frozen day shows
	linked    = "\x03" // leads to the filing of a retweet of the id, or of a post with it as its alias
	aliasOf   = "\x04" // holds the id of a post that has this id as a further alias
)

// idKeyBytes is the length of what idKey returns.
const idKeyBytes = 1 + positionBytes + 8

// idKey starts the key of every row about an id.
func idKey(source, id string) string {
	return idKeyOf(mention.PositionOf(id), mention.KeyOf(source, id))
}

func idKeyOf(position mention.Position, key mention.PostKey) string {
	b := append(append(make([]byte, 0, idKeyBytes), byID...), position[:]...)
	return string(binary.BigEndian.AppendUint64(b, uint64(key)))
}

const positionBytes = len(mention.Position{})

func number(n uint64) string { return string(binary.BigEndian.AppendUint64(nil, n)) }

// dateBytes is the length of what dateKey adds to a prefix.
const dateBytes = 4

func dateKey(prefix string, date post.Day) string {
	return string(binary.BigEndian.AppendUint32([]byte(prefix), uint32(date)+1<<31))
}

// dateOf returns the date that follows a key's first letter.
func dateOf(key string) post.Day { return post.Day(binary.BigEndian.Uint32([]byte(key[1:])) - 1<<31) }

func dayKey(date post.Day, lang string) string { return dateKey(byDay, date) + lang + "\x00" }

// maxLevel is the highest level of sampling, one post in 2^20. That is enough for a day of a hundred billion
// posts.
const maxLevel = 20

// recordKey returns the key of a post's row under a day. Rows sort first by descending count.LevelOf, so that a
// sample of any size is the day's first rows. They then sort by id, so that new posts fall in few nodes.
func recordKey(date post.Day, lang, id string, key mention.PostKey) string {
	b := append(make([]byte, 0, 32), dayKey(date, lang)...)
	position := mention.PositionOf(id)
	b = append(append(b, byte(maxLevel-min(count.LevelOf(key), maxLevel))), position[:]...)
	return string(binary.BigEndian.AppendUint64(b, uint64(key)))
}

// recordTailBytes is what recordKey adds to dayKey.
const recordTailBytes = 1 + positionBytes + 8
