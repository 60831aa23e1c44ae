package rule

import "twical/internal/nlp/token"

// Vocabulary finds listed words, stems and phrases among tokens. Its classes may be any set of flags.
// Many goroutines may share it.
type Vocabulary struct{ lexicon *lexicon }

// Mark is what a Vocabulary knows of a token. Every token of a phrase has the phrase's Mark.
type Mark struct {
	Class Class
	Value int32
	End   int32 // the token after the word or phrase
}

// Is reports whether the mark has any of the classes.
func (m Mark) Is(classes Class) bool { return m.Class&classes != 0 }

// NewVocabulary compiles lists of words.
func NewVocabulary(lists []Words) Vocabulary { return Vocabulary{newLexicon(lists)} }

// Mark sets the mark of each token, and returns all their classes. The longest phrase wins.
func (v Vocabulary) Mark(marks []Mark, tokens []token.Token) (seen Class) {
	l := v.lexicon
	for i := 0; i < len(tokens); i++ {
		t := &tokens[i]
		if s := l.shortcutOf(t.Key); l.complete && i+1 < len(tokens) && s.stopsShort(t)|s.followers&followerBit(tokens[i+1].Key) == 0 {
			marks[i] = Mark{s.class, int32(s.value), int32(i + 1)} // most tokens, without a branch on whether they are listed
			seen |= s.class
			continue
		}
		word := t.Norm
		at, read := l.find(word, t.Key)
		n := l.word(at, read == len(word))
		if l.nodes[at].mayGoOn(tokens[i+1:]) && read == len(word) {
			if phrase, taken := l.phrase(at, tokens[i+1:]); taken > 0 {
				n = phrase
				for end := i + taken; i < end; i++ {
					marks[i] = Mark{n.class, int32(n.value), int32(end + 1)}
				}
			}
		}
		marks[i] = Mark{n.class, int32(n.value), int32(i + 1)}
		seen |= n.class
	}
	return seen
}

// Lookup returns the class and value of one word.
func (v Vocabulary) Lookup(word string) Mark { return v.lookUp(word, token.KeyOf(word)) }

// LookupToken is Lookup for a token's Norm.
func (v Vocabulary) LookupToken(t *token.Token) Mark {
	if s := v.lexicon.shortcutOf(t.Key); v.lexicon.complete && s.stopsShort(t) == 0 {
		return Mark{Class: s.class, Value: int32(s.value)}
	}
	return v.lookUp(t.Norm, t.Key)
}

func (v Vocabulary) lookUp(word string, key uint64) Mark {
	at, read := v.lexicon.find(word, key)
	n := v.lexicon.word(at, read == len(word))
	return Mark{Class: n.class, Value: int32(n.value)}
}

// word returns the node at which a walk stopped if that is a whole word, and else the longest stem
// on the way there. Without either it returns the root, which has no class.
func (l *lexicon) word(at int, whole bool) *node {
	n := &l.nodes[at]
	if whole && n.class != 0 {
		return n
	}
	return &l.nodes[n.stem]
}
