package tree

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"twical/internal/pipeline/internal/attempt"
	"twical/internal/schema"
	"twical/shared/store"
)

// maxFanout is the most children of a node. More would make the tree shallower, but each write to a child would
// then move a smaller share of the buffered rows.
const maxFanout = 16

// PurgeAll, given to Commit, removes every erased or expired row from the bucket.
const PurgeAll = math.MaxInt

// NeedsPurge reports whether the bucket may still hold erased or expired rows.
func (t *Tree) NeedsPurge() bool {
	all := t.root.describe("", "")
	return all.Erases || t.expired(all.KeepUntil)
}

// Commit stores the changes, State and Horizon. It also purges: it rewrites as many as purge further leaves, to
// remove their erased and expired rows. Each purge goes on from where the last one stopped.
//
// It returns store.ErrConflict if another process has committed since the last Sync. After any error
// the commit may or may not have been made, and only Sync may be called.
func (t *Tree) Commit(ctx context.Context, purge int) error {
	if err := t.deleteNodes(ctx, t.header.Replaced); err != nil {
		return err
	}
	c := commit{Tree: t, seq: t.Seq() + 1, allowance: purge, limited: 0 < purge && purge < PurgeAll}
	if c.dir = attempt.Start("", c.seq); purge != PurgeAll {
		c.purgeFrom = t.header.PurgeFrom
	}
	t.changed = true
	if err := c.run(ctx); err != nil {
		if c.written > 0 && t.lostAt == 0 {
			t.lostAt = c.seq
		}
		return err
	}
	if err := t.deleteNodes(ctx, t.header.Replaced); err != nil {
		return err
	}
	t.header.Replaced = nil
	if t.lostAt == 0 {
		return nil
	}
	return t.Sweep(ctx, t.lostAt)
}

func (t *Tree) deleteNodes(ctx context.Context, names []string) error {
	if len(names) == 0 {
		return nil
	}
	objects := make([]string, len(names))
	for i, name := range names {
		objects[i] = t.prefix + name
	}
	return t.bucket.Delete(ctx, objects...)
}

type commit struct {
	*Tree
	seq       int64
	dir       string
	purgeFrom string
	limited   bool // it purges, but not all

	mu        sync.Mutex
	written   int
	replaced  []string
	allowance int
	skipped   []string // the first key of each child whose purge must wait
}

// piece is a node that is not written yet.
type piece struct {
	from string
	node
}

func (c *commit) run(ctx context.Context) error {
	pieces, err := c.reshape(ctx, piece{"", c.root})
	for err == nil && len(pieces) > 1 {
		var root node
		root.children, err = c.write(ctx, pieces, true)
		pieces = splitInner(piece{"", root})
	}
	if err != nil {
		return err
	}
	h := header{Seq: c.seq, Horizon: c.Horizon, State: c.State, Replaced: c.replaced}
	if len(pieces) == 1 {
		h.Node = pieces[0].encode()
	}
	if len(c.skipped) > 0 {
		h.PurgeFrom = slices.Min(c.skipped)
	}
	tag, err := c.bucket.Swap(ctx, store.Object{Name: c.rootName(), Data: schema.Marshal(kindRoot, h)}, c.tag)
	if err != nil {
		return err
	}
	c.root, err = h.root()
	c.header, c.tag, c.changed = h, tag, false
	return err
}

// reshape returns the nodes that replace one that has been given new rows. Each is within the limits.
func (c *commit) reshape(ctx context.Context, p piece) ([]piece, error) {
	if len(p.children) == 0 {
		return c.splitLeaf(p), nil
	}
	chosen := c.childrenToFlush(p.node)
	results, flushed := make([][]child, len(p.children)), make([]bool, len(p.children))
	each := c.inParallel
	if c.limited && p.children[0].Fanout > 0 {
		// Otherwise every inner node would be rewritten before the first leaves had used up the allowance.
		each = inTurn
	}
	err := each(len(chosen), func(n int) (err error) {
		i := chosen[n].index
		old := p.children[i]
		if i == 0 {
			old.From = p.from
		}
		if flushed[i] = chosen[n].full || c.mayPurge(old); flushed[i] {
			results[i], err = c.flush(ctx, old, p.rowsOf(i, p.rows))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	next, kept := piece{from: p.from}, [][]Row(nil)
	for i, old := range p.children {
		if !flushed[i] {
			results[i], kept = []child{old}, append(kept, p.rowsOf(i, p.rows))
		}
		for _, result := range results[i] {
			if next.children, err = c.appendChild(ctx, next.children, result); err != nil {
				return nil, err
			}
		}
	}
	next.rows = slices.Concat(kept...)
	return splitInner(next), nil
}

func inTurn(n int, do func(i int) error) (err error) {
	for i := 0; i < n && err == nil; i++ {
		err = do(i)
	}
	return err
}

// choice is a child to which the node's buffered rows are handed down, either because the buffer is full or so
// that the child is purged.
type choice struct {
	index int
	full  bool
}

func (c *commit) childrenToFlush(n node) (chosen []choice) {
	sizes, order := make([]int, len(n.children)), make([]int, len(n.children))
	for i := range n.children {
		sizes[i], order[i] = sizeOf(n.rowsOf(i, n.rows)), i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(sizes[b], sizes[a]) })
	full := 0
	for left := sizeOf(n.rows); left > c.nodeBytes; full++ {
		left -= sizes[order[full]]
	}
	for i, below := range n.children {
		pending := node{n.children[i : i+1], n.rowsOf(i, n.rows)}.describe("", below.Name)
		reached := i+1 == len(n.children) || c.purgeFrom < n.children[i+1].From
		if isFull := slices.Contains(order[:full], i); isFull || reached && (pending.Erases || c.expired(pending.KeepUntil)) {
			chosen = append(chosen, choice{i, isFull})
		}
	}
	return chosen
}

// mayPurge reports whether this commit may still purge a child. Only leaves count toward its limit.
func (c *commit) mayPurge(below child) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.allowance <= 0 {
		c.skipped = append(c.skipped, max(below.From, c.purgeFrom))
		return false
	}
	if below.Fanout == 0 {
		c.allowance--
	}
	return true
}

// flush gives rows to a child, and returns the children that replace it.
func (c *commit) flush(ctx context.Context, old child, rows []Row) ([]child, error) {
	// A purge goes through the whole tree, and its leaves would push the nodes in use out of the caches.
	inUse := old.Fanout > 0 || c.cache.has(old.Name) || c.frames.has(old.Name)
	n, err := c.take(ctx, old)
	if err != nil {
		return nil, err
	}
	n.rows = merge(rows, n.rows)
	pieces, err := c.reshape(ctx, piece{old.From, n})
	if err != nil {
		return nil, err
	}
	return c.write(ctx, pieces, inUse)
}

// take reads a node that this commit replaces.
func (c *commit) take(ctx context.Context, old child) (node, error) {
	n, err := c.load(ctx, old.Name, allRows)
	c.cache.remove(old.Name)
	c.frames.remove(old.Name)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.replaced = append(c.replaced, old.Name)
	return n, err
}

// appendChild joins a child to the one before it if deletes have left both small.
func (c *commit) appendChild(ctx context.Context, children []child, next child) ([]child, error) {
	if len(children) == 0 {
		return append(children, next), nil
	}
	last := children[len(children)-1]
	if last.Bytes+next.Bytes > c.nodeBytes/2 || last.Fanout+next.Fanout > maxFanout/2 || (last.Fanout == 0) != (next.Fanout == 0) {
		return append(children, next), nil
	}
	left, err := c.take(ctx, last)
	if err != nil {
		return nil, err
	}
	right, err := c.take(ctx, next)
	if err != nil {
		return nil, err
	}
	joined := node{slices.Concat(left.children, right.children), slices.Concat(left.rows, right.rows)}
	if len(right.children) > 0 {
		joined.children[len(left.children)].From = next.From
	}
	written, err := c.write(ctx, []piece{{last.From, joined}}, true)
	return append(children[:len(children)-1], written...), err
}

// splitLeaf drops the rows that no longer exist, and cuts the rest into pieces of like size.
func (c *commit) splitLeaf(p piece) (pieces []piece) {
	rows := p.rows
	if slices.ContainsFunc(rows, func(r Row) bool { return r.Erases || !c.live(&r) }) {
		rows = make([]Row, 0, len(p.rows))
		for _, row := range p.rows {
			if row.Erases = false; c.live(&row) {
				rows = append(rows, row)
			}
		}
	}
	total := sizeOf(rows)
	share := total / (total/(c.nodeBytes+1) + 1)
	for from := p.from; len(rows) > 0; {
		n := 0
		for size := 0; n < len(rows) && size <= share; n++ {
			size += rows[n].size()
		}
		if pieces, rows = append(pieces, piece{from, node{rows: rows[:n]}}), rows[n:]; len(rows) > 0 {
			from = string([]byte(rows[0].Key)) // a copy, so that the parent does not keep the leaf in memory
		}
	}
	return pieces
}

// splitInner cuts a node with too many children into pieces of like fanout. A node that has lost
// all its children has also handed down all its rows, and vanishes.
func splitInner(p piece) (pieces []piece) {
	count := (len(p.children) + maxFanout - 1) / maxFanout
	for i := range count {
		first, end := i*len(p.children)/count, (i+1)*len(p.children)/count
		part := piece{p.from, node{p.children[first:end], p.rows}}
		if end < len(p.children) {
			part.rows = part.rows[:search(part.rows, p.children[end].From)]
		}
		if first > 0 {
			part.from = p.children[first].From
			part.rows = part.rows[search(part.rows, part.from):]
		}
		pieces = append(pieces, part)
	}
	return pieces
}

// write stores new nodes, and caches them if they are likely to be read soon.
func (c *commit) write(ctx context.Context, pieces []piece, cached bool) (children []child, err error) {
	c.mu.Lock()
	number := c.written
	c.written += len(pieces)
	c.mu.Unlock()
	for batch := range slices.Chunk(pieces, parallelCalls) {
		objects, first := make([]store.Object, len(batch)), len(children)
		for i, p := range batch {
			children = append(children, p.describe(p.from, fmt.Sprint(c.dir, number+first+i)))
		}
		err := c.inParallel(len(batch), func(i int) error {
			name, payload := children[first+i].Name, batch[i].encode()
			if objects[i] = (store.Object{Name: c.prefix + name, Data: schema.Seal(kindNode, payload)}); !cached {
				return nil
			}
			c.frames.add(name, objects[i].Data, cap(objects[i].Data))
			_, err := c.remember(name, payload)
			return err
		})
		if err != nil {
			return nil, err
		}
		if err := c.bucket.Put(ctx, objects...); err != nil {
			return nil, err
		}
	}
	return children, nil
}
