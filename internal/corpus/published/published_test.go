package published

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tidwall/gjson"

	"twical/internal/corpus"
)

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want an error with %q", err, part)
		}
	}
}

func TestEveryOriginHasFilesAndPublicOnesAWholeCommit(t *testing.T) {
	used := map[*origin]bool{}
	for _, f := range Files() {
		if used[f.origin] = true; f.IsPublic() && (len(f.origin.commit) != 40 || len(f.SHA256) != 64) {
			t.Errorf("%s: %s", f.Path, f.Origin())
		}
	}
	if len(used) != len(origins) {
		t.Errorf("%d of %d origins have a file", len(used), len(origins))
	}
}

func TestAMissingFileIsExplained(t *testing.T) {
	dir := t.TempDir()
	_, err := os.Open(filepath.Join(dir, "english", "wnut16", "dev"))
	err = Explain(dir, fmt.Errorf("training: %w", err))
	wantError(t, err, "https://github.com/aritter/twitter_nlp at commit 65f3d77", "SHA-256 "+Files("english/wnut16/dev")[0].SHA256, "eval fetch")
	if strings.Contains(err.Error(), "dev_2015") {
		t.Errorf("another file is named: %v", err)
	}
	wantError(t, Require(dir, "english/tempeval3"), "and 179 more")
	wantError(t, Require(dir, "streams/tamil-*"), "not published", "nuuuwan/lk_news at commit ad3253ef61")
}

// The sets here are invented.
func TestFetchKeepsOnlyFilesThatAreRight(t *testing.T) {
	const content = "Vale\tB-person\n"
	file := func(name string) File {
		return File{"sets/" + name, fmt.Sprintf("%x", sha256.Sum256([]byte(content))), &origin{repository: "o/r", commit: "c0", dir: "data"}}
	}
	served := fstest.MapFS{"o/r/c0/data/plain": {Data: []byte(content)}, "o/r/c0/data/packed": {Data: []byte(content)}, "o/r/c0/data/changed": {Data: []byte("x")}}
	server := httptest.NewServer(http.FileServerFS(served))
	defer server.Close()
	dir := t.TempDir()
	fetch := func(files ...File) (int, error) { return Fetch(t.Context(), server.URL, dir, files, func(string) {}) }

	n, err := fetch(file("changed"), file("gone"), file("plain"), file("packed.gz"))
	wantError(t, err, "sets/changed: "+server.URL, "its SHA-256 is 2d71", "sets/gone", "404")
	if kept, _ := fs.Glob(os.DirFS(dir), "sets/*"); n != 2 || !slices.Equal(kept, []string{"sets/packed.gz", "sets/plain"}) {
		t.Errorf("downloaded %d, and kept %q", n, kept)
	}
	if posts, err := corpus.ReadEntities(file("packed.gz").in(dir)); err != nil || posts[0].Text != "Vale" {
		t.Errorf("got %v and %v", posts, err)
	}
	if n, err := fetch(file("plain"), file("packed.gz")); n != 0 || err != nil {
		t.Errorf("the second fetch downloaded %d: %v", n, err)
	}

	if err := save(file("plain").in(dir), []byte("edited")); err != nil {
		t.Fatal(err)
	}
	_, err = fetch(file("plain"))
	wantError(t, err, "remove the file")
	if left, _ := os.ReadFile(file("plain").in(dir)); string(left) != "edited" {
		t.Errorf("the user's file now holds %q", left)
	}
}

func TestJoinFindsPostsByTheirTextAndKeepsThem(t *testing.T) {
	const first, second = "Salt & Stone opens", "🔥 Vale tours"
	sets := fstest.MapFS{"en.test.jsonl": {Data: fmt.Appendf(nil, `{"id":"1","entities":[[0,12]],"sha1":%q}`+"\n"+`{"id":%q,"entities":[[2,6]]}`+"\n", fingerprint(first), fingerprint(second))}}
	dir := t.TempDir()
	for i, posts := range []string{`{"id": "9", "text": "🔥 Vale tours"}`, `{"id": "1", "text": "Salt &amp; Stone\n opens"}` + "\n" + `{"text": "other"}`} {
		file := filepath.Join(t.TempDir(), "posts.jsonl")
		if err := save(file, []byte(posts)); err != nil {
			t.Fatal(err)
		}
		if report, err := join(t.Context(), sets, dir, []string{file}, func(err error) { t.Error(err) }); err != nil || report[0] != (Joined{"model-labelled/en.test.jsonl", i + 1, 2}) {
			t.Fatalf("got %v and %v", report, err)
		}
	}
	posts, err := corpus.ReadPosts(filepath.Join(dir, "model-labelled", "en.test.jsonl"))
	if err != nil || posts[0].Text != first || posts[1].Entities[0] != (corpus.Range{5, 9}) {
		t.Errorf("got %+v and %v", posts, err)
	}
}

func TestTheLabelsHoldNoText(t *testing.T) {
	allowed := strings.Fields("id sha1 source lang created_at entities events dates times off moved_to places")
	for _, name := range labelSets() {
		lines, _ := labels.ReadFile("labels/" + name)
		for line := range bytes.Lines(lines) {
			for key := range gjson.ParseBytes(line).Map() {
				if !slices.Contains(allowed, key) || bytes.ContainsRune(line, ' ') {
					t.Fatalf("%s: %s", name, line)
				}
			}
		}
	}
}
