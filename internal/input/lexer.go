package input

import (
	"strings"

	"twical/internal/byteset"

	"github.com/go-faster/jx"
)

// maxNesting is how many JSON objects and arrays may stand one inside another.
const maxNesting = 10_000

// lexer walks one JSON record. Most of a record is never read, so it checks the grammar only of what
// is, looks for the ends of strings with vector instructions, and copies only those with escapes.
// That makes it faster than a general JSON library.
type lexer struct {
	data    []byte
	at      int
	nesting int
	// unescaped holds the strings that had escapes, until the next record.
	unescaped []byte
}

func (l *lexer) reset(record []byte) {
	l.data, l.at, l.nesting, l.unescaped = record, 0, 0, l.unescaped[:0]
}

// peek moves to the next token and returns its first byte, or 0 at the end.
func (l *lexer) peek() byte {
	for ; l.at < len(l.data); l.at++ {
		if c := l.data[l.at]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

func (l *lexer) atEnd() bool { return l.peek() == 0 && l.at == len(l.data) }

// fault is the error for a token that cannot stand here.
func (l *lexer) fault() error {
	if l.at >= len(l.data) {
		return errCutJSON
	}
	return errBadJSON
}

var (
	stringEnds = byteset.Of(func(c byte) bool { return c == '"' || c < ' ' })
	plainEnds  = byteset.Of(func(c byte) bool { return c == '"' || c < ' ' || c == '\\' })
)

// plainEnd returns the offset of the first quote, backslash or control character from an offset on,
// or the length of data if there is none.
func plainEnd(data []byte, at int) int { return at + plainEnds.Index(view(data[at:])) }

// stringEnd is plainEnd for a string that may have escapes. They are checked only in strings that are read.
func stringEnd(data []byte, at int) int {
	for ; ; at++ {
		from := at
		at += stringEnds.Index(view(data[at:]))
		backslashes := 0
		for at-backslashes > from && data[at-backslashes-1] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 || at == len(data) {
			return at
		}
	}
}

// skipString moves past the string that starts here.
func (l *lexer) skipString() error {
	if l.at = stringEnd(l.data, l.at+1); l.at >= len(l.data) || l.data[l.at] != '"' {
		return l.fault()
	}
	l.at++
	return nil
}

// string reads the string that starts here.
func (l *lexer) string() (string, error) {
	start := l.at + 1
	end := plainEnd(l.data, start)
	if end < len(l.data) && l.data[end] == '"' {
		l.at = end + 1
		return view(l.data[start:end]), nil
	}
	l.at = end - 1 // what is plain need not be passed over again
	if err := l.skipString(); err != nil {
		return "", err
	}
	all, ok := appendUnescaped(l.unescaped, l.data[start:l.at-1])
	if !ok {
		return "", errBadJSON
	}
	value := view(all[len(l.unescaped):])
	l.unescaped = all
	return value, nil
}

// word reads the number, boolean or null that starts here, as it is written, so that no digit of an id is lost.
func (l *lexer) word() (string, error) {
	rest, end := view(l.data[min(l.at, len(l.data)):]), 0
	switch {
	case strings.HasPrefix(rest, "null"), strings.HasPrefix(rest, "true"):
		end = 4
	case strings.HasPrefix(rest, "false"):
		end = 5
	default:
		end = leadingDigits(rest)
	}
	valid := end == 1 || end > 1 && rest[0] != '0'
	for ; end < len(rest) && isWordByte[rest[end]]; end++ {
		valid = false
	}
	if l.at += end; valid || isNumber(rest[:end]) {
		return rest[:end], nil
	}
	return "", l.fault()
}

var isWordByte = func() (is [256]bool) {
	for _, c := range "0123456789+-.eEtrufalsn" {
		is[c] = true
	}
	return is
}()

func isNumber(word string) bool { return word != "" && word[0] <= '9' && jx.Valid([]byte(word)) }

// scalar reads a string, a number or a boolean. It skips any other value, and is then not ok.
func (l *lexer) scalar() (value string, ok bool, err error) {
	switch l.peek() {
	case '"':
		value, err = l.string()
	case '{', '[', 'n':
		return "", false, l.skip()
	default:
		value, err = l.word()
	}
	return value, err == nil, err
}

// open moves into the object or array that starts here, and reports whether it has any item.
func (l *lexer) open(closing byte) (more bool, _ error) {
	if l.at++; l.nesting == maxNesting {
		return false, errDeep
	}
	if l.peek() == closing {
		l.at++
		return false, nil
	}
	l.nesting++
	return true, nil
}

// next moves past the comma or the bracket after an item, and reports whether another follows.
func (l *lexer) next(closing byte) (more bool, _ error) {
	switch l.peek() {
	case ',':
		l.at++
		return true, nil
	case closing:
		l.at++
		l.nesting--
		return false, nil
	}
	return false, l.fault()
}

// key reads the name of an object's member, and its colon.
func (l *lexer) key() (string, error) {
	if l.peek() != '"' {
		return "", l.fault()
	}
	name, err := l.string()
	if err == nil && l.peek() != ':' {
		err = l.fault()
	}
	l.at++
	return name, err
}

// object calls read for each member of the object that starts here, which must move past its value.
func (l *lexer) object(read func(name string) error) error {
	more, err := l.open('}')
	for more {
		var name string
		if name, err = l.key(); err != nil {
			return err
		}
		if err = read(name); err != nil {
			return err
		}
		more, err = l.next('}')
	}
	return err
}

// array calls read for each item of the array that starts here, which must move past it.
func (l *lexer) array(read func() error) error {
	more, err := l.open(']')
	for more {
		if err = read(); err != nil {
			return err
		}
		more, err = l.next(']')
	}
	return err
}

// skip moves past a value of any kind.
func (l *lexer) skip() (err error) {
	switch l.peek() {
	case '"':
		err = l.skipString()
	case '{', '[':
		err = l.skipNested()
	default:
		_, err = l.word()
	}
	return err
}

// skipNested moves past the object or array that starts here, by its strings and brackets alone.
func (l *lexer) skipNested() error {
	data, open := l.data, 0
	for at := l.at; at < len(data); at++ {
		switch c := data[at]; {
		case c == '"':
			if at = stringEnd(data, at+1); at < len(data) && data[at] != '"' {
				return errBadJSON
			}
		case c|0x20 == '{': // or '['
			if open++; l.nesting+open > maxNesting {
				return errDeep
			}
		case c|0x20 == '}': // or ']'
			if open--; open == 0 {
				l.at = at + 1
				return nil
			}
		}
	}
	return errCutJSON
}
