package token

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"
	"unsafe"

	"twical/internal/swar"
)

// commonTokens is a fast path for the nine tokens in ten that are simple: an ASCII letter followed by lower-case
// letters, or a lone sign. It reads from i on, and returns the offset of the first token that needs anyToken.
func (t *Tokenizer) commonTokens(text string, i int) int {
	tokens, lowered := t.tokens, t.lowered
	for i < len(text) && len(tokens) < cap(tokens) {
		eight := binary.LittleEndian.Uint64(lowered[i : i+8 : i+8])
		first := byte(eight)
		eight |= 'a' - 'A' // the first letter may be a capital
		length := swar.Index(^swar.Between(eight, 'a', 'z') & swar.TopBits)
		key, end := eight&swar.First(length), i+length
		kind, letterCase := Word, Title-Case(first>>5&1) // Lower for a small letter, without a branch
		if length == 0 {
			if first <= ' ' {
				i++
				continue
			}
			if classes[first]&^underscore != 0 || byte(eight>>8) > ' ' {
				break
			}
			key, end, kind, letterCase = uint64(first), i+1, Punct, Caseless
		} else {
			for length == 8 {
				length = swar.Index(^swar.Between(binary.LittleEndian.Uint64(lowered[end:end+8:end+8]), 'a', 'z') & swar.TopBits)
				end += length
			}
			if next := lowered[end]; !endsAnyWord[next] && (next != '.' || lowered[end+1] > ' ' || mayTakePeriod(key)) {
				break
			}
		}
		lowered[i] = byte(key)
		tokens = tokens[:len(tokens)+1]
		tokens[len(tokens)-1].set(unsafe.String(&lowered[i], end-i), key, i, end, kind, letterCase)
		if i = end; lowered[end] <= ' ' {
			i++
		}
	}
	t.tokens = tokens
	return i
}

// endsAnyWord has the bytes that never join a letter to what follows.
var endsAnyWord = func() (ends [256]bool) {
	for c := range utf8.RuneSelf {
		ends[c] = classes[c] == 0 && !strings.ContainsRune("-:./&'@", rune(c))
	}
	return ends
}()

// mayTakePeriod rules out the words that are longer than any abbreviation.
func mayTakePeriod(key uint64) bool { return key>>(8*longestAbbreviation) == 0 }
