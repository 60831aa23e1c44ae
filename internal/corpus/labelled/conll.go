package labelled

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"twical/internal/corpus"
)

// conllTag matches the tags of the schemes BIO, IOB1, BIOES and BILOU.
var conllTag = regexp.MustCompile(`^(?:O|([BIESLU])(?:[-_](.+))?)$`)

// sentence is the rows that have been read since the last empty line.
type sentence struct {
	text  []byte
	rows  int
	spans []span
	open  bool // whether the next word may continue the last span
	// numbered says that each row starts with its number, and has the word second.
	numbered bool
}

// readCoNLL reads a word a line, with its tag in the last column and an empty line after each
// post. With an error it returns the offset of the line.
func (r *reader) readCoNLL(content []byte) (at int, err error) {
	s := sentence{numbered: isNumbered(content)}
	flush := func() {
		if len(s.text) > 0 {
			r.addTyped(corpus.Example{Text: string(s.text)}, s.spans)
		}
		s = sentence{numbered: s.numbered}
	}
	for line := range bytes.Lines(content) {
		if row := columns(string(line)); row == nil || row[0] == "-DOCSTART-" {
			flush()
		} else if err := s.add(row); err != nil {
			return at, err
		}
		at += len(line)
	}
	flush()
	return 0, nil
}

func columns(line string) []string {
	line = strings.TrimRight(line, " \t\n")
	if line == "" {
		return nil
	}
	if strings.Contains(line, "\t") {
		return strings.Split(line, "\t")
	}
	return strings.FieldsFunc(line, func(r rune) bool { return r == ' ' })
}

func (s *sentence) add(row []string) error {
	word, tag := row[0], conllTag.FindStringSubmatch(strings.TrimSpace(row[len(row)-1]))
	if tag == nil || len(row) < 2 {
		if strings.HasPrefix(word, "#") && len(row) != 2 || word == "#" && s.rows == 0 {
			return nil // a comment
		}
		return fmt.Errorf("%.60q is neither JSON nor a row of CoNLL, which is a word first and a tag such as B-PER, I-PER or O last", strings.Join(row, " "))
	}
	if s.rows++; s.numbered && len(row) > 2 {
		word = row[1]
	}
	if word = strings.TrimSpace(word); word == "" {
		return nil
	}
	if len(s.text) > 0 {
		s.text = append(s.text, ' ')
	}
	if s.text = append(s.text, word...); len(s.text) > maxTextBytes {
		return errLongText
	}
	place, kind := tag[1], tag[2]
	if last := len(s.spans) - 1; s.open && s.spans[last].kind == kind && (place == "I" || place == "E" || place == "L") {
		s.spans[last].bytes[1] = len(s.text)
	} else if place != "" {
		s.spans = append(s.spans, span{corpus.Range{len(s.text) - len(word), len(s.text)}, kind})
	}
	s.open = place == "B" || place == "I"
	return nil
}

// isNumbered reports whether the first column holds only numbers.
func isNumbered(content []byte) bool {
	for line := range bytes.Lines(content) {
		if row := columns(string(line)); row != nil && !strings.HasPrefix(row[0], "#") && strings.Trim(row[0], "0123456789") != "" {
			return false
		}
	}
	return true
}
