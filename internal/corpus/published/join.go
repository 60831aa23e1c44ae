package published

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha1" //nolint:gosec // it names texts, and guards nothing
	"embed"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"twical/internal/corpus"
	"twical/internal/input"
	"twical/shared/post"
)

const labelsFolder = "model-labelled/"

// labels has the model-labelled sets without their text. A line's "sha1", or else its "id", is the
// fingerprint of the text that its offsets count in.
//
//go:embed labels/*.jsonl
var labels embed.FS

func labelSets() (names []string) {
	entries, _ := labels.ReadDir("labels")
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func fingerprint(text string) string {
	sum := sha1.Sum([]byte(text)) //nolint:gosec // as above
	return hex.EncodeToString(sum[:6])
}

// Joined says how many posts of a labelled set the folder now has.
type Joined struct {
	Path        string
	Posts, Size int
}

// Join writes the model-labelled sets to dir, with the posts that it finds there and in files.
// A set keeps the posts that it has, and gains the others as they are found.
func Join(ctx context.Context, dir string, files []string, warn func(error)) ([]Joined, error) {
	sets, _ := fs.Sub(labels, "labels")
	return join(ctx, sets, dir, files, warn)
}

func join(ctx context.Context, sets fs.FS, dir string, files []string, warn func(error)) ([]Joined, error) {
	names, _ := fs.Glob(sets, "*.jsonl")
	found, lines, had := texts{}, make([][]byte, len(names)), make([]int, len(names))
	for i, name := range names {
		var err error
		if lines[i], err = fs.ReadFile(sets, name); err != nil {
			return nil, err
		}
		for line := range bytes.Lines(lines[i]) {
			found[fingerprintIn(line)] = ""
		}
	}
	for i, name := range names {
		var err error
		if had[i], err = found.offerFile(filepath.Join(dir, labelsFolder, name), corpus.ReadPosts); err != nil {
			return nil, err
		}
	}
	if err := found.search(ctx, dir, files, warn); err != nil {
		return nil, err
	}
	report := make([]Joined, len(names))
	for i, name := range names {
		content, posts := found.insertInto(lines[i])
		if posts > had[i] {
			if err := save(filepath.Join(dir, labelsFolder, name), content); err != nil {
				return nil, err
			}
		}
		report[i] = Joined{labelsFolder + name, posts, bytes.Count(lines[i], []byte("\n"))}
	}
	return report, nil
}

func fingerprintIn(line []byte) string {
	return cmp.Or(gjson.GetBytes(line, "sha1").Str, gjson.GetBytes(line, "id").Str)
}

// texts has the labelled texts by their fingerprints. One that is not found yet is empty.
type texts map[string]string

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// offer keeps a text if it is a labelled one, whatever its white space and HTML entities.
func (t texts) offer(text string) {
	for _, form := range slices.Compact([]string{text, html.UnescapeString(text), escaper.Replace(text)}) {
		for _, spaced := range slices.Compact([]string{form, strings.Join(strings.Fields(form), " ")}) {
			key := fingerprint(spaced)
			if _, wanted := t[key]; wanted {
				t[key] = strings.Clone(spaced)
			}
		}
	}
}

// offerFile offers the posts of a file, if it is there, and returns their number.
func (t texts) offerFile(path string, read func(string) ([]corpus.Example, error)) (int, error) {
	posts, err := read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	for i := range posts {
		t.offer(posts[i].Text)
	}
	return len(posts), err
}

// search offers the posts of a folder of corpora, and those of the user's files.
func (t texts) search(ctx context.Context, dir string, files []string, warn func(error)) error {
	if _, err := t.offerFile(filepath.Join(dir, "english", "wnut16", "train"), readRitter); err != nil {
		return err
	}
	streams, _ := filepath.Glob(filepath.Join(dir, "streams", "*", "*.jsonl.gz"))
	messages, _ := filepath.Glob(filepath.Join(dir, "indic", "messages", "*.jsonl.gz"))
	var sources []input.File
	for _, name := range slices.Concat(files, streams, messages) {
		sources = append(sources, input.File{Name: name})
	}
	if len(sources) == 0 || !slices.Contains(slices.Collect(maps.Values(t)), "") && len(files) == 0 {
		return nil
	}
	var failed error
	options := input.Options{TimeOptional: true, Report: func(p input.Problem) {
		if p.Fatal {
			failed = errors.Join(failed, p)
		} else if !p.Warning {
			warn(p)
		}
	}}
	_, err := input.Each(ctx, sources, options, func(p *post.Post) error {
		t.offer(p.Text)
		return nil
	})
	return cmp.Or(err, failed)
}

// readRitter reads Ritter's tweets as they were labelled, which was without the token "|".
func readRitter(path string) ([]corpus.Example, error) {
	sentences, err := corpus.ReadColumns(path, 2)
	tweets := make([]corpus.Example, len(sentences))
	for i, s := range sentences {
		tweets[i].Text = strings.Join(slices.DeleteFunc(s.Column(0), func(word string) bool { return strings.Contains(word, "|") }), " ")
	}
	return tweets, err
}

// insertInto returns the lines of labels whose text is found, each with its text.
func (t texts) insertInto(lines []byte) (joined []byte, posts int) {
	for line := range bytes.Lines(lines) {
		if text := t[fingerprintIn(line)]; text != "" {
			quoted, _ := json.Marshal(text)
			joined, posts = fmt.Appendf(joined, `{"text":%s,%s`, quoted, line[1:]), posts+1
		}
	}
	return joined, posts
}

// Incomplete returns the model-labelled sets that match the patterns and have only some of their posts.
func Incomplete(dir string, patterns ...string) (sets []Joined) {
	for _, f := range Files(patterns...) {
		lines, err := labels.ReadFile("labels/" + strings.TrimPrefix(f.Path, labelsFolder))
		if err != nil {
			continue // another kind of file
		}
		posts, err := corpus.ReadPosts(f.in(dir))
		if size := bytes.Count(lines, []byte("\n")); err == nil && len(posts) < size {
			sets = append(sets, Joined{f.Path, len(posts), size})
		}
	}
	return sets
}
