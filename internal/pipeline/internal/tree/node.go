package tree

import (
	"context"
	"errors"
	"sync"
	"unsafe"

	"twical/internal/schema"
	"twical/shared/post"
	"twical/shared/store"
)

// node is a leaf if it has no children. The rows of an inner node are changes that its children
// have yet to get.
type node struct {
	children []child
	rows     []Row
}

// child is what a node knows of one below it.
type child struct {
	// From is the lowest key that the child holds. The first child also holds all lower ones.
	From   string `cbor:"1,keyasint,omitempty"`
	Name   string `cbor:"2,keyasint"`
	Bytes  int    `cbor:"3,keyasint"`
	Fanout int    `cbor:"4,keyasint,omitempty"`
	// KeepUntil is the earliest KeepUntil of any row in or below the child.
	KeepUntil post.Day `cbor:"5,keyasint,omitempty"`
	// Erases says that some row in or below the child has yet to erase an earlier value.
	Erases bool `cbor:"6,keyasint,omitempty"`
}

// nodeHead is the CBOR that a stored node starts with. Its rows follow.
type nodeHead struct {
	Children []child `cbor:"1,keyasint,omitempty"`
	Count    int     `cbor:"3,keyasint,omitempty"` // of rows
}

func (n node) encode() []byte {
	head := schema.Encode(nodeHead{n.children, len(n.rows)})
	return appendRows(append(make([]byte, 0, len(head)+sizeOf(n.rows)), head...), n.rows)
}

// packedNode is a node as it is stored and cached.
type packedNode struct {
	children []child
	rows     packedRows
}

// decodeNode returns a node whose rows are parts of payload.
func decodeNode(payload []byte) (n packedNode, err error) {
	var head nodeHead
	if payload, err = schema.DecodeFirst(payload, &head); err == nil {
		n.rows, err = indexRows(payload, head.Count)
	}
	n.children = head.Children
	return n, err
}

func (n packedNode) with(rows selection) node { return node{n.children, rows(&n.rows)} }

// rowsOf returns those of some sorted rows that belong to the node's child i.
func (n node) rowsOf(i int, rows []Row) []Row {
	if i+1 < len(n.children) {
		rows = rows[:search(rows, n.children[i+1].From)]
	}
	if i > 0 {
		rows = rows[search(rows, n.children[i].From):]
	}
	return rows
}

// overlaps reports whether child i may hold keys from one up to another.
func (n node) overlaps(i int, from, to string) bool {
	return (i == 0 || n.children[i].From < to) && (i+1 == len(n.children) || from < n.children[i+1].From)
}

func (n node) describe(from, name string) child {
	c := child{From: from, Name: name, Bytes: sizeOf(n.rows), Fanout: len(n.children)}
	note := func(keepUntil post.Day, erases bool) {
		if keepUntil != 0 && (c.KeepUntil == 0 || keepUntil < c.KeepUntil) {
			c.KeepUntil = keepUntil
		}
		c.Erases = c.Erases || erases
	}
	for i := range n.rows {
		note(n.rows[i].KeepUntil, n.rows[i].Erases)
	}
	for _, below := range n.children {
		note(below.KeepUntil, below.Erases)
	}
	return c
}

// getRoot returns no frame and no tag for a tree without commits.
func (t *Tree) getRoot(ctx context.Context) (frame []byte, tag string, err error) {
	if frame, tag, err = t.bucket.Get(ctx, t.rootName()); errors.Is(err, store.ErrNotFound) {
		return nil, "", nil
	}
	return frame, tag, err
}

func (t *Tree) setRoot(frame []byte, tag string) error {
	var h header
	if tag != "" {
		if err := schema.Unmarshal(kindRoot, frame, &h); err != nil {
			return schema.About(t.rootName(), err)
		}
	}
	root, err := h.root()
	if err == nil {
		t.root, t.header, t.tag, t.changed = root, h, tag, false
	}
	return schema.About(t.rootName(), err)
}

func (h *header) root() (node, error) {
	if h.Node == nil {
		return node{}, nil
	}
	n, err := decodeNode(h.Node)
	return n.with(allRows), err
}

// load returns a node with only the selected rows.
func (t *Tree) load(ctx context.Context, name string, rows selection) (node, error) {
	if n, ok := t.cache.get(name); ok {
		return n.with(rows), nil
	}
	frame, err := t.frame(ctx, name)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return node{}, err
	} else if err == nil {
		frame, err = schema.Open(kindNode, frame)
	}
	if err != nil {
		return node{}, schema.About(t.prefix+name, err)
	}
	n, err := t.remember(name, frame)
	return n.with(rows), err
}

func (t *Tree) frame(ctx context.Context, name string) ([]byte, error) {
	if frame, ok := t.frames.get(name); ok {
		return frame, nil
	}
	t.reads.Add(1)
	frame, _, err := t.bucket.Get(ctx, t.prefix+name)
	if err == nil {
		t.frames.add(name, frame, cap(frame))
	}
	return frame, err
}

func (t *Tree) remember(name string, payload []byte) (packedNode, error) {
	n, err := decodeNode(payload)
	if err == nil {
		t.cache.add(name, n, cap(payload)+cap(n.rows.starts)*4+len(n.children)*int(unsafe.Sizeof(child{})))
	}
	return n, schema.About(t.prefix+name, err)
}

// inParallel calls do with each number below n, on other goroutines while some are free. Calls may
// nest: one that finds none free does the work itself.
func (t *Tree) inParallel(n int, do func(i int) error) error {
	errs := make([]error, n)
	var others sync.WaitGroup
	for i := 0; i < n; i++ {
		if i < n-1 && t.takeSlot() {
			others.Go(func() {
				errs[i] = do(i)
				<-t.slots
			})
		} else if errs[i] = do(i); errs[i] != nil {
			break
		}
	}
	others.Wait()
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *Tree) takeSlot() bool {
	select {
	case t.slots <- struct{}{}:
		return true
	default:
		return false
	}
}
