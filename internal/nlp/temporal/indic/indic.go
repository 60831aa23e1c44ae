// Package indic holds the words and rules of Hindi, Tamil and Malayalam dates. The three put a
// date together in the same ways, so they share the rules, and differ in words and verb endings.
package indic

import (
	"slices"
	"strings"
	"time"

	. "twical/internal/nlp/temporal/rule"
)

// The classes that only these languages have.
const (
	byTense    Class = Own << iota // a Relative that points either way, as कल does
	dayMark                        // shows that a number is a day of the month: तारीख, தேதி
	caseMark                       // a case ending, as on a day or an hour: 24ന്, 7ல்
	dative                         // the caseMark that alone can make a number a date
	from                           // "from", which opens a range
	until                          // "until", which closes one
	ago                            // "before", after a length of time
	later                          // "after", after a length of time
	of                             // joins a month or a week to its day
	coming                         // "the coming"
	otherMonth                     // a month of a calendar that is not read
)

func bundle(words []Words, verbs verbs) Language {
	return Language{
		Zone:     time.FixedZone("IST", (5*60+30)*60),
		DayFirst: true,
		Words:    slices.Concat(words, latinWords()),
		Rules:    slices.Concat(writtenRules, dayListRules, loneDayRules, relativeRules, weekdayRules, holidayRules, rangeRules),
		Tense:    verbs.tense,
	}
}

// latinWords are the English months, which posts in these languages often borrow.
func latinWords() []Words {
	words := []Words{
		{Class: Ending | Ordinal, Spellings: "st nd rd th"},
		{Class: Ending | Clock, Spellings: "am pm"},
	}
	for month := time.January; month <= time.December; month++ {
		name := strings.ToLower(month.String())
		words = append(words, Words{Class: Month, Value: int(month), Spellings: name + " " + name[:3]})
	}
	return words
}
