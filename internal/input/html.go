package input

import (
	"html"
	"strings"
)

// quoteClass marks the "RE: link" that Mastodon adds to a quote for apps that cannot show quotes.
const quoteClass = "quote-inline"

// htmlToText returns a Mastodon status as it is shown, with its links whole. Servers sanitise this
// HTML down to plain tags, so it needs no full parser, which would take most of a status's reading time.
func htmlToText(content string) string {
	var (
		out    strings.Builder
		hidden string // the element that is being left out
		open   int    // how many such elements are open
	)
	out.Grow(len(content))
	for content != "" {
		var text, tag string
		if text, tag, content = cutTag(content); open == 0 {
			out.WriteString(html.UnescapeString(text))
		}
		name, isEnd := strings.CutPrefix(tag, "/")
		if end := strings.IndexAny(name, " \t\r\n/"); end >= 0 {
			name = name[:end]
		}
		switch name = strings.ToLower(name); {
		case open > 0 && name == hidden && isEnd:
			open--
		case open > 0 && name == hidden:
			open++
		case open > 0:
		case name == "br":
			out.WriteByte('\n')
		case isEnd:
		case hasClass(tag, quoteClass):
			hidden, open = name, 1
		case isBlock(name) && !strings.HasSuffix(out.String(), "\n\n"):
			out.WriteString("\n\n")
		}
	}
	return strings.TrimSpace(out.String())
}

// cutTag returns the text before the first tag, what stands between its brackets, and the rest.
func cutTag(content string) (text, tag, rest string) {
	start := strings.IndexByte(content, '<')
	if start < 0 || start == len(content)-1 {
		return content, "", ""
	}
	if c := content[start+1]; c != '/' && c != '!' && (c|0x20 < 'a' || c|0x20 > 'z') { // as in "<3"
		return content[:start+1], "", content[start+1:]
	}
	for i := start + 1; i < len(content); i++ {
		switch c := content[i]; {
		case c == '>':
			return content[:start], content[start+1 : i], content[i+1:]
		case (c == '"' || c == '\'') && content[i-1] == '=':
			length := strings.IndexByte(content[i+1:], c)
			if length < 0 {
				return content[:start], "", ""
			}
			i += 1 + length
		}
	}
	return content[:start], "", ""
}

func hasClass(tag, class string) bool {
	if !strings.Contains(tag, class) {
		return false
	}
	_, classes, _ := strings.Cut(tag, ` class="`)
	classes, _, _ = strings.Cut(classes, `"`)
	return listHas(classes, class)
}

func isBlock(element string) bool {
	switch element {
	case "p", "li", "blockquote", "pre", "div", "h1", "h2", "h3", "h4":
		return true
	}
	return false
}
