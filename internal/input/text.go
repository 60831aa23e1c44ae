package input

import (
	"html"
	"strconv"
	"strings"
	"unicode"

	xhtml "golang.org/x/net/html"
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

// decodeEntity spares the three that X writes the library's table, which is built on first use.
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

// quoteClass marks the "RE: link" that Mastodon adds to a quote for apps that cannot show quotes.
const quoteClass = "quote-inline"

func hasClass(z *xhtml.Tokenizer, class string) bool {
	for more := true; more; {
		var name, value []byte
		if name, value, more = z.TagAttr(); string(name) == "class" {
			return listHas(string(value), class)
		}
	}
	return false
}

// skipElement moves past the end of the element that has just been opened.
func skipElement(z *xhtml.Tokenizer, element string) {
	for open := 1; open > 0; {
		kind := z.Next()
		switch name, _ := z.TagName(); {
		case kind == xhtml.ErrorToken:
			return
		case string(name) != element:
		case kind == xhtml.StartTagToken:
			open++
		case kind == xhtml.EndTagToken:
			open--
		}
	}
}

// htmlToText returns a Mastodon status as it is shown, with its links whole.
func htmlToText(content string) string {
	var out strings.Builder
	out.Grow(len(content))
	hasQuote := strings.Contains(content, quoteClass)
	for z := xhtml.NewTokenizer(strings.NewReader(content)); ; {
		kind := z.Next()
		switch kind {
		case xhtml.ErrorToken:
			return strings.TrimSpace(out.String())
		case xhtml.TextToken:
			out.Write(z.Text())
		default:
			name, _ := z.TagName()
			if hasQuote && kind == xhtml.StartTagToken && hasClass(z, quoteClass) {
				skipElement(z, string(name))
				continue
			}
			switch string(name) {
			case "br":
				out.WriteByte('\n')
			case "p", "li", "blockquote", "pre", "div", "h1", "h2", "h3", "h4":
				if kind == xhtml.StartTagToken && !strings.HasSuffix(out.String(), "\n\n") {
					out.WriteString("\n\n")
				}
			}
		}
	}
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
