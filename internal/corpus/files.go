package corpus

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"

	"twical/shared/post"
)

const maxLineBytes = 1 << 20

// Open opens a file, and unpacks it if its name says that it is gzipped.
func Open(path string) (io.ReadCloser, error) {
	file, err := os.Open(path)
	if err != nil || !strings.HasSuffix(path, ".gz") {
		return file, err
	}
	content, err := gzip.NewReader(file)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	return struct {
		io.Reader
		io.Closer
	}{content, file}, nil
}

// EachLine calls visit with each line of a file that Open reads. An error names the file and the line.
func EachLine(path string, visit func(line string) error) error {
	content, err := Open(path)
	if err != nil {
		return err
	}
	defer content.Close()
	lines := bufio.NewScanner(content)
	lines.Buffer(nil, maxLineBytes)
	number := 1
	for ; lines.Scan(); number++ {
		if err := visit(strings.TrimPrefix(lines.Text(), "\ufeff")); err != nil {
			return fmt.Errorf("%s:%d: %w", path, number, err)
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("%s:%d: %w", path, number, err)
	}
	return nil
}

// ReadPosts reads JSON Lines of posts, with any labels that they have: "entities" and "events"
// as [start, end] in code points, "dates", and the layers of Details.
func ReadPosts(path string) ([]Example, error) {
	var examples []Example
	err := EachLine(path, func(line string) error {
		if strings.TrimSpace(line) == "" {
			return nil
		}
		var p struct {
			ID               json.RawMessage
			Source, Lang     string
			Text             string
			CreatedAt        time.Time `json:"created_at"`
			Entities, Events []Range
			Dates            []post.Day
			Details
		}
		if err := json.Unmarshal([]byte(line), &p); err != nil {
			return fmt.Errorf(`each line must be a post such as {"text": "Blue Atlas tours", "entities": [[0, 10]]}, in UTF-8: %w`, err)
		}
		if !byteRanges(p.Text, p.Entities) || !byteRanges(p.Text, p.Events) || !byteRanges(p.Text, p.Places) {
			return errors.New("a span is not [start, end] in code points of the text")
		}
		examples = append(examples, Example{
			ID: strings.Trim(string(p.ID), `"`), Source: p.Source, Lang: strings.ToLower(p.Lang), Text: p.Text,
			CreatedAt: p.CreatedAt, Entities: p.Entities, Events: p.Events, Dates: p.Dates, Details: p.Details,
		})
		return nil
	})
	return examples, err
}

// Sentence is the rows of one sentence in a file of tab-separated columns.
type Sentence [][]string

// Column returns one column of the sentence.
func (s Sentence) Column(n int) []string {
	column := make([]string, len(s))
	for i, row := range s {
		column[i] = row[n]
	}
	return column
}

// ReadColumns reads a CoNLL file: a row a token, and an empty line after each sentence. It passes
// over rows with fewer columns than asked for, which are comments, and rows without a word.
func ReadColumns(path string, columns int) ([]Sentence, error) {
	var sentences []Sentence
	open := false
	err := EachLine(path, func(line string) error {
		row := strings.Split(line, "\t")
		switch {
		case strings.TrimSpace(line) == "":
			open = false
		case len(row) < columns || strings.TrimSpace(row[0]) == "":
		case open:
			sentences[len(sentences)-1] = append(sentences[len(sentences)-1], row)
		default:
			sentences, open = append(sentences, Sentence{row}), true
		}
		return nil
	})
	return sentences, err
}
