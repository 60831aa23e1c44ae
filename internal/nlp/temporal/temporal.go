// Package temporal finds the calendar days that a post refers to. It never reads the clock.
//
// Package rule is the engine. Each language's words and rules, with their examples, are in its
// folder under internal/lang.
package temporal

import (
	"cmp"
	"sync"
	"time"
	_ "time/tzdata" // for the zones that posts name

	"twical/internal/lang"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/temporal/detail"
	"twical/internal/nlp/temporal/rule"
	"twical/internal/nlp/token"
)

// grammar is one language's rules, each compiled on first use.
type grammar struct {
	*lang.Language
	dates   func() *rule.Grammar
	details func() *detail.Grammar
}

var grammars = func() (all []grammar) {
	for _, l := range lang.All {
		all = append(all, grammar{
			l,
			sync.OnceValue(func() *rule.Grammar { return rule.Compile(l.Dates.Rules()) }),
			sync.OnceValue(func() *detail.Grammar { return detail.Compile(l.Dates.Details()) }),
		})
	}
	return all
}()

// grammarOf returns nil for a language without rules.
func grammarOf(tag string) *grammar {
	for i := range grammars {
		if grammars[i].Tag == tag {
			return &grammars[i]
		}
	}
	return nil
}

// Options are the reader's choices.
type Options struct {
	Zone     *time.Location // for posts without an author's offset; nil is each language's default
	DayFirst bool           // read 3/4 as 3 April in English, as the other languages always do
}

// A Resolver finds dates. It keeps scratch space, so each goroutine needs its own.
type Resolver struct {
	options Options
	match   rule.Match
	reading detail.Reading
}

// NewResolver returns a Resolver.
func NewResolver(options Options) *Resolver { return &Resolver{options: options} }

// MayHaveDate reports whether Resolve could find a date among the tokens, whatever their tags.
func (r *Resolver) MayHaveDate(tag string, tokens []token.Token) bool {
	g := grammarOf(tag)
	return g != nil && g.dates().Lex(&r.match, tokens) && g.dates().MayMatch(&r.match)
}

// Resolve sets d.Written and d.Dates from d's Post, Lang and Tokens, and d.Places in a language that
// finds them by rule. It uses POS and Entities if d has them. A post without a time gets only the
// dates that are written with their year.
func (r *Resolver) Resolve(d *doc.Doc) {
	g := grammarOf(d.Lang)
	r.resolve(g, d, g != nil && g.dates().Lex(&r.match, d.Tokens))
}

// ResolveScreened is Resolve for the post of the latest call to MayHaveDate, which was true.
// It does not look the words up again.
func (r *Resolver) ResolveScreened(d *doc.Doc) { r.resolve(grammarOf(d.Lang), d, true) }

func (r *Resolver) resolve(g *grammar, d *doc.Doc, hasDateWord bool) {
	d.Dates, d.Places, d.Written = d.Dates[:0], d.Places[:0], 0
	if g == nil {
		return
	}
	m, dates := &r.match, g.dates()
	m.Doc, m.Today, m.Hour = d, 0, 0
	m.DayFirst = dates.DayFirst || r.options.DayFirst
	m.ZoneKnown = d.Post.HasOffset || r.options.Zone != nil
	m.Timed = !d.Post.CreatedAt.IsZero() || !d.Post.OriginalCreatedAt.IsZero()
	if m.Timed {
		m.SetTime(d.Post.WrittenAt(cmp.Or(r.options.Zone, g.Dates.Zone)))
	}
	if !hasDateWord {
		return
	}
	if dates.Run(m); len(d.Dates) > 0 {
		g.details().Read(&r.reading, d, m.Hour)
	}
}
