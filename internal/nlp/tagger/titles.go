package tagger

import (
	"slices"
	"strings"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
)

// The CRF relies mostly on the words themselves, so it misses or cuts short names that are made of ordinary words:
// "Paper Moons", "Marrow & Moth". If a writer capitalises no other ordinary word, the capitals point to such a
// name. They are not enough alone, since "Climate Change" is often written so. The run of capitalised words must
// also contain an "&", or be followed by a verb.

// isOrdinary reports whether careful writers often leave the word in lower case.
func (f *facts) isOrdinary() bool { return casingNever <= f.casing && f.casing <= casingOften }

// addTitle adds a name of ordinary words, if the post has one, to the CRF's names, which are in order. It adds at
// most one.
func addTitle(names []doc.Span, tokens []token.Token, pos []string, all []facts) []doc.Span {
	from := 0 // the first name that does not end before the run
	for first := 0; first+1 < len(all); first++ {
		if !all[first].capitalised() {
			continue
		}
		run, hasAmpersand := runAt(first, tokens, all)
		first = int(run.End) - 1
		if run.End-run.First < 2 || !isOfOrdinaryWords(run, tokens, all) || !hasAmpersand && !isVerb(pos, int(run.End)) {
			continue
		}
		for from < len(names) && names[from].End <= run.First {
			from++
		}
		to := from
		for to < len(names) && names[to].First < run.End {
			to++
		}
		// Only "&" overrules the CRF, and only to lengthen a name.
		if from < to && (!hasAmpersand || names[from].First < run.First || names[to-1].End > run.End || names[from] == run) {
			continue
		}
		if isCarefulOutside(run, names, tokens, all) {
			return slices.Replace(names, from, to, run)
		}
		break
	}
	return names
}

// runAt returns the capitalised words from first on, with any "&" between them.
func runAt(first int, tokens []token.Token, all []facts) (run doc.Span, hasAmpersand bool) {
	end := first + 1
	for ; end < len(all); end++ {
		if !all[end].capitalised() {
			if tokens[end].Norm != "&" || end+1 == len(all) || !all[end+1].capitalised() {
				break
			}
			hasAmpersand = true
		}
	}
	return doc.Span{First: int32(first), End: int32(end)}, hasAmpersand
}

// isOfOrdinaryWords rules out dates and pairs of names: "Sat & Sun", "Boston & Chicago".
func isOfOrdinaryWords(run doc.Span, tokens []token.Token, all []facts) bool {
	const abbreviation = 3 // letters
	longest := 0
	for i := run.First; i < run.End; i++ {
		longest = max(longest, len(tokens[i].Norm))
		if f := &all[i]; f.kind == token.Word && (f.letterCase != token.Title || len(tokens[i].Norm) == 1 || !f.isOrdinary()) {
			return false
		}
	}
	return longest > abbreviation
}

// isVerb reports whether token i is a verb, in either the Penn or the universal tag set.
func isVerb(pos []string, i int) bool { return i < len(pos) && strings.HasPrefix(pos[i], "V") }

// isCarefulOutside reports whether, outside the run and the names, the post keeps its ordinary words in lower case.
func isCarefulOutside(run doc.Span, names []doc.Span, tokens []token.Token, all []facts) bool {
	const enough = 4 // words in lower case, to show that the capitals are deliberate
	small := 0
	for i := range all {
		f, at := &all[i], int32(i)
		for len(names) > 0 && names[0].End <= at {
			names = names[1:]
		}
		switch {
		case f.kind != token.Word, run.First <= at && at < run.End, len(names) > 0 && names[0].First <= at:
		case f.letterCase == token.Lower:
			small++
		case f.capitalised() && f.opening == afterWord && f.isOrdinary() && len(tokens[i].Norm) > 1:
			return false
		}
	}
	return small >= enough
}
