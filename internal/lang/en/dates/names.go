package dates

import (
	"strings"

	. "twical/internal/nlp/temporal/rule"
	"twical/internal/nlp/token"
)

// isName reports whether the match is part of a name, such as a song's or a coach's. The entity
// tagger often lets a name run on into the date beside it, so a date word at a name's edge
// stays a date unless it is written like the rest of the name.
func isName(m *Match) bool {
	name, ok := m.Name()
	if !ok {
		return false
	}
	span, tokens := m.Span(), m.Doc.Tokens
	opens, ends := name.First >= span.First, name.End <= span.End
	switch {
	case opens && ends:
		// A weekday that is a name by itself is a film or a person, unless it is used as a time.
		return m.Head().Is(Weekday) && span.End-span.First == 1 && !m.Head().Is(Glued) && !m.After(1).Is(Glued) &&
			!m.Before(1).Is(on|until) && !isWish(m)
	case !opens && !ends:
		return true
	case opens:
		return !m.Before(1).Is(on) && tokens[span.First].Case == token.Title && (tokens[name.End-1].Case == token.Title || m.After(1).Is(on|in|of))
	}
	if m.Head().Is(Weekday) && (span.First-name.First > 1 || tokens[name.First].Case == token.Upper) && tokens[name.First].Norm != "the" {
		return false // "Game 4 of the NLCS Wednesday"
	}
	return tokens[span.First].Case == token.Title && tokens[name.First].Case != token.Lower
}

// isNicknamed reports a weekday that the tagger may miss as a name: "Blue Monday", "Super Sunday".
func isNicknamed(m *Match) bool {
	switch m.Word(m.Before(1)) {
	case "black", "blue", "green", "pink", "red", "yellow", "white", "ruby", "super", "manic", "freaky":
		return m.Token(m.Before(1)).Case == token.Title && m.Token(m.Head()).Case == token.Title
	}
	// "Monday Night" is a programme where it names something: "Monday Night memories".
	return m.Token(m.Final()).Case == token.Title && m.Token(m.After(1)).Case == token.Lower && strings.HasPrefix(m.POS(m.After(1)), "NN")
}

// isSurname reports whether the match starts with the end of a name, before a bare number.
func isSurname(m *Match) bool {
	name, ok := m.Name()
	return ok && name.First < m.Span().First && !m.Get(Day).Is(Ordinal) && !closes(m.After(1))
}

// isSong reports a phrase in title case before "by" and a name.
func isSong(m *Match) bool {
	return m.Word(m.After(1)) == "by" && m.Token(m.After(2)).Case == token.Title &&
		m.Token(m.Head()).Case == token.Title && m.Token(m.Final()).Case == token.Title
}
