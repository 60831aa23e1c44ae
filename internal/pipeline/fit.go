package pipeline

import (
	"cmp"
	"context"
	"encoding"
	"errors"
	"fmt"
	"time"

	"twical/internal/eventtype"
	"twical/internal/mention"
	"twical/internal/pipeline/internal/attempt"
	"twical/internal/pipeline/internal/ledger"
	"twical/internal/pipeline/internal/tree"
	"twical/internal/pipeline/settings"
	"twical/internal/schema"
	"twical/shared/store"
)

const (
	// saveTime is how long before a deadline the fit stops, to finish its Gibbs sweep and save its state.
	saveTime = 30 * time.Second
	// readPerSampled is how many posts are read for each place in the sample, so that there are spare ones to
	// choose from.
	readPerSampled = 4
)

// FitOptions tune FitTypes. The zero value suits the scheduled job.
type FitOptions struct {
	// Options configure a new fit. Their Overrides are taken from the store's settings.
	eventtype.Options
	SampleSize int // 0 is eventtype.DefaultSampleSize
	// Base, if not nil, is the model that the store uses until a fit does better.
	Base *eventtype.Model
	// Restart drops a saved fit, and fits even if there have been no new posts.
	Restart bool
	// Force puts the fitted model in use even if it does no better than the current one.
	Force bool
}

// FitResult says what came of FitTypes.
type FitResult string

// The results of FitTypes.
const (
	FitNoNewPosts  FitResult = "no new posts"
	FitTooFewPosts FitResult = "too few posts"
	FitSaved       FitResult = "saved"      // the next call goes on with it
	FitNotBetter   FitResult = "not better" // the serving model stays
	FitPublished   FitResult = "published"  // the next fold settles with the new model
)

// FitTypes learns event types from a sample of the folded posts. Shortly before the context's
// deadline it saves the sampler and returns FitSaved. If cancelled, it saves too, and returns the
// context's error.
func FitTypes(ctx context.Context, s store.Store, o FitOptions) (FitResult, error) {
	job := fitJob{store: s, FitOptions: o}
	var err error
	if job.tag, err = schema.LoadOptional(ctx, s.Bucket, typesStateName, kindTypesState, &job.state); err != nil {
		return "", err
	}
	if job.settings, err = settings.Load(ctx, s.Table); err == nil && o.Base != nil {
		err = setBaseTypes(ctx, s, &job.settings, o.Base)
	}
	if err != nil {
		return "", err
	}
	fit, err := job.resume(ctx)
	if fit == nil && err == nil {
		fit, err = job.start(ctx)
	}
	switch {
	case errors.Is(err, eventtype.ErrTooFewPosts):
		return FitTooFewPosts, nil
	case err != nil:
		return "", err
	case fit == nil:
		return FitNoNewPosts, nil
	}
	return job.finish(ctx, fit)
}

type fitJob struct {
	FitOptions
	store    store.Store
	settings settings.Settings
	state    typesState
	tag      string
}

// resume returns the saved fit. One that cannot be read is treated as missing, since starting again only costs
// time.
func (j *fitJob) resume(ctx context.Context) (*eventtype.Fit, error) {
	if j.state.Sampler == "" || j.Restart {
		return nil, nil
	}
	frame, _, err := j.store.Bucket.Get(ctx, j.state.Sampler)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	if saved, err := schema.Open(kindSampler, frame); err == nil {
		if fit, err := eventtype.ResumeFit(saved); err == nil {
			fit.Workers, fit.Progress = j.Workers, j.Progress
			return fit, nil
		}
	}
	j.Restart = true
	return nil, nil
}

// start returns a new fit, or nil if there have been no posts since the last.
func (j *fitJob) start(ctx context.Context) (*eventtype.Fit, error) {
	l := ledger.Open(j.store.Bucket, tree.Options{})
	if err := l.Sync(ctx); err != nil || l.Changed == j.state.Stamp && !j.Restart {
		return nil, err
	}
	j.state.Stamp, j.Overrides = l.Changed, j.settings.Overrides
	size := cmp.Or(j.SampleSize, eventtype.DefaultSampleSize)
	sample := eventtype.NewSample(size)
	if err := l.EachRecord(ctx, readPerSampled*int64(size), func(r *mention.Record) { sample.Add(eventtype.Observe(r)) }); err != nil {
		return nil, err
	}
	return eventtype.NewFit(sample, j.Options)
}

func (j *fitJob) finish(ctx context.Context, fit *eventtype.Fit) (FitResult, error) {
	sampling := ctx
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		sampling, cancel = context.WithDeadline(ctx, deadline.Add(-min(saveTime, time.Until(deadline)/2)))
		defer cancel()
	}
	if err := fit.Run(sampling); err != nil {
		if sampling.Err() == nil {
			return "", err
		}
		saving, cancel := context.WithTimeout(context.WithoutCancel(ctx), saveTime)
		defer cancel()
		if j.state.Sampler, err = j.putFile(saving, "sampler", kindSampler, fit); err != nil {
			return "", err
		}
		return FitSaved, cmp.Or(j.saveState(saving), ctx.Err())
	}

	serving, err := loadModel(ctx, j.store.Bucket, cmp.Or(j.state.Model, baseTypesName(j.settings)))
	if errors.Is(err, errBadModel) {
		j.Force, serving, err = true, eventtype.Shipped(), nil
	}
	if err != nil {
		return "", err
	}
	j.state.Sampler = ""
	next, better := fit.Improve(serving)
	if j.Force {
		next, better = fit.Model().Over(serving), true
	}
	if !better {
		return FitNotBetter, j.saveState(ctx)
	}
	if j.state.Model, err = j.putFile(ctx, "model", kindTypeModel, next); err != nil {
		return "", err
	}
	return FitPublished, j.saveState(ctx)
}

func (j *fitJob) putFile(ctx context.Context, what string, kind schema.Kind, value encoding.BinaryMarshaler) (name string, err error) {
	data, err := value.MarshalBinary()
	if err != nil {
		return "", err
	}
	name = attempt.Start(typesPrefix, j.state.Serial+1) + what
	return name, j.store.Bucket.Put(ctx, store.Object{Name: name, Data: schema.Seal(kind, data)})
}

func (j *fitJob) saveState(ctx context.Context) error {
	j.state.Serial++
	_, err := j.store.Bucket.Swap(ctx, store.Object{Name: typesStateName, Data: schema.Marshal(kindTypesState, j.state)}, j.tag)
	if errors.Is(err, store.ErrConflict) {
		return fmt.Errorf("two fits of event types ran at once: %w", err)
	} else if err != nil {
		return err
	}
	return attempt.Sweep(ctx, j.store.Bucket, typesPrefix, j.state.Serial, []string{j.state.Model, j.state.Sampler})
}
