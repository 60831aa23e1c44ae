package input

import (
	"bytes"
	"errors"
	"io"
)

const (
	lineEnds   = "\r\n"
	whiteSpace = " \t\r\n"
)

// frameLines cuts a stream into lines. A table's row may go on past its first line: then
// rowEnd, given the end of that line, returns the row's.
func frameLines(w *window, rowEnd func(w *window, end int) int) {
	for w.skipAny(lineEnds) {
		end := w.lineEnd(0)
		switch {
		case tooLong(end):
			w.dropLine(errLongRecord)
		case w.broken(end):
			return
		case w.unread()[0] != '{' && len(bytes.TrimSpace(w.unread()[:end])) == 0:
			w.advance(end)
			w.skipBlankLines()
		case rowEnd != nil:
			w.take(rowEnd(w, end))
		default:
			w.take(end)
		}
	}
}

var errOpenArray = errors.New("the file is cut off before the end of its JSON array")

// frameObjects cuts JSON of any layout into its outermost objects, so an array may be of any size.
// It only finds their ends: the workers check what lies between.
func frameObjects(w *window) {
	arrays := 0
	for w.skipAny(whiteSpace + ",;") {
		switch w.unread()[0] {
		case '{':
			if !frameObject(w) {
				return
			}
		case '[':
			arrays++
			w.advance(1)
		case ']':
			arrays--
			w.advance(1)
		default:
			frameStray(w)
		}
	}
	if arrays > 0 && errors.Is(w.err, io.EOF) {
		w.out.skip(w.line, errOpenArray)
	}
}

// frameStray skips what stands where an object should, up to the next one.
func frameStray(w *window) {
	w.out.skip(w.line, errNotObject)
	for {
		if i := bytes.IndexAny(w.unread(), "{]\n"); i >= 0 {
			w.advance(i)
			return
		}
		if w.advance(len(w.unread())); !w.fill() {
			return
		}
	}
}

// frameObject takes the object that the window starts with, and reports whether it had an end.
func frameObject(w *window) bool {
	var (
		s       objectScanner
		scanned int
		dropped bool
	)
	for {
		n, ended := s.scan(w.unread()[scanned:])
		if scanned += n; scanned > MaxRecordBytes && !dropped {
			w.out.skip(w.line, errLongRecord)
			w.out.flush()
			dropped = true
		}
		if dropped {
			w.advance(scanned)
			scanned = 0
		}
		if ended || !w.fill() {
			if !dropped && (ended || errors.Is(w.err, io.EOF)) {
				w.take(scanned)
			}
			return ended
		}
	}
}

// objectScanner finds the brace that closes a JSON object, across reads.
type objectScanner struct {
	depth             int
	inString, escaped bool
}

// scan returns how much of data belongs to the object, and whether that is its end.
// A line break in a string ends it too, so that a cut-off record spares the next.
func (s *objectScanner) scan(data []byte) (n int, ended bool) {
	for i := 0; i < len(data); i++ {
		if s.inString && !s.escaped {
			if i = plainEnd(data, i); i == len(data) {
				break
			}
		}
		switch c := data[i]; {
		case s.escaped:
			s.escaped = false
		case c == '"':
			s.inString = !s.inString
		case s.inString:
			if c == '\n' {
				return i, true
			}
			s.escaped = c == '\\'
		case c == '{':
			s.depth++
		case c == '}':
			if s.depth--; s.depth == 0 {
				return i + 1, true
			}
		}
	}
	return len(data), false
}
