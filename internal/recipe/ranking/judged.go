package ranking

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"twical/internal/lang/spec"
	"twical/internal/lexicon"
	"twical/internal/merge"
	"twical/internal/namekey"
	"twical/internal/nlp/token"
	"twical/internal/rank"
	"twical/internal/recipe/streams"
	"twical/shared/post"
)

//go:embed judged.tsv
var judgedTable string

// Verdict is a model-labelled judgement of one entry of a corpus's calendar. It lists all that
// would be right, so it also judges an entry of the same event with another name, phrase or type.
type Verdict struct {
	Corpus  string
	Stretch Stretch
	Lang    string
	Date    post.Day
	Entity  string

	DateOK, EntityOK      bool
	Names, Phrases, Types []string
}

// BuiltInVerdicts returns the verdicts that the ranking's models are fitted on.
func BuiltInVerdicts() ([]Verdict, error) { return parseVerdicts(judgedTable) }

// parseVerdicts reads lines in the format that the head of judged.tsv describes.
func parseVerdicts(table string) (verdicts []Verdict, err error) {
	list := func(column string) []string { return strings.FieldsFunc(column, func(r rune) bool { return r == '|' }) }
	for line := range strings.Lines(table) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		c := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if len(c) != 11 {
			return nil, fmt.Errorf("a verdict has %d columns, not 11: %q", len(c), line)
		}
		v := Verdict{Corpus: c[0], Lang: c[3], Entity: c[5], DateOK: c[6] == "1", EntityOK: c[7] == "1", Names: list(c[8]), Phrases: list(c[9]), Types: list(c[10])}
		if v.Date, err = post.ParseDay(c[4]); err == nil && c[1] != "" {
			if v.Stretch.From, err = time.Parse(time.RFC3339, c[1]); err == nil {
				v.Stretch.To, err = time.Parse(time.RFC3339, c[2])
			}
		}
		if err != nil {
			return nil, fmt.Errorf("in the verdict %q: %w", line, err)
		}
		verdicts = append(verdicts, v)
	}
	return verdicts, nil
}

// DateIsRight reports whether a happening of public interest is on the entry's day.
func (v *Verdict) DateIsRight() bool { return v.DateOK }

// NameIsRight reports whether a name is one of the right ones. The list does not give every form, so
// an honorific or a word such as "National" may differ, and so may the spelling in an Indic script.
func (v *Verdict) NameIsRight(name string) bool {
	if name == v.Entity {
		return v.EntityOK
	}
	return slices.ContainsFunc(v.Names, func(right string) bool { return core(right) == core(name) })
}

func core(name string) string {
	words := slices.DeleteFunc(merge.BareWords(name), func(w string) bool { return lexicon.Is(w, spec.Scope) })
	return strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return r
	}, strings.Join(words, ""))
}

// PhraseIsRight reports whether a phrase is one of those that say what happens.
func (v *Verdict) PhraseIsRight(phrase string) bool {
	return slices.ContainsFunc(v.Phrases, func(right string) bool { return token.Normalize(right) == phrase })
}

// Judged is a story of today's ranking with the verdict on its event.
type Judged struct {
	Story *merge.Story
	*Verdict
}

// Family returns the folder of the verdict's corpus. Corpora that are files of one folder have the same family.
func (v *Verdict) Family() string { return streams.Family(v.Corpus) }

// Match makes the stories of each stretch that has built-in verdicts, and pairs them with those verdicts.
// A verdict whose event has no story is left out.
func Match(corpora Corpora) ([]Judged, error) {
	verdicts, err := BuiltInVerdicts()
	if err != nil {
		return nil, err
	}
	return match(corpora, verdicts)
}

func match(corpora Corpora, verdicts []Verdict) ([]Judged, error) {
	type calendarOf struct {
		corpus  string
		stretch Stretch
	}
	var order []calendarOf
	byCalendar := map[calendarOf][]*Verdict{}
	for i := range verdicts {
		key := calendarOf{verdicts[i].Corpus, verdicts[i].Stretch}
		if byCalendar[key] == nil {
			order = append(order, key)
		}
		byCalendar[key] = append(byCalendar[key], &verdicts[i])
	}
	var judged []Judged
	for _, key := range order {
		stream, err := corpora(key.corpus)
		if err != nil {
			return nil, err
		}
		for _, story := range stream.stories(key.stretch) {
			if v := verdictOn(story, byCalendar[key]); v != nil {
				judged = append(judged, Judged{story, v})
			}
		}
	}
	return judged, nil
}

// verdictOn finds the verdict about a story, or returns nil. It prefers one whose entity is the story's leading
// name, and then another of its names with at least half as many voices. The verdicts were given with earlier
// taggers, whose names could be longer or shorter. So it also accepts the leading name with some words added or
// left out.
func verdictOn(s *merge.Story, verdicts []*Verdict) *Verdict {
	sameDay := slices.DeleteFunc(slices.Clone(verdicts), func(v *Verdict) bool {
		return v.Lang != s.Peak.Day.Lang || v.Date != s.Run[0].Day.Date && v.Date != s.Peak.Day.Date
	})
	if len(sameDay) == 0 {
		return nil
	}
	for _, o := range rank.Shipped().Describer(nil).NameOptions(s) {
		key := namekey.Of(o.Text)
		i := slices.IndexFunc(sameDay, func(v *Verdict) bool { return namekey.Of(v.Entity) == key })
		if i >= 0 && 2*o.Name.Voices >= s.Peak.Head().Voices {
			return sameDay[i]
		}
	}
	head := s.Peak.Head().Forms[0].Words
	for _, v := range sameDay {
		if judged := merge.BareWords(v.Entity); holdsWords(head, judged) || holdsWords(judged, head) {
			return v
		}
	}
	return nil
}

// holdsWords reports whether long has all the words of short, and is at most twice as long.
func holdsWords(long, short []string) bool {
	return len(long) <= 2*len(short) && !slices.ContainsFunc(short, func(w string) bool { return !slices.Contains(long, w) })
}
