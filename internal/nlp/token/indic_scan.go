package token

import "unicode"

// Most Indic words are a run of letters that is already in its normal spelling. These functions
// find that out from the bytes and one table, without decoding or copying the word.

// The scripts from Devanagari to Malayalam are one range of code points.
const firstIndic, endIndic = 0x900, 0xD80

func isIndic(r rune) bool { return firstIndic <= r && r < endIndic }

// The traits of an Indic character.
const (
	firstPart  = 1 << iota // appendIndic may merge it with a secondPart that follows
	secondPart             // must be the bit after firstPart
	respelt                // appendIndic always changes it
	endsWord
	isLetter
)

var indicTraits = func() (traits [endIndic - firstIndic]uint8) {
	for trait, characters := range map[uint8]string{
		firstPart: "ெேஒെേൻ", secondPart: "ாௗാറ്", respelt: "ൗ", endsWord: "।॥॰",
	} {
		for _, r := range characters {
			traits[r-firstIndic] |= trait
		}
	}
	var buffer [2 * indicWidth]byte
	for r := rune(firstIndic); r < endIndic; r++ {
		if string(appendIndic(buffer[:0], 0, r)) != string(r) {
			traits[r-firstIndic] |= respelt
		}
		if unicode.IsLetter(r) {
			traits[r-firstIndic] |= isLetter
		}
	}
	return traits
}()

// indicAt returns the place in indicTraits of the character at i, if it is Indic.
func indicAt(text string, i int) (offset uint, ok bool) {
	if i+2 >= len(text) || text[i] != indicLead || text[i+2]&0xC0 != 0x80 {
		return 0, false
	}
	offset = (uint(text[i+1])-0x80)<<6 + uint(text[i+2]&0x3F) - firstIndic
	return offset, offset < endIndic-firstIndic
}

func skipIndicLetters(text string, i int) (end int) {
	for {
		if offset, ok := indicAt(text, i); !ok || indicTraits[offset]&endsWord != 0 {
			return i
		}
		i += indicWidth
	}
}

// isNormalIndic reports whether a word has only Indic characters, and is sure to be in its normal spelling.
func isNormalIndic(word string) bool {
	var changes, before uint8
	for i := 0; i < len(word); i += indicWidth {
		offset, ok := indicAt(word, i)
		if !ok {
			return false
		}
		traits := indicTraits[offset]
		changes |= traits & (respelt | before&firstPart<<1)
		before = traits
	}
	return changes == 0
}
