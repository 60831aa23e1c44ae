package tree

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// cache holds the values last used, up to a number of bytes.
type cache[V any] struct {
	mu     sync.Mutex
	values *simplelru.LRU[string, sized[V]]
	free   int
}

type sized[V any] struct {
	value V
	bytes int
}

func newCache[V any](bytes int) *cache[V] {
	c := &cache[V]{free: bytes}
	c.values, _ = simplelru.NewLRU(math.MaxInt, func(_ string, s sized[V]) { c.free += s.bytes }) // the size is positive
	return c
}

func (c *cache[V]) get(name string) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	s, ok := c.values.Get(name)
	return s.value, ok
}

func (c *cache[V]) has(name string) bool {
	_, ok := c.get(name)
	return ok
}

func (c *cache[V]) add(name string, value V, bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.values.Remove(name)
	c.values.Add(name, sized[V]{value, bytes})
	for c.free -= bytes; c.free < 0; {
		c.values.RemoveOldest()
	}
}

func (c *cache[V]) remove(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.values.Remove(name)
}
