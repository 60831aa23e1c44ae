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
	"twical/internal/pipeline/internal/snapshot"
	"twical/internal/pipeline/internal/wire"
	"twical/internal/pipeline/settings"
	"twical/internal/rank"
	"twical/shared/store"
)

const (
	typesPrefix    = "types/"
	typesStateName = typesPrefix + "state"
	// saveTime is kept back from a deadline, to end a sweep and save the sampler.
	saveTime = 30 * time.Second
)

// typesState points to the immutable files of the types job.
type typesState struct {
	Serial  int64
	Model   string // empty until a fit has done better than the base model
	Sampler string // of a fit that is not finished
	Stamp   int64  // the logs' commits when the last fit took its sample
}

// typesCache holds the serving model from run to run.
type typesCache struct {
	file     string
	plain    *eventtype.Model
	version  string
	revision int64
	labelled *eventtype.Model
}

// serving returns the store's model, or else base, with the labels that the settings give.
func (c *typesCache) serving(ctx context.Context, bucket store.Bucket, base *eventtype.Model, s settings.Settings) (*eventtype.Model, error) {
	var state typesState
	if _, err := wire.LoadJSON(ctx, bucket, typesStateName, wire.TypesState, &state); err != nil {
		return nil, err
	}
	if c.plain == nil || c.file != state.Model {
		plain, err := loadModel(ctx, bucket, state.Model, base)
		if err != nil {
			return nil, err
		}
		*c = typesCache{file: state.Model, plain: plain, version: plain.Version()}
	}
	if c.labelled == nil || c.revision != s.Revision {
		c.labelled, c.revision = c.plain.WithOverrides(s.Overrides), s.Revision
	}
	return c.labelled, nil
}

// errBadModel marks a stored model that a new fit would replace.
var errBadModel = errors.New("'twical types fit' makes a new one")

func loadModel(ctx context.Context, bucket store.Bucket, name string, base *eventtype.Model) (*eventtype.Model, error) {
	if name == "" && base == nil {
		return eventtype.Shipped(), nil
	} else if name == "" {
		return base, nil
	}
	frame, _, err := bucket.Get(ctx, name)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	var model *eventtype.Model
	if err == nil {
		frame, err = wire.Open(wire.TypeModel, frame)
	}
	if err == nil {
		model, err = eventtype.Unmarshal(frame)
	}
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", wire.About("type model "+name, err), errBadModel)
	}
	return model, nil
}

// TypeModel returns the model that types a store's entries, with the user's labels. Until the
// store has fitted a better one that is base or, if base is nil, the shipped model.
func TypeModel(ctx context.Context, s store.Store, base *eventtype.Model) (*eventtype.Model, error) {
	chosen, err := settings.Load(ctx, s.Table)
	if err != nil {
		return nil, err
	}
	return new(typesCache).serving(ctx, s.Bucket, base, chosen)
}

// FitOptions tune FitTypes. The zero value suits the scheduled job.
type FitOptions struct {
	// Options go to a new fit. Its Overrides are the store's.
	eventtype.Options
	SampleSize int              // 0 is eventtype.DefaultSampleSize
	Base       *eventtype.Model // as for TypeModel
	// Restart drops a saved fit, and fits even if there have been no new posts.
	Restart bool
	// Force makes the result serve even if it does no better than the serving model.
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
	if job.tag, err = wire.LoadJSON(ctx, s.Bucket, typesStateName, wire.TypesState, &job.state); err != nil {
		return "", err
	}
	fit, err := job.resume(ctx)
	if fit == nil && err == nil {
		fit, err = job.start(ctx)
	}
	for misses := 0; errors.Is(err, store.ErrNotFound) && misses < maxMisses; misses++ {
		fit, err = job.start(ctx) // a fold merged a segment away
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
	store store.Store
	state typesState
	tag   string
}

// resume returns the saved fit. One that cannot be read is only lost time, so it counts as none.
func (j *fitJob) resume(ctx context.Context) (*eventtype.Fit, error) {
	if j.state.Sampler == "" || j.Restart {
		return nil, nil
	}
	frame, _, err := j.store.Bucket.Get(ctx, j.state.Sampler)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	if saved, err := wire.Open(wire.Sampler, frame); err == nil {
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
	chosen, err := settings.Load(ctx, j.store.Table)
	if err != nil {
		return nil, err
	}
	n, stamp := chosen.Partitions, int64(0)
	for p := range n {
		commits, err := snapshot.Commits(ctx, j.store.Bucket, snapshot.Prefix(p, n))
		if err != nil {
			return nil, err
		}
		stamp += commits
	}
	if stamp == j.state.Stamp && !j.Restart {
		return nil, nil
	}
	sample := eventtype.NewSample(cmp.Or(j.SampleSize, eventtype.DefaultSampleSize))
	for p := range n {
		err := snapshot.Records(ctx, j.store.Bucket, snapshot.Prefix(p, n), func(r *mention.Record) {
			if owns(r, p, n) {
				sample.Add(rank.Observation(r))
			}
		})
		if err != nil {
			return nil, err
		}
	}
	j.state.Stamp, j.Overrides = stamp, chosen.Overrides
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
		if j.state.Sampler, err = j.putFile(saving, "sampler", wire.Sampler, fit); err != nil {
			return "", err
		}
		return FitSaved, cmp.Or(j.saveState(saving), ctx.Err())
	}

	serving, err := loadModel(ctx, j.store.Bucket, j.state.Model, j.Base)
	if errors.Is(err, errBadModel) {
		j.state.Model = ""
		serving, err = loadModel(ctx, j.store.Bucket, "", j.Base)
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
	if j.state.Model, err = j.putFile(ctx, "model", wire.TypeModel, next); err != nil {
		return "", err
	}
	return FitPublished, j.saveState(ctx)
}

func (j *fitJob) putFile(ctx context.Context, what string, kind wire.Kind, value encoding.BinaryMarshaler) (name string, err error) {
	data, err := value.MarshalBinary()
	if err != nil {
		return "", err
	}
	name = attempt.Start(typesPrefix, j.state.Serial+1) + what
	return name, j.store.Bucket.Put(ctx, store.Object{Name: name, Data: wire.Seal(kind, data)})
}

func (j *fitJob) saveState(ctx context.Context) error {
	j.state.Serial++
	_, err := j.store.Bucket.Swap(ctx, store.Object{Name: typesStateName, Data: wire.SealJSON(wire.TypesState, j.state)}, j.tag)
	if errors.Is(err, store.ErrConflict) {
		return fmt.Errorf("two fits of event types ran at once: %w", err)
	} else if err != nil {
		return err
	}
	return attempt.Sweep(ctx, j.store.Bucket, typesPrefix, j.state.Serial, []string{j.state.Model, j.state.Sampler})
}
