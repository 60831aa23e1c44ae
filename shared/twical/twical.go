// Package twical turns social posts into a calendar of significant events, past and coming.
// It is the one package that most programs need, and it does three things:
//
//   - A [Tagger] finds the names, event phrases, dates, times and places in one post.
//   - [Build] makes a calendar in memory from files or posts, and stores nothing.
//   - [Open] gives a [Store], which keeps a calendar as posts are added to it, and which
//     can be queried, followed and corrected.
//
// The Lambda functions use a Store as a [Worker]. The package links no database and no reader of Parquet
// or spreadsheets: a program passes in those that it wants.
//
// The models for English, Hindi, Tamil and Malayalam are built in.
package twical

import (
	"time"

	"twical/internal/lang"
	"twical/shared/calendar"
	"twical/shared/post"
)

// The types that most programs need from the packages post and calendar.
type (
	Post  = post.Post
	Day   = post.Day
	Entry = calendar.Entry
	Query = calendar.Query
)

// Options says how to read the text of posts. The zero value suits most uses.
type Options struct {
	// Models is a folder that 'twical train' wrote. Models that it lacks are the built-in ones.
	// Only Build uses its RankingFileName: a Store always ranks with the built-in model.
	Models string
	// Zone is the author's time zone for a post that carries no UTC offset. It decides which day "tomorrow" is.
	// If it is nil, that is UTC-6 for English, and Indian time for the other languages.
	Zone *time.Location
	// DayFirst reads 3/4 as 3 April.
	DayFirst bool
}

// Languages returns the tags of the languages that twical reads, such as "en".
func Languages() []string { return lang.Tags() }
