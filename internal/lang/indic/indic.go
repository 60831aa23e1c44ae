// Package indic holds the rules that Hindi, Tamil and Malayalam share. The three put a date together
// and inflect a name in the same ways. Their words and endings are in their own folders.
package indic

import (
	"slices"
	"strings"
	"time"

	. "twical/internal/nlp/temporal/rule"
)

// The classes that only these languages have.
const (
	ByTense      Class = Own << iota // a Relative that points either way, as कल does
	DayMark                          // shows that a number is a day of the month: तारीख, தேதி
	CaseMark                         // a case ending, as on a day or an hour: 24ന്, 7ல்
	Dative                           // the CaseMark that alone can make a number a date
	From                             // "from", which opens a range
	Until                            // "until", which closes one
	Ago                              // "before", after a length of time
	Later                            // "after", after a length of time
	Of                               // joins a month or a week to its day
	Coming                           // "the coming"
	Greeting                         // wishes people well on a named day: "greetings on Teachers' Day". It is also a Daypart, to count as a date word
	AlsoNoun                         // a Relative that is a plain noun after a number, as நாளை is "the day"
	MarksDay                         // a From or an Until that alone shows a number to be a day of the month
	Nation                           // a subject beside which "today" means nowadays: "the country", "the world"
	Postposition                     // shows that the noun before it is no subject
	OtherMonth                       // a month of a calendar that is not read
)

// Zone is India's.
var Zone = time.FixedZone("IST", (5*60+30)*60)

// DateRules returns the shared date rules, with the words and verb endings of one language.
func DateRules(words []Words, verbs Verbs) Bundle {
	return Bundle{
		DayFirst: true,
		Words:    slices.Concat(words, latinWords()),
		Rules:    slices.Concat(writtenRules, dayListRules, loneDayRules, relativeRules, weekdayRules, holidayRules, rangeRules, greetingRules),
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
