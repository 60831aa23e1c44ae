// Package calendar holds the calendar as users read it: entries, days, queries and the Reader
// that answers them.
package calendar

import (
	"time"

	"twical/shared/post"
)

// Calendar is a run of days, in ascending order.
type Calendar struct {
	Days []Day `json:"days"`
	// HeldBack is how many further entries match the query, but with less confidence than it asks for.
	HeldBack int `json:"held_back,omitempty"`
}

// All yields each entry with the day on which it is listed.
func (c Calendar) All(yield func(post.Day, *Entry) bool) {
	for _, day := range c.Days {
		for i := range day.Entries {
			if !yield(day.Date, &day.Entries[i]) {
				return
			}
		}
	}
}

// Len returns the number of entries.
func (c Calendar) Len() (n int) {
	for _, day := range c.Days {
		n += len(day.Entries)
	}
	return n
}

// Day is one day's entries, by descending score.
type Day struct {
	Date    post.Day `json:"date"`
	Entries []Entry  `json:"entries"`
}

// Entry is one event.
type Entry struct {
	ID              string     `json:"id"`
	Entity          string     `json:"entity"`
	Phrase          string     `json:"phrase"`
	Type            string     `json:"type"`
	TypeProbability float64    `json:"type_probability"`
	Score           float64    `json:"score"`
	Posts           int        `json:"posts"`
	Authors         int        `json:"authors"`
	Lang            string     `json:"lang"`
	Until           *post.Day  `json:"until,omitempty"`
	Related         []string   `json:"related"`
	Evidence        []Evidence `json:"evidence"`

	// Title tells what happens, in one line of at most 100 characters.
	Title string `json:"title"`
	// Confidence is the probability that the entity and the date are right.
	Confidence float64     `json:"confidence"`
	Status     EventStatus `json:"status"`
	// PreviousDate is the day that a rescheduled event left.
	PreviousDate *post.Day `json:"previous_date,omitempty"`
	// Starts is the first day of an event that began before the day on which it is listed.
	Starts *post.Day `json:"starts,omitempty"`
	Time   string    `json:"time,omitempty"`   // HH:MM
	Offset string    `json:"offset,omitempty"` // of Time from UTC, such as -04:00
	Place  string    `json:"place,omitempty"`

	// Only a store knows an entry's history.
	FirstSeen time.Time `json:"first_seen,omitzero"`
	Updated   time.Time `json:"updated,omitzero"`
	Revision  int       `json:"revision,omitempty"`
	Edited    bool      `json:"edited,omitempty"`

	// Aliases are the other names of the entity: its short forms, hashtags and cashtags.
	Aliases []string `json:"aliases,omitempty"`
	// Matched lists the names of the query's watch list that found this entry.
	Matched []string `json:"matched,omitempty"`
	// UnknownAuthors is how many of Authors stand for posts that name no author, each of which counts as one.
	UnknownAuthors int `json:"unknown_authors,omitempty"`
}

// Span returns the first and last day of an entry that is listed on the given day.
func (e *Entry) Span(listed post.Day) (first, last post.Day) {
	first, last = listed, listed
	if e.Starts != nil {
		first = *e.Starts
	}
	if e.Until != nil {
		last = *e.Until
	}
	return first, last
}

// EventStatus says whether an event is still on, as schema.org's eventStatus does.
type EventStatus string

// A cancelled or postponed entry stays on its day. A rescheduled one stands on its new day only.
const (
	Scheduled   EventStatus = "scheduled"
	Cancelled   EventStatus = "cancelled"
	Postponed   EventStatus = "postponed" // and no new day is known
	Rescheduled EventStatus = "rescheduled"
)

// Evidence is a post behind an entry.
type Evidence struct {
	ID        string    `json:"id"`
	Source    string    `json:"source,omitempty"`
	CreatedAt time.Time `json:"created_at"`
	URL       string    `json:"url,omitempty"`
	Text      string    `json:"text,omitempty"`

	// Key tells apart posts that share an ID. A store finds the post's text by it.
	Key uint64 `json:"-" cbor:"key,omitempty"`
}

// Detail is an entry with all that explains it.
type Detail struct {
	Entry
	Date    post.Day      `json:"date"`
	Phrases []PhraseCount `json:"phrases"`
	// Mentions is how often the entity is named with each date near this one.
	Mentions []DayCount `json:"mentions"`
	// MergedIDs are the ids of entries merged into this one, which still resolve to it.
	MergedIDs []string `json:"merged_ids,omitempty"`
	// Reasons say why the entry is believed or doubted, the weightiest first.
	Reasons []Reason `json:"reasons,omitempty"`

	// Pairs are the counts that the entry is made of, the strongest first. A store finds the entry's
	// posts by them, and knows by them that it is the same event after its name has changed.
	Pairs []Pair `json:"-"`
}

// Reason is one thing that raises or lowers an entry's confidence.
type Reason struct {
	Text string `json:"text"`
	// Weight is what it adds to the log-odds. It is negative for a reason to doubt.
	Weight float64 `json:"weight"`
}

// Pair stands for the posts that name one entity with one date, in the entry's language.
type Pair struct {
	EntityKey string
	Date      post.Day
	Posts     int
}

// PhraseCount is an event phrase and the number of posts that use it.
type PhraseCount struct {
	Phrase string `json:"phrase"`
	Posts  int    `json:"posts"`
}

// DayCount is the number of posts that name an entity with a date.
type DayCount struct {
	Date  post.Day `json:"date"`
	Posts int      `json:"posts"`
}
