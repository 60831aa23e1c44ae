package snapshot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"twical/internal/mention"
	"twical/internal/pipeline/internal/attempt"
	"twical/internal/pipeline/internal/delta"
	"twical/internal/pipeline/internal/wire"
	"twical/shared/post"
	"twical/shared/store"
)

const (
	mergeFiles    = 8        // so many segments of like size become one
	mergeFloor    = 64 << 10 // below this, all sizes are alike
	maxMergeBytes = 16 << 20
)

// Commit adds what is new in a delta, as having arrived on a day, and returns how many posts that
// was. When it returns nil the delta is durable, whichever process wrote it.
func (l *Log) Commit(ctx context.Context, d delta.Delta, arrived post.Day) (added int, err error) {
	for {
		added, err = l.tryCommit(ctx, d, arrived)
		if !errors.Is(err, store.ErrConflict) {
			return added, err
		}
	}
}

func (l *Log) tryCommit(ctx context.Context, d delta.Delta, arrived post.Day) (added int, err error) {
	next, dir := l.draft()
	b := block{seq: next.Seq}
	fresh := l.sift(d, &b, &next)
	if len(fresh)+len(b.deletes)+len(b.skips) == 0 && next.Newest.Equal(l.manifest.Newest) {
		return 0, nil
	}
	// The tombstones are durable in their deltas, so the texts can go before the commit.
	if b.erased, err = l.erase(ctx, b.deletes); err != nil {
		return 0, err
	}
	objects, err := b.fill(fresh, dir)
	if err != nil {
		return 0, err
	}
	merged := mergeable(next.Segments, arrived)
	if len(merged) > 0 {
		file, err := l.join(ctx, merged)
		if err != nil {
			return 0, err
		}
		last := merged[len(merged)-1]
		next.Segments = next.Segments[:len(next.Segments)-len(merged)]
		objects = append(objects, next.addSegment(dir+"merged", file, last.Last, last.Arrived))
	}
	objects = append(objects, next.addSegment(dir+"segment", b.encode(), b.seq, arrived))

	if err := l.swap(ctx, next, objects); err != nil {
		return 0, err
	}
	if err := l.apply(&b); err != nil {
		return 0, err
	}
	return len(fresh), l.sweepCommit(ctx, next.Seq, merged)
}

// draft returns a copy of the manifest for the next commit, and what to start its files' names with.
func (l *Log) draft() (next manifest, dir string) {
	next = l.manifest
	next.Seq++
	next.Segments = slices.Clone(next.Segments)
	return next, attempt.Start(l.prefix, next.Seq)
}

// sift notes the delta's new deletes and skips, and returns its new posts. Deleted ones lose their text.
func (l *Log) sift(d delta.Delta, b *block, next *manifest) (fresh []delta.Post) {
	fresh = make([]delta.Post, 0, len(d.Posts))
	pending := make(map[mention.PostKey]standing, len(d.Posts))
	mark := func(key mention.PostKey, flag standing) (before standing) {
		before = l.posts.get(key) | pending[key]
		pending[key] |= flag
		return before
	}
	for _, key := range d.Deletes {
		if mark(key, deleted)&deleted == 0 {
			b.deletes = append(b.deletes, key)
		}
	}
	for _, skip := range d.Skips {
		if mark(skip.Key, counted)&counted == 0 {
			b.skips = append(b.skips, skip.Key)
			next.Skipped += skip.Records
		}
	}
	for _, p := range d.Posts {
		before := mark(p.Key, counted)
		if before&deleted != 0 {
			p.Text = delta.Text{}
		}
		if before&counted == 0 {
			fresh = append(fresh, p)
		}
	}
	next.Models = cmp.Or(d.Models, next.Models)
	if d.Newest.After(next.Newest) {
		next.Newest = d.Newest.UTC()
	}
	return fresh
}

// fill puts posts' records in the block, and returns the packs of their texts.
func (b *block) fill(posts []delta.Post, dir string) ([]store.Object, error) {
	size := 0
	for _, p := range posts {
		size += len(p.Record)
	}
	b.records = make([]byte, 0, size)
	texts := make(pack, 0, len(posts))
	var record mention.Record
	for _, p := range posts {
		b.records = append(b.records, p.Record...)
		if p.Text.Body == "" {
			continue
		}
		if _, err := record.Decode(p.Record); err != nil {
			return nil, err
		}
		days := make([]post.Day, len(record.Dates))
		for i, date := range record.Dates {
			days[i] = date.Day
		}
		texts = append(texts, packed{Shown{p.Key, days}, p.Text})
	}
	// A day's evidence then lies in few packs.
	slices.SortFunc(texts, func(a, b packed) int { return cmp.Compare(a.Days[0], b.Days[0]) })
	var objects []store.Object
	for len(texts) > 0 {
		index, size := packIndex{name: fmt.Sprint(dir, "pack", len(objects))}, 0
		for _, t := range texts {
			index.keys = append(index.keys, t.Key)
			if size += len(t.text.Body) + len(t.text.URL); size >= packBytes {
				break
			}
		}
		p := texts[:len(index.keys)]
		objects = append(objects, store.Object{Name: index.name, Data: wire.Encode(wire.Pack, p.code)})
		b.packs, texts = append(b.packs, index), texts[len(p):]
	}
	return objects, nil
}

func (m *manifest) addSegment(name string, file []byte, last int64, arrived post.Day) store.Object {
	m.Segments = append(m.Segments, segment{Name: name, Last: last, Arrived: arrived, Size: len(file), Sum: xxh3.Hash(file)})
	return store.Object{Name: name, Data: file}
}

// mergeable returns the last few segments if they should become one. A segment joins only as many
// bytes as its own, so a byte is copied a logarithmic number of times, until its day is over.
// Days never mix, since retention drops whole segments.
func mergeable(segments []segment, today post.Day) []segment {
	if len(segments) == 0 {
		return nil
	}
	first := len(segments) - 1
	day, size := segments[first].Arrived, segments[first].Size
	for ; first > 0; first-- {
		older := segments[first-1]
		if older.Arrived != day || size+older.Size > maxMergeBytes || day == today && older.Size > max(size, mergeFloor) {
			break
		}
		size += older.Size
	}
	if run := segments[first:]; len(run) >= mergeFiles || day != today && len(run) > 1 {
		return slices.Clone(run)
	}
	return nil
}

func (l *Log) join(ctx context.Context, segments []segment) (joined []byte, err error) {
	for _, s := range segments {
		file, err := s.read(ctx, l.bucket)
		if err != nil {
			return nil, err
		}
		joined = append(joined, file...)
	}
	return joined, nil
}

// swap writes a commit's files and then its manifest. If another process was first, it catches up
// and returns store.ErrConflict.
func (l *Log) swap(ctx context.Context, next manifest, files []store.Object) error {
	if err := l.bucket.Put(ctx, files...); err != nil {
		return err
	}
	tag, err := l.bucket.Swap(ctx, store.Object{Name: manifestName(l.prefix), Data: wire.SealJSON(wire.Manifest, next)}, l.tag)
	if err == nil {
		l.manifest, l.tag = next, tag
	} else if errors.Is(err, store.ErrConflict) {
		// The winner may be this very write, sent twice, so only the log can say which files to drop.
		if err := l.Sync(ctx); err != nil {
			return err
		}
		if l.manifest.Seq >= next.Seq { // S3 also refuses a write whose rival has not landed
			err = cmp.Or(l.sweepCommit(ctx, next.Seq, nil), err)
		}
	}
	return err
}

// sweepCommit deletes the files of those who lost a commit or died before it, and merged segments.
func (l *Log) sweepCommit(ctx context.Context, seq int64, merged []segment) error {
	names, err := l.bucket.List(ctx, attempt.Dir(l.prefix, seq))
	if err != nil {
		return err
	}
	for _, s := range merged {
		names = append(names, s.Name)
	}
	return attempt.DeleteUnused(ctx, l.bucket, names, l.files(seq))
}

// Sweep deletes every file that the log does not use and that no commit under way can.
func (l *Log) Sweep(ctx context.Context) error {
	return attempt.Sweep(ctx, l.bucket, l.prefix, l.manifest.Seq, l.files(0))
}

// files returns the names that the log uses, but for the packs of commits before since.
func (l *Log) files(since int64) []string {
	names := []string{l.manifest.Leftovers}
	for _, s := range l.manifest.Segments {
		names = append(names, s.Name)
	}
	for i := len(l.packs) - 1; i > 0 && l.packs[i].seq >= since; i-- {
		names = append(names, l.packs[i].name)
	}
	return names
}
