//go:build linux

package main

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An Indic stream is short, so it is read indicPasses times. Otherwise the program's start would distort its rate.
const indicPasses = 5

// quickStreams mix short and long posts, and a live feed's many languages.
var quickStreams = []string{"semeval-2011-2016/2015", "sentiment140-2009/2009-05", "congress-2020/2020-10", "bluesky-firehose-2025/*"}

// workload is a command and what it reads.
type workload struct {
	command, language string
	files             []string
}

func (b *bench) workloads() (all []workload, err error) {
	english := b.streams("*/*")
	for _, language := range []string{"Hindi", "Tamil", "Malayalam"} {
		files := b.streams(strings.ToLower(language) + "-*/*")
		if len(files) == 0 {
			return nil, fmt.Errorf("%s has no %s stream", b.data, language)
		}
		english = slices.DeleteFunc(english, func(file string) bool { return slices.Contains(files, file) })
		all = append(all, workload{"tag", language, slices.Repeat(files, indicPasses)})
	}
	if b.quick {
		english = b.streams(quickStreams...)
	}
	return append([]workload{{"tag", "English", english}, {"calendar", "English", english}, {"ingest", "English", english}}, all...), nil
}

func (b *bench) streams(patterns ...string) (files []string) {
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(filepath.Join(b.data, "streams", pattern+".jsonl.gz"))
		files = append(files, matches...)
	}
	return files
}

func (w workload) posts() (posts int, err error) {
	for _, file := range w.files {
		lines, err := countLines(file)
		if err != nil {
			return 0, err
		}
		posts += lines
	}
	return posts, nil
}

func countLines(file string) (int, error) {
	f, err := os.Open(file)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	text, err := gzip.NewReader(f)
	if err != nil {
		return 0, err
	}
	n, lines := 0, bufio.NewScanner(text)
	for lines.Scan() {
		n++
	}
	return n, lines.Err()
}
