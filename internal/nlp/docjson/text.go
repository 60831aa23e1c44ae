package docjson

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"
)

// The kinds of byte that slow the writing of a text.
const (
	multibyte = 1 << iota
	mayEscape // must be escaped, or starts a character that may have to be
)

var kindOfByte = func() (kinds [256]uint8) {
	for c := range kinds {
		switch {
		case c < ' ' || c == '"' || c == '\\' || c == 0x7F:
			kinds[c] = mayEscape
		case c == 0xC2 || c == 0xE2: // the C1 controls, U+2028 and U+2029
			kinds[c] = multibyte | mayEscape
		case c >= utf8.RuneSelf:
			kinds[c] = multibyte
		}
	}
	return kinds
}()

func kindsOf(s string) (kinds uint8) {
	for i := range len(s) {
		kinds |= kindOfByte[s[i]]
	}
	return kinds
}

// plainPrefix returns how many bytes at the start of s are printable ASCII without a quote or a
// backslash, in steps of eight.
func plainPrefix(s string) (n int) {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; n+8 <= len(s); n += 8 {
		x := binary.LittleEndian.Uint64([]byte(s[n : n+8]))
		if (x|(x-ones*' ')|(x+ones)|((x^(ones*'"'))-ones)|((x^(ones*'\\'))-ones))&highs != 0 {
			break
		}
	}
	return n
}

// appendString appends a JSON string.
func appendString(b []byte, s string) []byte { return append(appendEscaped(append(b, '"'), s), '"') }

// appendEscaped also escapes the controls that JSON allows as they are, since they steer a
// terminal, or end a line for some readers.
func appendEscaped(b []byte, s string) []byte {
	done := 0
	for i := plainPrefix(s); i < len(s); i++ {
		if kindOfByte[s[i]] <= multibyte {
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if r > 0x9F && r != '\u2028' && r != '\u2029' {
			continue
		}
		b, done = append(b, s[done:i]...), i+size
		switch r {
		case '"', '\\':
			b = append(b, '\\', byte(r))
		case '\n':
			b = append(b, `\n`...)
		default:
			b = fmt.Appendf(b, `\u%04x`, r)
		}
	}
	return append(b, s[done:]...)
}

// digits holds each number below 1000 as up to three characters, and their count in the top byte.
var digits = func() (table [1000]uint32) {
	for n := range table {
		var text [4]byte
		text[3] = byte(len(strconv.AppendInt(text[:0], int64(n), 10)))
		table[n] = binary.LittleEndian.Uint32(text[:])
	}
	return table
}()

func appendOffset(b []byte, n int32) []byte {
	if uint32(n) >= uint32(len(digits)) {
		return strconv.AppendInt(b, int64(n), 10)
	}
	return binary.LittleEndian.AppendUint32(b, digits[n])[:len(b)+int(digits[n]>>24)]
}

// codePoints returns the code point offset of each byte offset of a text, in buffer.
func codePoints(buffer []int32, text string) []int32 {
	points := slices.Grow(buffer[:0], len(text)+1)[:len(text)+1]
	var n int32
	for i := range len(text) {
		points[i] = n
		n += int32(text[i]>>6|^text[i]>>7) & 1 // 0 for a byte that continues a character
	}
	points[len(text)] = n
	return points
}

// putOffset writes a number below len(digits) into four bytes or more, and returns its length.
func putOffset(b []byte, n int32) int {
	binary.LittleEndian.PutUint32(b, digits[n]&0xFFFFFF)
	return int(digits[n] >> 24 & 3)
}
