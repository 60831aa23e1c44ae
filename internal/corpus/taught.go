package corpus

import (
	"bufio"
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"

	"twical/internal/nlp/token"
)

// Taught returns the posts that a teacher's labels name, with those labels. The labels are the
// gzipped output of tools/teacher/teach.py: a post's id, its number of tokens, its entities and
// event phrases as first-end in tokens and, if there is a fifth field, its parts of speech.
// A post that the tokenizer now splits into another number of tokens is left out.
func Taught(posts []Example, labels []byte) ([]Example, error) {
	byID := make(map[string]*Example, len(posts))
	for i := range posts {
		byID[posts[i].ID] = &posts[i]
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(labels))
	if err != nil {
		return nil, err
	}
	var taught []Example
	var tokenizer token.Tokenizer
	lines := bufio.NewScanner(unzipped)
	for lines.Scan() {
		fields := strings.Split(lines.Text(), "\t")
		if len(fields) < 4 {
			return nil, fmt.Errorf("teacher's labels: %q has too few fields", lines.Text())
		}
		if byID[fields[0]] == nil {
			continue
		}
		e := *byID[fields[0]]
		tokens := tokenizer.Split(e.Text)
		if strconv.Itoa(len(tokens)) != fields[1] {
			continue
		}
		for i, layer := range []*[]Range{&e.Entities, &e.Events} {
			if *layer, err = tokenRanges(fields[2+i], tokens); err != nil {
				return nil, fmt.Errorf("teacher's labels of post %s: %w", e.ID, err)
			}
		}
		if len(fields) > 4 {
			e.POS = strings.Fields(fields[4])
		}
		taught = append(taught, e)
	}
	return taught, lines.Err()
}

func tokenRanges(field string, tokens []token.Token) ([]Range, error) {
	ranges := []Range{}
	for span := range strings.FieldsSeq(field) {
		var first, end int
		if _, err := fmt.Sscanf(span, "%d-%d", &first, &end); err != nil || first < 0 || first >= end || end > len(tokens) {
			return nil, fmt.Errorf("%q is not a span of its tokens", span)
		}
		ranges = append(ranges, Range{int(tokens[first].Start), int(tokens[end-1].End)})
	}
	return ranges, nil
}
