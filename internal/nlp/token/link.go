package token

import (
	"strings"
	"unicode/utf8"

	"twical/internal/byteset"
)

// maxHostLength is DNS's limit on a name. It also keeps the search for a link's host linear.
const maxHostLength = 253

func hasScheme(s string) bool {
	return len(s) >= 5 && s[0]|0x20 == 'h' && strings.EqualFold(s[:4], "http") &&
		(s[4] == ':' || s[4]|0x20 == 's' && at(s, 5) == ':')
}

// scanLink returns the end of the link or mail address whose first letters are text[start:first],
// or 0 if they start neither.
func scanLink(text string, start, first int) int {
	switch text[first] {
	case ':':
		if hasScheme(text[start:]) {
			return scanPath(text, first+1)
		}
	case '.', '@':
		end, lastLabel := first, first
		for end-start < maxHostLength && (at(text, end) == '.' || at(text, end) == '@' || at(text, end) == '-') && is(text, end+1, alphanumeric) {
			if text[end] == '.' {
				lastLabel = end + 1
			}
			for end++; is(text, end, alphanumeric|underscore); {
				end++
			}
		}
		if lastLabel == first {
			return 0
		}
		hasPath := at(text, end) == '/' && is(text, end+1, alphanumeric)
		switch domain := text[lastLabel:end]; {
		case hasPath && len(domain) >= 2 && is(text, lastLabel, lower), text[start:first] == "www":
			return scanPath(text, end)
		case domain == "com", domain == "org", domain == "net", domain == "gov", domain == "edu", domain == "uk":
			return end
		}
	}
	return 0
}

var endsLink = byteset.Of(func(c byte) bool { return c <= ' ' || c >= utf8.RuneSelf || c == '"' || c == '<' })

// scanPath returns the end of a link, leaving out the punctuation of the sentence around it.
func scanPath(text string, from int) int {
	end := from + endsLink.Index(text[from:])
	for end > from && !is(text, end-1, alphanumeric|underscore) && text[end-1] != '/' && text[end-1] != '=' {
		end--
	}
	return end
}
