package input

import (
	"bytes"
	"errors"
	"io"
	"strings"
)

const readBytes = 256 << 10

// window is the part of a stream that has been read but not yet cut into records.
// Unlike a bufio.Reader it grows to hold one large record, and it counts lines.
type window struct {
	in  io.Reader
	out *batcher
	// live marks a pipe or terminal, whose records go on before each wait for more.
	live bool
	// crEndsLines marks a file that was saved with a bare CR after each line.
	crEndsLines bool

	buf    []byte
	start  int   // buf[start:] is unread
	line   int   // of buf[start]
	framed bool  // whether any record was found
	err    error // why there is no more to read
}

func (w *window) unread() []byte { return w.buf[w.start:] }

// fill reads more and reports whether there was any. Slices of the window go stale; offsets hold.
func (w *window) fill() bool {
	if w.live {
		w.out.flush()
	}
	if cap(w.buf)-len(w.buf) < readBytes/4 {
		unread := w.unread()
		if need := 2*len(unread) + readBytes/4; need > cap(w.buf) {
			w.buf = make([]byte, 0, need+readBytes)
		}
		w.buf, w.start = append(w.buf[:0], unread...), 0
	}
	for w.err == nil {
		switch {
		case w.out.ctx.Err() != nil || w.out.file.givenUp.Load():
			w.err = errStopped
		case w.out.bytesWithoutPost > maxBytesWithoutPost:
			w.err = errBytesWithoutPost
		default:
			fresh := w.buf[len(w.buf):cap(w.buf)]
			var n int
			if n, w.err = w.in.Read(fresh[:min(len(fresh), readBytes)]); n > 0 {
				w.buf, w.out.bytesWithoutPost = w.buf[:len(w.buf)+n], w.out.bytesWithoutPost+int64(n)
				w.replaceBareCRs(fresh[:n])
				return true
			}
		}
	}
	return false
}

var errStopped = errors.New("reading was stopped")

func (w *window) replaceBareCRs(data []byte) {
	if w.crEndsLines {
		copy(data, bytes.ReplaceAll(data, []byte("\r"), []byte("\n")))
	}
}

// fillTo reads until n bytes are unread, or the stream ends.
func (w *window) fillTo(n int) {
	for len(w.unread()) < n && w.fill() {
	}
}

func (w *window) startsWith(prefix string) bool {
	w.fillTo(len(prefix))
	return bytes.HasPrefix(w.unread(), []byte(prefix))
}

// advance moves past n bytes.
func (w *window) advance(n int) {
	w.line += bytes.Count(w.unread()[:n], []byte("\n"))
	w.start += n
}

// take hands on the next n bytes as a record.
func (w *window) take(n int) {
	w.out.add(w.unread()[:n], w.line)
	w.advance(n)
	w.framed, w.out.bytesWithoutPost = true, 0
}

// skipAny moves past the bytes of a set of white space and punctuation that has the line feed, and
// reports whether anything follows them.
func (w *window) skipAny(set string) bool {
	for {
		for ; w.start < len(w.buf); w.start++ {
			if c := w.buf[w.start]; c == '\n' {
				w.line++
			} else if strings.IndexByte(set, c) < 0 {
				return true
			}
		}
		if !w.fill() {
			return false
		}
	}
}

// skipBlankLines moves past the whole lines of white space that have been read.
func (w *window) skipBlankLines() {
	blank := len(w.unread()) - len(bytes.TrimLeft(w.unread(), whiteSpace))
	w.advance(bytes.LastIndexByte(w.unread()[:blank], '\n') + 1)
}

// lineEnd returns the offset after the line that starts at the offset from. That is from itself
// at the end of the stream, and past MaxRecordBytes if the line runs on beyond that.
func (w *window) lineEnd(from int) int {
	for searched := from; ; {
		if i := bytes.IndexByte(w.unread()[searched:], '\n'); i >= 0 {
			return searched + i + 1
		}
		searched = len(w.unread())
		if tooLong(searched) || !w.fill() {
			return searched
		}
	}
}

// tooLong reports whether n bytes are more than a record and its line end.
func tooLong(n int) bool { return n > MaxRecordBytes+len("\r\n") }

// dropLine reports the line as bad and moves past it without holding it.
func (w *window) dropLine(cause error) {
	w.out.skip(w.line, cause)
	for {
		if i := bytes.IndexByte(w.unread(), '\n'); i >= 0 {
			w.advance(i + 1)
			return
		}
		w.start = len(w.buf)
		if w.out.flush(); !w.fill() {
			return
		}
	}
}

// broken reports whether the stream failed within the next n bytes, which are then not a whole line.
func (w *window) broken(n int) bool {
	return w.err != nil && !errors.Is(w.err, io.EOF) && n == len(w.unread()) && w.unread()[n-1] != '\n'
}
