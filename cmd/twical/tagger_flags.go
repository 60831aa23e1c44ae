package main

import (
	"time"

	"github.com/spf13/cobra"

	"twical/shared/twical"
)

// taggerFlags are the flags of every command that tags posts.
type taggerFlags struct {
	models   string
	zone     string
	dayFirst bool
}

func (f *taggerFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.models, "models", "", "use the models that 'twical train' wrote to `DIR`")
	flags.StringVar(&f.zone, "tz", "", "the `ZONE` of posts that carry none, such as Europe/London (default: UTC-6 for English, else India)")
	flags.BoolVar(&f.dayFirst, "day-first", false, "read 3/4 as 3 April")
}

// options returns how to read posts. Its Zone is nil without --tz.
func (f *taggerFlags) options() (twical.Options, error) {
	o := twical.Options{Models: f.models, DayFirst: f.dayFirst}
	if f.zone == "" {
		return o, nil
	}
	var err error
	if o.Zone, err = time.LoadLocation(f.zone); err != nil {
		return o, usagef("--tz: %q is not a zone such as UTC, Europe/London or America/New_York", f.zone)
	}
	return o, nil
}

func (f *taggerFlags) open() (*twical.Tagger, error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	return twical.NewTagger(options)
}
