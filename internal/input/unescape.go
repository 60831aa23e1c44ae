package input

import (
	"bytes"
	"unicode/utf16"
	"unicode/utf8"
)

// appendUnescaped appends the value of a JSON string, given without its quotes. Half a surrogate
// pair becomes U+FFFD. X writes every character beyond ASCII as an escape, so this has to be quick.
func appendUnescaped(to, s []byte) (_ []byte, ok bool) {
	for len(s) > 0 {
		if s[0] != '\\' {
			plain, _, _ := bytes.Cut(s, []byte{'\\'})
			to, s = append(to, plain...), s[len(plain):]
		} else if r := unicodeEscape(s); r >= 0 {
			if s = s[6:]; utf16.IsSurrogate(r) {
				if r = utf16.DecodeRune(r, unicodeEscape(s)); r != utf8.RuneError {
					s = s[6:]
				}
			}
			to = utf8.AppendRune(to, r)
		} else if len(s) >= 2 && shortEscapes[s[1]] != 0 {
			to, s = append(to, shortEscapes[s[1]]), s[2:]
		} else {
			return to, false
		}
	}
	return to, true
}

var shortEscapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// unicodeEscape returns the value of the \uXXXX that s starts with, or else a negative number.
func unicodeEscape(s []byte) rune {
	if len(s) < 6 || s[0] != '\\' || s[1] != 'u' {
		return -1
	}
	return hexDigits[s[2]]<<12 | hexDigits[s[3]]<<8 | hexDigits[s[4]]<<4 | hexDigits[s[5]]
}

// hexDigits has -1 for any other byte.
var hexDigits = func() (values [256]rune) {
	for c := range values {
		values[c] = -1
	}
	for value := range rune(16) {
		values["0123456789abcdef"[value]], values["0123456789ABCDEF"[value]] = value, value
	}
	return values
}()
