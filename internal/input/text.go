package input

import (
	"html"
	"strconv"
	"strings"
	"unicode"
)

// maxEntityBytes is the length of the longest HTML entity.
const maxEntityBytes = len("&CounterClockwiseContourIntegral;")

// decodeEntities decodes HTML entities once. Unlike a browser it wants the semicolon, since
// "&copy=1" in a link is no entity.
func decodeEntities(text string) string {
	var out strings.Builder
	done := 0
	for at := 0; ; at++ {
		next := strings.IndexByte(text[at:], '&')
		if next < 0 {
			break
		}
		at += next
		entity := text[at:min(at+maxEntityBytes, len(text))]
		end := strings.IndexAny(entity[1:], "; &") + 1
		if entity[end] != ';' {
			continue
		}
		// A result that still ends in ";" had only its start decoded, as "&notice;" would.
		if decoded := decodeEntity(entity[:end+1]); decoded == ";" || !strings.HasSuffix(decoded, ";") {
			out.Grow(len(text) - done)
			out.WriteString(text[done:at])
			out.WriteString(decoded)
			done = at + end + 1
		}
	}
	if done == 0 {
		return text
	}
	out.WriteString(text[done:])
	return out.String()
}

// decodeEntity handles the three entities that X writes itself, since the library builds a large
// table on first use.
func decodeEntity(entity string) string {
	switch entity {
	case "&amp;":
		return "&"
	case "&lt;":
		return "<"
	case "&gt;":
		return ">"
	}
	return html.UnescapeString(entity)
}

// quote makes a value from a file safe and short enough for a message.
func quote(value string) string {
	if len(value) > 60 {
		value = strings.ToValidUTF8(value[:60], "") + "..."
	}
	return strconv.Quote(value)
}

// printable keeps a name from an archive from steering the terminal.
func printable(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return '?'
		}
		return r
	}, name)
}
