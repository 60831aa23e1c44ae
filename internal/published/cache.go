package published

import (
	"context"
	"errors"
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/sync/singleflight"
)

// cacheBytes bounds the decoded objects that a Calendar keeps. A busy year's listings take half of it.
const cacheBytes = 128 << 20

// cache holds decoded objects, the least recently used going first. It keeps one version of each.
type cache struct {
	loads singleflight.Group

	mu    sync.Mutex
	items *simplelru.LRU[string, cacheItem]
	bytes int
}

type cacheItem struct {
	stamp stamp
	value any
	bytes int
}

func newCache() *cache {
	c := &cache{}
	// The only error is for a size below one.
	c.items, _ = simplelru.NewLRU(math.MaxInt, func(_ string, item cacheItem) { c.bytes -= item.bytes })
	return c
}

func (c *cache) get(key string, s stamp) (any, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	item, ok := c.items.Get(key)
	return item.value, ok && item.stamp == s
}

func (c *cache) put(key string, item cacheItem) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.items.Remove(key)
	c.items.Add(key, item)
	for c.bytes += item.bytes; c.bytes > cacheBytes; {
		c.items.RemoveOldest()
	}
}

// cached returns one version of a value, which callers share and must not change. Of many that
// want it at once, only one loads it.
func cached[T any](ctx context.Context, c *cache, key string, s stamp, load func() (value T, bytes int, err error)) (T, error) {
	if value, ok := c.get(key, s); ok {
		return value.(T), nil
	}
	for {
		own := false
		value, err, _ := c.loads.Do(key+"/"+string(s), func() (any, error) {
			own = true
			value, bytes, err := load()
			if err == nil {
				c.put(key, cacheItem{s, value, bytes})
			}
			return value, err
		})
		othersGaveUp := !own && (errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded))
		if !othersGaveUp || ctx.Err() != nil {
			return value.(T), err
		}
	}
}
