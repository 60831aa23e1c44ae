package main

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/schollz/progressbar/v3"

	"twical/shared/twical"
	"twical/shared/twical/formats"
)

const (
	// maxReportedRecords keeps a file of bad records from burying the other messages.
	maxReportedRecords = 100
	// progressDelay keeps the progress bar from flashing up in a short job.
	progressDelay = 200 * time.Millisecond
)

// postInput is a command's input. It shows the progress and the warnings, and prints a count at the end.
type postInput struct {
	files  []twical.File
	opts   twical.ReadOptions
	stderr io.Writer
	bar    *progressbar.ProgressBar

	summary  twical.Summary
	tagged   bool // so that the closing count says how many posts had a date
	reported int
}

func newPostInput(files []twical.File, opts twical.ReadOptions, stderr io.Writer) *postInput {
	in := &postInput{files: files, opts: opts, stderr: stderr}
	in.opts.Report, in.opts.Converters = in.report, formats.ParquetAndXLSX()
	if isTerminal(stderr) {
		in.opts.Progress = in.showProgress
	}
	return in
}

// input returns the files for the library to read. Pass what it returns to record.
func (in *postInput) input() twical.Input { return twical.Input{Files: in.files, ReadOptions: in.opts} }

// record keeps the outcome of tagging the input, for the closing count.
func (in *postInput) record(summary twical.Summary, err error) error {
	in.summary, in.tagged = summary, summary.Posts+summary.Deletes > 0
	return in.recordRead(summary.ReadSummary, err)
}

// recordRead is like record, for a command that reads posts without tagging them.
func (in *postInput) recordRead(read twical.ReadSummary, err error) error {
	in.summary.ReadSummary = read
	in.clearProgress()
	if err == nil && read.FailedFiles > 0 && read.Posts+read.Deletes+read.Unmatched == 0 {
		return in.finish() // there is no result to print
	}
	return err
}

func (in *postInput) report(p twical.Problem) {
	message := p.Error()
	if !p.Fatal && !p.Warning {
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

// finish prints the closing count, and returns an error if a file could not be read. A command calls it
// last, so that it still prints the results of the other files.
func (in *postInput) finish() error {
	s, refused := in.summary, in.summary.Refused
	var parts []string
	add := func(shown bool, n int, what string) {
		if shown {
			parts = append(parts, humanize.Comma(int64(n))+" "+what)
		}
	}
	read := s.Posts + s.Unmatched - refused
	add(true, read, english.PluralWord(read, "post", "")+" read")
	add(true, s.Skipped+refused, "skipped")
	add(s.Withheld > 0, s.Withheld, "left out as private or adult")
	add(in.opts.Match != nil, s.Posts, "matched")
	add(in.tagged, s.Dated, "dated")
	add(s.Unsupported > 0, s.Unsupported, "in unsupported languages")
	add(s.Duplicates > 0, s.Duplicates, english.PluralWord(s.Duplicates, "duplicate", ""))
	add(s.Deletes > 0, s.Deletes, english.PluralWord(s.Deletes, "delete", ""))
	add(s.Replaced > 0, s.Replaced, "replaced")
	add(s.TakenBack > 0, s.TakenBack, "taken back")
	add(s.Barred > 0, s.Barred, "refused as deleted or blocked")
	if refused > 0 {
		fmt.Fprintf(in.stderr, "twical: skipped %s dated more than a day ahead, or too long to keep\n", english.Plural(refused, "post", ""))
	}
	if s.Reread > 0 {
		fmt.Fprintf(in.stderr, "twical: %s in the store with another time or other dates, and kept the first reading; 'twical ingest --replace' takes the new one\n",
			english.Plural(s.Reread, "post was", "posts were"))
	}
	if s.UnmatchedDeletes > 0 {
		fmt.Fprintf(in.stderr, "twical: %s matched no post that counts; such a post will be refused if it comes later\n",
			english.Plural(s.UnmatchedDeletes, "delete", ""))
	}
	fmt.Fprintln(in.stderr, strings.Join(parts, ", "))
	if s.FailedFiles > 0 {
		return fmt.Errorf("%s could not be read, or held no post", english.Plural(s.FailedFiles, "file", ""))
	}
	return nil
}
