package mention

import (
	"slices"
	"strings"

	"twical/internal/keyword"
	"twical/internal/lang"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
)

// contextWords is how many words a name can grow by on each side.
const contextWords = 3

// wordsBefore returns the capitalised words just before a name, with any small words among them.
func wordsBefore(d *doc.Doc, name doc.Span) string {
	return contextText(d, doc.Span{First: lastCapitalised(d, name.First, -1), End: name.First})
}

// wordsAfter returns the capitalised words just after a name, with any small words among them.
func wordsAfter(d *doc.Doc, name doc.Span) string {
	return contextText(d, doc.Span{First: name.End, End: lastCapitalised(d, name.End-1, 1) + 1})
}

// lastCapitalised walks away from a name's end token for as long as the words could be a title's.
func lastCapitalised(d *doc.Doc, from, step int32) int32 {
	last := from
	for n := int32(1); n <= contextWords; n++ {
		i := from + n*step
		if i < 0 || int(i) == len(d.Tokens) {
			break
		}
		t := d.Tokens[i]
		if t.Case == token.Lower && slices.Contains(lang.OfWord(t.Norm).Names.SmallWords, t.Norm) {
			continue
		}
		if !mayBeInName(d, i) {
			break
		}
		last = i
	}
	return last
}

// mayBeInName reports whether a word is capitalised or, in a script without capitals, in a name.
func mayBeInName(d *doc.Doc, i int32) bool {
	t, word := d.Tokens[i], doc.Span{First: i, End: i + 1}
	if t.Kind != token.Word || t.Case == token.Lower || strings.HasPrefix(t.Norm, "'") || isOnlyADate(d, word) {
		return false
	}
	return t.Case != token.Caseless || slices.ContainsFunc(d.Entities, word.Overlaps)
}

func contextText(d *doc.Doc, span doc.Span) string {
	if span.First == span.End || len(d.Text(span)) > MaxNameBytes {
		return ""
	}
	return d.Text(span)
}

// isOnlyADate reports whether a supposed name or phrase lies within a date that is not a holiday.
func isOnlyADate(d *doc.Doc, span doc.Span) bool {
	return slices.ContainsFunc(d.Dates, func(date doc.Date) bool {
		return date.Kind != doc.Holiday && date.First <= span.First && span.End <= date.End
	})
}

func quoted(d *doc.Doc, span doc.Span) bool {
	isQuote := func(i int32) bool {
		return i >= 0 && int(i) < len(d.Tokens) && d.Tokens[i].Kind == token.Punct && strings.ContainsAny(d.Tokens[i].Norm, `"'“”‘’`)
	}
	return isQuote(span.First-1) && (isQuote(span.End) || isQuote(span.End+1))
}

func roleOf(d *doc.Doc, name doc.Span) Role {
	var before, after token.Token
	if name.First > 0 {
		before = d.Tokens[name.First-1]
	}
	last := int(name.End) == len(d.Tokens)
	if !last {
		after = d.Tokens[name.End]
	}
	words := &lang.OfWord(before.Norm).Names
	endsInByline := slices.Contains([]string{"-", "–", "—", "|"}, before.Norm) && (last || after.Kind == token.URL)
	isDateline := name.First == 0 && after.Norm == ":"
	switch {
	case words.IsImitated != nil && words.IsImitated(d, name):
		return Credit
	case slices.Contains(words.BeforeLocation, before.Norm), isMarkedAsLocation(d.Tokens[name.End-1].Norm, after.Norm):
		return Location
	case slices.Contains(words.BeforeVenue, before.Norm):
		return Venue
	case slices.Contains(words.BeforeCredit, before.Norm), endsInByline, isDateline:
		return Credit
	case name.End == name.First+1 && (d.Tokens[name.First].Kind == token.Cashtag || d.Tokens[name.First].Kind == token.Mention):
		return Actor
	}
	isProper := func(tag string) bool { return strings.HasPrefix(tag, "NNP") || tag == "PROPN" || tag == "HT" }
	if len(d.POS) > 0 && !slices.ContainsFunc(d.POS[name.First:name.End], isProper) {
		return Common
	}
	return Actor
}

// isMarkedAsLocation reports whether a name's case ending, or the word after it, marks it as a place.
func isMarkedAsLocation(last, after string) bool {
	hasEnding := func(ending string) bool { return strings.HasSuffix(last, ending) }
	return slices.Contains(lang.OfWord(after).Names.AfterLocation, after) || slices.ContainsFunc(lang.OfWord(last).Names.LocationEndings, hasEnding)
}

// isSubject reports whether the handle at token i does something, as in "today @VarrowZoo opens".
// The handles that start a post are whom it replies to, so what follows them says nothing.
func isSubject(d *doc.Doc, i int32) bool {
	if !slices.ContainsFunc(d.Tokens[:i], func(t token.Token) bool { return t.Kind != token.Mention }) || int(i+1) == len(d.Tokens) {
		return false
	}
	if len(d.POS) == 0 {
		return slices.ContainsFunc(d.Events, func(event doc.Span) bool { return event.First == i+1 })
	}
	afterPreposition := d.POS[i-1] == "IN" || d.POS[i-1] == "TO" || d.POS[i-1] == "RT"
	return !afterPreposition && slices.Contains([]string{"VBZ", "VBD", "MD"}, d.POS[i+1])
}

func hasVerb(d *doc.Doc, span doc.Span) bool {
	return len(d.POS) > 0 && slices.ContainsFunc(d.POS[span.First:span.End], func(tag string) bool { return strings.HasPrefix(tag, "V") })
}

// wordAt returns the hash of token i, or 0 if the post has no such token.
func wordAt(d *doc.Doc, i int32) keyword.Hash {
	if i < 0 || int(i) >= len(d.Tokens) {
		return 0
	}
	return keyword.Of(d.Tokens[i].Norm)
}
