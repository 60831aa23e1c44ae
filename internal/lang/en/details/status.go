package details

import (
	"strings"

	"twical/internal/nlp/doc"
	. "twical/internal/nlp/temporal/detail"
	"twical/internal/nlp/temporal/rule"
	"twical/internal/nlp/token"
)

// The classes that only English has.
const (
	plain       Class = Own << iota // a verb's plain form, which states nothing by itself: "cancel"
	noun                            // "cancellation"
	newDay                          // leads to the new day: "new date", "will now be held"
	oldDay                          // leads to the old day: "originally scheduled for"
	decided                         // makes the plain form after it a fact: "had to"
	reported                        // "announced", whose date is the day of the news
	present                         // "is"
	routine                         // a thing that is held and called off on the same day: "class"
	owner                           // "our"
	filler                          // may stand between "to" and its date
	subordinate                     // a clauseWord whose clause is about something else
	cause                           // a clauseWord that leads to a reason
	clauseWord                      // starts a new clause: "but", "because"
	month                           // names one
	extend                          // a Move that leaves the old day's event on
	absent                          // a Cancel that names its event: "no school"
	heldLater                       // leads to the day on which a postponed event happens: "will be played"
	meant                           // shows that a day's event is no longer on it: "was supposed to"
	ofRoutine                       // a Cancel only beside a routine word: tours are "suspended", but so are players
	arrow                           // stands between an old day and a new one
)

//nolint:misspell // These are the spellings that people use.
var statusWords = []rule.Words{
	{Class: Cancel, Spellings: `cancelled canceled cancled cancelld canceld cancels cancelling canceling called_off calls_off calling_off
		called_it_off scrapped scraps scrubbed rained_out snowed_out washed_out will_not_take_place wo_n't_take_place not_taking_place
		will_not_be_held wo_n't_be_held will_not_go_ahead wo_n't_go_ahead not_going_ahead
		cannot_go_ahead ca_n't_go_ahead will_no_longer_go_ahead no_longer_happening no_longer_taking_place
		will_no_longer_be_held will_no_longer_take_place wo_n't_be_happening will_not_be_happening`},
	{Class: Cancel | absent, Spellings: `no_school no_class no_classes no_stream no_practice no_training no_rehearsal no_meeting no_meetup
		no_game no_lessons no_lecture no_podcast no_episode`},
	{Class: Cancel | ofRoutine, Spellings: "suspended"},
	{Class: arrow, Spellings: "➡ ➡️ → ➜ ⇒ -> --> =>"},
	{Class: Cancel | plain, Spellings: "cancel call_off"},
	{Class: Cancel | noun, Spellings: "cancellation cancelation cancellations"},
	{Class: Postpone, Spellings: `postponed postpones postponing posponed post-poned ppd rescheduled reschedules rescheduling re-scheduled
		rearranged re-arranged adjourned`},
	{Class: Postpone | plain, Spellings: "postpone reschedule"},
	{Class: Postpone | noun, Spellings: "postponement"},
	{Class: Move, Spellings: `moved moves moving pushed pushes pushing changed switched shifted bumped delayed delays deferred
		put_off put_back brought_forward`},
	{Class: Move | plain, Spellings: "move push delay"},
	{Class: Move | extend, Spellings: "extended extends extending"},
	{Class: Move | extend | plain, Spellings: "extend"},
	{Class: Move | newDay, Spellings: `new_date new_dates new_deadline new_release_date rescheduled_date make-up_date makeup_date
		is_now will_now now_be_held now_takes_place now_taking_place now_scheduled now_set now_due`},
	{Class: heldLater, Spellings: `will_be_held will_be_played will_take_place be_made_up makeup_game make-up_game rain_date
		next_attempt next_launch_attempt now_out now_on now_opens`},
	{Class: oldDay, Spellings: "scheduled planned slated set_for instead_of"},
	{Class: oldDay | meant, Spellings: "originally previously initially supposed suppose_to meant_to was_going_to were_going_to was_gonna"},
	{Class: Hedge | meant, Spellings: "would_be would_have_been should_have_been"},
	{Class: meant, Spellings: "typically traditionally normally usually historically ordinarily bought_for tickets_for"},
	{Class: Hedge, Spellings: `if unless whether might  may could should would 'd must maybe perhaps probably likely possibly hope hopes hoping
		hopefully wish please pls plz better want wants wanna think thinking consider considering urge urges urged urging ask asks asked
		asking demand demands call_for calls_for calling_for call_on calls_on proposing proposed recommend* assume assuming guess chance
		chances rumor rumors rumored rumour rumours rumoured almost nearly in_case before can let requested threaten* imagine
		concerned worried nervous afraid scared expect expecting anticipate stop pray praying gonna_get risk`},
	{Class: filler, Spellings: "in_case_you_missed_it in_case_you_have in_case_you want_to_remind want_to_let to_let"},
	{Class: Not, Spellings: "not n't never no none isnt wasnt wont hasnt didnt dont without nor"},
	{Class: NotEvent, Spellings: `debt debts loan loans rent subscription subscriptions membership contract contracts order orders account
		card cards policy policies insurance plan visa visas warning warnings culture series season funding grants penalties lease sale`},
	{Class: decided, Spellings: "had_to have_to has_to having_to need_to needed_to forced_to decided_to decision_to voted_to sorry_to agreed_to gonna will 'll"},
	{Class: reported, Spellings: `announced announces announce announcing said says confirmed confirms decided learned learnt heard told found_out reported as_of
		advised note aware remind reminder notified notification informed realized realised forgot`},
	{Class: present, Spellings: "is are 's 're be"},
	{Class: routine, Spellings: `closed game match concert show meeting class classes school schools work lesson lessons practice practise training rehearsal flight flights
		train trains ferry ferries bus buses service services appointment shift lecture stream tours visits`},
	{Class: month, Spellings: "january february march april june july august september october november december"},
	{Class: owner, Spellings: "my our"},
	{Class: filler, Spellings: "it back up forward out again the on a an at_least no_earlier_than later next this year week"},
	{Class: clauseWord, Spellings: "but so although though then as"},
	{Class: clauseWord | subordinate, Spellings: "since after while when"},
	{Class: clauseWord | subordinate | cause, Spellings: "because cause cuz coz bc b/c due_to"},
}

// clause is the part of a sentence around a word such as "cancelled".
type clause struct {
	*Reading
	word, after int // the word's first token, and the one after its last
	first, end  int // of the sentence
}

func status(r *Reading, word int) {
	c := clause{Reading: r, word: word, after: int(r.Mark(word).End)}
	c.first, c.end = r.Sentence(word)
	if !c.isFact() {
		return
	}
	if r.Is(word, absent) {
		c.markAbsence()
		return
	}
	if !r.Is(word, Cancel) && c.markArrow() {
		return
	}
	target := c.newDay()
	if target == nil && (!r.Is(word, Move) || r.Word(word) == "delayed") {
		target = c.dayInstead()
	}
	if target == nil && c.isWithinDay() {
		return
	}
	if target != nil {
		r.SetStatus(target, doc.Rescheduled)
	}
	off := doc.Postponed
	if r.Is(word, Cancel) && target == nil {
		off = doc.Cancelled
	}
	switch {
	case r.Is(word, extend) && target == nil:
		c.markNewDeadline()
	case r.Is(word, Move) && target == nil && !c.isPutOff():
		if !r.Is(word, newDay) && c.isMovedAway() {
			c.markOldDays(off, nil)
		}
	case c.markOldDays(off, target):
	case !r.Is(word, extend) && (!r.Is(word, newDay) || r.Word(word) == "is") && c.markNearest(off, target):
	case c.markMeantDay(off, target):
	case !r.Is(word, newDay|extend):
		c.markOnlyDay(off, target)
	}
}

// isFact rules out questions, wishes, conditions, denials, and things that are no events.
func (c *clause) isFact() bool {
	const subject, object = 4, 4
	// The clause starts after "because" or a comma, or where something is reported: "please note that".
	start := c.word
	for start > c.first && !c.Is(start-1, Comma|clauseWord|reported) && c.Word(start-1) != ":" && c.Word(start-1) != "why" {
		start--
	}
	for i := start; i < c.word; i++ {
		if c.Is(i, Hedge) && c.DateAt(i) == nil {
			return false
		}
	}
	switch {
	case c.isAsked(), c.isDenied(), c.isConditional():
		return false
	case c.Is(c.word, plain) && !c.Is(c.word-1, decided) && !c.isAfterDecision() && c.Word(c.word-1) != "we" && c.Word(c.word-1) != "they":
		return false
	case strings.HasSuffix(c.Word(c.word), "ing") && c.Word(c.word-1) == "the":
		return false
	case c.Is(c.word, noun) && c.word > c.first+1 && c.Tokens[c.word].Case != token.Upper &&
		c.DateAt(c.word-1) == nil && (c.Word(c.after) != "of" || c.DateAt(c.after+1) == nil):
		return false
	case c.Is(c.word, ofRoutine) && !c.Has(max(start, c.word-subject), c.word, routine):
		return false
	case c.Is(c.word, Cancel):
		return c.Word(c.after) != "out" && !c.Has(max(start, c.word-subject), min(c.end, c.after+object), NotEvent)
	}
	return true
}

// isAsked reports whether the word is in a question. "Why was it cancelled?" takes the change for granted.
func (c *clause) isAsked() bool {
	if !c.Is(c.end-1, Question) {
		return false
	}
	for i := c.first; i < c.word; i++ {
		if word := c.Word(i); word == "why" && !c.Is(c.word, plain) || word == "know" && c.Word(i-2) == "did" {
			return false
		}
	}
	for i := c.after; i < c.end; i++ { // the question may be a clause of its own: "it was cancelled, can you help?"
		if c.Is(i, Comma|clauseWord) && c.DateAt(i) == nil || c.Is(i, And|To) && c.Has(i, c.end, Hedge) {
			return false
		}
	}
	return true
}

// isDenied reports "is not cancelled", "won't be cancelled" and "none of them are cancelled".
func (c *clause) isDenied() bool {
	const reach = 6
	for i := c.word - 1; i >= max(c.first, c.word-reach); i-- {
		if word := c.Word(i); word == "none" || word == "no" && i >= c.word-3 {
			return true
		}
	}
	i := c.word - 1
	for i > max(c.first, c.word-reach) && !c.Is(i, Not) && (strings.HasPrefix(c.Tag(i), "V") || c.Tag(i) == "RB" || c.Is(i, To|present|decided)) {
		i--
	}
	return c.Is(i, Not)
}

// isConditional reports "it is cancelled if it rains", and "if it rains, it is cancelled".
func (c *clause) isConditional() bool {
	const reach = 6
	if c.Word(c.first) == "if" && (c.Is(c.word, plain) || c.Is(c.word-1, present)) {
		return true
	}
	i := c.Find(c.after, min(c.end, c.after+reach), Hedge)
	return (c.Word(i) == "if" || c.Word(i) == "unless") && !c.Has(c.after, i, Comma|To|clauseWord)
}

// isAfterDecision reports "we have decided that it is best to cancel".
func (c *clause) isAfterDecision() bool {
	for i := c.first; i < c.word && c.Is(c.word-1, To); i++ {
		if word := c.Word(i); word == "decided" || word == "decision" {
			return true
		}
	}
	return false
}

// isPutOff reports "pushed back" and its like, which say that a day is off even with no new one.
func (c *clause) isPutOff() bool {
	if c.Word(c.word) == "delayed" { // a delay is mostly of hours, so it needs a phrase such as "originally set for"
		return c.Has(c.first, c.word, oldDay) && !c.Has(c.after, c.end, To|Counted)
	}
	return c.Word(c.word) == "pushed" && c.Word(c.after) == "back" && c.Tag(c.word) == "VBN" && c.Word(c.after+1) != "on" &&
		!c.InTime(c.after+1) && !c.InTime(c.after+2)
}

// isWithinDay reports a change of hour in a post that names one day: "today's game is postponed until 3pm".
func (c *clause) isWithinDay() bool {
	return c.Is(c.word, Postpone) && (c.Is(c.after, To) || c.Word(c.after) == "for") && c.InTime(c.after+1) &&
		c.Dates[0].Day == c.Dates[len(c.Dates)-1].Day
}

// isMovedAway reports a move to a time that is not one day: "moved from Friday to next year".
func (c *clause) isMovedAway() bool {
	i := c.after
	for c.Is(i, filler|From) || c.DateAt(i) != nil {
		i++
	}
	return c.Is(i, To) && (c.Is(i+1, filler) && c.Word(i+1) != "the" && c.Word(i+1) != "a" || c.Is(i+1, month))
}

// lead returns the token that leads to a date, past small words and a time of day.
func (c *clause) lead(date *doc.Date) int {
	i := int(date.First) - 1
	for i >= c.after && (c.Is(i, filler|At|Comma) || c.InTime(i) || c.DateAt(i) != nil && c.DateAt(i).Day == date.Day ||
		c.Tokens[i].Kind > token.Number && !c.Is(i, To) || c.Is(i, Daypart)) {
		i--
	}
	return i
}

// newDay returns the date that the word moves something to, or nil.
func (c *clause) newDay() *doc.Date {
	reach := 12
	if c.Is(c.word, extend) {
		reach *= 2 // deadlines have long names
	}
	for n := range c.Dates {
		date := &c.Dates[n]
		first, lead := int(date.First), c.lead(date)
		if first < c.after || first >= c.end || lead-c.after > reach || date.Kind == doc.Implied || date.Status != doc.Unstated {
			continue
		}
		direct := lead <= c.after || c.skipsFillers(c.after, lead)
		switch {
		case c.Has(c.after, lead, clauseWord|Cancel|Postpone) && !c.Is(c.word, Postpone):
		case c.Is(c.word, Cancel):
		case c.Word(c.word) == "is" && (!direct || lead >= c.after || !c.Has(c.first, c.word, Deadline) && (date.Kind != doc.Explicit || date.Day <= c.Written+1)): // "the deadline is now May 3"
		case c.Is(c.word, newDay):
			return date
		case date.Day == c.Written && c.InTime(lead+1) && !c.Is(c.word, extend):
			return nil // a delay within the day
		case c.Is(lead, To) && c.Tokens[lead].Kind == token.Word && (c.Word(lead) != "through" || c.Is(c.word, extend)):
			return date
		case c.Word(c.after) == ":" && first == c.after+1 && (c.Is(c.word, extend) || c.Word(c.word) == "rescheduled" && n > 0):
			return date
		case c.Is(c.word, Postpone) && strings.HasPrefix(c.Word(c.word), "re") && ((direct || n > 0 && int(c.Dates[n-1].First) > c.word) && c.Word(lead) == "for" || c.Word(c.after) == "for" && first-c.after <= 4 || c.isAdjective()):
			return date
		}
	}
	if c.isAdjective() && len(c.Dates) > 0 && c.Dates[0].Day == c.Dates[len(c.Dates)-1].Day && c.Dates[0].Day >= c.Written && c.Dates[0].Kind != doc.Implied && c.first <= int(c.Dates[0].First) {
		return &c.Dates[0]
	}
	return nil
}

// dayInstead returns the date of "we meet on Monday instead" or "it will be played on Monday", or nil.
func (c *clause) dayInstead() *doc.Date {
	const reach = 10
	for n := range c.Dates {
		date := &c.Dates[n]
		first := int(date.First)
		if first > c.word && c.Word(int(date.End)) == "instead" && !c.Is(int(date.End), oldDay) {
			return date
		}
		start, _ := c.Sentence(first)
		lead := c.Find(max(c.after, start, first-reach), first, heldLater)
		// After a cancellation, what "will be held" is mostly another event.
		if lead >= 0 && date.Day >= c.Written && (!c.Is(c.word, Cancel) || c.Word(lead+2) == "played" || c.Word(lead) != "will") {
			return date
		}
	}
	return nil
}

func (c *clause) skipsFillers(first, end int) bool {
	for first < end && c.Is(first, filler) {
		first++
	}
	return first == end
}

// isAdjective reports "the rescheduled show", whose date is the new one.
func (c *clause) isAdjective() bool {
	return c.Word(c.word) == "rescheduled" && (c.Word(c.word-1) == "the" || c.Word(c.word-1) == "new" || c.Is(c.word-1, owner))
}

// markOldDays marks the dates of "moved from Friday" and "originally set for Friday".
func (c *clause) markOldDays(off doc.Status, target *doc.Date) (found bool) {
	for n := range c.Dates {
		date := &c.Dates[n]
		first := int(date.First)
		if first < c.first || first >= c.end || date.Status != doc.Unstated || target != nil && date.Day == target.Day {
			continue
		}
		isFrom := first > c.word && c.Is(c.lead(date), From) && !c.Is(c.word, Cancel)
		if isFrom || c.Has(max(c.first, first-4), first, oldDay) && !c.Has(min(first, c.word), max(first, c.word), clauseWord) {
			c.markList(n, off)
			found = true
		}
	}
	return found
}

// markNearest marks the nearest date of the word's clause that is not the day of the news.
func (c *clause) markNearest(off doc.Status, target *doc.Date) bool {
	best, least := -1, 0
	for n := range c.Dates {
		date := &c.Dates[n]
		first, end := int(date.First), int(date.End)
		if first < c.first || first >= c.end || date.Status == doc.Rescheduled || date.Kind == doc.Implied ||
			target != nil && (date.Day == target.Day || first > int(target.First)) || c.isNewsDay(date, target) || !c.isInClause(date) {
			continue
		}
		if cost := max(first, c.word) - min(end, c.after); best < 0 || cost < least {
			best, least = n, cost
		}
	}
	if best >= 0 {
		c.markList(best, off)
	}
	return best >= 0
}

// isInClause reports whether a date belongs to what the word speaks of.
func (c *clause) isInClause(date *doc.Date) bool {
	const reach = 14
	first, end := int(date.First), int(date.End)
	if first > c.word {
		// "Cancelled until May 1" does not say that May 1 is off, but "through Friday" says so of Friday.
		lead := c.lead(date)
		if word := c.Word(lead); c.Is(lead, Until|To) && c.Tokens[lead].Kind == token.Word && (word != "through" || date.Day-c.Written >= rule.Weeks) || word == "2" || word == "like" {
			return false
		}
		return first-c.after <= reach && !c.startsClause(c.after, first)
	}
	hasObject := c.Is(c.after, owner) || c.Tag(c.after) == "DT" || c.Tag(c.after) == "PRP$"
	isAttribute := (c.Tag(c.word-1) == "DT" || c.Is(c.word-1, owner)) && end < c.word-1
	return !c.Is(first-1, Until) && !isAttribute && !c.Has(end, c.word, reported|subordinate) && (!hasObject || !c.Has(end, c.word, Comma|And|clauseWord))
}

// startsClause reports whether a new clause starts among the tokens between the word and a date.
func (c *clause) startsClause(first, end int) bool {
	const shortReason = 4 // "cancelled due to snow tomorrow"
	for i := first; i < end; i++ {
		tag := c.Tag(i)
		isVerb := i > first && (tag == "VB" || tag == "VBD" || tag == "VBP" || tag == "VBZ" || tag == "MD") && c.Has(first, i, And|Comma|To|clauseWord)
		if isVerb || c.Is(i, Postpone|Move|reported) || c.Is(i, Self) && !c.Is(i, owner) || c.Is(i, clauseWord) && (!c.Is(i, cause) || end-i > shortReason) {
			return true
		}
	}
	return c.Is(end-1, And) && end-1 > c.after-1 && c.DateAt(end-2) == nil
}

// markArrow marks the two days of "moved: 5/19 -> 6/9".
func (c *clause) markArrow() bool {
	for n := 1; n < len(c.Dates) && c.Seen&arrow != 0; n++ {
		if old, next := &c.Dates[n-1], &c.Dates[n]; c.Is(int(old.End), arrow) && c.Mark(int(old.End)).End == next.First {
			c.SetStatus(old, doc.Postponed)
			c.SetStatus(next, doc.Rescheduled)
			return true
		}
	}
	return false
}

// markAbsence marks the day of "no school on Friday" and "tomorrow there is no class".
func (c *clause) markAbsence() {
	const reach = 4
	if strings.HasPrefix(c.Tag(c.after), "NN") && c.DateAt(c.after) == nil || c.Has(c.after, min(c.end, c.after+3), Hedge) {
		return // "no game tickets", "no school tomorrow would be nice"
	}
	best := -1
	for n := range c.Dates {
		date := &c.Dates[n]
		first, end := int(date.First), int(date.End)
		isAfter := first >= c.after && first < c.end && first-c.after < reach && !c.startsClause(c.after, first)
		isBefore := end <= c.word && first >= c.first && c.word-end < reach
		if (isAfter || isBefore) && date.Day >= c.Written && date.Kind != doc.Implied {
			if best = n; isAfter {
				break
			}
		}
	}
	if best >= 0 {
		c.markList(best, doc.Cancelled)
	}
}

// markNewDeadline marks the day of "The deadline is extended. You have until May 3."
func (c *clause) markNewDeadline() {
	if c.Seen&Deadline == 0 {
		return
	}
	for n := range c.Dates {
		if date := &c.Dates[n]; int(date.First) >= c.end && date.Day > c.Written && c.Has(int(date.First)-2, int(date.First), Due) {
			c.SetStatus(date, doc.Rescheduled)
			return
		}
	}
}

// markMeantDay marks a day that any sentence gives as that of the event: "We were supposed to fly
// today. It was cancelled." An everyday event needs no such word: "my flight today".
func (c *clause) markMeantDay(off doc.Status, target *doc.Date) bool {
	const reach = 10
	for n := range c.Dates {
		date := &c.Dates[n]
		first, end := int(date.First), int(date.End)
		if date.Status != doc.Unstated || date.Kind == doc.Implied || c.Is(first-1, Until) || target != nil && date.Day >= target.Day {
			continue
		}
		start, stop := c.Sentence(first)
		keyword := c.Find(max(start, first-reach), min(stop, end+3), meant)
		isMeant := keyword >= 0 && !c.Has(keyword, first, Comma)
		isRoutine := !c.Is(c.word, Move) && date.Day >= c.Written && first < c.end &&
			!c.Has(start, first, Hedge) &&
			(c.Has(max(start, first-2), first, routine) || c.Word(end) == "'s" && c.Has(end, end+3, routine) || c.Has(max(start, first-reach), first, oldDay))
		if isMeant || isRoutine {
			c.markList(n, off)
			return true
		}
	}
	return false
}

// markOnlyDay marks the one day of a post whose "cancelled" stands apart: "CANCELLED! Friday's show".
func (c *clause) markOnlyDay(off doc.Status, target *doc.Date) {
	const short = 6
	date := &c.Dates[0]
	if c.Word(c.after) == ":" && c.Word(c.first+1) == "following" {
		for n := range c.Dates {
			c.SetStatus(&c.Dates[n], off)
		}
		return
	}
	if target != nil { // "Going to Friday's show? It has moved to May 3."
		if int(date.End) < c.first && c.Word(int(date.End)) == "'s" && date.Day >= c.Written && date.Day != target.Day {
			c.SetStatus(date, off)
		}
		return
	}
	if c.Has(c.after, int(date.First), newDay) {
		return
	}
	isLabel := c.Tokens[c.word].Case == token.Upper && c.Tokens[c.first].Case != token.Upper || c.Word(c.after) == ":"
	isVague := c.end-c.first > short && !c.Is(c.word-1, present) || c.Is(c.word, noun|plain) && c.word > c.first
	// A day in a later sentence is often the new one, unless the word is a heading.
	if !isLabel && (isVague || int(date.First) > c.word && c.word > c.first) || c.Has(c.first, c.end, oldDay) {
		return
	}
	if first := int(date.First); date.Span == c.Dates[len(c.Dates)-1].Span && (first < c.first || first >= c.end) &&
		date.Status == doc.Unstated && date.Day >= c.Written && date.Kind != doc.Implied && !c.Is(first-1, Until|To) {
		c.SetStatus(date, off)
	}
}

// isNewsDay reports a date that says when the change was made, as "today" mostly does in
// "the festival was cancelled today".
func (c *clause) isNewsDay(date, target *doc.Date) bool {
	first, end := int(date.First), int(date.End)
	isModifier := c.Word(end) == "'s" || c.Word(first-1) == "for" || strings.HasSuffix(c.Word(end-1), "s") && date.Kind == doc.Relative
	switch {
	case isModifier:
		return false
	case date.Day > c.Written:
		return false
	case first < c.word && date.Kind != doc.Relative && strings.HasPrefix(c.Tag(end), "NN") && first > c.first: // "the Friday show"
		return false
	case target != nil && c.Is(c.word, Move), c.Is(first-1, reported), c.Is(end, reported):
		return true
	case first < c.word: // "Today, the mayor cancelled it", but "the game today is cancelled"
		return first <= c.first+1 && (end < c.word-2 || c.Tag(end) == "DT" || c.Tag(c.after) == "DT") ||
			c.Is(end, Self) || c.Is(end, Comma) && !strings.HasPrefix(c.Tag(first-1), "NN")
	case c.Is(end, cause) && first == c.after: // "opening postponed today due to rain"
		return false
	case c.Is(end-1, Daypart) && c.Mark(end-1).Value == Night, date.Day == c.Written && c.Has(c.word-2, c.word, present):
		return false
	case date.Kind != doc.Relative && c.Word(first-1) != "on" && strings.HasPrefix(c.Tag(end), "NN"): // "cancels Friday show"
		return false
	}
	return !c.Has(c.first, first, routine|owner) && !c.Is(c.word, plain)
}

// markList marks a date, and those that are listed with it: "Monday and Tuesday".
func (c *clause) markList(n int, off doc.Status) {
	day := c.Dates[n].Day
	for i := range c.Dates {
		if c.Dates[i].Day == day && c.Dates[i].Status == doc.Unstated {
			c.SetStatus(&c.Dates[i], off)
		}
	}
	for i := n + 1; i < len(c.Dates) && (c.AreListed(i-1, i) || c.isSecondObject(i)) && c.Dates[i].Status != doc.Rescheduled; i++ {
		c.SetStatus(&c.Dates[i], off)
	}
	for i := n - 1; i >= 0 && c.AreListed(i, i+1) && c.Dates[i].Status != doc.Rescheduled; i-- {
		c.SetStatus(&c.Dates[i], off)
	}
}

// isSecondObject reports the Sunday of "they cancelled two shows on Friday and one on Sunday".
func (c *clause) isSecondObject(n int) bool {
	const reach = 8
	end, first := int(c.Dates[n-1].End), int(c.Dates[n].First)
	if end < c.after || first >= c.end || first-end > reach || !c.Is(end, And) || c.startsClause(end, first) {
		return false
	}
	return c.Tag(end+1) == "DT" || c.Tag(end+1) == "CD" || c.Is(end+1, owner)
}
