package main

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"twical/shared/twical"
)

type typesFitFlags struct {
	input         inputFlags
	tagger        taggerFlags
	store         storeFlags
	options       twical.TypeOptions
	posts         int
	out           string
	resume, force bool
}

func typesFitCommand() *cobra.Command {
	var f typesFitFlags
	cmd := &cobra.Command{
		Use:   "fit [FILE...]",
		Short: "Learn event types from files of posts, or from a store's posts",
		Long: `Learn event types with LinkLDA, for each language that has enough posts.

With --out, read posts from files and write the model to a folder, for --models.
With --data or --stack, learn from the store's posts; the new model serves only if it
does better than the present one. Your labels carry over. The same posts and seed give
the same model on any number of cores. Ctrl-C saves the sampler, for --resume.`,
		Example: `  twical types fit --out my-models posts.jsonl.gz
  twical types fit --out my-models --resume
  twical types fit --data store --types 50 --sweeps 300`,
		RunE: f.run,
	}
	f.input.register(cmd)
	f.tagger.register(cmd)
	f.store.registerWithStack(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "write the model to the folder `DIR`")
	flags.IntVar(&f.options.Types, "types", twical.DefaultTypes, "learn `N` types for each language")
	flags.IntVar(&f.options.Sweeps, "sweeps", twical.DefaultSweeps, "run `N` sweeps of Gibbs sampling")
	flags.Uint64Var(&f.options.Seed, "seed", 0, "the sampler's random seed `N`")
	flags.IntVar(&f.posts, "max-posts", twical.DefaultTypePosts, "learn from a sample of at most `N` posts")
	flags.BoolVar(&f.resume, "resume", false, "go on with an interrupted fit, with its own posts and settings")
	flags.BoolVar(&f.force, "force", false, "make a store serve the new model even if it does no better")
	for _, kept := range []string{"types", "sweeps", "seed", "max-posts"} {
		cmd.MarkFlagsMutuallyExclusive("resume", kept)
	}
	return cmd
}

func (f *typesFitFlags) run(cmd *cobra.Command, args []string) error {
	switch {
	case f.store.chosen() == (f.out != ""):
		return usagef("give --out DIR to learn from files, or --data DIR or --stack NAME to learn from a store")
	case len(args) > 0 && (f.store.chosen() || f.resume):
		return usagef("a fit of a store, or a resumed one, reads no files")
	case f.options.Types < 1 || f.options.Types > twical.MaxTypes:
		return usagef("--types must be from 1 to %d", twical.MaxTypes)
	case f.options.Sweeps < 1:
		return usagef("--sweeps must be at least 1")
	case f.posts < twical.MinTypePosts || f.posts > twical.MaxTypePosts:
		return usagef("--max-posts must be from %d to %d", twical.MinTypePosts, twical.MaxTypePosts)
	}
	base, err := twical.LoadTypes(f.tagger.models)
	if err != nil {
		return err
	}
	f.options.Progress = sweepBar(cmd.ErrOrStderr())
	if f.store.chosen() {
		return f.store.use(cmd, twical.Options{Models: f.tagger.models}, func(s *twical.Store) error { return f.fitStore(cmd, s) })
	}
	return f.fitFiles(cmd, args, base)
}

func (f *typesFitFlags) fitStore(cmd *cobra.Command, s *twical.Store) error {
	result, err := s.FitTypes(cmd.Context(), twical.FitOptions{
		Options: f.options, SampleSize: f.posts, Restart: !f.resume, Force: f.force,
	})
	if result == twical.FitSaved && errors.Is(err, context.Canceled) {
		cmd.PrintErrln("\nThe sampler is saved; --resume goes on with it.")
	}
	switch {
	case err != nil:
		return err
	case result == twical.FitTooFewPosts:
		return twical.ErrTooFewPostsForTypes
	case result == twical.FitNoNewPosts:
		return errors.New("the store has no interrupted fit, and no posts since the last one")
	case result == twical.FitNotBetter:
		cmd.PrintErrf("The present model stays: a new one needs %d posts of a language, and must do better on posts\n"+
			"that neither has seen. --force serves it anyway.\n", twical.MinPostsToReplaceTypes)
		return nil
	}
	cmd.PrintErrln("The new model serves.")
	f.store.saySaved(cmd)
	return nil
}

func (f *typesFitFlags) fitFiles(cmd *cobra.Command, args []string, base *twical.TypeModel) error {
	var fit *twical.TypeFit
	var unread, err error
	if f.resume {
		fit, err = twical.ResumeTypeFit(f.out)
	} else {
		fit, unread, err = f.start(cmd, args, base)
	}
	if err != nil {
		return err
	}

	fit.Progress = f.options.Progress
	if stopped := fit.Run(cmd.Context()); stopped != nil {
		if err := fit.Save(f.out); err != nil {
			cmd.PrintErrln("\ntwical: the sampler could not be saved:", err)
		} else {
			cmd.PrintErrf("\nThe sampler is saved; 'twical types fit --out %s --resume' goes on with it.\n", f.out)
		}
		return stopped
	}
	if err := fit.Finish(f.out, base); err != nil {
		return err
	}
	_, verdicts := fit.Compare(base)
	for _, v := range verdicts {
		cmd.PrintErrln(v)
	}
	cmd.PrintErrf("Wrote %s; use it with --models %s.\n", filepath.Join(f.out, twical.TypeFileName), f.out)
	return unread
}

// start reads the posts. unread is the error of a file that could not be read while others could.
func (f *typesFitFlags) start(cmd *cobra.Command, args []string, base *twical.TypeModel) (fit *twical.TypeFit, unread, err error) {
	tagger, err := f.tagger.open()
	if err != nil {
		return nil, nil, err
	}
	in, err := f.input.open(cmd, args)
	if err != nil {
		return nil, nil, err
	}
	// Writing the labels first also finds a folder that cannot be written, before the long part.
	if f.options, err = twical.PrepareTypeFit(f.out, base, f.options); err != nil {
		return nil, nil, err
	}
	sample, read, err := tagger.SampleForTypes(cmd.Context(), in.input(), f.posts)
	if err := in.recordRead(read, err); err != nil {
		return nil, nil, err
	}
	unread = in.finish()
	fit, err = twical.NewTypeFit(sample, f.options)
	return fit, unread, err
}

// sweepBar returns what draws a fit's progress on a terminal, or nil.
func sweepBar(w io.Writer) func(done, total int) {
	if !isTerminal(w) {
		return nil
	}
	var bar *progressbar.ProgressBar
	return func(done, total int) {
		if bar == nil {
			bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription("Sampling"),
				progressbar.OptionShowCount(), progressbar.OptionSetWidth(20), progressbar.OptionClearOnFinish(),
				progressbar.OptionThrottle(100*time.Millisecond))
		}
		_ = bar.Set(done)
	}
}
