package rank

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/internal/nlp/token"
)

// bestSpelling picks how to show an entity from how posts write it. Words beat a hashtag, and
// mixed case beats all capitals or none. In the Indic scripts the shortest has no case suffix.
func bestSpelling(spellings []count.Tally) (text string, tagOnly bool) {
	best, tagOnly := -1.0, true
	for _, s := range spellings {
		shown, merit := strings.Join(strings.Fields(s.Text), " "), float64(s.Posts)
		if strings.HasPrefix(shown, "#") {
			shown, merit = mention.SplitHashtag(shown), merit/20
		} else {
			tagOnly = false
		}
		switch upper, lower := strings.ContainsFunc(shown, unicode.IsUpper), strings.ContainsFunc(shown, unicode.IsLower); {
		case lower && !upper:
			merit /= 50
		case upper && !lower && len(shown) > 5:
			merit /= 10
		case !upper && len(shown) > utf8.RuneCountInString(shown):
			merit = 1 / float64(len(token.Normalize(shown)))
		}
		if merit > best {
			text, best = shown, merit
		}
	}
	return text, tagOnly
}

// shown returns the form to show for a name: the fullest one that is in common use.
func (n *name) shown() *form {
	commonest := slices.MaxFunc(n.forms, func(a, b *form) int { return cmp.Compare(a.Voices, b.Voices) })
	best := commonest
	for _, f := range n.forms {
		if share(f.Voices, commonest.Voices) >= f.supportToReplace(best) {
			best = f
		}
	}
	return best
}

// supportToReplace returns the share of voices with which f is a better form to show than shown.
func (f *form) supportToReplace(shown *form) float64 {
	const some, half, never = 0.15, 0.5, 100
	added, isPrefix := strings.CutPrefix(f.core, shown.core)
	switch {
	case f.tagOnly != shown.tagOnly:
		if f.tagOnly {
			return never
		}
		return some
	case f.core == shown.core: // one has a title or a greeting
		if len(f.Key) < len(shown.Key) {
			return some
		}
		return never
	case isPrefix && (added == "day" || added == "sday" || isNumber(added) && len(added) < 4):
		return some
	case len(f.core) <= len(shown.core)+1 || !shown.shortens(f):
		return never
	case isPrefix: // a maker and its product, as often as a first name
		return half
	}
	return some
}

// completed returns the form's text with the capitalised words that most of its posts put next to
// it, which the tagger cut off, and without a greeting.
func (f *form) completed() string {
	text := f.text
	if first, rest, ok := strings.Cut(text, " "); ok && isGreeting(strings.ToLower(first)) && f.Dating.Holiday > 0 {
		return rest
	}
	if words := f.agreed(f.Before); words != "" {
		text = words + " " + text
	}
	if words := f.agreed(f.After); words != "" {
		text += " " + words
	}
	return text
}

func (f *form) agreed(contexts []count.Tally) string {
	if len(contexts) == 0 {
		return ""
	}
	// Two posts must be unanimous. English headlines capitalise every word, so there it takes three.
	agreeing := share(contexts[0].Weight, f.Voices)
	if most := contexts[0].Weight >= 3*count.Voice && agreeing >= 0.6; !most && (f.Day.Lang == "en" || agreeing < 0.99) {
		return ""
	}
	words := mention.Words(contexts[0].Text)
	if slices.ContainsFunc(words, func(w string) bool { return isTitle(w) || isGreeting(w) }) ||
		!slices.ContainsFunc(words, func(w string) bool { return !isSmallWord(w) }) {
		return ""
	}
	return strings.Join(strings.Fields(contexts[0].Text), " ")
}
