package twical

import (
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"twical/internal/input"
	"twical/internal/mention"
	"twical/internal/nlp"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/docjson"
)

// maxTaggedBytes bounds a batch's output, which can be fifty times the size of its text.
const maxTaggedBytes = 8 << 20

// WriteJSON tags the input on every core, and writes one line of JSON for each post, in input order,
// as 'twical tag' does. Its offsets count code points.
//
// A post with no time gets undatedAt, unless that is zero. Its zone is taken as the author's,
// unless it is time.UTC.
func (t *Tagger) WriteJSON(ctx context.Context, w io.Writer, in Input, undatedAt time.Time) (Summary, error) {
	var tagged Summary
	newWorker := func() *jsonWorker { return &jsonWorker{tagger: t.borrow(), undatedAt: undatedAt} }
	overflow := sync.OnceValue(newWorker)
	read, err := input.Read(ctx, in.Files, in.ReadOptions, func() func([]Post) (*jsonLines, error) {
		worker := newWorker()
		return func(posts []Post) (*jsonLines, error) { return worker.tag(posts), nil }
	}, func(lines *jsonLines) error {
		for ctx.Err() == nil {
			if _, err := w.Write(lines.json); err != nil {
				return fmt.Errorf("write the tagged posts: %w", err)
			}
			tagged.Dated += lines.Dated
			tagged.Unsupported += lines.Unsupported
			rest := lines.rest
			if jsonLinesPool.Put(lines); len(rest) == 0 {
				break
			}
			lines = overflow().tag(rest)
		}
		return nil
	})
	tagged.ReadSummary = read
	return tagged, err
}

// jsonLines is the output for a batch's first posts, and any posts that did not fit.
type jsonLines struct {
	json []byte
	mention.Tally
	rest []Post
}

var jsonLinesPool = sync.Pool{New: func() any { return new(jsonLines) }}

type jsonWorker struct {
	tagger    *nlp.Tagger
	encoder   docjson.Encoder
	undatedAt time.Time
}

func (w *jsonWorker) tag(posts []Post) *jsonLines {
	lines := jsonLinesPool.Get().(*jsonLines)
	*lines = jsonLines{json: lines.json[:0], rest: posts}
	w.tagger.TagAll(func(yield func(*Post) bool) {
		for len(lines.rest) > 0 && len(lines.json) < maxTaggedBytes {
			p := &lines.rest[0]
			if lines.rest = lines.rest[1:]; !p.Deleted && !yield(w.dated(p)) {
				return
			}
		}
	}, func(d *doc.Doc) {
		lines.json = w.encoder.Append(lines.json, d)
		lines.Count(d)
	})
	return lines
}

// dated gives a post without a time the one that the caller chose.
func (w *jsonWorker) dated(p *Post) *Post {
	if p.CreatedAt.IsZero() && !w.undatedAt.IsZero() {
		p.CreatedAt = w.undatedAt
		if _, offset := w.undatedAt.Zone(); !p.HasOffset && w.undatedAt.Location() != time.UTC {
			p.UTCOffset, p.HasOffset = int32(offset), true
		}
	}
	return p
}
