package dates

import . "twical/internal/nlp/temporal/rule"

var tenseWords = []Words{
	{Class: Future, Spellings: `will 'll wo wont ill shall gonna gunna gon going_to going goin heading tickets tix join rsvp
		ca_n't_wait cant_wait cannot_wait can_not_wait looking_forward look_forward looking_4ward forward_to excited stoked pumped
		see_you see_u see_ya ready_for set_to set_for slated scheduled expected due_to_be tune_in do_n't_miss dont_miss hope hopefully
		hoping wanna upcoming postponed rescheduled coming wish_it_was wish_it_were how_about bring_on roll_on countdown starts opens begins premieres airs`},
	{Class: Past, Spellings: `was were wasnt werent did didnt had went saw came took took_place said told met won lost died enjoyed loved
		missed watched happened`},
	{Class: Past | Weak, Spellings: `recap highlights photos pics ratings thanks thank thx thks thanx congrats congratulations recovering still
		relive icymi replay review throwback`},
}

// tense reads the nearest signs of time on each side of the match. A verb before a date usually
// governs it, so the left side weighs more.
func tense(m *Match) Tense {
	if isGovernedByPast(m) {
		return -Certain
	}
	if followsMove(m) {
		return Certain
	}
	if m.Word(m.After(1)) == "is" && m.After(2).Is(Future) {
		return 2 * Clear // the date is part of that verb's subject
	}
	left, right := nearestTense(m, -1), nearestTense(m, 1)
	if left >= Clear || left <= -Clear {
		return left + right/3
	}
	if m.Seen&(Meridiem|zoneUsed) != 0 {
		left += 2 // the hour is given for what is to come
	}
	return left + right
}

// followsMove reports the new day of "was moved to May 3", which lies ahead whatever the verb's tense.
func followsMove(m *Match) bool {
	const reach = 8
	for n := 2; m.Seen&moved != 0 && m.Before(1).Is(To) && n <= reach && !m.Before(n).Is(Stop); n++ {
		if m.Before(n).Is(moved) {
			return true
		}
	}
	return false
}

// isGovernedByPast reports "since May 3", "it was on May 3" and "a photo is from May 3".
func isGovernedByPast(m *Match) bool {
	verb := m.Before(2)
	switch m.Word(m.Before(1)) {
	case "since":
		return !m.After(1).Is(is) || isPossessive(m) // "since Sunday is her birthday" gives a reason
	case "on":
		return verb.Is(Past) && !verb.Is(Weak) || m.POS(verb) == "VBD" && !verb.Is(Future|moved)
	case "from":
		return verb.Is(is) && closes(m.After(1)) && !m.After(1).Is(To|Dash)
	}
	return false
}

// nearestTense walks away from the match until a word settles the tense, and adds up the hints on
// the way. A word counts for less beyond a comma, and for little in another sentence.
func nearestTense(m *Match, direction int) Tense {
	const reach = 24
	var hints Tense
	distance := Tense(1)
	for n := 1; n <= reach; n++ {
		p, previous := m.After(n), m.After(n-1)
		if direction < 0 {
			p, previous = m.Before(n), m.Before(n+1)
		}
		switch {
		case !p.Exists():
			return hints
		case p.Is(Stop) && !previous.Is(Month|Weak):
			distance = 4
		case p.Is(Comma|Dash) && n > 1 && p.Is(Sign):
			distance = max(distance, 2)
		}
		t := tenseOf(m, p, previous)
		if t >= Clear || t <= -Clear {
			return hints + t/distance
		}
		hints = max(-Clear, min(Clear, hints+t/distance))
	}
	return hints
}

// tenseOf weighs one word, given the one before it.
func tenseOf(m *Match, p, previous Piece) Tense {
	switch {
	case p.Is(Past) && p.Is(Weak):
		return -3
	case p.Is(Date) && !m.Date(p).Has(HasDay) && m.Date(p).Day < m.Today:
		return -Clear
	case p.Is(Date) && !m.Date(p).Has(HasDay) && m.Date(p).Day > m.Today:
		return Clear
	case p.Is(period) && previous.Is(Next):
		return 2 * Clear
	case p.Is(period) && previous.Is(Last):
		return -2 * Clear
	case p.Is(Future):
		return 2 * Clear
	case p.Is(Past):
		return -2 * Clear
	}
	switch m.POS(p) {
	case "VBD":
		return -2 * Clear
	case "VBN":
		switch m.Word(previous) {
		case "be", "being", "get", "gets", "getting", "is", "are", "'re", "'m", "am":
			return 1
		}
		return -3
	case "MD":
		if word := m.Word(p); word == "could" || word == "would" || word == "'d" {
			return 0
		}
		return Clear
	case "VBP", "VBZ":
		if word := m.Word(p); word == "has" || word == "have" || word == "'ve" {
			return 1
		}
		return Clear
	case "VB":
		if m.Word(previous) == "to" {
			return 2 // as in a headline: "Governor to host rally Monday"
		}
		return 1
	}
	return 0
}
