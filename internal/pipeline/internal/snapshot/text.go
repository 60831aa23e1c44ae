package snapshot

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"twical/internal/mention"
	"twical/internal/pipeline/internal/delta"
	"twical/internal/pipeline/internal/wire"
	"twical/shared/store"
)

const (
	// packBytes of text make a pack: what one delete rewrites, and what one lookup reads.
	packBytes = 64 << 10
	// packCalls is how many packs are read or written at once.
	packCalls = 8
)

// eachPack calls visit with each pack's name, from several goroutines.
func eachPack(packOf map[mention.PostKey]string, visit func(name string) error) error {
	var group errgroup.Group
	group.SetLimit(packCalls)
	for _, name := range slices.Compact(slices.Sorted(maps.Values(packOf))) {
		group.Go(func() error { return visit(name) })
	}
	return group.Wait()
}

// Texts reads posts' texts, given the name of each one's pack. Deleted posts are left out.
func Texts(ctx context.Context, bucket store.Bucket, packOf map[mention.PostKey]string) (map[mention.PostKey]delta.Text, error) {
	var mu sync.Mutex
	texts := make(map[mention.PostKey]delta.Text, len(packOf))
	return texts, eachPack(packOf, func(name string) error {
		p, _, err := readPack(ctx, bucket, name)
		mu.Lock()
		defer mu.Unlock()
		for _, t := range p {
			if packOf[t.Key] != "" && t.text.Body != "" {
				texts[t.Key] = delta.Text{Body: strings.Clone(t.text.Body), URL: strings.Clone(t.text.URL)}
			}
		}
		return err
	})
}

// erase blanks the texts of deleted posts, and returns those that published days may show.
func (l *Log) erase(ctx context.Context, keys []mention.PostKey) (erased []Shown, err error) {
	packOf := map[mention.PostKey]string{}
	for _, key := range keys {
		if name := l.PackOf(key); name != "" {
			packOf[key] = name
		}
		if days, ok := l.leftovers[key]; ok {
			erased = append(erased, Shown{key, days})
		}
	}
	var mu sync.Mutex
	err = eachPack(packOf, func(name string) error {
		blanked, err := l.blank(ctx, name, packOf)
		for errors.Is(err, store.ErrConflict) {
			blanked, err = l.blank(ctx, name, packOf)
		}
		mu.Lock()
		defer mu.Unlock()
		erased = append(erased, blanked...)
		return err
	})
	return erased, err
}

// blank keeps the posts' keys and days in the pack, so that it can be repeated after a crash.
func (l *Log) blank(ctx context.Context, name string, posts map[mention.PostKey]string) (blanked []Shown, err error) {
	p, tag, err := readPack(ctx, l.bucket, name)
	if err != nil {
		return nil, err
	}
	for i := range p {
		if posts[p[i].Key] != "" {
			p[i].text = delta.Text{}
			blanked = append(blanked, p[i].Shown)
		}
	}
	_, err = l.bucket.Swap(ctx, store.Object{Name: name, Data: wire.Encode(wire.Pack, p.code)}, tag)
	return blanked, err
}
