package place

import (
	"slices"

	"twical/internal/lang"
	"twical/internal/nlp/doc"
)

// Finder finds places with a model. It keeps scratch space, so each goroutine needs its own.
type Finder struct {
	model            Model
	doc              *doc.Doc
	candidates, kept []Candidate
	words            []Key // of each token
	features         []uint32
}

// NewFinder returns a Finder.
func (m Model) NewFinder() *Finder { return &Finder{model: m} }

// Find sets the Places of a post that has its tags and at least one date. Of candidates that
// overlap, the likeliest wins.
func (f *Finder) Find(d *doc.Doc) {
	kept := f.kept[:0]
	candidates, topic := f.Candidates(d), 0
	if len(candidates) > 0 {
		topic = f.model.logOdds(f.PostFeatures())
	}
	for i := range candidates {
		candidates[i].logOdds = topic + f.model.logOdds(f.Features(&candidates[i]))
	}
	for _, c := range candidates {
		if (c.logOdds > 0 || c.logOdds > -unit && f.isChained(&c)) && !f.isTeam(&c) {
			kept = append(kept, c)
		}
	}
	f.kept = kept
	slices.SortStableFunc(kept, func(a, b Candidate) int { return b.logOdds - a.logOdds })
	d.Places = d.Places[:0]
	for _, c := range kept {
		if !slices.ContainsFunc(d.Places, c.Overlaps) {
			d.Places = append(d.Places, c.Span)
		}
	}
	slices.SortFunc(d.Places, func(a, b doc.Span) int { return int(a.First - b.First) })
}

// isChained reports whether a name stands next to a sure place, or is linked to one by a comma, a preposition or a
// conjunction: "Harbor Hall in Leeds". That settles a name in doubt.
func (f *Finder) isChained(c *Candidate) bool {
	for i := range f.candidates {
		other := &f.candidates[i]
		link := min(c.End, other.End)
		gap := max(c.First, other.First) - link
		if other.logOdds > -2*c.logOdds && (gap == 0 || gap == 1 && (f.doc.Tokens[link].Norm == "," || f.tag(link) == "IN" || f.tag(link) == "CC")) {
			return true
		}
	}
	return false
}

// isTeam reports whether a name stands beside a word such as "beat" or "vs", and so means a team. That does not
// hold for a name that follows a preposition, like "Leeds" in "in Leeds vs Hull".
func (f *Finder) isTeam(c *Candidate) bool {
	l, tokens := lang.Of(f.doc.Lang), f.doc.Tokens
	isContest := func(i int32) bool {
		return l != nil && uint(i) < uint(len(tokens)) && slices.Contains(l.Places.Contests, tokens[i].Norm)
	}
	return isContest(c.First-1) || isContest(c.End) && !f.isLed(c.First)
}
