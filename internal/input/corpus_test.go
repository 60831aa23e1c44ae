//go:build corpus

package input

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"twical/shared/post"
)

func TestSampleFilesGiveTheirPosts(t *testing.T) {
	data := os.Getenv("TWICAL_DATA")
	if data == "" {
		t.Fatal("set TWICAL_DATA to the folder that holds formats/")
	}
	total := 0
	for name, want := range map[string]Summary{
		"v1-sample-stream-2019.jsonl":      {Posts: 69, Deletes: 131},
		"v1-filter-stream-2015.jsonl":      {Posts: 96},
		"v1-sample-stream-2013.jsonl":      {Posts: 12, Deletes: 8},
		"v1-tweets-twut.jsonl":             {Posts: 100},
		"v2-search-page.json":              {Posts: 4},
		"v2-search-page-nyc.json":          {Posts: 10},
		"twarc2-page.jsonl":                {Posts: 100},
		"twarc2-flat.jsonl":                {Posts: 50},
		"v2-filtered-stream-cut-off.jsonl": {Posts: 7, Skipped: 1},
		"twarc-csv.csv":                    {Posts: 4},
		"archive-tweets.js":                {Posts: 50},
		"archive-grailbird-2012_10.js":     {Posts: 50},
		"snscrape.jsonl":                   {Posts: 50},
		"twint.csv":                        {Posts: 100},
		"kaggle-airlines.csv":              {Posts: 100},
		"sentiment140.csv":                 {Posts: 100},
		"bluesky-jetstream.jsonl":          {Posts: 3},
		"mastodon-public-timeline.json":    {Posts: 20},
	} {
		total += want.Posts
		got := readFiles(t, Options{}, File{Name: filepath.Join(data, "formats", name)})
		if got.Summary != want {
			t.Errorf("%s: got %+v, want %+v\n%s", name, got.Summary, want, got.messages)
		}
		if want.Skipped > 0 && !strings.Contains(got.messages, name+":8: the JSON is cut off") {
			t.Errorf("%s: reported %q", name, got.messages)
		}
		for _, p := range got.posts {
			if p.HasOffset && strings.HasSuffix(name, ".csv") {
				t.Fatalf("%s: post %s has the collector's offset", name, p.ID)
			}
			if !p.Deleted && p.Source == "x" && len(p.ID) > 15 && !near(p.CreatedAt, post.MintedAt("x", p.ID), 2e9) {
				t.Fatalf("%s: post %s has the time %v, which is not its id's", name, p.ID, p.CreatedAt)
			}
		}
	}
	if got := readFiles(t, Options{}, File{Name: filepath.Join(data, "formats")}); got.Posts != total || got.FailedFiles > 0 {
		t.Errorf("the folder gave %+v, want %d posts\n%s", got.Summary, total, got.messages)
	}
	if got := readFiles(t, Options{}, File{Name: filepath.Join(data, "streams", "semeval-2011-2016")}); got.Posts == 0 || got.messages != "" {
		t.Errorf("a stream gave %+v\n%s", got.Summary, got.messages)
	}
}
