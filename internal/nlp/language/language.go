// Package language decides what language to read a post in, from its script, its tag and its
// commonest words. Tags are often missing, and a feed's are often the author's default.
package language

import (
	"strings"
	"unicode/utf8"

	"twical/internal/nlp/token"
)

// Unknown is the tag of a language that could not be named.
const Unknown = "und"

// Of returns a post's language, and whether it is English, Hindi, Tamil or Malayalam in its own
// script. Links, mentions and hashtags have no say.
func Of(tag string, tokens []token.Token) (lang string, readable bool) {
	tag = primary(tag)
	s := scriptOf(tag, tokens)
	switch {
	case s == tamil || s == malayalam:
		return languageOf[s], true
	case s == devanagari:
		return ofDevanagari(tag, tokens)
	case s == latin:
		return ofLatin(tag, tokens)
	case tag == "" || modelled(tag):
		return Unknown, false
	}
	return tag, false
}

func modelled(tag string) bool { return tag == "en" || tag == "hi" || tag == "ta" || tag == "ml" }

// primary returns a tag's language without its region, or nothing if it names none.
func primary(tag string) string {
	if len(tag) == 2 {
		return tag
	}
	if end := strings.IndexAny(tag, "-_"); end >= 0 {
		tag = tag[:end]
	}
	switch tag {
	case Unknown, "mul", "zxx", "art", "qam", "qct", "qht", "qme", "qst", "unknown": // the q codes are X's, for posts without words
		return ""
	case "eng", "english":
		return "en"
	case "hin", "hindi":
		return "hi"
	case "tam", "tamil":
		return "ta"
	case "mal", "malayalam":
		return "ml"
	}
	return tag
}

type script uint8

const (
	latin script = iota
	devanagari
	tamil
	malayalam
	other
)

var languageOf = [other + 1]string{latin: "en", devanagari: "hi", tamil: "ta", malayalam: "ml"}

// scriptOf returns the script that most words are in. Writers of every script borrow Latin words
// and few do the reverse, so a Latin word counts for half, or less against the tag's own script.
func scriptOf(tag string, tokens []token.Token) script {
	var weights [other + 1]int
	for i := range tokens {
		t := &tokens[i]
		if t.Kind != token.Word || t.Norm == "" {
			continue
		}
		if t.Norm[0] < utf8.RuneSelf {
			weights[latin]++
			continue
		}
		switch r, _ := utf8.DecodeRuneInString(t.Norm); {
		case r < 0x370 || r >= 0x1D00 && r < 0x2C00 || r >= 0xFF00: // with accents, or in a fancy font
			weights[latin]++
		case r&^0x7F == 0x900:
			weights[devanagari] += 2
		case r&^0x7F == 0xB80:
			weights[tamil] += 2
		case r&^0x7F == 0xD00:
			weights[malayalam] += 2
		case len(t.Norm) > 3: // a lone letter is mostly part of a drawn face
			weights[other] += 2 + len(t.Norm)/12 // some scripts have no spaces
		}
	}
	best := latin
	for s := devanagari; s <= other; s++ {
		if tag == languageOf[s] && tag != "" {
			weights[s] *= 2
		} else if tag == "en" {
			weights[s] /= 2
		}
		if weights[s] > weights[best] {
			best = s
		}
	}
	return best
}

func ofDevanagari(tag string, tokens []token.Token) (string, bool) {
	switch tag {
	case "mr", "mar", "ne", "nep", "sa", "san", "kok", "mai", "bho", "bh", "awa", "mag", "new", "doi", "brx", "sd", "ks", "raj", "hne":
		return tag, false
	}
	if own, foreign := vote(tokens); foreign > own && (tag != "hi" || foreign > own+2) {
		return Unknown, false
	}
	return "hi", true
}

// ofLatin takes an untagged post for English until its words say otherwise. It takes more words to
// overrule a tag.
func ofLatin(tag string, tokens []token.Token) (string, bool) {
	own, foreign := vote(tokens)
	switch {
	case tag != "" && tag != "en":
		if own >= decisiveLead && foreign == 0 {
			return "en", true
		}
		return tag, false
	case foreign > own && foreign >= 2 && (tag == "" || foreign > own+1):
		return Unknown, false
	}
	return "en", true
}

// decisiveLead is the lead in common words at which counting stops.
const decisiveLead = 4

// vote counts the common words of English and Hindi in their own scripts, and those of other languages.
func vote(tokens []token.Token) (own, foreign int) {
	isOwn := commonWords()
	lastForeign := ""
	for i := 0; i < len(tokens) && own < foreign+decisiveLead; i++ {
		t := &tokens[i]
		if t.Kind != token.Word {
			continue
		}
		// Names are full of foreign words: Los Angeles, La Liga.
		name := t.Case == token.Title && i > 0
		switch ownWord, listed := isOwn[t.Norm]; {
		case ownWord:
			own++
		case name || t.Norm == lastForeign: // "la la la"
		case listed || t.Case <= token.Title && hasAccent(t.Norm):
			foreign, lastForeign = foreign+1, t.Norm
		}
	}
	return own, foreign
}

func hasAccent(word string) bool {
	for _, c := range []byte(word) {
		if c >= 0xC3 && c <= 0xC6 { // the first bytes of À to ƿ
			return true
		}
	}
	return false
}
