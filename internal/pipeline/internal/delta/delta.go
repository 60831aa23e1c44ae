// Package delta is the form in which posts wait in the table between ingest and fold.
package delta

import (
	"cmp"
	"context"
	"encoding/hex"
	"fmt"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"twical/internal/mention"
	"twical/internal/pipeline/internal/wire"
	"twical/shared/store"
)

// Delta is some news for one partition. Folding it twice is the same as folding it once.
type Delta struct {
	Posts   []Post
	Deletes []mention.PostKey
	Skips   []Skip
	Newest  time.Time // of all the batch's posts, counted or not
	Models  string    // the taggers' versions, as a URL query
}

// Post is a counted post.
type Post struct {
	Key    mention.PostKey
	Record []byte // an encoded mention.Record
	Text   Text   // empty unless the post may become evidence
}

// Text is what evidence shows of a post, and what a delete removes.
type Text struct{ Body, URL string }

// Skip is a number of records that were not taken, under a random key so that it counts once.
type Skip struct {
	Key     mention.PostKey
	Records int64
}

// Code lists a Text's fields.
func (t *Text) Code(c *wire.Codec) {
	wire.String(c, &t.Body)
	wire.String(c, &t.URL)
}

func (d *Delta) code(c *wire.Codec) {
	wire.List(c, &d.Posts, func(c *wire.Codec, p *Post) {
		wire.Hash(c, &p.Key)
		wire.Bytes(c, &p.Record)
		p.Text.Code(c)
	})
	wire.List(c, &d.Deletes, wire.Hash)
	wire.List(c, &d.Skips, func(c *wire.Codec, s *Skip) {
		wire.Hash(c, &s.Key)
		wire.Int(c, &s.Records)
	})
	wire.Time(c, &d.Newest)
	wire.String(c, &d.Models)
}

// Empty reports whether the delta says nothing.
func (d *Delta) Empty() bool {
	return len(d.Posts)+len(d.Deletes)+len(d.Skips) == 0 && d.Newest.IsZero()
}

// Merge adds another delta's news.
func (d *Delta) Merge(other Delta) {
	d.Posts = append(d.Posts, other.Posts...)
	d.Deletes = append(d.Deletes, other.Deletes...)
	d.Skips = append(d.Skips, other.Skips...)
	d.Models = cmp.Or(other.Models, d.Models)
	if other.Newest.After(d.Newest) {
		d.Newest = other.Newest
	}
}

// Split returns what each partition needs of the delta. Each needs every delete, since a delete
// does not say what its post was about.
func (d Delta) Split(partitions int) ([]Delta, error) {
	if partitions == 1 {
		return []Delta{d}, nil
	}
	parts := slices.Repeat([]Delta{{Deletes: d.Deletes}}, partitions)
	parts[0].Skips, parts[0].Newest, parts[0].Models = d.Skips, d.Newest, d.Models
	var record mention.Record
	for _, p := range d.Posts {
		if _, err := record.Decode(p.Record); err != nil {
			return nil, err
		}
		for _, i := range record.Partitions(partitions) {
			parts[i].Posts = append(parts[i].Posts, p)
		}
	}
	return parts, nil
}

// Group returns the table group of a partition's deltas.
func Group(partition, partitions int) string {
	return fmt.Sprintf("delta/%d/%d", partitions, partition)
}

// Most of these fit one item, so that little is compressed twice.
const (
	postsPerItem   = 1500
	deletesPerItem = 20_000
)

// Items returns the delta as items of a group, each named by a hash of its content.
func (d Delta) Items(group string) []store.Item {
	if len(d.Posts) <= postsPerItem && len(d.Deletes) <= deletesPerItem {
		value := wire.Encode(wire.Delta, d.code)
		if len(value) <= store.MaxValue || len(d.Posts)+len(d.Deletes) <= 1 {
			hash := xxh3.Hash128(value).Bytes()
			return []store.Item{{Key: store.Key{Group: group, Name: hex.EncodeToString(hash[:])}, Value: value}}
		}
	}
	// Rounding the two lists in opposite ways parts even one post from one delete.
	posts, deletes := len(d.Posts)/2, (len(d.Deletes)+1)/2
	rest := Delta{Posts: d.Posts[posts:], Deletes: d.Deletes[deletes:]}
	d.Posts, d.Deletes = d.Posts[:posts], d.Deletes[:deletes]
	return append(d.Items(group), rest.Items(group)...)
}

// Decode reads an item that Items made, and checks its records.
func Decode(item store.Item) (Delta, error) {
	var d Delta
	var record mention.Record
	err := wire.Decode(wire.Delta, item.Value, d.code)
	for i := 0; i < len(d.Posts) && err == nil; i++ {
		var rest []byte
		if rest, err = record.Decode(d.Posts[i].Record); err == nil && (len(rest) > 0 || record.Key() != d.Posts[i].Key) {
			err = wire.ErrCorrupt
		}
	}
	return d, wire.AboutItem(item.Key, err)
}

// pageItems is how many deltas are read at once: 16 MB at most.
const pageItems = 64

// Each visits the items of a group a page at a time. It ends even while more are being put.
func Each(ctx context.Context, table store.Table, group string, visit func(page []store.Item) (more bool, err error)) error {
	for from := ""; ; {
		page, err := table.Query(ctx, store.Range{Group: group, From: from, Limit: pageItems})
		if err != nil || len(page) == 0 {
			return err
		}
		if more, err := visit(page); !more || err != nil || len(page) < pageItems {
			return err
		}
		from = page[len(page)-1].Name + "0"
	}
}

// MaxBacklog is where Backlog stops counting a partition's deltas, since each is paid for by size.
const MaxBacklog = 100

// Backlog counts the deltas that wait in a partition.
func Backlog(ctx context.Context, table store.Table, partition, partitions int) (int, error) {
	items, err := table.Query(ctx, store.Range{Group: Group(partition, partitions), KeysOnly: true, Limit: MaxBacklog})
	return len(items), err
}
