package docjson

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"twical/internal/byteset"
	"twical/internal/swar"
)

// mayEscape has the bytes that must be escaped, or start a character that may have to be:
// 0xC2 for the C1 controls, and 0xE2 for U+2028 and U+2029.
var mayEscape = byteset.Of(func(c byte) bool { return c < ' ' || c == '"' || c == '\\' || c == 0x7F || c == 0xC2 || c == 0xE2 })

// appendString appends a JSON string.
func appendString(b []byte, s string) []byte { return append(appendEscaped(append(b, '"'), s), '"') }

// appendEscaped also escapes the controls that JSON allows as they are, since they steer a
// terminal, or end a line for some readers.
func appendEscaped(b []byte, s string) []byte {
	done := 0
	for i := mayEscape.Index(s); i < len(s); i += 1 + mayEscape.Index(s[i+1:]) {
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

const maxDigits = 1000

// digits holds each number below maxDigits as up to three characters, and their count in the top byte.
var digits = func() (table [1024]uint32) {
	for n := range maxDigits {
		var text [4]byte
		text[3] = byte(len(strconv.AppendInt(text[:0], int64(n), 10)))
		table[n] = binary.LittleEndian.Uint32(text[:])
	}
	return table
}()

func appendOffset(b []byte, n int32) []byte {
	if uint32(n) >= maxDigits {
		return strconv.AppendInt(b, int64(n), 10)
	}
	return binary.LittleEndian.AppendUint32(b, digits[n])[:len(b)+int(digits[n]>>24)]
}

// codePoints turns a text's byte offsets into code point offsets. For each eight bytes, it counts
// those that continue a character. It is empty for a text without any.
type codePoints []struct {
	before int32
	within uint64 // for each of the eight, a byte that counts those before it
}

// of returns the codePoints of a text with eight zeros after it, in c's memory.
func (c codePoints) of(text []byte) codePoints {
	c, count := slices.Grow(c[:0], len(text)/8)[:len(text)/8], int32(0)
	for i := range c {
		eight := binary.LittleEndian.Uint64(text[8*i : 8*i+8 : 8*i+8])
		upTo := (eight &^ (eight << 1) & swar.TopBits) >> 7 * swar.Ones
		c[i].before, c[i].within = count, upTo<<8
		count += int32(upTo >> 56)
	}
	if count == 0 {
		return c[:0]
	}
	return c
}

func (c codePoints) at(offset int32) int32 {
	if i := uint(offset) / 8; i < uint(len(c)) {
		offset -= c[i].before + int32(uint8(c[i].within>>(uint(offset)%8*8)))
	}
	return offset
}
