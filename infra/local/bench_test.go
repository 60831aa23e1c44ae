//go:build stack

package local

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"twical/internal/input"
	"twical/internal/kinesis/kpl"
	"twical/internal/sample"
	"twical/shared/post"
)

// maxEventBytes is the most that Lambda puts in an event.
const maxEventBytes = 6 << 20

// forgetfulAWS takes every write and holds nothing, so that the benchmarks time the functions,
// with their AWS clients, and not moto.
func forgetfulAWS(b *testing.B) (url string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		switch {
		case r.Header.Get("X-Amz-Target") != "":
			io.WriteString(w, "{}")
		case r.URL.Query().Get("x-id") == "GetObject":
			http.Error(w, "<Error><Code>NoSuchKey</Code></Error>", http.StatusNotFound)
		default:
			w.Header().Set("ETag", `"tag"`)
		}
	}))
	b.Cleanup(server.Close)
	return server.URL
}

// used returns the CPU time and the peak memory of the function's process so far. It needs Linux.
func (e *emulator) used(b *testing.B) (cpu time.Duration, peakMB float64) {
	read := func(pattern string) (all string) {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			data, _ := os.ReadFile(path)
			all += string(data)
		}
		return all
	}
	pid := strings.TrimSpace(read(fmt.Sprintf("/proc/%d/task/*/children", e.cmd.Process.Pid)))
	peak := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindStringSubmatch(read("/proc/" + pid + "/status"))
	if peak == nil {
		b.Fatalf("/proc has nothing on process %q", pid)
	}
	for thread := range strings.Lines(read("/proc/" + pid + "/task/*/schedstat")) {
		ns, _ := strconv.ParseInt(strings.Fields(thread)[0], 10, 64)
		cpu += time.Duration(ns)
	}
	kB, _ := strconv.ParseFloat(peak[1], 64)
	return cpu, kB / 1024
}

// BenchmarkColdStart times a new process from its launch to its answer to the sample event.
func BenchmarkColdStart(b *testing.B) {
	s, endpoint := deploy(b, "cold"), forgetfulAWS(b)
	for _, name := range []string{"IngestFunction", "FoldFunction", "TypesFunction", "ApiFunction", "AlertsFunction"} {
		b.Run(name, func(b *testing.B) {
			var cpu time.Duration
			var peak float64
			for b.Loop() {
				b.StopTimer()
				e := emulate(b, name, s.Functions[name], endpoint) // it launches the function at the first call
				event := e.sampleEvent(b)
				b.StartTimer()
				e.invoke(b, event)
				b.StopTimer()
				spent, memory := e.used(b)
				cpu, peak = cpu+spent, max(peak, memory)
				e.stop()
				b.StartTimer()
			}
			b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms/op")
			b.ReportMetric(peak, "peak-MB")
		})
	}
}

// BenchmarkFullEvent times the ingest function on an event of 6 MB. The posts are those of the
// file or folder in $TWICAL_POSTS, or else the sample's, which nearly all have a date to tag.
func BenchmarkFullEvent(b *testing.B) {
	s, endpoint := deploy(b, "full"), forgetfulAWS(b)
	file := input.File{Name: os.Getenv("TWICAL_POSTS")}
	if file.Name == "" {
		file = input.File{Name: sample.Name, Reader: sample.Open()}
	}
	var posts []post.Post
	_, err := input.Each(b.Context(), []input.File{file}, input.Options{}, func(p *post.Post) error {
		posts = append(posts, *p)
		return nil
	})
	if err != nil || len(posts) == 0 {
		b.Fatalf("%s gave no posts: %v", file.Name, err)
	}
	for _, perRecord := range []int{1, 100} {
		b.Run(fmt.Sprint(perRecord, " a record"), func(b *testing.B) {
			event, count := fullEvent(b, posts, perRecord)
			e := emulate(b, "IngestFunction", s.Functions["IngestFunction"], endpoint)
			want := fmt.Sprintf(`{"read":%d,"skipped":0}`, count)
			for b.Loop() {
				if got := e.invoke(b, event); string(got) != want {
					b.Fatalf("got %s, want %s", got, want)
				}
			}
			cpu, peak := e.used(b)
			b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms/op")
			b.ReportMetric(peak, "peak-MB")
			b.ReportMetric(float64(count), "posts/op")
		})
	}
}

// fullEvent fills an event with posts, and goes round them with new ids if they run out.
func fullEvent(b *testing.B, posts []post.Post, perRecord int) (event []byte, count int) {
	event = []byte(`{"Records":[`)
	for ; ; count += perRecord {
		messages := make([][]byte, perRecord)
		for i := range messages {
			p := posts[(count+i)%len(posts)]
			p.ID = strconv.Itoa(1e18 + count + i)
			messages[i] = input.AppendNative(nil, &p)
		}
		data := messages[0]
		if perRecord > 1 {
			data = kpl.Pack("key", messages)
		}
		record, err := json.Marshal(kinesisRecord("shardId-000000000000", strconv.Itoa(count), data))
		must(b, err)
		if len(event)+len(record)+len("]}") > maxEventBytes {
			return append(event[:len(event)-1], "]}"...), count
		}
		event = append(append(event, record...), ',')
	}
}
