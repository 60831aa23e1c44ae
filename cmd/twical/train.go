package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"twical/internal/train"
)

func trainCommand() *cobra.Command {
	var j train.Job
	var only []string
	cmd := &cobra.Command{
		Use:   "train [LABELLED-FILE...]",
		Short: "Rebuild the models from the corpora, or adapt them to your own labelled posts",
		Long: `Rebuilds every model from the corpora, and writes each with its card to --out.
The same corpora and seed give the same models. Use them with --models.

With labelled files and no --corpora, it adapts the built-in taggers to those posts, which
takes seconds and needs no corpora. With both, the posts join the corpora.
A file may be what 'twical tag' prints, CoNLL, or the JSON of Label Studio or doccano.
The simplest has a post a line, with spans in code points:

  {"lang": "en", "text": "Blue Atlas tours", "entities": [[0, 10]], "events": [[11, 16]]}`,
		Example: `  twical train --corpora ../shared/data --out models
  twical train --out models my-labelled-posts.jsonl
  twical calendar --models models posts.jsonl`,
		RunE: func(cmd *cobra.Command, files []string) (err error) {
			started := time.Now()
			j.Step = func(what string) {
				fmt.Fprintf(cmd.ErrOrStderr(), "%4.0f s  %s\n", time.Since(started).Seconds(), what)
			}
			trainers, err := train.Choose(only)
			if err != nil {
				return usagef("--only: %v", err)
			}
			if j.Own, err = train.ReadOwn(files, func(note string) { fmt.Fprintln(cmd.ErrOrStderr(), note) }); err != nil {
				return err
			}
			if len(files) > 0 && !cmd.Flags().Changed("corpora") {
				err = train.Adapt(cmd.Context(), &j)
			} else if j.Data, err = corpora(cmd); err == nil {
				err = train.Run(cmd.Context(), &j, trainers)
			}
			if err == nil {
				j.Step("wrote the models and their cards to " + j.Out)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.String("corpora", "", corporaUsage)
	flags.StringVar(&j.Out, "out", "models", "the `DIR` to write to")
	flags.StringSliceVar(&only, "only", nil, "rebuild only these `MODELS`: "+strings.Join(train.Names(), ", "))
	flags.Uint64Var(&j.Seed, "seed", 1, "the seed of all that is random")
	return cmd
}
