package main

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/schollz/progressbar/v3"

	"twical/internal/input"
	"twical/shared/post"
)

const (
	// maxReportedRecords keeps a file of bad records from burying the other messages.
	maxReportedRecords = 100
	// progressDelay spares a short job a bar that only flashes.
	progressDelay = 200 * time.Millisecond
)

// postInput is one command's reading of posts, with its progress, warnings and closing count.
type postInput struct {
	files  []input.File
	opts   input.Options
	stderr io.Writer
	bar    *progressbar.ProgressBar

	summary  input.Summary
	reported int

	tagged                      atomic.Bool
	dated, unsupported, refused atomic.Int64
}

func newPostInput(files []input.File, opts input.Options, stderr io.Writer) *postInput {
	in := &postInput{files: files, opts: opts, stderr: stderr}
	in.opts.Report = in.report
	if isTerminal(stderr) {
		in.opts.Progress = in.showProgress
	}
	return in
}

// readPosts runs input.Read over the command's files.
func readPosts[R any](ctx context.Context, in *postInput,
	newWorker func() func([]post.Post) (R, error), collect func(R) error,
) (err error) {
	in.summary, err = input.Read(ctx, in.files, in.opts, newWorker, collect)
	in.clearProgress()
	if err == nil && in.summary.Posts+in.summary.Deletes+in.summary.Unmatched == 0 {
		return in.finish() // there is no result to print
	}
	return err
}

// addTagged adds to the posts that had a date, and those in a language without models.
// Any goroutine may call it.
func (in *postInput) addTagged(dated, unsupported int) {
	in.tagged.Store(true)
	in.dated.Add(int64(dated))
	in.unsupported.Add(int64(unsupported))
}

// addRefused counts as skipped some posts that were read but not taken. Any goroutine may call it.
func (in *postInput) addRefused(posts int) { in.refused.Add(int64(posts)) }

func (in *postInput) report(p input.Problem) {
	message := p.Error()
	if !p.Fatal {
		if in.reported++; in.reported > maxReportedRecords+1 {
			return
		} else if in.reported > maxReportedRecords {
			message = "further bad records are counted but not shown"
		}
	}
	in.clearProgress()
	fmt.Fprintln(in.stderr, "twical:", message)
}

// hideProgress is for a command whose own output or input would run into the bar.
func (in *postInput) hideProgress() { in.opts.Progress = nil }

func (in *postInput) showProgress(done, total int64) {
	if in.bar == nil {
		if total == 0 {
			total = -1 // a spinner
		}
		in.bar = progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(in.stderr), progressbar.OptionSetDescription("Reading"),
			progressbar.OptionShowBytes(true), progressbar.OptionShowCount(), progressbar.OptionSetWidth(20),
			progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionThrottle(100*time.Millisecond))
		in.bar.StartWithoutRender()
	}
	if in.bar.State().SecondsSince < progressDelay.Seconds() {
		return
	}
	if total > 0 {
		done = min(done, total-1) // a full bar would stay on the screen
	}
	_ = in.bar.Set64(done)
}

func (in *postInput) clearProgress() {
	if in.bar != nil {
		_ = in.bar.Clear()
	}
}

// finish prints the closing count. Its error, for a file that was not read, gives exit status 1,
// so a command calls it last, after printing what the other files gave.
func (in *postInput) finish() error {
	s, refused := in.summary, int(in.refused.Load())
	count := func(n int, what string) string { return humanize.Comma(int64(n)) + " " + what }
	read := s.Posts + s.Unmatched - refused
	parts := []string{count(read, english.PluralWord(read, "post", "")+" read"), count(s.Skipped+refused, "skipped")}
	if in.opts.Match != nil {
		parts = append(parts, count(s.Posts, "matched"))
	}
	if in.tagged.Load() {
		parts = append(parts, count(int(in.dated.Load()), "dated"))
	}
	if n := int(in.unsupported.Load()); n > 0 {
		parts = append(parts, count(n, "in unsupported languages"))
	}
	if s.Deletes > 0 {
		parts = append(parts, count(s.Deletes, english.PluralWord(s.Deletes, "delete", "")))
	}
	fmt.Fprintln(in.stderr, strings.Join(parts, ", "))
	if s.FailedFiles > 0 {
		return fmt.Errorf("%s could not be read, or held no post", english.Plural(s.FailedFiles, "file", ""))
	}
	return nil
}
