package input

import "strings"

// seenKey is the key of an object's member, as some record wrote it, and its meaning.
type seenKey struct {
	keySpelling
	name string
	key  *key
	// next is the key that followed last time. The records of a file mostly have the same keys in
	// the same order, so one comparison can stand for reading a key and looking it up.
	next *seenKey
}

type keySpelling struct {
	parent  *key
	written string // from the opening quote to the colon
}

// These bound the keys that a parser keeps.
const (
	maxKeptKeys  = 1024
	maxNameOfKey = 64 // in bytes; no longer name has a meaning
)

// unknownKey has its value skipped.
var unknownKey = new(key)

// nextKey reads a key and its colon. The result is valid until the next call.
func (p *jsonParser) nextKey(parent *key) (*seenKey, error) {
	p.peek()
	if p.latest == nil {
		p.latest, p.known = &p.unkept, map[keySpelling]*seenKey{}
	}
	if m := p.latest.next; m != nil && m.parent == parent && strings.HasPrefix(view(p.data[p.at:]), m.written) {
		p.at, p.latest = p.at+len(m.written), m
		return m, nil
	}
	start := p.at
	name, err := p.key()
	if err != nil {
		return nil, err
	}
	id := keySpelling{parent, view(p.data[start:p.at])}
	m := p.known[id]
	if m == nil {
		if len(p.known) == maxKeptKeys || len(id.written) > 2*maxNameOfKey {
			p.unkept.name, p.unkept.key, p.latest = name, meaningOf(name, parent), &p.unkept
			return p.latest, nil
		}
		m = &seenKey{keySpelling: keySpelling{parent, strings.Clone(id.written)}, name: strings.Clone(name), key: meaningOf(name, parent)}
		p.known[m.keySpelling] = m
	}
	p.latest.next, p.latest = m, m
	return m, nil
}

// meaningOf also knows the names that a table's column may have, at the top of a post.
func meaningOf(name string, parent *key) *key {
	if k := parent.keys[name]; k != nil {
		return k
	}
	if parent == postKeys() && len(name) <= maxNameOfKey {
		if s := slotOf(name); s.field != noField {
			return &key{slot: s}
		}
	}
	return unknownKey
}
