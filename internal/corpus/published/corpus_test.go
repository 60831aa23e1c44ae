//go:build corpus

package published

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"testing"

	"twical/internal/corpus"
)

// A local server stands in for GitHub, with the data folder's copies of the public files.
func TestFetchAndJoinRebuildTheDataFolder(t *testing.T) {
	data, dir := os.Getenv("TWICAL_DATA"), t.TempDir()
	public := map[string]File{}
	for _, f := range Files() {
		public[path.Join("/", f.origin.repository, f.origin.commit, f.upstreamPath())] = f
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if content, err := corpus.Open(public[r.URL.Path].in(data)); err == nil {
			_, _ = io.Copy(w, content)
			_ = content.Close()
		}
	}))
	defer server.Close()
	if _, err := Fetch(t.Context(), server.URL, dir, Files(), func(string) {}); err != nil {
		t.Fatal(err)
	}
	var posts []string
	for _, f := range Files("streams", "indic/messages") {
		posts = append(posts, f.in(data))
	}
	sets, err := Join(t.Context(), dir, posts, func(err error) { t.Error(err) })
	if err != nil || len(sets) == 0 {
		t.Fatal(err)
	}
	for _, set := range sets {
		got, _ := corpus.ReadPosts(filepath.Join(dir, set.Path))
		want, err := corpus.ReadPosts(filepath.Join(data, set.Path))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%+v differs from the data folder's: %v", set, err)
		}
	}
}
