package rule

import (
	"math"
	"slices"
	"strings"

	"twical/internal/nlp/token"
)

// Words gives classes and a value to spellings, which spaces separate. In a spelling, "_" joins
// the words of a phrase, and a final "*" makes a stem that any letters may follow.
// A spelling that is listed twice has the classes of both entries.
type Words struct {
	Class     Class
	Value     int
	Spellings string
}

// Series returns Words whose values count up from first.
func Series(class Class, first int, spellings ...string) []Words {
	series := make([]Words, len(spellings))
	for i, s := range spellings {
		series[i] = Words{Class: class, Value: first + i, Spellings: s}
	}
	return series
}

var signs = []Words{
	{Class: Comma, Spellings: ","},
	{Class: Dot | Stop, Spellings: "."},
	{Class: Stop, Spellings: "! ? ; | .. ... .... … !! !!! ?? ?!"},
	{Class: Dash, Spellings: "- – — -- ~"},
	{Class: And, Spellings: "& + /"},
	{Class: Counted, Spellings: "% +"},
}

// lexicon is a trie over bytes. Most words leave it within three steps, and the same walk finds
// phrases, stems and the first part of a compound.
type lexicon struct {
	column [256]uint8 // of each byte in a row of next; 0 for a byte that no word has
	width  int
	next   []uint16 // nodes × width; 0 is the root, and so means no edge
	nodes  []node
	shortcuts
}

type node struct {
	class Class
	// followers has the followerBit of each word with which a phrase goes on from here.
	followers uint64
	value     int16
	stem      uint16 // the longest stem on the way here, or 0
	length    uint8  // in bytes
}

const followerBytes = 3

// followerBit hashes the first bytes of a word's key.
func followerBit(key uint64) uint64 {
	return 1 << (uint32(key) * (0x9E3779 << (32 - 8*followerBytes)) >> 26)
}

// followerBits returns the bits of the words that match the start of the rest of a phrase.
func followerBits(rest string, isStem bool) uint64 {
	word, _, more := strings.Cut(rest, " ")
	if isStem && !more && len(word) < followerBytes {
		return math.MaxUint64
	}
	return followerBit(token.KeyOf(word))
}

// mayGoOn reports whether a phrase may go on from the node with the first of the tokens.
func (n *node) mayGoOn(tokens []token.Token) bool {
	return len(tokens) > 0 && n.followers&followerBit(tokens[0].Key) != 0
}

// newDateLexicon adds to a language's date words the signs, and each holiday as a hashtag.
func newDateLexicon(words []Words) *lexicon {
	words = slices.Concat(signs, words)
	for i, w := range words {
		if w.Class&Number != 0 && 1 <= w.Value && w.Value <= 31 {
			words[i].Class |= Day
		}
		if w.Class&Holiday != 0 {
			words[i].Spellings += " " + asHashtag.Replace(w.Spellings)
		}
	}
	return newLexicon(words)
}

func newLexicon(lists []Words) *lexicon {
	type entry struct {
		key   string
		words *Words
	}
	var entries []entry
	var tokenizer token.Tokenizer
	for i := range lists {
		for spelling := range strings.FieldsSeq(lists[i].Spellings) {
			entries = append(entries, entry{normalised(&tokenizer, spelling), &lists[i]})
		}
	}
	l, size := &lexicon{width: 1}, 1
	for _, e := range entries {
		size += len(e.key)
		for _, c := range []byte(e.key) {
			if l.column[c] == 0 {
				l.column[c] = uint8(l.width)
				l.width++
			}
		}
	}
	l.next, l.nodes = make([]uint16, l.width, size*l.width), make([]node, 1, size)
	spellings := make([]string, len(entries))
	for i, e := range entries {
		l.add(e.key, e.words)
		spellings[i] = e.key
	}
	l.inheritStems()
	l.addShortcuts(spellings)
	return l
}

var asHashtag = strings.NewReplacer("_", "", "'", "", ".", "")

// normalised spells a lexicon's word or phrase as the tokenizer would.
func normalised(tokenizer *token.Tokenizer, spelling string) string {
	text, isStem := strings.CutSuffix(spelling, "*")
	var key strings.Builder
	for i, t := range tokenizer.Split(strings.ReplaceAll(text, "_", " ")) {
		if i > 0 {
			key.WriteByte(' ')
		}
		key.WriteString(t.Norm)
	}
	if isStem {
		key.WriteByte('*')
	}
	return key.String()
}

func (l *lexicon) add(key string, words *Words) {
	key, isStem := strings.CutSuffix(key, "*")
	at := 0
	for i, c := range []byte(key) {
		if c == ' ' {
			l.nodes[at].followers |= followerBits(key[i+1:], isStem)
		}
		edge := at*l.width + int(l.column[c])
		if l.next[edge] == 0 {
			l.next[edge] = uint16(len(l.nodes))
			l.nodes = append(l.nodes, node{length: uint8(i + 1)})
			l.next = l.next[:len(l.next)+l.width]
		}
		at = int(l.next[edge])
	}
	n := &l.nodes[at]
	n.class |= words.Class
	if words.Value != 0 {
		n.value = int16(words.Value)
	}
	if isStem {
		n.stem = uint16(at)
	}
}

// inheritStems relies on a node's being numbered after its parent.
func (l *lexicon) inheritStems() {
	for parent, n := range l.nodes {
		if n.stem == 0 {
			continue
		}
		for _, child := range l.next[parent*l.width:][:l.width] {
			if child != 0 && l.nodes[child].stem == 0 {
				l.nodes[child].stem = n.stem
			}
		}
	}
}

// walk follows s from a node for as long as it can. It returns the last node and the bytes read.
func (l *lexicon) walk(at int, s string) (int, int) {
	next, width := l.next, l.width
	for i := range len(s) {
		to := next[at*width+int(l.column[s[i]])]
		if to == 0 {
			return at, i
		}
		at = int(to)
	}
	return at, len(s)
}

// prefix returns the word that s starts with and its length, given where walk stopped in s.
// A word ends with s, or at a digit or sign; a stem ends anywhere. Without one, the length is 0.
func (l *lexicon) prefix(s string, at, read int) (*node, int) {
	n := &l.nodes[at]
	switch {
	case n.class != 0 && (read == len(s) || s[read] <= '9'):
		return n, read
	case n.stem != 0:
		n = &l.nodes[n.stem]
		return n, int(n.length)
	case 0 < read && read < len(s) && s[read] == s[read-1]:
		return l.stretched(s, at, read)
	}
	return n, 0
}

// stretched reads on through repeated letters, as in "fridaaayyy".
func (l *lexicon) stretched(s string, at, read int) (*node, int) {
	for read < len(s) && s[read] == s[read-1] && 'a' <= s[read] && s[read] <= 'z' {
		to, more := l.walk(at, s[read+1:])
		at, read = to, read+1+more
	}
	n := &l.nodes[at]
	if read < len(s) || n.class&(Relative|Weekday) == 0 || n.class&Weak != 0 || n.length < 5 {
		return n, 0
	}
	return n, read
}

// phrase returns the longest phrase that goes on from a node through the tokens, and how many
// of them it takes.
func (l *lexicon) phrase(at int, tokens []token.Token) (found *node, taken int) {
	for i := 0; l.nodes[at].mayGoOn(tokens[i:]); i++ {
		word, read := tokens[i].Norm, 0
		at, _ = l.walk(at, " ")
		start := l.nodes[at].length
		at, read = l.walk(at, word)
		n := &l.nodes[at]
		if read == len(word) && n.class != 0 {
			found, taken = n, i+1
		} else if stem := &l.nodes[n.stem]; stem.length > start {
			found, taken = stem, i+1
		}
		if read < len(word) {
			break
		}
	}
	return found, taken
}
