// Package tree keeps sorted rows in a bucket, and commits any number of changes to them at once.
//
// It is a copy-on-write Bε-tree (Brodal and Fagerberg, 2003): a B-tree whose inner nodes also buffer
// changes, and hand them to a child only when enough have gathered. Each node is one object, so a
// commit costs a few large writes however scattered its rows are. Only the root is ever rewritten,
// by a conditional write, which is what commits. Opening a tree reads the root alone.
package tree

import (
	"cmp"
	"context"
	"sync/atomic"

	"twical/internal/schema"
	"twical/shared/post"
	"twical/shared/store"
)

const (
	kindRoot schema.Kind = 'r'
	kindNode schema.Kind = 'n'

	defaultNodeBytes  = 1 << 20
	defaultCacheBytes = 32 << 20
	// Past maxOpenBytes, the cache holds nodes compressed, so that about twice as many fit.
	maxOpenBytes = 128 << 20
	// parallelCalls is how many nodes are read or written at once.
	parallelCalls = 16
)

// Options size a tree. Processes that share one need not agree on them.
type Options struct {
	NodeBytes  int // of rows in a node, before compression; 0 is 1 MB
	CacheBytes int // of nodes kept in memory; 0 is 32 MB
}

// Tree is one process's view of a tree: a commit, and the changes made to it since. Several goroutines may
// read it while none changes it, and any number of processes may have a Tree of the same objects.
//
// An error that wraps store.ErrNotFound may only mean that another process has committed and
// deleted a node that it replaced. Sync and try again.
type Tree struct {
	// State is the owner's own data, which is committed with the rows.
	State []byte
	// Horizon is the first day for which rows are kept: a row whose KeepUntil is before it has expired. It must
	// never be lowered.
	Horizon post.Day

	bucket    store.Bucket
	prefix    string
	nodeBytes int
	cache     *cache[packedNode]
	frames    *cache[[]byte]
	slots     chan struct{} // a semaphore for the goroutines that may run beside the caller's
	reads     atomic.Int64

	root    node
	header  header
	tag     string
	changed bool // the root in memory is not the stored one
	// lostAt is the first commit at which this process may have left unused nodes, or 0.
	lostAt int64
}

// header is what the root holds besides its node.
type header struct {
	Seq     int64    `cbor:"1,keyasint"` // the number of commits
	Horizon post.Day `cbor:"2,keyasint,omitempty"`
	State   []byte   `cbor:"3,keyasint,omitempty"`
	// Replaced names the nodes that this commit made unused. The next commit deletes them again,
	// in case this one was cut short.
	Replaced []string `cbor:"4,keyasint,omitempty"`
	// PurgeFrom is the key at which the last purge ran out of its allowance.
	PurgeFrom string `cbor:"5,keyasint,omitempty"`
	Node      []byte `cbor:"7,keyasint,omitempty"` // encoded
}

// Open returns the tree whose objects' names start with prefix. Sync reads it.
func Open(bucket store.Bucket, prefix string, o Options) *Tree {
	cacheBytes := cmp.Or(o.CacheBytes, defaultCacheBytes)
	return &Tree{
		bucket: bucket, prefix: prefix, nodeBytes: cmp.Or(o.NodeBytes, defaultNodeBytes),
		cache: newCache[packedNode](min(cacheBytes, maxOpenBytes)), frames: newCache[[]byte](max(cacheBytes-maxOpenBytes, 0)),
		slots: make(chan struct{}, parallelCalls-1), changed: true,
	}
}

func (t *Tree) rootName() string { return t.prefix + "root" }

// Seq returns the number of commits.
func (t *Tree) Seq() int64 { return t.header.Seq }

// Reads returns how many nodes have been read from the bucket.
func (t *Tree) Reads() int { return int(t.reads.Load()) }

// BufferedBytes returns the size of the rows in the root, which hold all uncommitted changes.
func (t *Tree) BufferedBytes() int { return sizeOf(t.root.rows) }

// Sync drops the uncommitted changes and reads the latest commit.
func (t *Tree) Sync(ctx context.Context) error {
	frame, tag, err := t.getRoot(ctx)
	if err != nil {
		return err
	}
	if t.changed || tag != t.tag {
		if err := t.setRoot(frame, tag); err != nil {
			return err
		}
	}
	t.State, t.Horizon = t.header.State, t.header.Horizon
	return nil
}

// Apply changes rows in memory, where reads see them at once. Of several with one key, the last
// stands.
func (t *Tree) Apply(rows []Row) {
	if len(rows) > 0 {
		t.root.rows, t.changed = merge(inOrder(rows), t.root.rows), true
	}
}

func (t *Tree) expired(keepUntil post.Day) bool { return keepUntil != 0 && keepUntil < t.Horizon }

func (t *Tree) live(r *Row) bool { return r.Value != nil && !t.expired(r.KeepUntil) }
