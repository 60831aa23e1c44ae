// Package stem strips the case suffixes from a Hindi, Tamil or Malayalam name, without a model.
//
// A name's own ending can look like a suffix: ஸ்டாலின் ends as a genitive does, and സുനിൽ as a
// locative. Rules cannot tell, so they strip until none applies. Every form of a name then ends at
// the same stem, which serves as a key but not for showing.
package stem

import (
	"strings"
	"unicode/utf8"

	"twical/internal/nlp/token"
)

const shortestStem = 2 // letters and vowel signs

// Name returns what a name's spellings and cases share. Only its last word is inflected.
// Text without an Indic letter is returned as it is.
func Name(name string) string {
	if strings.IndexByte(name, 0xE0) < 0 {
		return name
	}
	name = spellOutChillus(token.Normalize(name))
	for {
		shorter, ok := stripOne(name)
		if !ok {
			return strings.TrimRight(name, "- ")
		}
		name = shorter
	}
}

// spellOutChillus writes a final consonant as it is written before a suffix.
func spellOutChillus(name string) string {
	for _, c := range [...][2]string{{"ൽ", "ല്"}, {"ൻ", "ന്"}, {"ർ", "ര്"}, {"ൾ", "ള്"}, {"ൺ", "ണ്"}, {"ൿ", "ക്"}} {
		name = strings.ReplaceAll(name, c[0], c[1])
	}
	return name
}

func stripOne(name string) (string, bool) {
	last, _ := utf8.DecodeLastRuneInString(name)
	for _, r := range rulesOfScript(last) {
		for _, ending := range r.endings {
			rest, ok := strings.CutSuffix(name, ending)
			if ok && utf8.RuneCountInString(rest+r.becomes) >= shortestStem {
				return rest + r.becomes, true
			}
		}
	}
	return name, false
}
