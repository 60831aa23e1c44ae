package docjson

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"twical/internal/nlp/doc"
)

// appendTokens writes most of a line.
func (e *Encoder) appendTokens(b []byte, d *doc.Doc) []byte {
	for i := 0; i < len(d.Tokens); i++ {
		b = slices.Grow(b, (len(d.Tokens)-i)*len(tokenRoom{}))
		if b, i = e.appendCommonTokens(b, d, i); i == len(d.Tokens) {
			break
		}
		if b = e.open(b, d.Tokens[i].Start, d.Tokens[i].End, e.escapes); i < len(d.POS) {
			b = append(b, e.endingOf(d.POS[i]).learn(d.POS[i])...)
		} else {
			b = append(b, `},`...)
		}
	}
	return closeList(b)
}

const shortWord = 32 // bytes

// tokenRoom holds any token that appendCommonTokens writes, and what its moves write past the end.
type tokenRoom [128]byte

// appendCommonTokens is a short cut for the tokens from i on, and returns the first that it cannot write.
// Each part is one move of a fixed size, and the next part overwrites whatever it had too much.
func (e *Encoder) appendCommonTokens(b []byte, d *doc.Doc, i int) ([]byte, int) {
	tokens := d.Tokens[:min(len(d.Tokens), len(d.POS))]
	tags, at, limit := d.POS[:len(tokens)], len(b), uint32(maxDigits-1)
	// The limit keeps out offsets of four digits, and any byte that may need escaping.
	if from := uint32(d.Tokens[i].Start); e.escapes && from < limit {
		limit = from + uint32(mayEscape.Index(e.text[from:min(int(limit), len(e.text))]))
	}
	for b = b[:cap(b)]; uint(i) < uint(len(tokens)); i++ {
		start, end, ending := uint32(tokens[i].Start), uint32(tokens[i].End), e.endingOf(tags[i])
		if end-start > shortWord || !ending.isFor(tags[i]) || end > limit {
			break
		}
		out := (*tokenRoom)(b[at : at+len(tokenRoom{}) : at+len(tokenRoom{})])
		*(*[16]byte)(out[:]) = textKey
		*(*[shortWord]byte)(out[len(`{"text":"`):]) = [shortWord]byte(e.padded[int(start) : int(start)+shortWord : int(start)+shortWord])
		n := uint(len(`{"text":"`)) + uint(end-start)%64
		*(*[16]byte)(out[n:]) = startKey
		n += uint(len(`","start":`))
		first, last := digits[uint32(e.points.at(int32(start)))%1024], digits[uint32(e.points.at(int32(end)))%1024]
		binary.LittleEndian.PutUint32(out[n:], first)
		n += uint(first >> 24 & 7)
		*(*[8]byte)(out[n:]) = endKey
		n += uint(len(`,"end":`))
		binary.LittleEndian.PutUint32(out[n:], last)
		n += uint(last >> 24 & 7)
		*(*[16]byte)(out[n:]) = ending.json
		at += int(n) + ending.length
	}
	return b[:at], i
}

var (
	textKey  = [16]byte([]byte(`{"text":"       `))
	startKey = [16]byte([]byte(`","start":      `))
	endKey   = [8]byte([]byte(`,"end": `))
)

// tokenEnding is the end of a token's JSON, for one part of speech. A model has few of these, each
// always the same string, so they are cached by that string's address.
type tokenEnding struct {
	tag    string
	json   [16]byte
	length int
}

const endingBits = 9

func (e *Encoder) endingOf(tag string) *tokenEnding {
	address := uint64(uintptr(unsafe.Pointer(unsafe.StringData(tag))))
	return &e.endings[address*0x9E3779B97F4A7C15>>(64-endingBits)]
}

func (t *tokenEnding) isFor(tag string) bool {
	return unsafe.StringData(t.tag) == unsafe.StringData(tag) && len(t.tag) == len(tag) && t.length > 0
}

// learn returns the ending for a tag, and keeps it if it fits.
func (t *tokenEnding) learn(tag string) []byte {
	json := append(appendString(append(t.json[:0], `,"pos":`...), tag), `},`...)
	if t.tag, t.length = tag, len(json); t.length > len(t.json) {
		t.length = 0
	}
	return json
}
