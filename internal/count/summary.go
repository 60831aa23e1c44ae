package count

import (
	"cmp"
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/zeebo/xxh3"

	"twical/internal/mention"
)

// The bounds of a Summary. An entity that is left out counts as not named with the day.
const (
	maxSummaryEntities  = 8192
	maxSummarySpellings = 3
)

// Summary is what the days around one day need to know of it. Each shortlist searches the summaries
// of 56 days for a few entities, so they are packed, and read without being decoded.
type Summary struct {
	// Voices is n(d), the voices that name the day with any entity.
	Voices Weight `cbor:"1,keyasint"`
	// Index has a row for each of the entities with the most voices, in order of hash: the hash of
	// its key and its voices, 8 bytes each, and in 4 bytes where its entitySummary starts in Details.
	Index   []byte `cbor:"3,keyasint"`
	Details []byte `cbor:"4,keyasint"`
}

const indexRowBytes = 8 + 8 + 4

// entitySummary sums up the posts that name one entity with the day.
type entitySummary struct {
	Support
	roles     [mention.Roles]uint32 // in posts
	spellings []Tally               // each post weighs one voice
}

// hashedKey is the hash of an entity's key, and the entity's place in some list.
type hashedKey struct {
	hash  uint64
	index int
}

// hashKeys returns the hashes of n keys, in ascending order.
func hashKeys(n int, key func(i int) string) []hashedKey {
	keys := make([]hashedKey, n)
	for i := range keys {
		keys[i] = hashedKey{xxh3.HashString(key(i)), i}
	}
	slices.SortFunc(keys, func(a, b hashedKey) int { return cmp.Compare(a.hash, b.hash) })
	return keys
}

// Summary returns the day's summary, which shares no memory with the counts.
func (c *DayCounts) Summary() *Summary {
	c.weigh()
	pairs := c.pairs
	if len(pairs) > maxSummaryEntities {
		pairs = slices.Clone(pairs)
		slices.SortFunc(pairs, func(a, b *pair) int {
			if a.voices != b.voices {
				return cmp.Compare(b.voices, a.voices)
			}
			return cmp.Compare(a.key, b.key)
		})
		pairs = pairs[:maxSummaryEntities]
	}
	s := &Summary{Voices: c.voices, Index: make([]byte, 0, indexRowBytes*len(pairs))}
	var e entitySummary
	for _, key := range hashKeys(len(pairs), func(i int) string { return pairs[i].key }) {
		c.summarise(pairs[key.index], &e)
		s.Index = binary.LittleEndian.AppendUint64(s.Index, key.hash)
		s.Index = binary.LittleEndian.AppendUint64(s.Index, uint64(e.Weight))
		s.Index = binary.LittleEndian.AppendUint32(s.Index, uint32(len(s.Details)))
		s.Details = e.appendDetails(s.Details)
	}
	return s
}

// summarise overwrites e. Its spellings point into the day's records.
func (c *DayCounts) summarise(p *pair, e *entitySummary) {
	*e = entitySummary{Support: Support{len(p.rows) << c.level, p.voices}, spellings: e.spellings[:0]}
	for i := range p.rows {
		e.roles[p.rows[i].role] += 1 << c.level
	}
	for _, spelling := range p.spellings.top(maxSummarySpellings) {
		e.spellings = append(e.spellings, Tally{spelling.Text, Support{spelling.Posts << c.level, spelling.Weight << c.level}})
	}
}

// appendDetails writes varints: the posts of each role, the number of spellings, and before each
// spelling its posts and its length.
func (e *entitySummary) appendDetails(b []byte) []byte {
	for _, posts := range e.roles {
		b = binary.AppendUvarint(b, uint64(posts))
	}
	b = binary.AppendUvarint(b, uint64(len(e.spellings)))
	for _, spelling := range e.spellings {
		b = binary.AppendUvarint(binary.AppendUvarint(b, uint64(spelling.Posts)), uint64(len(spelling.Text)))
		b = append(b, spelling.Text...)
	}
	return b
}

// indexRow is one row of a Summary's Index.
type indexRow []byte

func (r indexRow) voices() Weight { return Weight(binary.LittleEndian.Uint64(r[8:])) }

// read overwrites e with what a row leads to. Its spellings point into the summary.
func (s *Summary) read(r indexRow, e *entitySummary) {
	b := s.Details[min(int(binary.LittleEndian.Uint32(r[16:])), len(s.Details)):]
	next := func() int {
		number, n := binary.Uvarint(b)
		b = b[max(n, 0):]
		return int(uint32(number))
	}
	*e = entitySummary{Support: Support{Weight: r.voices()}, spellings: e.spellings[:0]}
	for role := range e.roles {
		e.roles[role] = uint32(next())
		e.Posts += int(e.roles[role])
	}
	for range min(next(), maxSummarySpellings) {
		posts, length := next(), next()
		length = min(length, len(b))
		e.spellings = append(e.spellings, Tally{unsafe.String(unsafe.SliceData(b), length), Support{posts, Weight(posts) * Voice}})
		b = b[length:]
	}
}

// eachShared calls visit with the index and the row of each of the keys that the summary has.
func (s *Summary) eachShared(keys []hashedKey, visit func(i int, r indexRow)) {
	rows := s.Index
	for _, key := range keys {
		for len(rows) >= indexRowBytes && binary.LittleEndian.Uint64(rows) < key.hash {
			rows = rows[indexRowBytes:]
		}
		if len(rows) < indexRowBytes {
			return
		}
		if binary.LittleEndian.Uint64(rows) == key.hash {
			visit(key.index, rows[:indexRowBytes])
		}
	}
}
