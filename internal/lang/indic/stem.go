package indic

import (
	"strings"
	"unicode/utf8"

	"twical/internal/nlp/token"
)

// Suffixes are the case suffixes of a language's names. The first ending that fits is taken.
type Suffixes []struct {
	// Becomes replaces the ending. A suffix that starts with a vowel gives its consonant's virama back.
	Becomes string
	Endings []string
}

// Strip returns what the spellings and cases of a name share. Only its last word is inflected.
//
// A name's own ending can look like a suffix: ஸ்டாலின் ends as a genitive does, and സുനിൽ as a
// locative. Rules cannot tell, so they strip until none applies. Every form of a name then ends at
// the same stem, which serves as a key but not for showing.
func (s Suffixes) Strip(name string) string {
	name = token.Normalize(name)
	for stripped := true; stripped; {
		name, stripped = s.stripOne(name)
	}
	return strings.TrimRight(name, "- ")
}

func (s Suffixes) stripOne(name string) (string, bool) {
	const shortestStem = 2 // letters and vowel signs
	for _, suffix := range s {
		for _, ending := range suffix.Endings {
			rest, ok := strings.CutSuffix(name, ending)
			if ok && utf8.RuneCountInString(rest+suffix.Becomes) >= shortestStem {
				return rest + suffix.Becomes, true
			}
		}
	}
	return name, false
}

// Truncate stems a Tamil or Malayalam word by keeping its first six letters and signs. These
// languages stack many suffixes on a stem that changes at its end, so no list of endings would do.
func Truncate(norm string) string { return norm[:min(len(norm), 6*len("க"))] }
