// Package language decides what language to read a post in, from its script, its tag and its
// commonest words. Tags are often missing, and a feed's are often the author's default.
package language

import (
	"slices"
	"strings"
	"unicode/utf8"

	"twical/internal/lang"
	"twical/internal/lang/spec"
	"twical/internal/nlp/token"
)

// Unknown is the tag of a language that could not be named.
const Unknown = "und"

// Of returns a post's language, and whether it is one of lang.All in its own script.
// Links, mentions and hashtags have no say.
func Of(tag string, tokens []token.Token) (language string, readable bool) {
	tag = primary(tag)
	tagged := lang.Of(tag)
	script := spec.Latin
	if !isASCII(tokens) {
		script = scriptOf(tagged, tokens)
	}
	if tagged != nil && tagged.Writing.Script == script && fits(tagged, tag, tokens) {
		return tag, true
	}
	for _, l := range lang.All {
		if l == tagged || l.Writing.Script != script {
			continue
		}
		if listed(l.Writing.SiblingTags, tag) {
			return tag, false
		}
		if fits(l, tag, tokens) {
			return l.Tag, true
		}
	}
	// Trust the post's own tag if it is in Latin letters, in which any language may be typed, or in a script that
	// no language here has.
	if tag != "" && (script == spec.Latin && (tagged == nil || tagged.Writing.Script != script) || script == otherScript && tagged == nil) {
		return tag, false
	}
	return Unknown, false
}

func listed(list, word string) bool {
	for item := range strings.FieldsSeq(list) {
		if item == word {
			return true
		}
	}
	return false
}

// primary returns a tag's language without its region, or nothing if it names none.
func primary(tag string) string {
	if end := strings.IndexAny(tag, "-_"); end >= 0 {
		tag = tag[:end]
	}
	if len(tag) <= 2 {
		return tag
	}
	switch tag {
	case Unknown, "mul", "zxx", "art", "qam", "qct", "qht", "qme", "qst", "unknown": // the q codes are X's, for posts without words
		return ""
	}
	for _, l := range lang.All {
		if listed(l.Writing.OtherTags, tag) {
			return l.Tag
		}
	}
	return tag
}

// otherScript stands for every script that none of lang.All is written in.
const otherScript rune = -1

// isASCII reports whether every word starts with an ASCII letter or digit.
func isASCII(tokens []token.Token) bool {
	for i := range tokens {
		if t := &tokens[i]; byte(t.Key) >= utf8.RuneSelf && t.Kind == token.Word {
			return false
		}
	}
	return true
}

// scriptOf returns the script that most words are in. Writers of every script borrow Latin words
// and few do the reverse, so a Latin word counts for half, or less against the tag's own script.
func scriptOf(tagged *lang.Language, tokens []token.Token) rune {
	latin, other := 0, 0
	var weights [0x1D00 >> 7]int32 // by Unicode block
	for i := range tokens {
		t := &tokens[i]
		if t.Kind != token.Word || t.Norm == "" {
			continue
		}
		if t.Norm[0] < utf8.RuneSelf {
			latin++
			continue
		}
		switch r, _ := utf8.DecodeRuneInString(t.Norm); {
		case r < 0x370 || r >= 0x1D00 && r < 0x2C00 || r >= 0xFF00: // with accents, or in a fancy font
			latin++
		case isRead(spec.BlockOf(r)):
			weights[r>>7] += 2
		case len(t.Norm) > 3: // a lone letter is mostly part of a drawn face
			other += 2 + len(t.Norm)/12 // some scripts have no spaces
		}
	}
	best, most := spec.Latin, latin
	weigh := func(script rune, weight int) {
		if tagged != nil && tagged.Writing.Script == script {
			weight *= 2
		} else if tagged != nil && tagged.Writing.Script == spec.Latin {
			weight /= 2
		}
		if weight > most {
			best, most = script, weight
		}
	}
	for _, l := range lang.All {
		weigh(l.Writing.Script, int(weights[l.Writing.Script>>7]))
	}
	weigh(otherScript, other)
	return best
}

func isRead(script rune) bool {
	return slices.ContainsFunc(lang.All, func(l *lang.Language) bool { return l.Writing.Script == script })
}

// fits reports whether a post in a language's script is in that language. An untagged post is,
// until its words say otherwise. It takes more words to overrule a tag.
func fits(l *lang.Language, tag string, tokens []token.Token) bool {
	if l.Writing.Foreign == "" { // no other language has this script
		return true
	}
	own, shared, foreign := vote(l, tokens)
	switch {
	case l.Writing.Script != spec.Latin:
		return foreign <= own || tag == l.Tag && foreign <= own+2
	case tag == "":
		return foreign <= own || foreign < 2
	case tag == l.Tag:
		return foreign <= own+1
	}
	return foreign == 0 && (own >= decisiveLead || own-shared >= 1 && own >= 2 && isDense(own, tokens)) || own >= foreign+decisiveLead
}

// isDense reports whether common words make up a quarter of a short post, as they do in English.
// Another language may share one or two of them by chance.
func isDense(common int, tokens []token.Token) bool {
	words := 0
	for i := range tokens {
		if t := &tokens[i]; t.Kind == token.Word && t.Case != token.Title {
			words++
		}
	}
	return 4*common >= words
}
