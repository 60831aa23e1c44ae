package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"twical/internal/nlp"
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
	flags.StringVar(&f.zone, "tz", "", "the `ZONE` of posts that carry none, such as Europe/London (default: US Central for English, else India)")
	flags.BoolVar(&f.dayFirst, "day-first", false, "read 3/4 as 3 April")
}

// options returns how to read dates. Its Zone is nil without --tz.
func (f *taggerFlags) options() (nlp.Options, error) {
	o := nlp.Options{DayFirst: f.dayFirst}
	if f.zone == "" {
		return o, nil
	}
	var err error
	if o.Zone, err = time.LoadLocation(f.zone); err != nil {
		return o, usagef("--tz: %q is not a zone such as UTC, Europe/London or America/New_York", f.zone)
	}
	return o, nil
}

// load returns the taggers' models.
func (f *taggerFlags) load() (*nlp.Models, error) {
	if f.models != "" {
		files, err := os.ReadDir(f.models)
		if err != nil {
			return nil, fmt.Errorf("--models: %w", err)
		}
		isModel := func(file os.DirEntry) bool {
			return slices.Contains([]string{".tagger", ".classifier", ".model"}, filepath.Ext(file.Name()))
		}
		if !slices.ContainsFunc(files, isModel) {
			return nil, fmt.Errorf("--models: %s holds no model; 'twical train --out %[1]s' writes them", f.models)
		}
	}
	return nlp.Load(f.models)
}

// open returns a function that makes a tagger, for each goroutine to call once.
func (f *taggerFlags) open() (newTagger func() *nlp.Tagger, err error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	models, err := f.load()
	if err != nil {
		return nil, err
	}
	return func() *nlp.Tagger { return models.NewTagger(options) }, nil
}
