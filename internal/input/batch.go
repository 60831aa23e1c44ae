package input

import (
	"sync"
	"sync/atomic"
	"time"

	"twical/shared/post"
)

// A batch is full at either size. That is some milliseconds of tagging, beside which the cost of
// passing it to a worker is small.
const (
	batchBytes   = 256 << 10
	batchRecords = 2048
)

// decodeFunc appends the posts of one record in some format.
type decodeFunc func(d *Decoder, posts []post.Post, record []byte) ([]post.Post, []error)

// fileState is what the batches of one file share.
type fileState struct {
	name    string
	isTable bool
	dayZero time.Time // as in member
	notes   *notes    // nil unless the file is part of an account archive that has some
	givenUp atomic.Bool

	// Only the tally touches these.
	hasPosts, hasWithheld bool
	badRun                int   // bad records since the last post
	emptyRun              int   // records of any kind since the last post
	bytesWithoutPost      int64 // bytes of records since the last post
}

// record is the bytes of a batch up to end or, with err, a fault found in cutting the file.
type record struct {
	end, line      int
	err            error
	fatal, warning bool
}

// batch is a run of one file's records, and then what they decode to.
type batch struct {
	file                  *fileState
	format                decodeFunc
	data                  []byte
	records               []record
	last                  bool // of its file
	doneBytes, totalBytes int64

	posts                              []post.Post
	problems                           []Problem
	read, deletes, unmatched, withheld int
}

var batchPool = sync.Pool{New: func() any { return new(batch) }}

func (b *batch) recycle() {
	if cap(b.data) <= 4*batchBytes {
		*b = batch{data: b.data[:0], records: b.records[:0], posts: b.posts[:0]}
		batchPool.Put(b)
	}
}

func (b *batch) decode(d *Decoder) {
	start := 0
	d.withheld = 0
	for _, r := range b.records {
		var errs []error
		if r.err != nil {
			errs = []error{r.err}
		} else {
			b.posts, errs = b.format(d, b.posts, b.data[start:r.end])
			start = r.end
		}
		for _, err := range errs {
			b.problems = append(b.problems, Problem{File: b.file.name, Line: r.line, Err: err, Fatal: r.fatal, Warning: r.warning})
		}
		if d.opts.Strict && errs != nil && !r.warning {
			break
		}
	}
	for i := 0; b.file.notes != nil && i < len(b.posts); i++ {
		b.file.notes.complete(&b.posts[i])
	}
	d.json.release()
	b.withheld = d.withheld
	decoded := len(b.posts)
	b.posts = d.opts.Match.Filter(b.posts)
	b.unmatched = decoded - len(b.posts)
	for i := range b.posts {
		if p := &b.posts[i]; !p.Deleted {
			b.read++
		} else if !p.Withheld {
			b.deletes++
		}
	}
}

// batcher gathers one file's records into batches.
type batcher struct {
	*scanner
	file   *fileState
	format decodeFunc
	open   *batch
}

func (b *batcher) current() *batch {
	if b.open == nil {
		b.open = batchPool.Get().(*batch)
	}
	return b.open
}

// add copies a record that starts on the given line.
func (b *batcher) add(data []byte, line int) {
	c := b.current()
	c.data = append(c.data, data...)
	b.push(record{end: len(c.data), line: line})
}

// skip notes a record that cannot be decoded.
func (b *batcher) skip(line int, err error) { b.push(record{line: line, err: err}) }

// warn notes that the file may be misread, if there is a cause.
func (b *batcher) warn(cause error) {
	if cause != nil {
		b.push(record{err: cause, warning: true})
	}
}

func (b *batcher) push(r record) {
	c := b.current()
	c.records = append(c.records, r)
	if len(c.data) >= batchBytes || len(c.records) >= batchRecords {
		b.flush()
	}
}

func (b *batcher) flush() {
	if c := b.open; c != nil {
		b.open = nil
		c.file, c.format, c.doneBytes, c.totalBytes = b.file, b.format, b.doneBytes.Load(), b.totalBytes
		b.send(c)
	}
}

// finish ends the file, with the reason if it was not read to its end.
func (b *batcher) finish(line int, err error) {
	c := b.current()
	if c.last = true; err != nil {
		c.records = append(c.records, record{line: line, err: err, fatal: true})
	}
	b.flush()
}
