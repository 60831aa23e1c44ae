package main

import (
	"fmt"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"twical/internal/nlp"
	"twical/internal/nlp/docjson"
	"twical/shared/post"
)

// maxTaggedBytes bounds a batch's output, which can be fifty times the size of its text.
const maxTaggedBytes = 8 << 20

type tagFlags struct {
	input  inputFlags
	tagger taggerFlags
	at     string
}

func tagCommand() *cobra.Command {
	f := tagFlags{input: inputFlags{timeOptional: true}}
	cmd := &cobra.Command{
		Use:   "tag [FILE...]",
		Short: "Print each post's tokens, entities, event phrases and dates as JSON",
		Long: `Print one line of JSON for each post, in input order, duplicates included.
Offsets count Unicode code points.

FILE may be a folder, a compressed file, or plain lines of text. With none, or -, posts
come from standard input. "Tomorrow" and "Friday" count from the post's own time, so a
post that has none gets those dates only with --at.`,
		Example: `  echo 'Blue Atlas releases Paper Moons on Friday' | twical tag --at 2026-03-10
  twical tag tweets.csv --text-column Body > tagged.jsonl
  twical tag exports/ --match nasa,artemis | jq -r '.entities[].text'`,
		RunE: f.run,
	}
	f.input.register(cmd)
	f.tagger.register(cmd)
	cmd.Flags().StringVar(&f.at, "at", "", "the `TIME` of posts that have none: now, 2026-03-10 or 2026-03-10T14:00:00-04:00")
	return cmd
}

func (f *tagFlags) run(cmd *cobra.Command, args []string) error {
	at, err := parseAt(f.at)
	if err != nil {
		return err
	}
	newTagger, err := f.tagger.open()
	if err != nil {
		return err
	}
	in, err := f.input.open(cmd, args)
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	if isTerminal(out) {
		in.hideProgress()
	}

	newWorker := func() func([]post.Post) (*taggedLines, error) {
		w := &tagWorker{tagger: newTagger(), in: in, at: at}
		return func(posts []post.Post) (*taggedLines, error) { return w.tag(posts), nil }
	}
	overflow := sync.OnceValue(func() *tagWorker { return &tagWorker{tagger: newTagger(), in: in, at: at} })
	err = readPosts(cmd.Context(), in, newWorker, func(lines *taggedLines) error {
		for cmd.Context().Err() == nil {
			if _, err := out.Write(lines.json); err != nil {
				return fmt.Errorf("write the tagged posts: %w", err)
			}
			rest := lines.rest
			if taggedLinesPool.Put(lines); len(rest) == 0 {
				break
			}
			lines = overflow().tag(rest)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return in.finish()
}

// parseAt returns zero for no time. A time in a zone other than time.UTC is on the author's clock.
func parseAt(written string) (time.Time, error) {
	if written == "" {
		return time.Time{}, nil
	}
	if written == "now" {
		return time.Now().Truncate(time.Second), nil
	}
	if day, err := post.ParseDay(written); err == nil {
		return day.Time().Add(12 * time.Hour).In(time.FixedZone("", 0)), nil
	}
	at, err := time.Parse(time.RFC3339, written)
	if err != nil {
		return at, usagef("--at: %q is not now, a date such as 2026-03-10, or a time such as 2026-03-10T14:00:00-04:00", written)
	}
	return at, nil
}

// taggedLines is the output for a batch's first posts, and any posts that did not fit.
type taggedLines struct {
	json []byte
	rest []post.Post
}

var taggedLinesPool = sync.Pool{New: func() any { return new(taggedLines) }}

type tagWorker struct {
	tagger  *nlp.Tagger
	encoder docjson.Encoder
	in      *postInput
	at      time.Time
}

func (w *tagWorker) tag(posts []post.Post) *taggedLines {
	lines := taggedLinesPool.Get().(*taggedLines)
	lines.json = lines.json[:0]
	dated, unsupported := 0, 0
	for ; len(posts) > 0 && len(lines.json) < maxTaggedBytes; posts = posts[1:] {
		p := &posts[0]
		if p.Deleted {
			continue
		}
		if p.CreatedAt.IsZero() && !w.at.IsZero() {
			p.CreatedAt = w.at
			if _, offset := w.at.Zone(); !p.HasOffset && w.at.Location() != time.UTC {
				p.UTCOffset, p.HasOffset = int32(offset), true
			}
		}
		d := w.tagger.Tag(p)
		lines.json = w.encoder.Append(lines.json, d)
		if !d.Supported {
			unsupported++
		} else if len(d.Dates) > 0 {
			dated++
		}
	}
	w.in.addTagged(dated, unsupported)
	lines.rest = posts
	return lines
}
