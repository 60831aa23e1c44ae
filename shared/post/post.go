// Package post holds the two values that every stage shares: a Post and a calendar Day.
package post

import "time"

// The networks that posts come from. Ids are unique within a source.
const (
	SourceX        = "x"
	SourceBluesky  = "bluesky"
	SourceMastodon = "mastodon"
	SourceReddit   = "reddit"
	SourceTelegram = "telegram"
)

// Post is one message, or the notice that one was deleted.
type Post struct {
	ID     string
	Source string
	User   string // empty for an unknown author, which is not one author
	Lang   string // lower-case language tag, empty if the post has none
	Text   string // valid UTF-8, as printed: HTML entities are decoded
	URL    string

	CreatedAt time.Time // zero only where a command needs no time
	UTCOffset int32     // the author's offset in seconds, if HasOffset
	HasOffset bool

	RetweetOf         string
	OriginalUser      string // the author of the post that it retweets, if that is known
	OriginalCreatedAt time.Time

	// Variant tells apart different posts that share an ID, as the rows of two files that both count
	// from 1 do. It is zero where a network gave the ID. A delete reaches every variant of its ID.
	Variant uint64
	// Alias is a second id of the same post, such as a Mastodon server's own number for a status
	// whose ID is its uri. A delete of the Alias reaches the post too.
	Alias string
	// EditedAt is set on a new version of a post, which takes the place of any earlier one.
	EditedAt time.Time
	// Replaces lists the ids of earlier versions, on a network where an edit gets a new id.
	Replaces []string

	// CardBytes is how many bytes at the end of Text are the title of a linked page, not the author's words.
	CardBytes int
	// Unquotable marks a post that may count, but whose text and link are never shown.
	Unquotable bool
	// Bot marks a post from an account that says it is automated.
	Bot bool

	Deleted bool
	// AccountClosed, with Deleted and no ID, is the notice that all of User's posts are gone.
	AccountClosed bool
	// Withheld, with Deleted, stands for a post that is private or labelled as adult. It takes back any copy
	// that was read while the post was not.
	Withheld bool
}

// WrittenAt returns the time that the text's dates count from, on the author's clock.
// A retweet counts from its original. Without the author's offset, fallback is the zone.
func (p *Post) WrittenAt(fallback *time.Location) time.Time {
	at := p.CreatedAt
	if !p.OriginalCreatedAt.IsZero() {
		at = p.OriginalCreatedAt
	}
	if p.HasOffset {
		return at.In(FixedZone(int(p.UTCOffset)))
	}
	return at.In(fallback)
}
