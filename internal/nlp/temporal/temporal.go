// Package temporal finds the calendar days that a post refers to. It never reads the clock.
//
// Package rule is the engine. Each language's words and rules, with their examples, are in its
// folder under internal/lang.
package temporal

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // for the zones that posts name

	"twical/internal/lang"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/temporal/detail"
	"twical/internal/nlp/temporal/rule"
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

// MayHaveDate reports whether Resolve could find a date in a post that has only its Lang and Tokens so far.
func (r *Resolver) MayHaveDate(d *doc.Doc) bool {
	g := grammarOf(d.Lang)
	if g == nil || !g.dates().Lex(&r.match, d.Tokens) {
		return false
	}
	r.setPost(g, d)
	return g.dates().MayMatch(&r.match)
}

// Resolve sets d.Written and d.Dates from d's Post, Lang and Tokens, and d.Places in a language that
// finds them by rule. It uses POS and Entities if d has them, and may shorten the latter. A post without a time gets only the
// dates that are written with their year.
func (r *Resolver) Resolve(d *doc.Doc) {
	d.Dates, d.Places, d.Written = d.Dates[:0], d.Places[:0], 0
	if g := grammarOf(d.Lang); g != nil {
		if r.setPost(g, d); g.dates().Lex(&r.match, d.Tokens) {
			r.ResolveScreened(d)
		}
	}
}

// ResolveScreened is Resolve for the post of the latest call to MayHaveDate, which was true.
// It does not look the words up again.
func (r *Resolver) ResolveScreened(d *doc.Doc) {
	g := grammarOf(d.Lang)
	if g.dates().Run(&r.match); len(d.Dates) > 0 {
		trimRanges(d)
		g.details().Read(&r.reading, d, r.match.Hour)
	}
}

// trimRanges takes a range of days off the end of a name, which the tagger may have read as more capitalised
// words: "Paper Moons Fri-Sun". Other dates are left, since many names end in "Friday" or "Weekend".
func trimRanges(d *doc.Doc) {
	for _, date := range d.Dates {
		for i := 0; date.InRange && i < len(d.Entities); i++ {
			if name := &d.Entities[i]; name.Overlaps(date.Span) && name.End <= date.End && strings.ContainsAny(d.Text(date.Span), "-–") {
				name.End = date.First
			}
		}
	}
	d.Entities = slices.DeleteFunc(d.Entities, func(name doc.Span) bool { return name.End <= name.First })
}

func (r *Resolver) setPost(g *grammar, d *doc.Doc) {
	m := &r.match
	m.Doc, m.Today, m.Hour = d, 0, 0
	m.DayFirst = g.dates().DayFirst || r.options.DayFirst
	m.ZoneKnown = d.Post.HasOffset || r.options.Zone != nil
	m.Timed = !d.Post.CreatedAt.IsZero() || !d.Post.OriginalCreatedAt.IsZero()
	if m.Timed {
		m.SetTime(d.Post.WrittenAt(cmp.Or(r.options.Zone, g.Dates.Zone)))
	}
}
