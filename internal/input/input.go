// Package input reads posts from files and records in every form that users have them.
//
// One goroutine opens each file, unpacks it and cuts it into records (files.go, unpack.go,
// sniff.go, frame.go). Workers read each record's fields (json.go, table.go), apply its network's
// rules (bluesky.go and its like), build the post (build.go) and pass a batch of posts to the
// caller's function. Results are collected in input order (read.go).
//
// The formats are described as data: flat names in names.go, and nested JSON keys in keys.go.
package input

import (
	"errors"
	"fmt"
	"io"
	"time"

	"golang.org/x/text/encoding"
)

// The limits on input. A record past one is skipped, and the others still count.
const (
	MaxRecordBytes = 16 << 20
	MaxTextBytes   = 100 << 10

	maxNameBytes   = 512  // an id or an author
	maxURLBytes    = 2048 // a longer link is left out
	maxRecordPosts = 100_000
	maxUploadPosts = 10_000 // in one record of an upload
	// maxPageText is more than a record, since each retweet in a page takes its original's text.
	maxPageText = 64 << 20
)

// The limits past which the rest of a file is given up, since it may never end.
const (
	maxBytesWithoutPost = 4 << 30    // with no post among them
	maxBadRun           = 100_000    // bad records with no post among them
	maxEmptyRun         = 10_000_000 // blank rows and notices with no post among them
	maxLayers           = 4          // archives and compressions, one inside another
)

var (
	errLongRecord       = errors.New("the record is larger than the limit of 16 MB")
	errLongText         = errors.New("the text is longer than the limit of 100 KB")
	errLongName         = errors.New("the id or the author is longer than the limit of 512 bytes")
	errManyPosts        = errors.New("the record holds more than the limit of 100,000 posts")
	errUploadPosts      = errors.New("the record holds more than an upload's limit of 10,000 posts: send one post a line, or an array")
	errPageText         = errors.New("the record's posts and retweets have more text than the limit of 64 MB")
	errDeep             = errors.New("the JSON is nested deeper than the limit of 10,000 levels")
	errBytesWithoutPost = errors.New("gave up after 4 GB with no post: is this a compressed bomb or an endless line?")
	errBadRun           = errors.New("gave up after 100,000 bad records in a row")
	errEmptyRun         = errors.New("gave up after 10 million records with no post: is this a compressed bomb?")
	errLayers           = errors.New("the file is packed more than the limit of 4 times over")
	errOnlyWithheld     = errors.New("the file holds only posts that are private or labelled as adult, which are not read")
	errNoPosts          = errors.New("the file holds no post")
)

// File is a file or folder at the path Name or, with a Reader, a stream that goes by that name.
type File struct {
	Name   string
	Reader io.Reader
}

// Columns names the columns or JSON keys that hold a post's parts, where their names are unusual.
// In a table without a header they are numbers, from 1.
type Columns struct{ Text, Time, ID, User, Lang string }

// DateOrder says how to read a time stamp such as 3/4/2026.
type DateOrder uint8

// The orders of day and month.
const (
	UnknownOrder DateOrder = iota // the file must show it
	MonthFirst
	DayFirst
)

// Options says how to read. The zero value reads any format and wants a time on every post.
type Options struct {
	TimeOptional bool // also lets plain lines of text through
	Strict       bool // stop with the first Problem as the error
	Columns      Columns
	DateOrder    DateOrder
	Zone         *time.Location    // of time stamps that name none; nil takes them as written
	Encoding     encoding.Encoding // of files with no byte-order mark; nil is UTF-8
	Match        *Matcher          // nil keeps every post
	// Upload is for input from a client of a server. It lowers the limits on memory: a zstd window
	// may be 8 MB, as in HTTP, a page may hold 10,000 posts, and one large record is in flight at a time.
	Upload bool
	// Converters read the formats that are not text. Without them, such a file is refused.
	Converters Converters

	// Report and Progress are optional, and are called on Read's own goroutine.
	Report   func(Problem)
	Progress func(doneBytes, totalBytes int64) // the total is 0 when it is unknown
}

// Problem is a record that was skipped or, if Fatal, a file that was not read to its end.
// If Warning, nothing was skipped, but a file may have been misread.
type Problem struct {
	File    string
	Line    int // 0 for the whole file
	Err     error
	Fatal   bool
	Warning bool
}

func (p Problem) Error() string {
	if p.Line == 0 {
		return fmt.Sprintf("%s: %v", p.File, p.Err)
	}
	return fmt.Sprintf("%s:%d: %v", p.File, p.Line, p.Err)
}

func (p Problem) Unwrap() error { return p.Err }

// Summary counts what Read met.
type Summary struct {
	Posts       int // handed on
	Deletes     int // handed on
	Unmatched   int // left out by Options.Match
	Withheld    int // private, or labelled as adult
	Skipped     int // bad records
	FailedFiles int // unreadable, or with no post
}
