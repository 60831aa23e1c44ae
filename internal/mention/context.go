package mention

import (
	"slices"
	"strings"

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
		if t.Case == token.Lower && (t.Norm == "a" || t.Norm == "of" || t.Norm == "the") {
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

// slashed reports whether two names are the halves of one such as "AB/CD". Longer words around a
// slash are alternatives or opponents.
func slashed(d *doc.Doc, a, b doc.Span) bool {
	const longest = len("AB/CD")
	return b.First == a.End+1 && d.Tokens[a.End].Norm == "/" && len(d.Text(doc.Span{First: a.First, End: b.End})) <= longest
}

// endsInPlus reports a name such as "Varrow+", whose sign the tagger left out.
func endsInPlus(d *doc.Doc, name doc.Span) bool {
	rest := d.Post.Text[d.Tokens[name.End-1].End:]
	return int(name.End) < len(d.Tokens) && (rest == "+" || strings.HasPrefix(rest, "+ "))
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
	if isImitated(d, name) {
		return Credit
	}
	switch before.Norm {
	case "in":
		return Location
	case "at", "@":
		return Venue
	case "via":
		return Credit
	case "-", "–", "—", "|":
		if last || after.Kind == token.URL {
			return Credit
		}
	case "":
		if after.Norm == ":" {
			return Credit
		}
	}
	isProper := func(tag string) bool { return strings.HasPrefix(tag, "NNP") || tag == "PROPN" || tag == "HT" }
	if len(d.POS) > 0 && !slices.ContainsFunc(d.POS[name.First:name.End], isProper) {
		return Common
	}
	return Actor
}

// isImitated reports the act in "a tribute to the Neon Herons" or "a Blue Atlas tribute".
func isImitated(d *doc.Doc, name doc.Span) bool {
	is := func(i int32, word string) bool { return i >= 0 && int(i) < len(d.Tokens) && d.Tokens[i].Norm == word }
	before := name.First - 1
	if is(before, "the") {
		before--
	}
	return is(before, "to") && is(before-1, "tribute") || is(name.End, "tribute")
}
