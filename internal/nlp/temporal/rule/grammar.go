package rule

import (
	"cmp"
	"slices"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
	"twical/shared/post"
)

// MaxDates is the most dates that one post gives. Later ones are passed over.
const MaxDates = 32

// Rule reads one way of writing a date.
type Rule struct {
	Name string
	// Pattern matches pieces in a row, each of which has one of its element's classes.
	Pattern []Class
	Build   func(*Match) Result
	// Helps marks a rule that gives no date itself, and only prepares for others.
	Helps bool
	// Examples holds a line for each post, "text => days", which the tests run through the whole
	// language. A line without days is a negative example.
	Examples string
}

// Bundle is one language's date words and rules.
type Bundle struct {
	DayFirst bool // 3/4 is always 3 April
	Words    []Words
	Rules    []Rule // in the order that they run
	Tense    func(*Match) Tense
}

// Grammar is a Bundle that is ready to run. Many goroutines may share it.
type Grammar struct {
	Bundle
	lexicon *lexicon
	filters []filter // one per rule
}

// filter rules out most posts and places without running a pattern.
type filter struct {
	needs  [4]Class // the post has a piece of each of these
	starts Class
}

// Compile prepares a Bundle.
func Compile(bundle Bundle) *Grammar {
	g := &Grammar{Bundle: bundle, lexicon: newDateLexicon(bundle.Words)}
	for _, r := range bundle.Rules {
		var f filter
		var required []Class
		for _, element := range r.Pattern {
			if len(required) == 0 {
				f.starts |= element
			}
			if element&Optional == 0 {
				required = append(required, element)
			}
		}
		// Few posts have any one kind of date word, so those needs are tested first.
		slices.SortStableFunc(required, func(a, b Class) int {
			return cmp.Compare(a&^(dateWords|Date|Context), b&^(dateWords|Date|Context))
		})
		for i := range f.needs {
			f.needs[i] = required[i%len(required)]
		}
		g.filters = append(g.filters, f)
	}
	return g
}

func (f *filter) admits(seen Class) bool {
	return seen&f.needs[0] != 0 && min(seen&f.needs[1], seen&f.needs[2], seen&f.needs[3]) != 0
}

// MayMatch reports whether Run could find a date, whatever tags the post gets. It tries the rules without
// changing the pieces. A rule that turns a match down without asking for a tag would do so with any tags.
func (g *Grammar) MayMatch(m *Match) bool {
	helped := false // Run might have changed the pieces by now
	for r := range g.filters {
		rule, f := &g.Rules[r], &g.filters[r]
		for from := 0; f.admits(m.Seen) && m.find(rule.Pattern, f.starts, from); from = m.start + 1 {
			if m.readTags = false; helped || rule.Build(m).Class != 0 || m.readTags {
				if helped = true; !rule.Helps {
					return true
				}
			}
		}
	}
	return false
}

// Lex prepares for MayMatch and Run on a post's tokens, and reports whether it has any date word.
func (g *Grammar) Lex(m *Match, tokens []token.Token) bool {
	m.tense = g.Tense
	m.lex(g.lexicon, tokens)
	return m.Seen&dateWords != 0
}

// Run appends the dates of m.Doc to its Dates.
func (g *Grammar) Run(m *Match) {
	for r := range g.filters {
		if g.filters[r].admits(m.Seen) {
			m.apply(&g.Rules[r], g.filters[r].starts)
		}
	}
	if m.Seen&Date != 0 {
		m.emit()
	}
}

func (m *Match) apply(r *Rule, starts Class) {
	for from := 0; m.find(r.Pattern, starts, from); {
		from = m.start + 1
		result := r.Build(m)
		if result.Class == 0 {
			continue
		}
		span := m.Span()
		shrinks := m.end-m.first > 1 || m.pieces[m.first].Class&^result.Class&dateWords != 0
		m.results = append(m.results, result)
		m.pieces = slices.Replace(m.pieces, m.first, m.end, Piece{result.Class, len(m.results) - 1, span})
		m.Seen |= result.Class
		if shrinks {
			// The new piece may complete a match that starts a little earlier: "3, 4 and 5 May".
			from = max(m.start-2, 0)
		}
	}
}

// emit lists each day of a range of up to a week, and the ends of a longer one.
func (m *Match) emit() {
	d := m.Doc
	for _, p := range m.pieces {
		if !p.Is(Date) {
			continue
		}
		r := m.results[p.Value]
		if !m.Timed && !r.Has(HasYear) {
			continue
		}
		if d.InCard(p.Span) && (r.Kind == doc.Relative || r.Kind == doc.Implied) {
			continue // a page's "tomorrow" counts from when it was written, which the post does not say
		}
		step := post.Day(1)
		if r.Until-r.Day >= Weeks {
			step = r.Until - r.Day
		}
		for day := r.Day; day <= r.Until && len(d.Dates) < MaxDates; day += step {
			if earliest <= day && day <= latest {
				d.Dates = append(d.Dates, doc.Date{Span: p.Span, Day: day, Kind: r.Kind, InRange: r.Until > r.Day})
			}
		}
	}
}

// The first day of firstYear and the last of lastYear.
const earliest, latest post.Day = -98615, 84005
