package main

import (
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"
	"golang.org/x/text/encoding/htmlindex"

	"twical/internal/sample"
	"twical/shared/twical"
)

// inputFlags are the flags of every command that reads posts.
type inputFlags struct {
	timeOptional bool // set by a command that needs no times

	strict    bool
	columns   twical.Columns
	dateOrder string
	encoding  string
	match     []string
}

func (f *inputFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.strict, "strict", false, "stop at the first bad record, with exit status 1")
	flags.StringSliceVar(&f.match, "match", nil, "keep only posts with one of these `words` or phrases, separated by commas")
	flags.StringVar(&f.columns.Text, "text-column", "", "`name` or number of the column (or JSON key, or a path such as post.record.text) with the text")
	flags.StringVar(&f.columns.Time, "time-column", "", "`name` or number of the column with the post's time")
	flags.StringVar(&f.columns.ID, "id-column", "", "`name` or number of the column with the post's id")
	flags.StringVar(&f.columns.User, "user-column", "", "`name` or number of the column with the author")
	flags.StringVar(&f.columns.Lang, "lang-column", "", "`name` or number of the column with the language")
	flags.StringVar(&f.dateOrder, "date-order", "", "`order` of a post's time such as 3/4/2026 10:00, dmy or mdy, where the file does not show it")
	flags.StringVar(&f.encoding, "encoding", "", "`name` of the files' encoding, such as windows-1252, if they are not UTF-8 and have no byte-order mark")
	offerChoices(cmd, "date-order", []string{"dmy", "mdy"})
}

// options also follows --tz and --day-first, where the command has them.
func (f *inputFlags) options(cmd *cobra.Command) (opts twical.ReadOptions, err error) {
	opts = twical.ReadOptions{TimeOptional: f.timeOptional, Strict: f.strict, Columns: f.columns}
	if opts.Match, err = twical.NewMatcher(f.match); err != nil {
		return opts, usagef("--match: %v", err)
	}
	switch dayFirst, _ := cmd.Flags().GetBool("day-first"); {
	case f.dateOrder == "mdy":
		opts.DateOrder = twical.MonthFirst
	case f.dateOrder == "dmy", f.dateOrder == "" && dayFirst:
		opts.DateOrder = twical.DayFirst
	case f.dateOrder != "":
		return opts, usagef("--date-order is dmy or mdy, not %q", f.dateOrder)
	}
	if f.encoding != "" {
		if opts.Encoding, err = htmlindex.Get(f.encoding); err != nil {
			return opts, usagef("--encoding: %q is not an encoding such as windows-1252 or utf-16le", f.encoding)
		}
	}
	if tz := cmd.Flags().Lookup("tz"); tz != nil && tz.Changed {
		if opts.Zone, err = time.LoadLocation(tz.Value.String()); err != nil {
			return opts, usagef("--tz: %v", err)
		}
	}
	return opts, nil
}

// open prepares to read the files that the arguments name, or standard input.
func (f *inputFlags) open(cmd *cobra.Command, args []string) (*postInput, error) {
	if len(args) == 0 {
		args = []string{"-"}
	}
	var files []twical.File
	for _, name := range args {
		if name != "-" {
			files = append(files, twical.File{Name: name})
			continue
		}
		if isTerminal(cmd.InOrStdin()) {
			cmd.PrintErrln("Reading posts from the keyboard; end with Ctrl-D. To read a file, name it.")
		}
		files = append(files, twical.File{Name: "standard input", Reader: cmd.InOrStdin()})
	}
	in, err := f.openFiles(cmd, files...)
	if err == nil && args[0] == "-" && isTerminal(cmd.InOrStdin()) {
		in.hideProgress()
	}
	return in, err
}

// openOrSample is like open, for a command that takes --sample.
func (f *inputFlags) openOrSample(cmd *cobra.Command, args []string, useSample bool) (*postInput, error) {
	if !useSample {
		return f.open(cmd, args)
	}
	if len(args) > 0 {
		return nil, usagef("give --sample or files, not both")
	}
	return f.openFiles(cmd, twical.File{Name: sample.Name, Reader: sample.Open()})
}

func (f *inputFlags) openFiles(cmd *cobra.Command, files ...twical.File) (*postInput, error) {
	opts, err := f.options(cmd)
	if err != nil {
		return nil, err
	}
	return newPostInput(files, opts, cmd.ErrOrStderr()), nil
}

// isTerminal takes a reader or a writer.
func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}
