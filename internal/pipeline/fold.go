package pipeline

import (
	"context"
	"slices"

	"twical/internal/pipeline/internal/ledger"
	"twical/internal/pipeline/internal/queue"
	"twical/internal/pipeline/settings"
)

// commitBytes is how many bytes of deltas go in one commit, unless the cache is large. It bounds a fold's memory
// under any backlog.
const commitBytes = 16 << 20

// fold moves the queued deltas into the ledger, and then looks for the posts of the deletes that wait.
func (r *run) fold(ctx context.Context) error {
	if err := r.foldNew(ctx); err != nil {
		return err
	}
	return r.resumeDeletes(ctx)
}

// foldNew removes the posts of newly blocked authors, and moves the queued deltas into the ledger. It spends an
// eighth of the lookups at most. That is enough for the deletes of recent posts, which lie together.
func (r *run) foldNew(ctx context.Context) error {
	kept := r.pace.Lookups - r.pace.Lookups/8 - 1
	r.pace.Lookups -= kept
	if err := r.applyBlocks(ctx); err != nil {
		return err
	}
	err := r.foldQueue(ctx)
	r.pace.Lookups = max(r.pace.Lookups, 0) + kept
	return err
}

// resumeDeletes spends the rest of the lookups on the deletes that this and earlier runs left waiting.
func (r *run) resumeDeletes(ctx context.Context) error {
	for r.ledger.Waiting && r.pace.Lookups > 0 && r.hasTime(0.5) {
		if err := r.update(ctx, func(u *ledger.Update) error { return u.Resume(ctx) }); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) applyBlocks(ctx context.Context) error {
	if slices.Equal(r.ledger.Blocked, r.settings.Blocked) {
		return nil
	}
	return r.update(ctx, func(u *ledger.Update) error { return u.Block(ctx, r.settings.Blocked) })
}

func (r *run) foldQueue(ctx context.Context) error {
	waiting, err := queue.NewReader(ctx, r.store, func() (int, error) {
		s, err := settings.Load(ctx, r.store.Table)
		return s.PartitionsInUse(), err
	})
	if err != nil {
		return err
	}
	for r.report.Backlog = 0; ; {
		// Each commit rewrites the nodes that it reaches, so a process with memory to spare makes fewer.
		load, err := waiting.Next(ctx, max(commitBytes, r.opts.CacheBytes/10))
		if r.unreadable = waiting.Unreadable; load == nil {
			return err
		}
		if err := r.update(ctx, func(u *ledger.Update) error { return u.Fold(ctx, load.Delta, load.LateTexts) }); err != nil {
			return err
		}
		// Only now that the ledger holds the deltas may they leave the queue.
		if err := load.Remove(ctx, r.store); err != nil {
			return err
		}
		if r.report.Deltas += load.Deltas(); !r.hasTime(0.5) {
			r.report.Backlog, err = queue.Backlog(ctx, r.store.Table, r.settings.PartitionsInUse())
			return err
		}
	}
}

// update makes one change to the ledger's posts, and commits it.
func (r *run) update(ctx context.Context, change func(*ledger.Update) error) error {
	u := r.ledger.Update(r.now, r.pace.Lookups)
	if err := change(u); err != nil {
		return err
	}
	if err := r.commit(ctx); err != nil {
		return err
	}
	r.pace.Lookups = u.ReadsLeft
	r.report.Add(u.Outcome)
	return nil
}
