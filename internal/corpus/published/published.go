// Package published knows where each file of the folder of corpora comes from. It fetches the
// public sets, and joins our own labels to their posts.
package published

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// checksums has each file's SHA-256. That of a gzipped file is of its content.
//
//go:embed SHA256SUMS
var checksums string

// File is one file of the folder of corpora.
type File struct {
	Path   string // with slashes
	SHA256 string
	origin *origin
}

// Files returns the known files that match one of the patterns, or all for none.
func Files(patterns ...string) (files []File) {
	add := func(name, sum string) {
		if len(patterns) == 0 || slices.ContainsFunc(patterns, func(p string) bool { return matches(name, p) }) {
			i := slices.IndexFunc(origins, func(o origin) bool { return strings.HasPrefix(name, o.folder) })
			files = append(files, File{name, sum, &origins[i]})
		}
	}
	for line := range strings.Lines(checksums) {
		sum, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
		add(name, sum)
	}
	for _, name := range labelSets() {
		add(labelsFolder+name, "")
	}
	return files
}

// matches reports whether a pattern of path.Match names a file or a folder above it.
func matches(name, pattern string) bool {
	pattern = path.Clean(pattern)
	for ; name != "."; name = path.Dir(name) {
		if matched, _ := path.Match(pattern, name); matched {
			return true
		}
	}
	return false
}

// IsPublic reports whether the file is published as it stands, and so can be fetched.
func (f File) IsPublic() bool { return f.origin.made == "" }

func (f File) in(dir string) string { return filepath.Join(dir, filepath.FromSlash(f.Path)) }

// upstreamPath is the path of a public file in its repository, where none is gzipped.
func (f File) upstreamPath() string {
	return path.Join(f.origin.dir, strings.TrimSuffix(path.Base(f.Path), ".gz"))
}

// Origin says where the file is published, or how it was made.
func (f File) Origin() string {
	o := f.origin
	switch {
	case f.IsPublic():
		return fmt.Sprintf("https://github.com/%s at commit %s, as %s (%s)", o.repository, o.commit, f.upstreamPath(), o.licence)
	case o.repository == "":
		return o.made
	case o.commit == "":
		return fmt.Sprintf("not published: %s https://github.com/%s, at a commit that was not recorded", o.made, o.repository)
	}
	return fmt.Sprintf("not published: %s https://github.com/%s at commit %s", o.made, o.repository, o.commit)
}

// Missing returns the files that match the patterns and are not in a folder of corpora.
func Missing(dir string, patterns ...string) []File {
	return slices.DeleteFunc(Files(patterns...), func(f File) bool {
		_, err := os.Stat(f.in(dir))
		return !errors.Is(err, fs.ErrNotExist)
	})
}

// Require fails if a file is missing, and says where each one comes from.
func Require(dir string, patterns ...string) error {
	const listedOfAFolder = 4
	missing := Missing(dir, patterns...)
	if len(missing) == 0 {
		return nil
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s lacks these files:\n", dir)
	listed, unlisted := map[*origin]int{}, 0
	for _, f := range missing {
		if listed[f.origin]++; listed[f.origin] > listedOfAFolder && f.SHA256 != "" {
			unlisted++
			continue
		}
		fmt.Fprintf(&text, "  %s\n    %s\n", f.Path, f.Origin())
		if strings.HasSuffix(f.Path, ".gz") {
			fmt.Fprintf(&text, "    SHA-256 %s, before gzip\n", f.SHA256)
		} else if f.SHA256 != "" {
			fmt.Fprintf(&text, "    SHA-256 %s\n", f.SHA256)
		}
	}
	if unlisted > 0 {
		fmt.Fprintf(&text, "  and %d more in the same folders, which 'twical eval fetch --list' lists\n", unlisted)
	}
	if slices.ContainsFunc(missing, File.IsPublic) {
		text.WriteString("'twical eval fetch' downloads the published ones. ")
	}
	return errors.New(text.String() + "See docs/research.md")
}

// Explain replaces an error that is for want of a known file by one that says where it comes from.
func Explain(dir string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		if name, relErr := filepath.Rel(dir, failed.Path); relErr == nil {
			return cmp.Or(Require(dir, filepath.ToSlash(name)), err)
		}
	}
	return err
}
