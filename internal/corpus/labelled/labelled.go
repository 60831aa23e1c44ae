// Package labelled reads a user's labelled posts: what 'twical tag' prints, CoNLL, and the JSON of
// Label Studio and doccano.
package labelled

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"twical/internal/corpus"
	"twical/internal/lang"
	"twical/internal/nlp/language"
	"twical/internal/nlp/token"
)

const (
	maxFileBytes = 256 << 20
	maxTextBytes = 100_000
)

var errLongText = fmt.Errorf("a text is longer than %d bytes: cut it into posts or sentences", maxTextBytes)

// File is the labelled posts of one file.
type File struct {
	Posts []corpus.Example
	// Notes tell the user what was left out or read in a particular way.
	Notes []string
}

// Read reads a file in any of the formats. An error names the file and the line.
func Read(path string) (*File, error) {
	file, err := corpus.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxFileBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(content) > maxFileBytes {
		return nil, fmt.Errorf("%s is larger than %d MB: split it", path, maxFileBytes>>20)
	}
	return parse(path, content)
}

// reader gathers the posts of a file.
type reader struct {
	posts []corpus.Example
	// typed has the places in posts of those whose spans have types, and no layers of their own.
	typed []int
	types map[string]int // the number of spans of each type
	// unlabelled counts the records that nobody labelled, and disputed those that several people did.
	unlabelled, disputed int
	tokenizer            token.Tokenizer
}

func parse(name string, content []byte) (*File, error) {
	if bytes.HasPrefix(content, []byte("PK\x03\x04")) {
		return nil, fmt.Errorf("%s is a zip archive: unpack it, and name the files in it", name)
	}
	content = bytes.ReplaceAll(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	r := &reader{types: map[string]int{}}
	read := r.readCoNLL
	if startsAsJSON(content) {
		read = r.readJSON
	}
	at, err := checkUTF8(content)
	if err == nil {
		at, err = read(content)
	}
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, 1+bytes.Count(content[:at], []byte("\n")), err)
	}
	return r.finish(name)
}

// checkUTF8 returns the offset of the first line that is not text in UTF-8.
func checkUTF8(content []byte) (at int, err error) {
	for line := range bytes.Lines(content) {
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return at, errors.New("this is not text in UTF-8: save the file as UTF-8")
		}
		at += len(line)
	}
	return 0, nil
}

func (r *reader) finish(name string) (*File, error) {
	f := &File{Notes: r.typeNotes()}
	r.markLabelledLayers()
	others := map[string]int{}
	for _, e := range r.posts {
		if e.Entities == nil && e.Events == nil && e.Dates == nil && e.Times == nil && e.Off == nil && e.MovedTo == nil && e.Places == nil {
			r.unlabelled++
		} else if e.Lang = r.languageOf(&e); lang.Of(e.Lang) == nil {
			others[e.Lang]++
		} else {
			f.Posts = append(f.Posts, e)
		}
	}
	for _, tag := range slices.Sorted(maps.Keys(others)) {
		f.Notes = append(f.Notes, fmt.Sprintf("left out %s in %q, a language without models", several(others[tag], "post"), tag))
	}
	if r.unlabelled > 0 {
		f.Notes = append(f.Notes, "left out "+several(r.unlabelled, "post")+" without labels")
	}
	if r.disputed > 0 {
		f.Notes = append(f.Notes, "took the ground truth, or else the last annotation, of "+several(r.disputed, "task")+" with more than one")
	}
	if len(f.Posts) == 0 {
		return nil, errors.New(strings.Join(append([]string{name + ` has no post with "entities", "events" or "dates"`}, f.Notes...), "; "))
	}
	return f, nil
}

// languageOf returns the language that a post names, or else that of its script, or else English.
func (r *reader) languageOf(e *corpus.Example) string {
	if e.Lang != "" {
		tag, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(e.Lang), "_", "-"), "-")
		return tag
	}
	if tag, readable := language.Of("", r.tokenizer.Split(e.Text)); readable {
		return tag
	}
	return "en"
}

func several(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
