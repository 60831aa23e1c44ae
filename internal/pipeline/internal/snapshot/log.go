package snapshot

import (
	"context"
	"slices"
	"strings"
	"time"

	"twical/internal/mention"
	"twical/internal/pipeline/internal/wire"
	"twical/shared/post"
	"twical/shared/store"
)

// Counter is told of each post in a log once.
type Counter interface {
	// Reset forgets every post. Those that the log still holds are then added again.
	Reset()
	// Add takes a record of commit seq, and must not keep it.
	Add(seq int64, r *mention.Record)
}

// Erasure is a deleted post that published days may still show.
type Erasure struct {
	Seq int64
	Shown
}

// Log follows one partition's log. Any number of processes may have a Log on the same partition.
// A Log is not safe for concurrent use. An error that wraps store.ErrNotFound may only mean that
// another process merged a file away, in which case the next Sync succeeds.
type Log struct {
	bucket  store.Bucket
	prefix  string
	counter Counter

	manifest  manifest
	tag       string
	applied   int64 // the last commit whose block is in memory; -1 when memory must be rebuilt
	posts     *standings
	packs     []packRef // pack 0 stands for none
	leftovers map[mention.PostKey][]post.Day
	erasures  []Erasure
}

type packRef struct {
	name string
	seq  int64
}

// Open returns the log under a prefix. Sync reads it.
func Open(bucket store.Bucket, prefix string, counter Counter) *Log {
	return &Log{bucket: bucket, prefix: prefix, counter: counter, applied: -1}
}

// Seq returns the number of commits.
func (l *Log) Seq() int64 { return l.manifest.Seq }

// ExpiredAt returns the last commit that dropped posts, or 0.
func (l *Log) ExpiredAt() int64 { return l.manifest.ExpiredAt }

// Skipped returns the number of records that ingest did not take.
func (l *Log) Skipped() int64 { return l.manifest.Skipped }

// Newest returns the time of the newest post, counted or not.
func (l *Log) Newest() time.Time { return l.manifest.Newest }

// Models returns the taggers' versions, as the last delta gave them.
func (l *Log) Models() string { return l.manifest.Models }

// PackOf returns the name of the pack with a post's text, or "" if it has none or is deleted.
func (l *Log) PackOf(key mention.PostKey) string {
	if s := l.posts.get(key); s&deleted == 0 {
		return l.packs[s.pack()].name
	}
	return ""
}

// ErasuresAfter returns the erasures of commits after seq, and forgets the earlier ones.
func (l *Log) ErasuresAfter(seq int64) []Erasure {
	l.erasures = slices.DeleteFunc(l.erasures, func(e Erasure) bool { return e.Seq <= seq })
	return slices.Clone(l.erasures)
}

// Sync reads the commits that other processes have made. After an error, the log may be used
// again only once a Sync has succeeded.
func (l *Log) Sync(ctx context.Context) error {
	var m manifest
	tag, err := wire.LoadJSON(ctx, l.bucket, manifestName(l.prefix), wire.Manifest, &m)
	if err != nil {
		return err
	}
	if l.applied < 0 || l.applied > m.Seq || m.ExpiredAt != l.manifest.ExpiredAt {
		if err := l.reset(ctx, m); err != nil {
			return err
		}
	}
	for _, s := range m.Segments {
		if s.Last > l.applied {
			if err := s.eachBlock(ctx, l.bucket, l.apply); err != nil {
				return err
			}
		}
	}
	l.manifest, l.tag, l.applied = m, tag, m.Seq
	return nil
}

func (l *Log) reset(ctx context.Context, m manifest) error {
	*l = Log{
		bucket: l.bucket, prefix: l.prefix, counter: l.counter, applied: -1,
		posts: newStandings(), packs: []packRef{{}}, leftovers: map[mention.PostKey][]post.Day{},
	}
	l.counter.Reset()
	leftovers, err := readLeftovers(ctx, l.bucket, m.Leftovers)
	if err != nil {
		return err
	}
	for _, shown := range leftovers {
		l.leftovers[shown.Key] = append(l.leftovers[shown.Key], shown.Days...)
	}
	l.applied, l.manifest.ExpiredAt = 0, m.ExpiredAt
	return nil
}

func (l *Log) apply(b *block) error {
	if b.seq <= l.applied {
		return nil
	}
	var keys []mention.PostKey
	err := b.eachRecord(func(r *mention.Record, _ []byte) {
		keys = append(keys, r.Key())
		l.counter.Add(b.seq, r)
	})
	if err != nil {
		l.applied = -1
		return err
	}
	// In a loop of their own, the cache misses overlap.
	for _, key := range append(keys, b.skips...) {
		l.posts.add(key, counted)
	}
	for _, p := range b.packs {
		for _, key := range p.keys {
			l.posts.add(key, standing(len(l.packs)))
		}
		l.packs = append(l.packs, packRef{strings.Clone(p.name), b.seq})
	}
	for _, key := range b.deletes {
		l.posts.add(key, deleted)
	}
	for _, shown := range b.erased {
		l.erasures = append(l.erasures, Erasure{b.seq, shown})
		delete(l.leftovers, shown.Key)
	}
	l.applied = b.seq
	return nil
}

// Records visits every record under a prefix, and keeps nothing. The record is reused.
func Records(ctx context.Context, bucket store.Bucket, prefix string, visit func(*mention.Record)) error {
	var m manifest
	if _, err := wire.LoadJSON(ctx, bucket, manifestName(prefix), wire.Manifest, &m); err != nil {
		return err
	}
	for _, s := range m.Segments {
		err := s.eachBlock(ctx, bucket, func(b *block) error {
			return b.eachRecord(func(r *mention.Record, _ []byte) { visit(r) })
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Commits returns the number of commits under a prefix.
func Commits(ctx context.Context, bucket store.Bucket, prefix string) (int64, error) {
	var m manifest
	_, err := wire.LoadJSON(ctx, bucket, manifestName(prefix), wire.Manifest, &m)
	return m.Seq, err
}
