package indic

import (
	"twical/internal/nlp/doc"
	"twical/internal/nlp/temporal/detail"
	"twical/internal/nlp/temporal/rule"
	"twical/internal/nlp/token"
)

// The classes of detail word that only these languages have.
const (
	// WasPlanned follows the day of something that was to be held: होने वाली, நடைபெறவிருந்த.
	WasPlanned detail.Class = detail.Own << iota
	// Instead comes before a new day: अब, बढ़ाकर.
	Instead
	// OnlyIfPlanned marks a word that is mostly said of other things than events, and so needs WasPlanned: "withdrawn".
	OnlyIfPlanned
	// WillNot marks a Cancel word that speaks of what is to come, so that its day is never that of the news.
	WillNot
	// OnlyIfHeld marks a Cancel word that is said of anything, and so needs a Held word before it: "will not run".
	OnlyIfHeld
	// OnlyIfLast marks a word that states something only at the end of its clause: "shut" in a headline.
	OnlyIfLast
	// Held is a thing that is held or run to a plan: परीक्षा, ट्रेन.
	Held
	// Replaces marks a Move word that stands between the old day and the new one: की जगह, பதிலாக.
	Replaces
	// If makes the rest of its sentence a condition or a question: अगर, क्या.
	If
	// Untrue makes what comes before it in its clause a demand or a false report: मांग, फर्जी.
	Untrue
	// In is a word that follows a place: में.
	In
)

// Cases are the endings by which a language marks what others say with "to", "in", "if" and "not".
type Cases struct {
	Goal        []string // on the day that something is moved to
	Locative    []string // on the place where it happens
	Conditional []string // on the verb of a condition
	Unstated    []string // on a verb that is denied, asked about or only possible
}

// DetailRules returns the shared rules for cancellations and places, with one language's words and endings.
func DetailRules(words []rule.Words, cases Cases) detail.Bundle {
	return detail.Bundle{Words: words, Postpositions: true, Status: cases.status, Places: cases.places}
}

// status reads a verb such as "postponed", which ends its clause. The new day stands just before
// it, and the day that is off further back.
func (c *Cases) status(r *detail.Reading, word int) {
	const reach = 3
	first, end := r.Sentence(word)
	after := int(r.Mark(word).End)
	if !c.isFact(r, word, first, end) {
		return
	}
	if r.Is(word, Replaces) {
		replaceDay(r, word, first)
		return
	}
	off := doc.Postponed
	if r.Is(word, detail.Cancel) {
		off = doc.Cancelled
	}
	var target, old *doc.Date
	isPlanned := false
	for n := range r.Dates {
		date := &r.Dates[n]
		start, stop := int(date.First), int(date.End)
		isGoal := r.Is(stop, detail.Until) || endsIn(r.Word(stop-1), c.Goal)
		switch {
		case date.Status != doc.Unstated:
		case start > word && start < end && word-first < reach && r.Has(stop, min(end, stop+reach), WasPlanned) && !r.Has(after, start, Instead|detail.Comma) &&
			!r.Is(word, detail.Move): // a headline that puts its verb first
			r.SetStatus(date, off)
		case r.Is(word, detail.Cancel) && start > word:
		case start > word:
			if target == nil && (r.Has(max(word, start-2*reach), start, Instead) || start <= after+1 && isGoal) {
				target = date
			}
		case start < first:
		case !r.Is(word, detail.Cancel) && (isGoal && word-stop <= reach || r.Is(start-1, Instead)):
			target = date
		case r.Has(stop-1, word, WasPlanned), r.Is(word, Instead) && stop == word-1 && r.Is(stop, detail.From):
			r.SetStatus(date, off)
			isPlanned = true
		case !isGoal && c.isEventDay(r, date, word, end):
			old = date
		}
	}
	if target != nil {
		r.SetStatus(target, doc.Rescheduled)
	}
	if old != nil && !isPlanned && !r.Is(word, detail.Move|OnlyIfPlanned) {
		r.SetStatus(old, off)
	}
}

// isFact rules out questions, conditions, demands, denials and false reports, and things that are no events.
func (c *Cases) isFact(r *detail.Reading, word, first, end int) bool {
	const near, far = 3, 7
	after := int(r.Mark(word).End)
	clauseEnd := end
	if comma := r.Find(after, end, detail.Comma); comma >= 0 {
		clauseEnd = comma
	}
	for i := first; i < word; i++ {
		if r.Is(i, If) || endsIn(r.Word(i), c.Conditional) {
			return false
		}
	}
	switch {
	case r.Is(end-1, detail.Question), r.Is(first, detail.Hedge), r.Is(word-1, detail.Not|detail.NotEvent),
		r.Has(after, min(clauseEnd, after+near), detail.Hedge|detail.Not), r.Has(after, min(clauseEnd, after+far), Untrue),
		r.Is(word, OnlyIfHeld) && !isOfHeld(r, word, first),
		r.Is(word, OnlyIfLast) && after < end && r.Tokens[after].Kind == token.Word:
		return false
	case r.Is(word, WillNot):
		return !r.Is(word-1, detail.Cancel|detail.Postpone|detail.Move) // "will not be cancelled"
	}
	return !endsIn(r.Word(after-1), c.Unstated)
}

// isOfHeld reports whether a Held word stands shortly before a verb, dates apart. One that only says where does not
// count: "in the meeting".
func isOfHeld(r *detail.Reading, word, first int) bool {
	const reach = 4
	for i, words := word-1, 0; i >= first && words < reach; i-- {
		if r.Is(i, Held) {
			return !r.Is(i+1, In)
		}
		if r.Tokens[i].Kind == token.Word && r.DateAt(i) == nil {
			words++
		}
	}
	return false
}

// replaceDay reads "on the 25th instead of the 18th", and "the exam that was set for the 18th is now on the 25th".
// The old day comes first.
func replaceDay(r *detail.Reading, word, first int) {
	after := int(r.Mark(word).End)
	if r.Is(after, Instead) {
		after++
	}
	target := r.DateAt(after)
	if target == nil {
		return
	}
	for n := range r.Dates {
		old := &r.Dates[n]
		stop := int(old.End)
		isBeside := stop == word && !r.Is(word, OnlyIfPlanned)
		if first < stop && stop <= word && old.Day != target.Day && (isBeside || r.Has(stop, word, WasPlanned)) {
			if old.Status == doc.Unstated {
				r.SetStatus(old, doc.Postponed)
			}
			r.SetStatus(target, doc.Rescheduled)
		}
	}
}

// isEventDay tells the day of what is called off from the day of the news. Today is the event's
// only in "today's match", or in a headline that ends with the verb.
func (c *Cases) isEventDay(r *detail.Reading, date *doc.Date, word, end int) bool {
	const reach, near = 12, 4
	if r.Has(int(date.End), word, detail.Comma|detail.NotEvent) || word-int(date.End) > reach {
		return false
	}
	if r.Is(word, WillNot) {
		return date.Day >= r.Written && (word-int(date.End) <= near || isOfHeld(r, word, 0))
	}
	isHeadline := end == len(r.Tokens) && end-word <= 2 && r.Word(end-1) != "."
	return date.Day > r.Written || r.Is(int(date.First), WasPlanned) || date.Day == r.Written && isHeadline
}

// places takes the names that are marked as a location, in a sentence with a date.
func (c *Cases) places(r *detail.Reading) {
	for _, name := range r.Entities {
		last := int(name.End) - 1
		isLocative := r.Is(last+1, In) || endsIn(r.Word(last), c.Locative)
		if !isLocative || r.DateAt(last) != nil || r.Is(last, detail.NotEvent) {
			continue
		}
		first, end := r.Sentence(last)
		for _, date := range r.Dates {
			if first <= int(date.First) && int(date.First) < end {
				r.Places = append(r.Places, name)
				break
			}
		}
	}
}
