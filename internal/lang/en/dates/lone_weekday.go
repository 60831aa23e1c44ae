package dates

import (
	"strings"

	"twical/internal/nlp/doc"
	. "twical/internal/nlp/temporal/rule"
	"twical/internal/nlp/token"
)

var loneWeekdayRules = []Rule{{
	Name:    "weekday alone",
	Pattern: []Class{Weekday, Daypart | Optional},
	Build: func(m *Match) Result {
		weekday, before := m.Head(), m.Before(1)
		if m.Final().Is(Relative) {
			m.EndAt(Weekday)
		}
		isToday := int(m.Today.Weekday()) == weekday.Value
		switch {
		case weekday.Is(Weak) && !isAbbreviation(m):
			return Result{}
		case m.After(1).Is(Habit) && m.POS(m.After(1)) != "RB" && !isToday:
			return Result{Class: Habit}
		case before.Is(a) && m.Before(2).Is(on) && m.After(1).Is(is):
			return Swallow // "a parcel on a Tuesday is rare" holds of any week, even on the day
		case before.Is(in) && !isPossessive(m) && m.Token(weekday).Case != token.Lower && (strings.HasPrefix(m.POS(m.Before(2)), "N") || m.Word(m.Before(2)) == "it" && m.Tense() <= -Clear) && closes(m.After(1)):
			return Swallow // a film: "the best line in Friday"
		case isToday && (isWish(m) || !isName(m)):
			return On(m.Today, doc.Weekday, 0)
		case before.Is(And|Comma) && m.Before(2).Is(Date) && !m.Date(m.Before(2)).Has(HasDay):
			// A list of days runs forwards.
			if first := m.Date(m.Before(2)); first.Kind != doc.Relative && OnOrAfter(first.Day, weekday.Value)-first.Day <= 4 {
				return On(OnOrAfter(first.Day, weekday.Value), first.Kind, 0)
			}
		case isAnyWeek(m), isName(m), isNicknamed(m):
			return Swallow
		case isWish(m) || weekday.Is(Hashtag) && !before.Is(leads):
			return greeting(m, weekday.Value)
		}
		return m.ByTense(weekday.Value, weekdayLean(m))
	},
	Examples: `
		the trailer will drop on Monday at 9am => 03-16
		the mayor resigned/VBD on Thursday => 03-05
		a man convicted/VBN Friday => 03-06
		they said/VBD the bridge will open Sunday => 03-15
		got/VBD my tickets for Saturday => 03-14
		thanks for Saturday => 03-07
		Sunday's parade has been called/VBN off => 03-15
		classes canceled/VBD Thursday => 03-12
		they cancelled/VBD Sunday's show => 03-15
		no word since Friday => 03-06
		since Sunday is her birthday, we need a cake => 03-15
		after Thursday's match he has my respect => 03-05
		Mayor quits: On Friday, the mayor of ... https://example.com/a => 03-06
		how about Monday => 03-16
		Tuesday night was long => 03-10
		game on sat night => 03-14
		closed Wed at 5pm => 03-11
		send your questions Fri. 7-10am => 03-13
		Blue Atlas plays [Fri-Sun] => 03-13 03-14 03-15
		watching [Friday] again =>
		fridaaayyy => 03-13
		@2026-03-10T23:00:00Z happy Wednesday => 03-11
		we sat through the credits =>
		fun in the sun =>
		put on sun cream for the midday sun =>
		they wed in secret =>
		we met on a Thursday =>
		traffic on a typical Thursday =>
		it feels like Friday =>
		it may not be Sunday =>
		we love a good Sunday roast =>
		a parcel on a Tuesday is rare =>
		I didn't know until Sunday => 03-08
		the shop was shut until Friday => 03-13
		which Sunday is the fair =>
		they moved it to the Monday of the fair =>
		it was due the Monday after the break =>
		we heard/VBD the traffic on Thursday is gonna be bad => 03-12
		why do we say "Thursday" =>
		sun, sun and more sun =>
		it is Tuesday, not Thursday => 03-10
		playing Blue Monday again =>
		I love Sunday mornings =>
		coach [Sunday Adeyemi] resigns =>
		watching Monday Night Football =>`,
}}

// isAnyWeek reports a weekday of no particular week: "on a Friday", "the first Friday", "not Friday".
func isAnyWeek(m *Match) bool {
	before := m.Before(1)
	switch word := m.Word(before); {
	case word == "another" || word == "which" || word == "any" || word == "that" && m.Before(2).Is(on), isQuoted(m):
		return true
	case before.Is(the) && (m.After(1).Is(of) && !m.After(2).Is(This|Next|Last) || m.Word(m.After(1)) == "after" || m.Word(m.After(1)) == "before"):
		return true
	case word == "typical" || word == "normal" || word == "average" || word == "random" || word == "regular" || word == "ordinary":
		return true
	case word == "like": // "it feels like Friday"
		return strings.HasPrefix(m.Word(m.Before(2)), "fe") || strings.HasPrefix(m.Word(m.Before(2)), "seem")
	case word == "be":
		return m.Word(m.Before(2)) == "not"
	case before.Is(a):
		return m.Before(2).Is(on|leads|is|function) || m.Word(m.Before(2)) == "n't" || m.Word(m.Before(2)) == "want"
	case before.Is(Ordinal):
		return m.Before(2).Is(the|owner|leads) || word != "first"
	default:
		return word == "one" || word == "1" && m.After(1).Is(a) || word == "not" && m.Before(2).Is(Comma)
	}
}

// isQuoted reports a word that stands in quotation marks by itself, and so is mentioned, not used.
func isQuoted(m *Match) bool {
	mark := m.Word(m.Before(1))
	return (mark == `"` || mark == "'") && m.Word(m.After(1)) == mark
}

// isAbbreviation reports whether the words around "sat", "sun", "wed" or "mon" show that it is a weekday.
func isAbbreviation(m *Match) bool {
	word, before, after := m.Head(), m.Before(1), m.After(1)
	if after.Is(Dot) {
		after = m.After(2)
	}
	isOtherDay := func(p Piece) bool { return p.Is(Date) || p.Is(Weekday) && p.Value != word.Value }
	listed := before.Is(And|Comma|Dash|To) && isOtherDay(m.Before(2)) || after.Is(And|Comma|Dash|To) && isOtherDay(m.After(2))
	timed := after.Is(Clock) || after.Is(at) && m.After(2).Is(Clock|Day) || before.Is(Meridiem)
	switch {
	case m.After(1).Is(Dot) && m.Token(word).Case == token.Title && m.Word(word) != "sun" && before.Exists() && !before.Is(the|a|owner):
		return true
	case word.Is(Hashtag), before.Is(the|a|owner) && (!listed || m.Word(word) != "sat"), after.Is(Glued) && !listed && !timed:
		return false
	case listed || timed || m.Final().Exists() || before.Is(on|until) || followsMove(m):
		return true
	}
	letterCase := m.Token(word).Case
	switch m.Word(word) {
	case "sun":
		return before.Is(leads) && letterCase == token.Title && closes(after)
	case "sat":
		return before.Is(leads) && letterCase != token.Upper || letterCase == token.Title && before.Exists() && !before.Is(Stop) && closes(after) || before.Is(is) && !after.Exists()
	case "wed":
		return before.Is(leads) || !before.Is(To) && (letterCase != token.Lower || !after.Is(in)) && closes(after)
	}
	return before.Is(leads) || letterCase == token.Title && closes(after)
}

func isWish(m *Match) bool {
	word := m.Word(m.Before(1))
	return word == "happy" || word == "good"
}

// greeting reads the weekday of "happy Friday", which is today wherever the author is.
func greeting(m *Match, weekday int) Result {
	if day := OnOrAfter(m.Today-1, weekday); day <= m.Today+1 {
		return On(day, doc.Weekday, 0)
	}
	return m.ByTense(weekday, 0)
}

// weekdayLean is the tense that the word before a weekday gives it.
func weekdayLean(m *Match) Tense {
	switch m.Word(m.Before(1)) {
	case "from":
		if m.After(1).Is(To | Dash) {
			return 0
		}
		return -Clear
	case "for":
		if word := m.Word(m.Before(2)); word == "thanks" || word == "thx" || word == "you" {
			return -2 * Clear
		}
		if OnOrAfter(m.Today, m.Head().Value) == m.Today+6 {
			return 0 // that weekday was also yesterday, and a report "for" yesterday is as likely
		}
		return 2 * Clear
	case "until", "till", "til":
		if followsDidNot(m) {
			return 0
		}
		return 2 * Clear
	case "after":
		if isPossessive(m) {
			return -Clear
		}
	case "by":
		return 2 * Clear
	case "before", "through", "thru", "to":
		return Clear
	}
	if followsCancelled(m) && (isPossessive(m) || strings.HasPrefix(m.POS(m.After(1)), "NN")) {
		return 3 * Clear // the verb is past, but what it calls off was to come
	}
	switch ahead := OnOrAfter(m.Today, m.Head().Value) - m.Today; {
	case ahead == Weeks-1 && followsCancelled(m):
		return -Clear // yesterday
	case ahead < Weeks-1 && isCalledOff(m, ahead <= 3):
		return 3 * Clear
	}
	if m.Before(1).Is(on) && m.After(1).Is(Comma) && m.Token(m.Before(1)).Case == token.Title && isExcerpt(m) {
		return -2 * Clear // a news story opens so, and is cut off before its verb
	}
	if isPossessive(m) && !m.Before(1).Is(leads) {
		return -3 // "Saturday's match" is mostly one that has been played
	}
	if m.Token(m.After(1)).Case == token.Title && !m.Final().Exists() && !m.Before(1).Is(leads) && !m.After(1).Is(function) && m.Seen&Clock == 0 {
		return -3 // a heading such as "Thursday Ratings" mostly introduces a report of a past day
	}
	return 0
}

// isExcerpt reports a match whose sentence is cut off by dots within a few words, with no sign of what is to come.
func isExcerpt(m *Match) bool {
	const reach = 12
	for n := 1; n <= reach && !m.After(n).Is(Future|Clock) && m.POS(m.After(n)) != "MD"; n++ {
		if word := m.Word(m.After(n)); word == "..." || word == "…" {
			return true
		} else if m.After(n).Is(Stop) {
			break
		}
	}
	return false
}

// followsDidNot reports a sentence such as "I didn't know until Sunday", whose wait is over.
func followsDidNot(m *Match) bool {
	for n := 2; m.Before(n).Exists() && !m.Before(n).Is(Stop); n++ {
		if word := m.Word(m.Before(n)); word == "didnt" || word == "did" {
			return true
		}
	}
	return false
}

// isCalledOff reports a day whose sentence says that something is cancelled or put off, and so was still
// to come. After "was" or "were", that holds only of a day that is close.
func isCalledOff(m *Match, isClose bool) bool {
	const reach = 10
	for _, at := range [...]func(int) Piece{m.After, m.Before} {
		for n := 1; n <= reach && at(n).Exists() && !at(n).Is(Stop); n++ {
			word := m.Word(at(n))
			if !isClose && (word == "was" || word == "were") {
				return false
			}
			if strings.HasPrefix(word, "cancel") || strings.HasPrefix(word, "postpon") || word == "rescheduled" || word == "delayed" && m.Word(at(n-1)) == "been" ||
				word == "called" && m.Word(at(n+1)) == "off" {
				return true
			}
		}
	}
	return false
}

func followsCancelled(m *Match) bool {
	return strings.HasPrefix(m.Word(m.Before(1)), "cancel") || strings.HasPrefix(m.Word(m.Before(2)), "cancel")
}
