package detail

import (
	"twical/internal/nlp/temporal/rule"
	"twical/internal/nlp/temporal/zone"
)

// Class is a set of the things that a word can be.
type Class = rule.Class

// The classes of word that all languages have. The comments say what a word's Value then is.
const (
	Meridiem  Class = 1 << iota // AM or PM
	OClock                      // follows an hour, and shows that it is one
	Daypart                     // AM, PM, Midday or Night
	UsualHalf                   // a thing that is mostly held in one half of the day, as a class is: AM or PM
	Hour                        // an hour in words: its minutes after midnight
	FixedTime                   // "noon": minutes after midnight
	Fraction                    // comes before an hour: the minutes that it adds
	Zone                        // the zone.Zone
	At                          // comes before an hour
	To                          // joins the ends of a span of hours, or leads to a new day
	Until                       // marks an hour at which something ends
	From                        // marks the start of a span, or the day that an event has left
	And                         // joins the items of a list
	Counted                     // makes the number before it a quantity or a length of time
	On                          // comes before a day
	Habit                       // "daily"
	AnyWeek                     // comes before a weekday that stands for any such day: "on a"
	Now                         // comes before the hour that it is now: "it's already"
	Doors                       // marks the hour at which people are let in
	Starts                      // marks the hour at which something begins: "starting"
	Closes                      // marks an hour that counts only where the day has no start: "ends"
	Issued                      // marks the moment at which a notice was written: "updated"

	Cancel   // "called off"
	Postpone // "put off", which says by itself that a day is off
	Move     // "moved", which says so only with an old or a new day
	Hedge    // makes what follows a wish, a condition or a guess
	Not      // denies a word near it
	NotEvent // a thing that is cancelled but is no event: "debt"

	Due         // marks the date beside it as a deadline: "by"
	Deadline    // marks the nearest date of its sentence as one
	Through     // marks the date after it as the last of a period: "through"
	Lasts       // does the same for the date after an Until word: "open until"
	Anniversary // "on this day"
	Self        // "I", "my"
	Public      // shows that a plan is open to others: "join", "tickets"

	Stop     // ends a sentence
	Question // ends a question
	Comma

	// Own is the first class that a language may define for itself.
	Own
)

// The values of a Meridiem or a Daypart.
const (
	AM = 1 + iota
	PM
	Midday // from 11 in the morning
	Night  // until 5 in the morning
)

// sharedWords are the signs, and the Latin abbreviations that posts in any language use.
func sharedWords() []rule.Words {
	words := []rule.Words{
		{Class: Stop, Spellings: ". ! ; | .. ... .... … !! !!! । ॥"},
		{Class: Stop | Question, Spellings: "? ?? ??? ?! !? ?!? ??!"},
		{Class: Comma, Spellings: ","},
		{Class: To, Spellings: "- – — -- ~"},
		{Class: And, Spellings: "& +"},
		{Class: At, Spellings: "@"},
		{Class: Counted, Spellings: "%"},
		{Class: Meridiem, Value: AM, Spellings: "am a.m. a.m"},
		{Class: Meridiem, Value: PM, Spellings: "pm p.m. p.m"},
	}
	for z, name := range zone.Names {
		words = append(words, rule.Words{Class: Zone, Value: z, Spellings: name.Spellings})
	}
	return words
}

// Hours returns the words for the hours from one o'clock on.
func Hours(spellings ...string) []rule.Words {
	hours := rule.Series(Hour, 1, spellings...)
	for i := range hours {
		hours[i].Value *= 60
	}
	return hours
}
