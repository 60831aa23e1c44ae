// Package sample holds a few thousand invented posts, to try twical without any data. Every
// person, group, product and author in them is made up. The posts are composed from the wordings
// in stories/, and carry no labels: their calendar is the work of the real taggers.
package sample

import (
	"bytes"
	"embed"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"twical/internal/input"
	"twical/shared/post"
)

// Name stands for the sample in messages, in place of a file's name.
const Name = "sample (invented posts)"

// The posts are written from 2 to 12 March 2026, by a few authors each.
const (
	firstDay post.Day = 20514
	lastDay  post.Day = 20524
	authors           = 1500
)

//go:embed stories
var stories embed.FS

// Open returns the posts as native JSON Lines, oldest first. They are the same every time.
func Open() io.Reader {
	var lines []byte
	for _, p := range Posts() {
		lines = append(input.AppendNative(lines, &p), '\n')
	}
	return bytes.NewReader(lines)
}

// Posts returns the posts that Open encodes.
func Posts() []post.Post {
	var posts []post.Post
	for _, lang := range languages() {
		w := writer{language: lang, script: loadScript(lang.tag), random: rand.New(rand.NewPCG(2026, 3))}
		for _, s := range w.stories {
			for _, e := range s.events {
				posts = w.tell(posts, s, e)
			}
		}
	}
	slices.SortStableFunc(posts, func(a, b post.Post) int { return a.CreatedAt.Compare(b.CreatedAt) })
	for i := range posts {
		posts[i].ID = fmt.Sprint("invented-", i+1)
		posts[i].URL = "https://example.com/" + posts[i].ID
	}
	return posts
}

// loadScript panics on a fault, which can only be in the embedded files.
func loadScript(tag string) script {
	text, err := stories.ReadFile("stories/" + tag + ".txt")
	if err != nil {
		panic(err)
	}
	s, err := parseScript(string(text))
	if err != nil {
		panic(err)
	}
	return s
}

// writer composes the posts of one language.
type writer struct {
	language
	script
	random *rand.Rand
}

// tell appends the posts about an event.
func (w *writer) tell(posts []post.Post, s *story, e event) []post.Post {
	if !e.daily {
		for range e.posts {
			posts = append(posts, w.compose(s, e, w.dayWritten(s, e.day)))
		}
		// Few posts name the subject of sudden news before it happens.
		if len(s.before) > 0 && s.from == 0 {
			posts = w.remark(posts, e.name, e.posts/15)
			posts = w.remark(posts, e.other, e.posts/8)
		}
		return posts
	}
	for written := firstDay; written <= lastDay; written++ {
		for range e.posts {
			e.day = written + post.Day(w.random.IntN(3)-1)
			posts = append(posts, w.compose(s, e, written))
		}
	}
	return posts
}

// remark appends posts that name an entity with random days. The ranking must not take them for an event.
func (w *writer) remark(posts []post.Post, name string, count int) []post.Post {
	if name == "" || len(w.asides) == 0 {
		return posts
	}
	for range count {
		day := firstDay + post.Day(w.random.IntN(int(lastDay-firstDay)+1))
		posts = append(posts, w.compose(&story{after: w.asides}, event{name: name, day: day}, day))
	}
	return posts
}

// dayWritten draws the day of a post. Posts grow more frequent towards an event, and stop soon after it.
func (w *writer) dayWritten(s *story, day post.Day) post.Day {
	if s.from != 0 {
		return s.from + post.Day(w.random.IntN(int(s.to-s.from)+1))
	}
	if day <= lastDay && (len(s.before) == 0 || w.random.IntN(3) == 0) {
		return min(day+post.Day(w.random.ExpFloat64()*1.2), lastDay)
	}
	return max(min(day, lastDay)-post.Day(w.random.ExpFloat64()*2.5), firstDay)
}

func (w *writer) compose(s *story, e event, written post.Day) post.Post {
	wordings := s.before
	if written > e.day || len(s.before) == 0 || written == e.day && w.random.IntN(3) == 0 {
		wordings = s.after
	}
	wording := w.pick(wordings)
	text := strings.NewReplacer("{name}", e.name, "{other}", e.other, "{when}", w.pick(w.ways(written, e.day))).Replace(wording)
	if first, _ := utf8.DecodeRuneInString(wording); !unicode.IsUpper(first) && w.random.IntN(2) == 0 {
		text = w.pick(w.openings) + " " + text
	}
	if w.random.IntN(3) > 0 {
		if !strings.ContainsAny(text[len(text)-1:], "?!") {
			text += w.fullStop
		}
		text += " " + w.pick(w.closings)
	}
	clock := 7*time.Hour + time.Duration(w.random.IntN(11*60*60))*time.Second
	return post.Post{
		Source: "sample", User: fmt.Sprint("invented-author-", w.random.IntN(authors)), Lang: w.tag, Text: text,
		CreatedAt: written.Time().Add(clock - w.offset), UTCOffset: int32(w.offset.Seconds()), HasOffset: true,
	}
}

func (w *writer) pick(choices []string) string { return choices[w.random.IntN(len(choices))] }
