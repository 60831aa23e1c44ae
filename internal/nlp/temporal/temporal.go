// Package temporal finds the calendar days that a post refers to. It never reads the clock.
//
// Package rule is the engine. Each language's words and rules, with their examples, are in its
// folder under internal/lang.
package temporal

import (
	"cmp"
	"sync"
	"time"

	"twical/internal/lang"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/temporal/rule"
	"twical/internal/nlp/token"
)

// grammars holds a function for each of lang.All, which compiles its rules on first use.
var grammars = func() (all []func() *rule.Grammar) {
	for _, l := range lang.All {
		all = append(all, sync.OnceValue(func() *rule.Grammar { return rule.Compile(l.Dates.Rules()) }))
	}
	return all
}()

// grammarOf returns a language's rules and default zone, or nil for an unknown language.
func grammarOf(tag string) (*rule.Grammar, *time.Location) {
	for i, l := range lang.All {
		if l.Tag == tag {
			return grammars[i](), l.Dates.Zone
		}
	}
	return nil, nil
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
}

// NewResolver returns a Resolver.
func NewResolver(options Options) *Resolver { return &Resolver{options: options} }

// MayHaveDate reports whether Resolve could find a date among the tokens, whatever their tags.
func (r *Resolver) MayHaveDate(tag string, tokens []token.Token) bool {
	g, _ := grammarOf(tag)
	return g != nil && g.MayMatch(&r.match, tokens)
}

// Resolve sets d.Written and d.Dates from d's Post, Lang and Tokens. It uses POS and Entities if
// d has them. A post without a time gets only the dates that are written with their year.
func (r *Resolver) Resolve(d *doc.Doc) {
	d.Dates, d.Written = d.Dates[:0], 0
	g, zone := grammarOf(d.Lang)
	if g == nil {
		return
	}
	m := &r.match
	m.Doc, m.Today, m.Hour = d, 0, 0
	m.DayFirst = g.DayFirst || r.options.DayFirst
	m.ZoneKnown = d.Post.HasOffset || r.options.Zone != nil
	m.Timed = !d.Post.CreatedAt.IsZero() || !d.Post.OriginalCreatedAt.IsZero()
	if m.Timed {
		m.SetTime(d.Post.WrittenAt(cmp.Or(r.options.Zone, zone)))
	}
	g.Run(m)
}
