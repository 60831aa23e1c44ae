package dates

import (
	"strings"

	"twical/internal/nlp/doc"
	. "twical/internal/nlp/temporal/rule"
	"twical/internal/nlp/token"
)

// otherDays are the signs that a post's time of day is not today's.
const otherDays = Date | Month | Weekday | Relative | Holiday | Numeric | Habit | period | ago

// mayBeToday reports whether a time of day can be taken for the day of the post. A retweet's is of
// its original's day, if that is known.
func mayBeToday(m *Match) bool {
	return m.Seen&otherDays == 0 && (!m.Doc.Post.IsRetweet() || !m.Doc.Post.OriginalCreatedAt.IsZero())
}

// impliedRules read a time of day as today's, as TimeML does, in a post that speaks of no other day.
var impliedRules = []Rule{{
	Name:    "time of day alone",
	Pattern: []Class{Clock},
	Build: func(m *Match) Result {
		if !mayBeToday(m) || isName(m) || !m.Head().Is(Meridiem) && !m.Before(1).Is(at|until) {
			return Result{}
		}
		if m.Seen&zoneUsed != 0 {
			return Result{} // written for readers elsewhere, who were told the day some other way
		}
		return On(m.Today, doc.Implied, 0)
	},
	Examples: `
		the vigil is at 7 p.m. in the chapel => 03-10
		voting closes at midnight => 03-10
		the vigil is on Friday at 7pm => 03-13
		open every day at 9am =>
		back next week at 8pm =>
		RT @chapel: the vigil is at 7 p.m. =>
		the stream starts at 7pm ET =>
		read John 3:16 =>`,
}, {
	Name:    "part of the day alone",
	Pattern: []Class{Daypart},
	Build: func(m *Match) Result {
		before := m.Before(1)
		isGreeting := (!before.Exists() || before.Is(Sign)) && closes(m.After(1)) && !m.After(1).Is(Hashtag)
		if _, named := m.Name(); named || isGreeting || !mayBeToday(m) || before.Is(Number|Next|Last) || m.Head().Is(Hashtag) {
			return Result{}
		}
		if strings.HasPrefix(m.Word(m.Head()), "ni") && strings.HasPrefix(m.POS(before), "NN") && m.Token(m.Head()).Case == token.Lower && !m.After(1).Is(Sign) {
			return Result{} // a kind of event: "a quiz night in town"
		}
		switch m.Word(before) {
		case "that", "other", "one", "another", "by", "of", "your", "same", "following", "previous":
			return Result{}
		}
		if next := m.After(1); m.Word(next) == "after" || before.Is(the) && m.Before(2).Is(of) || next.Is(of) && !before.Is(a|owner|the) {
			return Result{} // it is part of something else: "the night after the vote", "game of the night"
		}
		if before.Is(the) && m.Word(m.Head()) == "morning" && m.Hour >= 18 && m.Tense() >= 0 {
			return On(m.Today+1, doc.Implied, 0)
		}
		return On(m.Today, doc.Implied, 0)
	},
	Examples: `
		@2026-03-10T22:00:00-04:00 we fly in the morning => 03-11
		Morning! How are you? =>
		a rainy afternoon => 03-10
		we were tired on the 1st night =>
		reading [Night Shift] =>
		I have a concert that night =>
		we travel by night =>
		it came out the night after the awards =>
		the game of the night =>
		on eve of the vote =>
		what your morning coffee does =>
		I run every morning =>`,
}, {
	Name:    "greeting on a named day",
	Pattern: []Class{cue},
	Build: func(m *Match) Result {
		const longestName = 5
		if m.Word(m.Head()) != "happy" || !mayBeToday(m) {
			return Result{}
		}
		for n := 1; n <= longestName && m.Token(m.After(n)).Case >= token.Title; n++ {
			if word := m.Word(m.After(n)); word == "early" || word == "belated" {
				break
			} else if word == "day" && n > 1 {
				return On(m.Today, doc.Implied, 0)
			}
		}
		return Result{}
	},
	Examples: `
		Happy National Kite Day! => 03-10
		Happy Belated Kite Day =>
		Happy Kite Day, the fair is on Friday => 03-13
		what a happy day =>`,
}}
