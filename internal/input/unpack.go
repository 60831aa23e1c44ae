package input

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	errZipStream = errors.New("a zip or xlsx is read only as a file of its own: give its path, or unpack it")
	errCutOff    = errors.New("the file is cut off")
)

// unpack takes one wrapping off a file, known by its first bytes, or else reads it as text.
func (s *scanner) unpack(m member, raw io.Reader) {
	r := bufio.NewReaderSize(&stickyReader{Reader: raw}, 64<<10)
	// Only what has come is looked at, so that a lone short line on a pipe is not held up.
	_, _ = r.Peek(4)
	if !s.live || m.layers > 0 && !isJSONExtension(m.extension) {
		_, _ = r.Peek(512)
	}
	start, _ := r.Peek(min(r.Buffered(), 512))
	starts := func(magic string) bool { return bytes.HasPrefix(start, []byte(magic)) }

	if m.layers++; m.layers > maxLayers+1 {
		s.fail(m.name, errLayers)
		return
	}
	switch {
	case starts("\x1f\x8b"):
		if z, err := gzip.NewReader(r); err != nil {
			s.fail(m.name, err)
		} else {
			s.unpack(m, z)
		}
	case starts("\x28\xb5\x2f\xfd"), starts("\x50\x2a\x4d\x18"): // pzstd starts with a skippable frame
		if z, err := s.openZstd(r, start); err != nil {
			s.fail(m.name, err)
		} else {
			defer z.Close()
			s.unpack(m, z)
		}
	case starts("BZh") && len(start) > 3 && start[3] >= '1' && start[3] <= '9':
		s.unpack(m, bzip2.NewReader(r))
	case starts("PAR1") && len(start) > 4 && start[4] < ' ', (starts("PAR1") || starts("PARE")) && m.extension == ".parquet":
		s.expectPosts(m.name, func() error { return s.scanParquet(m) })
	case starts("\xd0\xcf\x11\xe0") && (!m.found || m.extension == ".xlsx"):
		s.fail(m.name, errOldSpreadsheet)
	case starts("PK\x03\x04") && (!m.found || m.extension == ".zip" || m.extension == ".xlsx"):
		s.expectPosts(m.name, func() error { return s.scanZip(m) })
	case len(start) > 262 && string(start[257:262]) == "ustar" && start[99] == 0:
		s.expectPosts(m.name, func() error { return s.scanTar(m, r) })
	case s.opts.Encoding != nil:
		_ = s.scanText(m, transform.NewReader(r, unicode.BOMOverride(s.opts.Encoding.NewDecoder())))
	case len(start) > 0 && start[0] >= 0xef: // every byte-order mark starts so; other files need no decoder
		_ = s.scanText(m, transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	default:
		_ = s.scanText(m, r)
	}
}

func (m member) inner(name string) member {
	return member{name: m.name + "/" + printable(name), extension: extensionOf(name), layers: m.layers, found: true}
}

// fileOnDisk returns the file that a member is, or nil if it comes from a pipe or out of a wrapping.
func (s *scanner) fileOnDisk(m member) *os.File {
	if f, ok := s.stream.(*os.File); ok && !s.live && m.layers <= 1 {
		return f
	}
	return nil
}

func (s *scanner) scanZip(m member) error {
	f := s.fileOnDisk(m)
	if f == nil {
		return errZipStream
	}
	z, err := zip.NewReader(f, sizeOnDisk(f))
	if err != nil {
		return err
	}
	slices.SortStableFunc(z.File, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	var names []string
	for _, entry := range z.File {
		names = append(names, entry.Name)
	}
	if slices.Contains(names, "xl/workbook.xml") {
		return s.scanSpreadsheet(m, f)
	}
	wanted := wantedAmong(names)
	for _, entry := range z.File {
		if entry.Mode().IsRegular() && wanted(entry.Name) && s.keepsReading() {
			if r, err := entry.Open(); err != nil {
				s.fail(m.inner(entry.Name).name, err)
			} else {
				s.unpack(m.inner(entry.Name), r)
				r.Close()
			}
		}
		s.doneBytes.Add(int64(entry.CompressedSize64))
	}
	return nil
}

func (s *scanner) scanTar(m member, r io.Reader) error {
	for t := tar.NewReader(r); s.keepsReading(); {
		entry, err := t.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if entry.Typeflag == tar.TypeReg && !isHidden(entry.Name) {
			s.unpack(m.inner(entry.Name), t)
		}
	}
	return nil
}

// scanText cuts an unpacked file into records, and reports its faults. It returns an error only
// for a sheet that it passed over.
func (s *scanner) scanText(m member, r io.Reader) error {
	folder, base := m.split()
	if m.found && slices.Contains(mastodonArchiveExtras, base) {
		return nil
	}
	if m.found && base == notesFile {
		var err error
		if s.notes, err = readNotes(folder, r); err != nil {
			s.fail(m.name, err)
		}
		return nil
	}
	out := &batcher{scanner: s, file: &fileState{name: m.name, dayZero: m.dayZero}}
	if s.notes != nil && s.notes.folder == folder {
		out.file.notes = s.notes
	}
	w := &window{in: r, out: out, live: s.live, buf: s.buffer[:0], line: 1}
	defer func() { s.buffer = w.buf }()

	// Folders hold notes and pictures too. So a file in one is an error only if its extension is
	// that of JSON or a table. Any other is read if it turns out to hold posts, and else passed over.
	named := !m.found || isJSONExtension(m.extension) || isTableExtension(m.extension)
	if !named && m.extension == ".js" &&
		!slices.ContainsFunc([]string{"window.YTD.tweets.", "window.YTD.tweet.", "Grailbird.data."}, w.startsWith) {
		return nil
	}
	err := frame(w, m.extension, !named && m.extension != ".txt")
	if !named && (err != nil || !w.framed) && !errors.Is(w.err, errBytesWithoutPost) {
		return nil
	}
	// A sheet that is not a table of posts is passed over.
	if !m.dayZero.IsZero() && !w.framed && (w.err == nil || errors.Is(w.err, io.EOF)) {
		return err
	}
	s.filesRead++
	if w.err != nil && !errors.Is(w.err, io.EOF) {
		out.finish(w.line, explain(w.err))
	} else {
		out.finish(0, err)
	}
	return nil
}

// explain puts a decompressor's error in the user's terms.
func explain(err error) error {
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errCutOff
	case errors.Is(err, gzip.ErrChecksum), errors.Is(err, gzip.ErrHeader), errors.Is(err, zip.ErrFormat):
		return fmt.Errorf("the file is damaged or cut off (%w)", err)
	}
	return err
}

// stickyReader repeats its first error, which a bufio.Reader would give to Peek and then forget.
type stickyReader struct {
	io.Reader
	err error
}

func (s *stickyReader) Read(p []byte) (n int, _ error) {
	if s.err == nil {
		n, s.err = s.Reader.Read(p)
	}
	return n, s.err
}
