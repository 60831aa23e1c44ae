package twical

import (
	"bytes"
	"context"

	"twical/internal/input"
)

// Input is some files of posts, and how to read them. They may be in any format that the command reads.
// For Parquet and xlsx, set Converters to formats.ParquetAndXLSX() of the package twical/shared/twical/formats.
type Input struct {
	Files []File
	ReadOptions
}

type (
	// File is the file or folder at the path Name or, with a Reader, a stream that goes by that name.
	File = input.File
	// ReadOptions gives hints about files that need them, and takes reports of bad records.
	// Its zero value detects the format, and skips what it cannot read.
	ReadOptions = input.Options
	// Problem is a record that was skipped, or a file that was not read to its end.
	Problem = input.Problem
	// ReadSummary counts the posts, deletes, bad records and failed files of an input.
	ReadSummary = input.Summary
	// Columns names the columns or JSON keys that hold a post's parts, where their names are unusual.
	Columns = input.Columns
	// Matcher keeps the posts that hold any of some words.
	Matcher = input.Matcher
)

// The values of ReadOptions.DateOrder, for a time such as 3/4/2026.
const (
	MonthFirst = input.MonthFirst
	DayFirst   = input.DayFirst
)

// NewMatcher returns a Matcher of whole words or phrases, in any letter case. With none it returns
// nil, which keeps every post.
func NewMatcher(words []string) (*Matcher, error) { return input.NewMatcher(words) }

// Files returns the input of some files or folders.
func Files(paths ...string) Input {
	var in Input
	for _, path := range paths {
		in.Files = append(in.Files, File{Name: path})
	}
	return in
}

// Posts returns the input of some posts. They pass the same checks as those of a file, and a post
// without an ID gets one from its content. The input can be read once.
func Posts(posts ...Post) Input {
	if len(posts) == 0 {
		return Input{}
	}
	var lines []byte
	for i := range posts {
		lines = append(input.AppendNative(lines, &posts[i]), '\n')
	}
	return Input{Files: []File{{Name: "posts", Reader: bytes.NewReader(lines)}}}
}

// Summary says what became of an input's posts. A bad record or an unreadable file is no error:
// it is counted here, and passed to ReadOptions.Report.
type Summary struct {
	ReadSummary
	Dated       int // posts that name a day
	Unsupported int // posts in a language without models
	Refused     int // posts that were read, but are dated in the future or are too long to keep
	Duplicates  int // posts with an entity and a date that had been seen before, and did not count again

	// Only Add and Replace fill in the fields below, and not on a deployment's store.
	Reread           int // duplicates that came with another time or other dates, and keep their first reading
	Replaced         int // posts that took the place of an earlier version or reading
	TakenBack        int // posts that counted, and no longer do
	Barred           int // posts that had been deleted or edited before they came, or whose account is closed or blocked
	UnmatchedDeletes int // deletes that named no post that counts
}

// Each calls visit with the input's posts and deletes, in batches and in order.
// The slice is valid only during the call.
func (in Input) Each(ctx context.Context, visit func([]Post) error) (ReadSummary, error) {
	passOn := func(posts []Post) ([]Post, error) { return posts, nil }
	return input.Read(ctx, in.Files, in.ReadOptions, func() func([]Post) ([]Post, error) { return passOn }, visit)
}
