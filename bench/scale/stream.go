//go:build linux

package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"twical/internal/input"
	"twical/shared/post"
)

const (
	// dailyPace is 100,000 posts a day, so 10 million fill 100 days.
	dailyPace = 24 * time.Hour / 100_000
	// A name that occurs fewer than rareBelow times is changed in each pass, so that the set of entities grows.
	// Common names stay as they are, which also protects the names of days and months.
	rareBelow = 50
)

var streamStart = time.Date(2025, 1, 6, 12, 0, 0, 0, time.UTC)

// stretch is a part of the endless stream.
type stretch struct {
	From, To int
	Pace     time.Duration // from one post to the next
}

func first(posts int) stretch { return stretch{0, posts, dailyPace} }

func (s stretch) timeOf(n int) time.Time {
	return streamStart.Add(time.Duration(n) * s.Pace).Truncate(time.Second)
}

// stream goes through real posts again and again, each time with new ids, authors and rare names.
type stream struct {
	posts []post.Post
	rare  [][]int32 // for each post, where its rare names end
}

// newStream interleaves corpora evenly, each in its own order. So any stretch has the same mix, and
// the posts about one event stay together.
func newStream(corpora [][]post.Post) *stream {
	type placed struct {
		at   float64
		post *post.Post
	}
	var all []placed
	for _, posts := range corpora {
		for i := range posts {
			all = append(all, placed{float64(i) / float64(len(posts)), &posts[i]})
		}
	}
	slices.SortStableFunc(all, func(a, b placed) int { return cmp.Compare(a.at, b.at) })
	s, names := &stream{posts: make([]post.Post, len(all)), rare: make([][]int32, len(all))}, map[string]int{}
	for i, p := range all {
		s.posts[i] = *p.post
		s.posts[i].Text = strings.Clone(p.post.Text) // so that a pass reads memory in order
		for start, end := range capitalised(p.post.Text) {
			names[p.post.Text[start:end]]++
		}
	}
	for i, p := range s.posts {
		for start, end := range capitalised(p.Text) {
			if names[p.Text[start:end]] < rareBelow {
				s.rare[i] = append(s.rare[i], int32(end))
			}
		}
	}
	return s
}

// capitalised yields the bounds of each word or hashtag of four letters or more that starts with a capital.
func capitalised(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for start := 0; start < len(text); start++ {
			if text[start] < 'A' || text[start] > 'Z' || start > 0 && text[start-1] != ' ' && text[start-1] != '#' {
				continue
			}
			end := start
			for end < len(text) && 'a' <= text[end]|0x20 && text[end]|0x20 <= 'z' {
				end++
			}
			if end-start >= 4 && !yield(start, end) {
				return
			}
			start = end
		}
	}
}

// post returns the stream's nth post, written at the given time.
func (s *stream) post(n int, at time.Time) post.Post {
	p, pass := s.posts[n%len(s.posts)], n/len(s.posts)
	if !p.OriginalCreatedAt.IsZero() {
		p.OriginalCreatedAt = at.Add(p.OriginalCreatedAt.Sub(p.CreatedAt))
	}
	p.ID, p.CreatedAt = strconv.Itoa(1e18+n), at
	if pass == 0 {
		return p
	}
	if p.User != "" {
		p.User += strconv.Itoa(pass)
	}
	if p.RetweetOf != "" {
		p.RetweetOf += strconv.Itoa(pass)
	}
	ends := s.rare[n%len(s.posts)]
	if len(ends) == 0 {
		return p
	}
	var text strings.Builder
	text.Grow(len(p.Text) + 4*len(ends))
	var copied int32
	for _, end := range ends {
		text.WriteString(p.Text[copied:end])
		for rest := pass; rest > 0; rest /= 16 { // a syllable for each digit
			text.WriteByte("bcdfgjklmnprtvwz"[rest%16])
			text.WriteByte('o')
		}
		copied = end
	}
	text.WriteString(p.Text[copied:])
	p.Text = text.String()
	return p
}

// streamFiles returns the files of each corpus in a data folder.
func streamFiles(data string) (corpora [][]input.File, err error) {
	paths, _ := filepath.Glob(filepath.Join(data, "streams", "*", "*.jsonl.gz"))
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s has no streams/*/*.jsonl.gz", data)
	}
	for i, path := range paths {
		if i == 0 || filepath.Dir(path) != filepath.Dir(paths[i-1]) {
			corpora = append(corpora, nil)
		}
		corpora[len(corpora)-1] = append(corpora[len(corpora)-1], input.File{Name: path})
	}
	return corpora, nil
}

func readStream(ctx context.Context, data string) (*stream, error) {
	files, err := streamFiles(data)
	if err != nil {
		return nil, err
	}
	corpora := make([][]post.Post, len(files))
	for i := range files {
		_, err := input.Each(ctx, files[i], input.Options{Strict: true}, func(p *post.Post) error {
			corpora[i] = append(corpora[i], *p)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return newStream(corpora), nil
}

// write writes a stretch to a file. The file gets its final name only once it is complete.
func (s *stream) write(ctx context.Context, part stretch, path string) error {
	file, err := os.Create(path + ".part")
	if err != nil {
		return err
	}
	if err := errors.Join(s.writeTo(ctx, part, file), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func (s *stream) writeTo(ctx context.Context, part stretch, w io.Writer) (err error) {
	out := bufio.NewWriterSize(w, 1<<20)
	for n := part.From; n < part.To && err == nil; n++ {
		p := s.post(n, part.timeOf(n))
		_, err = out.Write(append(input.AppendNative(out.AvailableBuffer(), &p), '\n'))
		err = cmp.Or(err, ctx.Err())
	}
	return cmp.Or(err, out.Flush())
}

// eachBatch calls visit with so many lines of a file at a time, which it may keep.
func eachBatch(path string, size int, visit func(lines []byte, posts int) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(make([]byte, 1<<20), input.MaxRecordBytes)
	for room := 0; ; {
		batch, posts := make([]byte, 0, room), 0
		for ; posts < size && lines.Scan(); posts++ {
			batch = append(append(batch, lines.Bytes()...), '\n')
		}
		if posts == 0 {
			return lines.Err()
		}
		if err := visit(batch, posts); err != nil {
			return err
		}
		room = len(batch) + len(batch)/8
	}
}
