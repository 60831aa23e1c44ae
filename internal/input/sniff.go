package input

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"sync"

	"github.com/go-faster/jx"
)

// headLines is how far down a table's header, or a first whole record, may stand.
const headLines = 30

var (
	errBinary    = errors.New("this is not text in a format that twical reads (for UTF-16 without a byte-order mark, add --encoding utf-16le)")
	errPlainText = errors.New("found neither JSON nor a table with a text column (name one with --text-column); plain lines of text have no time, so only 'twical tag' reads them")
	errNotPosts  = errors.New("not a file of posts")
)

// arrayStart matches the opening of an array of objects, after the assignment that an account
// archive puts before it. Its group ends where the JSON starts.
var arrayStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^((?:(?:window\.YTD|Grailbird)\.[\w.]+\s*=\s*)?)(?:\[\s*){1,3}(?:[{\]]|$)`)
})

// frame tells the stream's format from its start, and cuts it into records.
// With jsonOnly, anything else is errNotPosts.
func frame(w *window, extension string, jsonOnly bool) error {
	w.out.format = (*Decoder).Append
	for w.skipAny(lineEnds) {
		for !showsFormat(w.unread()) && w.fill() {
		}
		if endsLinesWithCR(w.unread()) {
			w.crEndsLines = true
			w.replaceBareCRs(w.unread())
		}
		first := bytes.TrimLeft(w.unread(), whiteSpace)
		if bytes.HasPrefix(first, []byte("{")) {
			severalLines := spansLines(w)
			if severalLines {
				w.fillFirstObject()
			}
			if isDocument(w.unread()) {
				frameDocument(w)
				return nil
			}
			w.out.warn(missedKeys(w.unread(), w.out.opts))
			if severalLines || sharesLine(w) {
				frameObjects(w)
			} else {
				frameLines(w, nil)
			}
			return nil
		}
		if m := arrayStart().FindSubmatch(first); m != nil {
			w.advance(len(w.unread()) - len(first) + len(m[1]))
			w.fillFirstObject()
			w.out.warn(missedKeys(w.unread(), w.out.opts))
			frameObjects(w)
			return nil
		}
		if jsonOnly {
			return errNotPosts
		}
		if !tooLong(w.lineEnd(0)) {
			return frameText(w, extension)
		}
		w.dropLine(errLongRecord)
	}
	return nil
}

// fillFirstObject reads to the end of the first JSON object, or as far into it as shows its kind.
func (w *window) fillFirstObject() {
	var s objectScanner
	for scanned := 0; scanned < documentHeadBytes; {
		n, ended := s.scan(w.unread()[scanned:])
		if scanned += n; ended || !w.fill() {
			return
		}
	}
}

// showsFormat reports whether enough has been read to tell the format. It asks for little, so
// that a lone line on a pipe is not held up.
func showsFormat(start []byte) bool {
	return len(start) >= 256 || bytes.ContainsRune(start, '\n') && !bytes.HasSuffix(bytes.TrimSpace(start), []byte("="))
}

// endsLinesWithCR detects the CSV of Excel for the Mac, whose cells may still hold an LF.
func endsLinesWithCR(start []byte) bool {
	i := bytes.IndexAny(start, lineEnds)
	return i >= 0 && i < len(start)-1 && start[i] == '\r' && !bytes.Contains(start, []byte("\r\n"))
}

// spansLines reports whether the stream's first object is laid out over several lines,
// as opposed to being one line of many, whole or broken.
func spansLines(w *window) bool {
	end := w.lineEnd(0)
	first := bytes.TrimSpace(w.unread()[:end])
	if len(first) <= 1 {
		return true
	}
	if !bytes.ContainsAny(first[len(first)-1:], "{[,") {
		return false
	}
	second := w.lineEnd(end)
	return second > end && (w.unread()[end] != '{' || bytes.HasSuffix(bytes.TrimSpace(w.unread()[:end]), []byte("[")))
}

// sharesLine reports whether a second object follows the first on its line, as Firehose writes them.
func sharesLine(w *window) bool {
	end := w.lineEnd(0)
	line := w.unread()[:end]
	n, ended := new(objectScanner).scan(line)
	return ended && bytes.HasPrefix(bytes.TrimLeft(line[n:], " ,"), []byte("{"))
}

// frameText cuts a stream that does not start as JSON does.
func frameText(w *window, extension string) error {
	head := w.head()
	t, err := findTable(head, extension, w.out.opts)
	switch {
	case t != nil:
		t.dayZero = w.out.file.dayZero
		w.advance(t.firstRow)
		t.survey(w)
		w.out.warn(t.missedColumns(w.unread()))
		w.out.format, w.out.file.isTable = t.decode, true
		frameLines(w, t.rowEnd)
	case slices.ContainsFunc(head, isJSONObject):
		frameLines(w, nil)
	case slices.ContainsFunc(head, isBinary):
		return errBinary
	case err != nil:
		return err
	case isJSONExtension(extension):
		frameLines(w, nil)
	case !w.out.opts.TimeOptional:
		return errPlainText
	default:
		w.out.format = (*Decoder).appendPlainText
		frameLines(w, nil)
	}
	return nil
}

// head returns the first lines, with their line ends. Of a terminal it waits for only one.
func (w *window) head() [][]byte {
	first := w.lineEnd(0)
	end := first
	for n := 1; n < headLines && end-first < readBytes && !tooLong(end) && !isTerminal(w.out.stream); n++ {
		end = w.lineEnd(end)
	}
	return slices.Collect(bytes.Lines(w.unread()[:end]))
}

func isJSONObject(line []byte) bool { return line[0] == '{' && jx.Valid(line) }

// isBinary reports whether a line has several NUL bytes. Some exports leave one after a text.
func isBinary(line []byte) bool { return bytes.Count(line, []byte{0}) > 1 }
