package tree

import (
	"context"
	"errors"
	"slices"
	"sort"
	"strings"
)

// Lookup returns, in order, the rows whose keys start with any of the prefixes. No prefix may be the start of
// another. It reorders the prefixes, and reads the nodes that they need in parallel.
func (t *Tree) Lookup(ctx context.Context, prefixes ...string) ([]Row, error) {
	slices.Sort(prefixes)
	rows, err := t.lookup(ctx, t.root, slices.Compact(prefixes))
	return slices.DeleteFunc(rows, func(r Row) bool { return !t.live(&r) }), err
}

func (t *Tree) lookup(ctx context.Context, n node, prefixes []string) ([]Row, error) {
	var own []Row
	rows := n.rows
	for _, prefix := range prefixes {
		for rows = rows[search(rows, prefix):]; len(rows) > 0 && strings.HasPrefix(rows[0].Key, prefix); rows = rows[1:] {
			// A copy, or a few rows from each of many nodes would keep them all in memory.
			row := rows[0]
			row.Key, row.Value = strings.Clone(row.Key), slices.Clone(row.Value)
			own = append(own, row)
		}
	}
	type visit struct {
		name     string
		prefixes []string
	}
	var visits []visit
	for i, c := range n.children {
		mine, rest := prefixes, []string(nil)
		if i+1 < len(n.children) {
			next := n.children[i+1].From
			end, _ := slices.BinarySearch(prefixes, next)
			if mine, rest = prefixes[:end], prefixes[end:]; end > 0 && strings.HasPrefix(next, prefixes[end-1]) {
				rest = prefixes[end-1:] // its rows may go on in the next child
			}
		}
		if prefixes = rest; len(mine) > 0 {
			visits = append(visits, visit{c.Name, mine})
		}
	}
	below := make([][]Row, len(visits))
	err := t.inParallel(len(visits), func(i int) error {
		c, err := t.load(ctx, visits[i].name, rowsWith(visits[i].prefixes))
		if err == nil {
			below[i], err = t.lookup(ctx, c, visits[i].prefixes)
		}
		return err
	})
	return merge(own, slices.Concat(below...)), err
}

// WithinLeaves returns how many of some keys, counting from the first, lie in at most so many leaves. The keys are
// sorted, either way. It reads only inner nodes.
func (t *Tree) WithinLeaves(ctx context.Context, keys []string, leaves int) (within int, err error) {
	for ; leaves > 0 && within < len(keys); leaves-- {
		key, from, to := keys[within], "", "" // the bounds of the key's leaf; "" is none
		for n := t.root; len(n.children) > 0; {
			i := sort.Search(len(n.children)-1, func(i int) bool { return key < n.children[i+1].From })
			if i > 0 {
				from = n.children[i].From
			}
			if i+1 < len(n.children) {
				to = n.children[i+1].From
			}
			if n.children[i].Fanout == 0 {
				break
			} else if n, err = t.load(ctx, n.children[i].Name, noRows); err != nil {
				return 0, err
			}
		}
		for within++; within < len(keys) && from <= keys[within] && (to == "" || keys[within] < to); {
			within++
		}
	}
	return within, nil
}

// ErrStop ends a Scan without an error.
var ErrStop = errors.New("stop")

// maxReadAhead is the most nodes that a Scan reads before it needs them.
const maxReadAhead = 8

// Scan visits the rows from one key up to another, in order, until visit returns an error.
func (t *Tree) Scan(ctx context.Context, from, to string, visit func(*Row) error) error {
	s := scan{Tree: t, from: from, to: to, visit: visit}
	if err := s.node(ctx, t.root, nil); !errors.Is(err, ErrStop) {
		return err
	}
	return nil
}

type scan struct {
	*Tree
	from, to string
	visit    func(*Row) error
	leaves   int // visited
}

// node scans the subtree of n. above holds the changes to its rows that are still buffered in the nodes above it.
func (s *scan) node(ctx context.Context, n node, above []Row) error {
	rows := merge(above, between(n.rows, s.from, s.to))
	if len(n.children) == 0 {
		s.leaves++
		for i := range rows {
			if s.live(&rows[i]) {
				if err := s.visit(&rows[i]); err != nil {
					return err
				}
			}
		}
		return ctx.Err()
	}
	var wanted []int
	for i := range n.children {
		if n.overlaps(i, s.from, s.to) {
			wanted = append(wanted, i)
		}
	}
	for len(wanted) > 0 {
		// Read further ahead as the scan goes on, since a long scan is likely to continue.
		ahead := make([]node, min(len(wanted), 1+s.leaves/2, maxReadAhead))
		if n.children[wanted[0]].Fanout > 0 {
			ahead = ahead[:1]
		}
		err := s.inParallel(len(ahead), func(i int) (err error) {
			ahead[i], err = s.load(ctx, n.children[wanted[i]].Name, rowsBetween(s.from, s.to))
			return err
		})
		for i := 0; i < len(ahead) && err == nil; i++ {
			err = s.node(ctx, ahead[i], n.rowsOf(wanted[i], rows))
		}
		if wanted = wanted[len(ahead):]; err != nil {
			return err
		}
	}
	return nil
}
