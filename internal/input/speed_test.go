//go:build corpus && unix

package input

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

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

func BenchmarkRead(b *testing.B) {
	for _, c := range []struct {
		name, file string
		copies     int
	}{
		{"v1.1", "formats/v1-sample-stream-2019.jsonl", 100},
		{"v2-page", "formats/twarc2-page.jsonl", 100},
		{"array", "formats/mastodon-public-timeline.json", 500},
		{"csv", "formats/kaggle-airlines.csv", 1000},
		{"native-gzip", "streams/semeval-2011-2016/2015.jsonl.gz", 4},
	} {
		b.Run(c.name, func(b *testing.B) {
			content := sample(b, c.file, c.copies)
			idle := func([]post.Post) (_ struct{}, _ error) { return }
			measure(b, len(content), func() int {
				files := []File{{Name: c.file, Reader: bytes.NewReader(content)}}
				summary, err := Read(b.Context(), files, Options{Strict: true}, func() func([]post.Post) (struct{}, error) { return idle }, nil)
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
