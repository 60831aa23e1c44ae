package ranking

import (
	_ "embed"
	"strings"

	"twical/internal/namekey"
	"twical/internal/rank"
	"twical/shared/calendar"
)

//go:embed verdicts.tsv
var shippedVerdicts string

// Verdicts says which entries, and which of their phrases and types, are right.
type Verdicts map[claim]bool

// claim is an entry's entity and date alone, or with a "phrase:" or a "type:".
type claim struct{ entry, aspect string }

// Shipped returns the model-labelled verdicts on SemEval 2015.
func Shipped() Verdicts { return ParseVerdicts(shippedVerdicts) }

// ParseVerdicts reads lines in the format that verdicts.tsv describes.
func ParseVerdicts(table string) Verdicts {
	verdicts := Verdicts{}
	for line := range strings.Lines(table) {
		columns := strings.Split(strings.TrimSpace(line), "\t")
		if len(columns) < 2 || strings.HasPrefix(line, "#") {
			continue
		}
		for _, verdict := range columns[1:] {
			aspect, right := strings.CutPrefix(verdict, "+")
			verdicts[claim{columns[0], strings.TrimPrefix(aspect, "-")}] = right
		}
	}
	return verdicts
}

// KeyOf returns the key under which an entry is judged, whichever system made it.
func KeyOf(d calendar.Detail) string {
	return rank.EntryID(d.Lang, namekey.Of(d.Entity), d.Date)
}

// judge returns the paper's verdicts on an entry, or false if one that is needed is missing.
// As in the paper, an entry with a wrong entity or date is wrong in everything.
func (v Verdicts) judge(d calendar.Detail) (entity, phrase, label, judged bool) {
	key := KeyOf(d)
	if entity, judged = v[claim{key, ""}]; !entity || d.Type == "" {
		return entity, false, false, judged
	}
	phrase, phraseJudged := v[claim{key, "phrase:" + d.Phrase}]
	label, labelJudged := v[claim{key, "type:" + d.Type}]
	return true, phrase, label, phraseJudged && labelJudged
}
