package version1

import (
	"context"
	"encoding/binary"
	"fmt"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"

	"twical/internal/mention"
	"twical/internal/pipeline/internal/queue"
	"twical/internal/schema"
	"twical/shared/post"
	"twical/shared/store"
)

// Part is some posts and deletes of a log or of the queue.
type Part struct {
	queue.Delta
	// Deletes are known only by the hashes of their ids.
	Deletes []mention.PostKey

	// The rest is set for a part of a log.
	Arrived post.Day
	Through int64 // the log's last commit in the part
	// Mentions counts, for each day, the names in the posts that belong to the log's partition.
	Mentions map[post.Day]int64
}

// Log is one partition's posts: a manifest that lists segment files, each a run of commits.
// A post is in the log of each of its entities' partitions, and its text in a separate pack.
type Log struct {
	Skipped int64

	bucket                store.Bucket
	partition, partitions int
	status                queue.Delta
	segments              []segment
}

type segment struct {
	Name    string
	Last    int64
	Arrived post.Day
	Sum     uint64
}

// OpenLog reads a partition's manifest.
func OpenLog(ctx context.Context, bucket store.Bucket, partition, partitions int) (*Log, error) {
	var manifest struct {
		Segments []segment
		Skipped  int64
		Newest   time.Time
		Models   string
	}
	err := loadJSON(ctx, bucket, fmt.Sprintf("log/%d/%d/manifest", partitions, partition), 'm', &manifest)
	return &Log{manifest.Skipped, bucket, partition, partitions, status(manifest.Newest, manifest.Models), manifest.Segments}, err
}

// status returns a delta that holds the newest post's time and the taggers' versions. Version 1 stored those
// versions as a URL query.
func status(newest time.Time, models string) queue.Delta {
	d := queue.Delta{Models: map[string]string{}}
	d.Latest.Add(mention.Stamp{At: newest})
	versions, _ := url.ParseQuery(models)
	for name := range versions {
		d.Models[name] = versions.Get(name)
	}
	return d
}

// block is what one commit added.
type block struct {
	seq     int64
	records []byte
	packs   []string
	deletes []mention.PostKey
}

// partBytes is about how many bytes of records go in one Part.
const partBytes = 4 << 20

// Each visits, in order, the log's commits after a given one.
func (l *Log) Each(ctx context.Context, after int64, visit func(Part) error) error {
	for _, s := range l.segments {
		if s.Last <= after {
			continue
		}
		blocks, err := l.blocks(ctx, s)
		if err != nil {
			return err
		}
		blocks = slices.DeleteFunc(blocks, func(b block) bool { return b.seq <= after })
		for len(blocks) > 0 {
			n := 0
			for bytes := 0; n < len(blocks) && bytes < partBytes; n++ {
				bytes += len(blocks[n].records)
			}
			part, err := l.part(ctx, s, blocks[:n])
			if err == nil {
				err = visit(part)
			}
			if blocks = blocks[n:]; err != nil {
				return err
			}
		}
	}
	return nil
}

// blocks reads a segment file from its end, since each frame is followed by its length.
func (l *Log) blocks(ctx context.Context, s segment) (blocks []block, err error) {
	file, _, err := l.bucket.Get(ctx, s.Name)
	if err == nil && xxh3.Hash(file) != s.Sum {
		err = schema.ErrCorrupt
	}
	for len(file) > 0 && err == nil {
		end := len(file) - 4
		if end < 0 || uint64(binary.LittleEndian.Uint32(file[end:])) > uint64(end) {
			return nil, schema.About(s.Name, schema.ErrCorrupt)
		}
		start := end - int(binary.LittleEndian.Uint32(file[end:]))
		err = openFields('b', file[start:end], func(f *fields) { blocks = append(blocks, f.block()) })
		file = file[:start]
	}
	slices.Reverse(blocks)
	return blocks, schema.About(s.Name, err)
}

func (f *fields) block() block {
	b := block{seq: f.int(), records: f.bytes()}
	b.packs = list(f, func() string {
		name := f.string()
		list(f, f.key)
		return name
	})
	b.deletes = list(f, f.key)
	list(f, f.shown) // the deleted posts that had a text
	list(f, f.key)   // the keys of the counts of skipped records
	return b
}

// shown reads a post's key and its days.
func (f *fields) shown() mention.PostKey {
	key := f.key()
	list(f, f.day)
	return key
}

func (l *Log) part(ctx context.Context, s segment, blocks []block) (Part, error) {
	p := Part{Arrived: s.Arrived, Through: blocks[len(blocks)-1].seq, Mentions: map[post.Day]int64{}}
	texts, err := l.texts(ctx, blocks)
	for i := 0; i < len(blocks) && err == nil; i++ {
		p.Deletes = append(p.Deletes, blocks[i].deletes...)
		err = schema.About(s.Name, readAll(blocks[i].records, func(f *fields) {
			for len(f.rest) > 0 {
				r := f.record()
				p.add(r, texts[r.IDKey()])
				l.countMentions(&r, p.Mentions)
			}
		}))
	}
	p.mergeStatus(l.status)
	return p, err
}

func (p *Part) add(r mention.Record, text mention.Text) {
	p.Posts = append(p.Posts, queue.Post{Record: upgrade(r), Text: text})
	p.Latest.Add(mention.Stamp{At: r.CreatedAt, Post: r.IDKey()})
}

// mergeStatus takes the taggers' versions from status, and its newest post's time if that is later than any in the
// part.
func (p *Part) mergeStatus(status queue.Delta) {
	if p.Models = status.Models; status.Latest.Newest().After(p.Latest.Newest()) {
		p.Latest.Merge(status.Latest)
	}
}

func (l *Log) countMentions(r *mention.Record, mentions map[post.Day]int64) {
	for _, e := range r.Entities {
		if int(xxh3.HashString(e.Key)%uint64(l.partitions)) == l.partition {
			for _, date := range r.Dates {
				mentions[date.Day]++
			}
		}
	}
}

func (l *Log) texts(ctx context.Context, blocks []block) (map[mention.PostKey]mention.Text, error) {
	var mu sync.Mutex
	var reads errgroup.Group
	reads.SetLimit(16)
	texts := map[mention.PostKey]mention.Text{}
	for _, b := range blocks {
		for _, name := range b.packs {
			reads.Go(func() error {
				frame, _, err := l.bucket.Get(ctx, name)
				if err != nil {
					return schema.About(name, err)
				}
				mu.Lock()
				defer mu.Unlock()
				return schema.About(name, openFields('p', frame, func(f *fields) {
					list(f, func() bool {
						key := f.shown()
						texts[key] = f.text()
						return true
					})
				}))
			})
		}
	}
	return texts, reads.Wait()
}

func deltaGroup(partition, partitions int) string {
	return fmt.Sprintf("delta/%d/%d", partitions, partition)
}

// EachDelta visits the deltas that wait in a partition.
func EachDelta(ctx context.Context, table store.Table, partition, partitions int, visit func(Part) error) error {
	return eachItem(ctx, table, deltaGroup(partition, partitions), func(item store.Item) error {
		var p Part
		if err := openFields('d', item.Value, p.readDelta); err != nil {
			return schema.AboutItem(item.Key, err)
		}
		return visit(p)
	})
}

func (p *Part) readDelta(f *fields) {
	list(f, func() bool {
		f.key()
		var r mention.Record
		if readAll(f.bytes(), func(f *fields) { r = f.record() }) != nil {
			f.fail()
		}
		p.add(r, f.text())
		return true
	})
	p.Deletes = list(f, f.key)
	p.Skips = list(f, func() queue.Skip { return queue.Skip{Key: f.hash(), Records: f.int()} })
	p.mergeStatus(status(f.time(), f.string()))
}

func eachItem(ctx context.Context, table store.Table, group string, visit func(store.Item) error) error {
	const pageItems = 32
	for from := ""; ; {
		page, err := table.Query(ctx, store.Range{Group: group, From: from, Limit: pageItems})
		for i := 0; i < len(page) && err == nil; i++ {
			err = visit(page[i])
		}
		if err != nil || len(page) < pageItems {
			return err
		}
		from = page[len(page)-1].Name + "0"
	}
}
