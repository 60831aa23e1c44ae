package input

// Every post in these tests is invented.

import (
	"strings"
	"testing"

	"twical/shared/post"
)

// outcome is all that a reading gave.
type outcome struct {
	Summary
	posts    []post.Post
	messages string
}

func readFiles(t testing.TB, opts Options, files ...File) (o outcome) {
	t.Helper()
	opts.Report = func(p Problem) { o.messages += p.Error() + "\n" }
	var err error
	o.Summary, err = Each(t.Context(), files, opts, func(p *post.Post) error {
		o.posts = append(o.posts, *p)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func readString(t testing.TB, opts Options, name, content string) outcome {
	t.Helper()
	return readFiles(t, opts, File{Name: name, Reader: strings.NewReader(content)})
}

// native shows the posts one to a line, which makes the fields easy to compare.
func (o outcome) native() string {
	var lines []string
	for _, p := range o.posts {
		p.Variant = 0 // a hash, which has tests of its own
		lines = append(lines, string(AppendNative(nil, &p)))
	}
	return strings.Join(lines, "\n")
}
