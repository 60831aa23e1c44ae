package token

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"
)

// scanSign reads the token that starts with an ASCII sign.
func scanSign(text string, i int) (end int, kind Kind) {
	c := text[i]
	switch c {
	case '@':
		for end = i + 1; is(text, end, alphanumeric|underscore); {
			end++
		}
		if end > i+1 {
			return scanMentionHost(text, end), Mention
		}
	case '#':
		if end, seen := scanLetters(text, i+1); seen&(letter|multibyte) != 0 {
			return end, Hashtag
		}
	case '$':
		if end, seen := scanLetters(text, i+1); seen&letter != 0 && seen&^letter == 0 && end-i <= 7 {
			return end, Cashtag
		}
	case '&':
		if end := entityEnd(text, i); end > 0 {
			return end, Punct
		}
	case '\'':
		if n := cliticAt(text, i); n > 0 {
			return i + n, Word
		}
	case '.', '!', '?':
		for end = i + 1; at(text, end) == '.' || at(text, end) == '!' || at(text, end) == '?'; {
			end++
		}
		return end, Punct
	case ':', ';', '=', '<', '(', '^', '-', '>':
		if end := scanEmoticon(text, i); end > 0 {
			return end, Emoticon
		}
	}
	for end = i + 1; at(text, end) == c && c != '@' && c != '#' && c != '"'; {
		end++
	}
	return end, Punct
}

// scanMentionHost extends a mention over the host of @name@example.social or @name.bsky.social.
func scanMentionHost(text string, end int) int {
	if rest := text[end:]; strings.HasPrefix(rest, ".bsky.social") {
		return end + len(".bsky.social")
	}
	if at(text, end) != '@' {
		return end
	}
	host, dotted := end+1, false
	for is(text, host, alphanumeric) || (at(text, host) == '.' || at(text, host) == '-') && is(text, host+1, alphanumeric) {
		dotted = dotted || text[host] == '.'
		host++
	}
	if dotted {
		return host
	}
	return end
}

// scanEmoticon returns the end of the face at i, or 0.
func scanEmoticon(text string, i int) int {
	end := 0
	switch c, next := text[i], at(text, i+1); {
	case c == '<' && next == '3':
		for end = i + 2; at(text, end) == '3'; {
			end++
		}
	case c == '(':
		if next == ':' || next == ';' {
			end = i + 2
		}
	case c == ':' || c == ';' || c == '=':
		mouth := i + 1
		if next == '-' || next == '\'' {
			mouth++
		}
		if m := at(text, mouth); strings.IndexByte(")(][DPpOoSs/\\|*3", m) >= 0 {
			for end = mouth + 1; at(text, end) == m; {
				end++
			}
		}
	default: // ^_^ -_- >.<
		eye := i + 1
		for at(text, eye) == '_' || at(text, eye) == '.' && eye == i+1 {
			eye++
		}
		if eye > i+1 && (at(text, eye) == c || c == '>' && at(text, eye) == '<') {
			end = eye + 1
		}
	}
	if is(text, end, alphanumeric) {
		return 0
	}
	return end
}

// entityEnd returns the end of the HTML entity at i, or 0.
func entityEnd(text string, i int) int {
	const longest = len("&#x1F600;")
	end := i + 1
	for end-i < longest && (is(text, end, alphanumeric) || end == i+1 && at(text, end) == '#') {
		end++
	}
	if at(text, end) != ';' || end-i < 3 || decodeEntity(text[i:end+1]) == text[i:end+1] {
		return 0
	}
	return end + 1
}

func decodeEntity(entity string) string { return html.UnescapeString(entity) }

func isEmoji(r rune) bool {
	return 0x1F000 <= r && r <= 0x1FAFF || 0x2600 <= r && r <= 0x27BF || 0x2B00 <= r && r <= 0x2BFF ||
		0x231A <= r && r <= 0x23FF || r == '‼' || r == '⁉' || r == '▶' || r == '◀'
}

// scanEmoji returns the end of the emoji at i, with its skin tone, flag half, tags and joined parts.
func scanEmoji(text string, i int) int {
	first, size := utf8.DecodeRuneInString(text[i:])
	end := i + size
	wantsHalf := unicode.Is(unicode.Regional_Indicator, first)
	for {
		r, size := utf8.DecodeRuneInString(text[end:])
		switch {
		case r == 0xFE0F || r == 0xFE0E || 0x1F3FB <= r && r <= 0x1F3FF || 0xE0020 <= r && r <= 0xE007F:
		case wantsHalf && unicode.Is(unicode.Regional_Indicator, r):
			wantsHalf = false
		case r == zeroWidthJoiner:
			if joined, more := utf8.DecodeRuneInString(text[end+size:]); isEmoji(joined) {
				size += more
			}
		default:
			return end
		}
		end += size
	}
}
