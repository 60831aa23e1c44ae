//go:build corpus && unix

package input

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	parquetgo "github.com/parquet-go/parquet-go"

	"twical/shared/post"
)

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// measure reports rates by the CPU time of the whole process, so they are those of one core.
func measure(b *testing.B, size int, read func() (posts int)) {
	posts, began := 0, cpuTime()
	for b.Loop() {
		posts += read()
	}
	used := (cpuTime() - began).Seconds()
	b.ReportMetric(float64(b.N*size)/1e6/used, "MB/core-s")
	b.ReportMetric(used*1e9/float64(posts), "core-ns/post")
}

func sample(b *testing.B, name string, copies int) []byte {
	content, err := os.ReadFile(filepath.Join(os.Getenv("TWICAL_DATA"), name))
	if err != nil {
		b.Fatal(err)
	}
	return bytes.Repeat(content, copies)
}

// repeatBetween makes a large file of a small one, by repeating what lies between the first opening
// and the last closing mark.
func repeatBetween(content []byte, opening, closing, separator string, copies int) []byte {
	from, to := bytes.Index(content, []byte(opening))+len(opening), bytes.LastIndex(content, []byte(closing))
	items := bytes.Repeat(slices.Concat(content[from:to], []byte(separator)), copies-1)
	return slices.Concat(content[:from], items, content[from:])
}

const realPosts = "streams/semeval-2011-2016/2015.jsonl.gz"

func realRows(b *testing.B) (rows []parquetRow) {
	for _, p := range readFiles(b, Options{}, saved(b, "in", sample(b, realPosts, 1))).posts {
		id, _ := strconv.ParseInt(p.ID, 10, 64)
		rows = append(rows, parquetRow{ID: id, Text: p.Text, CreatedAt: p.CreatedAt, User: new(p.ID[10:]), Langs: []string{"en"}})
	}
	return rows
}

func BenchmarkRead(b *testing.B) {
	whole := func(name string, copies int) func(*testing.B) []byte {
		return func(b *testing.B) []byte { return sample(b, name, copies) }
	}
	invented := func(name, opening, closing, separator string) func(*testing.B) []byte {
		return func(b *testing.B) []byte { return repeatBetween(fixture(b, name), opening, closing, separator, 5000) }
	}
	for _, c := range []struct {
		name    string
		content func(*testing.B) []byte
	}{
		{"native-gzip", whole(realPosts, 4)},
		{"native-gzip-bluesky", whole("streams/bluesky-firehose-2025/posts-1.jsonl.gz", 1)},
		{"v1.1", whole("formats/v1-sample-stream-2019.jsonl", 100)},
		{"v2-page", whole("formats/twarc2-page.jsonl", 100)},
		{"mastodon", whole("formats/mastodon-public-timeline.json", 500)},
		{"jetstream", whole("formats/bluesky-jetstream.jsonl", 3000)},
		{"csv", whole("formats/kaggle-airlines.csv", 300)},
		{"zeeschuimer", invented("zeeschuimer-x.ndjson", "", "\n", "\n")},
		{"bluesky-views", invented("bluesky-post-views.json", "[", "]", ",")},
		{"bluesky-dump", invented("bluesky-flat-dump.jsonl", "", "\n", "\n")},
		{"minet", invented("minet-bluesky.csv", "\n", "\n", "\n")},
		{"tags", invented("tags-sheet.csv", "\n", "\n", "\n")},
		{"outbox", invented("mastodon-outbox.json", "[", "]", ",")},
		{"telegram", invented("telegram-export.json", "[", "]", ",")},
		{"reddit", func(b *testing.B) []byte {
			var lines []byte
			for _, r := range realRows(b) {
				text, _ := json.Marshal(r.Text)
				lines = fmt.Appendf(lines, `{"author":"u%s","author_flair_text":null,"body":%s,"controversiality":0,"created_utc":%d,"edited":false,"id":"a%x",`+
					`"link_id":"t3_ab","parent_id":"t3_ab","permalink":"/r/a/comments/ab/c/d/","score":1,"subreddit":"a","subreddit_type":"public"}`+"\n", *r.User, text, r.CreatedAt.Unix(), r.ID)
			}
			return lines
		}},
		{"parquet", func(b *testing.B) []byte {
			return parquetFile(b, realRows(b), parquetgo.Compression(&parquetgo.Snappy))
		}},
		{"xlsx", func(b *testing.B) []byte {
			rows := [][]any{{"id", "date", "user", "text"}}
			for _, r := range realRows(b) {
				rows = append(rows, []any{fmt.Sprint(r.ID), r.CreatedAt, *r.User, r.Text})
			}
			return spreadsheet(b, rows)
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			content := c.content(b)
			files, opts := []File{saved(b, "in", content)}, withConverters
			opts.Strict = true
			idle := func([]post.Post) (_ struct{}, _ error) { return }
			measure(b, len(content), func() int {
				summary, err := Read(b.Context(), files, opts, func() func([]post.Post) (struct{}, error) { return idle }, nil)
				if err != nil {
					b.Fatal(err)
				}
				return summary.Posts
			})
		})
	}
}

// BenchmarkStandardLibrary is the peer: encoding/json, taking only the fields that Read needs.
func BenchmarkStandardLibrary(b *testing.B) {
	type tweet struct {
		ID        string `json:"id_str"`
		CreatedAt string `json:"created_at"`
		Text      string
		User      struct{ ID json.Number }
		Extended  struct {
			Text string `json:"full_text"`
		} `json:"extended_tweet"`
		Original *tweet `json:"retweeted_status"`
	}
	content := sample(b, "formats/v1-sample-stream-2019.jsonl", 100)
	measure(b, len(content), func() (posts int) {
		for lines := bufio.NewScanner(bytes.NewReader(content)); lines.Scan(); {
			var t tweet
			if json.Unmarshal(lines.Bytes(), &t) == nil && t.ID != "" {
				posts++
			}
		}
		return posts
	})
}
