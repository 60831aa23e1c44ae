package input

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

var errEmptyFolder = errors.New("it holds no file of posts")

// scanner walks files, folders and archives, and sends their records on in batches.
type scanner struct {
	ctx  context.Context
	opts *Options
	send func(*batch)

	stream           io.Reader // the outermost reader of the file at hand
	live             bool      // whether that is not a file on disk
	bytesWithoutPost int64     // bytes unpacked from it since the last record
	buffer           []byte    // passed from each window to the next
	notes            *notes    // of the last account archive that had any
	filesRead        int
	totalBytes       int64
	doneBytes        atomic.Int64
}

// member is a file as it comes out of its wrappings.
type member struct {
	name      string // for messages
	extension string // without that of any compression
	layers    int
	// found marks a file in a folder or archive, which is passed over if it is not one of posts.
	found bool
	// dayZero is set only for a spreadsheet's sheet. It is the day from which the sheet's dates count.
	dayZero time.Time
}

func (s *scanner) scanAll(files []File) {
	paths, errs := make([][]string, len(files)), make([]error, len(files))
	for i, f := range files {
		if f.Reader == nil {
			paths[i], errs[i] = s.list(f.Name)
		} else if file, ok := f.Reader.(*os.File); ok {
			s.totalBytes += sizeOnDisk(file)
		}
	}
	for i, f := range files {
		s.expectPosts(f.Name, func() error {
			if f.Reader != nil {
				s.scanStream(member{name: f.Name}, f.Reader)
			}
			for _, name := range paths[i] {
				s.scanPath(member{name: name, found: name != f.Name})
			}
			return errs[i]
		})
	}
}

// expectPosts runs the scan of a folder or archive, and fails it if no file was read.
func (s *scanner) expectPosts(name string, scan func() error) {
	before := s.filesRead
	err := scan()
	if err == nil && s.filesRead == before {
		err = errEmptyFolder
	}
	if err != nil {
		s.fail(name, err)
	}
}

func (s *scanner) fail(name string, err error) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	s.filesRead++
	(&batcher{scanner: s, file: &fileState{name: name}}).finish(0, explain(err))
}

// list returns the path itself, or the files below it in name order, and adds up their sizes.
func (s *scanner) list(root string) ([]string, error) {
	info, err := os.Stat(root)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		s.totalBytes += info.Size()
		return []string{root}, nil
	}
	var names []string
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		// A folder that cannot be listed stays in, to be reported when it fails to open.
		if err != nil || !entry.IsDir() {
			names = append(names, name)
		} else if name != "." && isHidden(name) {
			return fs.SkipDir
		}
		return nil
	})
	wanted := wantedAmong(names)
	var paths []string
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return !wanted(name) }) {
		name = filepath.Join(root, name)
		if info, err := os.Lstat(name); err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket|fs.ModeDevice) == 0 {
			s.totalBytes += info.Size()
			paths = append(paths, name)
		}
	}
	return paths, err
}

func (s *scanner) scanPath(m member) {
	if s.ctx.Err() != nil {
		return
	}
	f, err := os.Open(m.name)
	if err != nil {
		s.fail(m.name, err)
		return
	}
	defer f.Close()
	if info, err := f.Stat(); err != nil || !info.IsDir() { // links to folders are not followed
		s.scanStream(m, f)
	}
}

func (s *scanner) scanStream(m member, r io.Reader) {
	m.extension = extensionOf(m.name)
	file, isFile := r.(*os.File)
	s.stream, s.live, s.bytesWithoutPost = r, !isFile || sizeOnDisk(file) == 0, 0
	s.unpack(m, &countingReader{r, &s.doneBytes})
}

// keepsReading reports whether to read an archive's next file.
func (s *scanner) keepsReading() bool {
	return s.ctx.Err() == nil && s.bytesWithoutPost <= maxBytesWithoutPost
}

// sizeOnDisk returns 0 for a pipe or a device.
func sizeOnDisk(f *os.File) int64 {
	if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
		return info.Size()
	}
	return 0
}

func isTerminal(r io.Reader) bool {
	f, ok := r.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// archivedPosts matches the files of an X account archive that hold its public posts.
var archivedPosts = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^((?:.*?/)??)(?:(?:data/)?(?:tweets?(?:-part\d+)?|note-tweet)|data/js/tweets/\d{4}_\d\d)\.js$`)
})

// wantedAmong returns the test for which files of a folder or archive to read. Of an account
// archive only the posts are wanted: it also holds direct messages, likes and deleted posts.
func wantedAmong(names []string) func(name string) bool {
	var roots []string
	for _, name := range names {
		if m := archivedPosts().FindStringSubmatch(name); m != nil && strings.HasPrefix(name[len(m[1]):], "data/") {
			roots = append(roots, m[1])
		}
	}
	roots = slices.Compact(roots)
	return func(name string) bool {
		inArchive := slices.ContainsFunc(roots, func(root string) bool { return strings.HasPrefix(name, root) })
		return !isHidden(name) && (!inArchive || archivedPosts().MatchString(name))
	}
}

func isHidden(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return len(part) > 1 && part[0] == '.' && part != ".." || part == "__MACOSX" || strings.HasPrefix(part, "~$")
	})
}

// extensionOf returns a name's extension in lower case, below those of compressions.
func extensionOf(name string) string {
	name = strings.ToLower(name)
	for {
		extension := path.Ext(name)
		if !slices.Contains([]string{".gz", ".zst", ".zstd", ".bz2"}, extension) {
			return extension
		}
		name = strings.TrimSuffix(name, extension)
	}
}

func isJSONExtension(e string) bool  { return e == ".json" || e == ".jsonl" || e == ".ndjson" }
func isTableExtension(e string) bool { return e == ".csv" || e == ".tsv" }

// countingReader adds the bytes that it reads to a total, for the progress bar.
type countingReader struct {
	io.Reader
	total *atomic.Int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.total.Add(int64(n))
	return n, err
}
