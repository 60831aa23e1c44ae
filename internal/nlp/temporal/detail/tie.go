package detail

import (
	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
)

// The order in which a day's times are tried.
const (
	newHour = iota
	besideDate
	elsewhere
	doors
)

// tieTimes gives each time to the date that it belongs to. A day keeps the hour that its event
// has moved to, or else the first of the times that stand beside it, or else its first time.
// The hour at which doors open, or something closes, counts only where there is no other.
func (r *Reading) tieTimes() {
	for i := range r.times {
		switch t := &r.times[i]; {
		case r.Is(t.first-1, To) && r.Is(t.first-2, Move|Postpone):
			t.order = newHour
		case r.isDoors(t), r.Has(t.first-2, t.first, Closes):
			t.order = doors
		case len(r.times) > 1 && (!r.isBesideDate(*t) && !r.leadsToDate(i) || r.endsEntry(t)):
			t.order = elsewhere
		default:
			t.order = besideDate
		}
	}
	for order := newHour; order <= doors; order++ {
		for i := range r.times {
			if t := &r.times[i]; t.order == order {
				r.tie(t)
			}
		}
	}
}

// leadsToDate reports a time that is followed, in its sentence, by more times and then by their
// day: "6pm PT, 9pm ET tonight", "rally at 10am, march at 2pm tomorrow".
func (r *Reading) leadsToDate(n int) bool {
	const reach = 5
	for ; n+1 < len(r.times); n++ {
		t, next := &r.times[n], &r.times[n+1]
		if next.first-t.end > reach || r.dateOf(t) != r.dateOf(next) || r.Has(t.end, next.first, Move|Postpone) ||
			r.sentenceOf(t.first) != r.sentenceOf(next.first) && (!t.hasZone || !next.hasZone) {
			return false
		}
		if r.isBesideDate(*next) {
			return true
		}
	}
	return false
}

// endsEntry reports a time at the end of a line, whose next line starts with another day.
func (r *Reading) endsEntry(t *timeOfDay) bool {
	return r.isWrittenDay(t.end) && r.sentenceOf(t.end) != r.sentenceOf(t.first) && !r.isWrittenDay(t.first-1) && !r.isWrittenDay(t.first-2)
}

func (r *Reading) isDoors(t *timeOfDay) bool {
	const reach = 7
	if r.Seen&Doors == 0 {
		return false
	}
	before := t.first - 1
	for before > t.first-reach && (r.Is(before, At|From|On) || r.Word(before) == ":" || r.isWrittenDay(before)) {
		before--
	}
	if r.Is(before, Doors) {
		return !r.followsItsTime(before)
	}
	return r.followsItsTime(t.end) && r.Is(t.end, Doors)
}

// followsItsTime tells the "doors" of "7pm doors, 8pm show" from that of "show 8pm doors 7pm".
func (r *Reading) followsItsTime(word int) bool {
	next := int(r.Mark(word).End)
	if r.Is(next, At) || r.Word(next) == ":" {
		next++
	}
	return r.InTime(word-1) && !r.InTime(next)
}

func (r *Reading) tie(t *timeOfDay) {
	n := r.dateOf(t)
	if n < 0 {
		return
	}
	date := &r.Dates[n]
	clock := r.clock(t, date)
	if r.isStamp(t, date, clock) {
		date.Sense |= doc.Stamp
		return
	}
	isDue := date.Status == doc.Rescheduled || date.Sense&doc.Deadline != 0
	if date.Kind == doc.Implied || r.isEnd(t, date) && !isDue || r.isOfAnotherDay(t, date) || r.isRecalled(t, date) {
		return // a time with no day in the post may be of any day
	}
	if date.InRange && date.Clock.HasTime {
		return // the hour at which the range ends
	}
	r.setClock(date, t)
	if int(date.First) <= t.first && t.first < int(date.End) {
		return // "March 20 at 6pm to March 22"
	}
	// The other days of a range or a list share the time: "Friday and Saturday at 8".
	for i := n + 1; i < len(r.Dates) && r.AreListed(i-1, i) && (t.first < int(date.First) || r.Dates[i].Span == date.Span); i++ {
		r.setClock(&r.Dates[i], t)
	}
	for i := n - 1; i >= 0 && r.AreListed(i, i+1) && t.first > int(date.First); i-- {
		r.setClock(&r.Dates[i], t)
	}
}

// isOfAnotherDay reports a time that the nearest date has nothing to do with: that of a habit, the
// hour that it is now, or one that is mentioned in passing in another clause.
func (r *Reading) isOfAnotherDay(t *timeOfDay, date *doc.Date) bool {
	const near, reach = 4, 6
	distance := gap(date.Span, t.first, t.end)
	if r.isNow(t) || r.Is(int(date.First)-1, AnyWeek) && date.Kind != doc.Explicit || distance > 1 && r.Has(t.first-near, t.end+2, Habit) {
		return true
	}
	if distance <= 1 || r.isBesideDate(*t) {
		return false
	}
	first, _ := r.Sentence(t.first)
	isApart := r.sentenceOf(int(date.First)) != r.sentenceOf(t.first)
	if date.Day < r.Written {
		return isApart || distance > 2*reach || distance > near && t.first < int(date.First) && !r.followsPastVerb(t.first, first)
	}
	if r.isAside(t, date, first, isApart) {
		return true
	}
	isAnnounced := t.first == first || t.hasZone || t.isSpan || r.Is(t.first-1, At|From|Due|Doors|Starts|Until|Daypart|Fraction) ||
		r.Tokens[t.first-1].Kind > token.Number || r.Tokens[t.first-1].Case != token.Lower || r.Word(t.first)[0] == '@'
	return isApart && !isAnnounced || (isApart || distance > reach) && r.followsPastVerb(t.first, max(first, t.first-near))
}

// isAside reports a day to come that a post names for another reason than its time, whose sentence starts at first.
func (r *Reading) isAside(t *timeOfDay, date *doc.Date, first int, isApart bool) bool {
	const near, far, furthest = 4, 8, 12
	distance, isAfter := gap(date.Span, t.first, t.end), t.end < int(date.First)
	switch {
	case isAfter && isApart && distance > furthest:
		return true
	case date.Day == r.Written || date.Status == doc.Rescheduled || distance <= near:
		return false
	case date.Kind == doc.Holiday: // "a talk at noon on what to cook for Easter", "ten days until Easter"
		return isAfter || r.Is(int(date.First)-1, Until|Due)
	}
	return isAfter && !isApart && t.first <= first+1 && distance > far // "At 8am I give away tickets to the show on May 8"
}

// isNow reports the hour that it is now: "it's 9pm", "it's nearly 9pm".
func (r *Reading) isNow(t *timeOfDay) bool {
	before := t.first - 1
	return r.Is(before, Now) || r.Is(before-1, Now) && !r.Is(before, At|From|On|Starts) && r.DateAt(before) == nil
}

// isRecalled reports a moment in a story, at which nothing starts or is due: "I woke up at 7 today".
func (r *Reading) isRecalled(t *timeOfDay, date *doc.Date) bool {
	const reach = 10
	first, _ := r.Sentence(t.first)
	first = max(first, t.first-reach)
	isTonight := date.Day == r.Written && r.daypart(t, date) == Night
	return date.Day <= r.Written && date.Kind != doc.Explicit && !t.hasZone && !t.isSpan && !isTonight &&
		r.followsPastVerb(t.first, first) && !r.Has(first, t.first, Starts|Move|Postpone)
}

// followsPastVerb reports whether a verb in the past tense stands between first and a token.
func (r *Reading) followsPastVerb(i, first int) bool {
	for i--; i >= first && !r.Is(i, Comma); i-- {
		if r.Tag(i) == "VBD" {
			return true
		}
	}
	return false
}

// isEnd reports an hour at which something stops: "open until 8pm", "from 9am today until Friday at 8pm".
func (r *Reading) isEnd(t *timeOfDay, date *doc.Date) bool {
	if r.grammar.Postpositions {
		return r.Is(t.end, Until) && !t.isSpan
	}
	lead := t.first - 1
	if r.Is(lead, At|Comma) {
		lead--
	}
	// A last day and hour that stand alone are a deadline. After another time, they end a span.
	if lead == int(date.End)-1 && (t.first > r.times[0].first || date.Day < r.Written) {
		if date.InRange && r.Has(int(date.First), lead, Until) {
			return true
		}
		lead = int(date.First) - 1
	}
	if r.Is(lead, Until) {
		isLastMinute := t.hour.minute == 59 && date.Day >= r.Written // only a deadline is set for 11:59
		return !isLastMinute && !r.isAwaited(lead, date)
	}
	return r.Is(t.first-1, To) && r.InTime(t.first-2)
}

// isAwaited reports an "until" that leads to a start: "it is delayed until 9pm", "I don't work until 3".
func (r *Reading) isAwaited(until int, date *doc.Date) bool {
	const reach = 7
	first, _ := r.Sentence(until)
	return date.Day >= r.Written && r.Is(until, To) &&
		(r.Has(until-2, until, Move|Postpone) || r.Has(max(first, until-reach), until, Not) && !r.followsPastVerb(until, first))
}

// AreListed reports whether two neighbours in Dates are days of one range or one list.
func (r *Reading) AreListed(a, b int) bool {
	end, next := int(r.Dates[a].End), int(r.Dates[b].First)
	return r.Dates[a].Span == r.Dates[b].Span || next-end <= 2 &&
		(r.Is(next-1, And) || next-end == 1 && r.Is(end, Comma) && (r.Is(int(r.Dates[b].End), And|Comma) || r.Dates[a].Kind == r.Dates[b].Kind))
}

// setClock sets the time of every mention of a date's day, unless that day has one or is off.
func (r *Reading) setClock(date *doc.Date, t *timeOfDay) {
	clock := r.clock(t, date)
	for i := range r.Dates {
		if same := &r.Dates[i]; same.Day == date.Day && (same.Status == doc.Cancelled || same.Status == doc.Postponed) {
			return
		}
	}
	for i := range r.Dates {
		if same := &r.Dates[i]; same.Day == date.Day && !same.Clock.HasTime && same.Sense&doc.Stamp == 0 {
			same.Clock = clock
		}
	}
}

// dateOf returns the place in Dates of the date that is nearest to a time, or -1.
func (r *Reading) dateOf(t *timeOfDay) int {
	const otherSentence, pastDay, comma = 12, 25, 2
	best, least := -1, 0
	for n := range r.Dates {
		date := &r.Dates[n]
		if r.InCard(date.Span) != r.InCard(doc.Span{First: int32(t.first)}) {
			continue
		}
		cost := 0
		if len(r.Dates) > 1 {
			first, end := min(int(date.End), t.end), max(int(date.First), t.first)
			for i := first; i < min(end, first+pastDay); i++ {
				switch {
				case r.marks[i].Is(Comma | And):
					cost += comma
				case r.Tokens[i].Kind <= token.Number && !r.marks[i].Is(At|From|On):
					cost += 2
				}
			}
			if r.sentenceOf(int(date.First)) != r.sentenceOf(t.first) {
				cost += otherSentence
			}
			if cost > 2 && date.Day < r.Written {
				cost += pastDay
			}
			if int(date.First) >= t.end && (cost > 2 || date.Clock.HasTime) { // a day mostly comes before its hour
				cost += 3
			}
		}
		if best < 0 || cost < least {
			best, least = n, cost
		}
	}
	return best
}

// clock returns a time on a date's day, in 24 hours.
func (r *Reading) clock(t *timeOfDay, date *doc.Date) doc.Clock {
	h := t.hour
	half := h.half
	if half == 0 && !h.is24 {
		half = r.likelyHalf(t, date)
	}
	switch {
	case h.hour > 12:
	case half == AM:
		h.hour %= 12
	case half == PM:
		h.hour = h.hour%12 + 12
	}
	minute := h.hour*60 + h.minute
	if minute == minutesInDay || minute == 0 && r.daypart(t, date) == Night {
		minute = minutesInDay - 1 // midnight at the end of the day stays on that day
	}
	c := doc.Clock{Minute: int16(minute), HasTime: true, HasOffset: t.hasZone}
	if t.hasZone {
		c.Offset = int16(t.zone.Offset(date.Day, minute) + t.zoneShift)
	}
	return c
}

// likelyHalf decides between "am" and "pm" for an hour that has neither. It goes by a part of the day that the
// post names, then by the kind of event (a class is mostly in the morning), and then by the hours at which events
// usually start.
func (r *Reading) likelyHalf(t *timeOfDay, date *doc.Date) int {
	const earliestMorning, smallHours, near = 9, 5, 3
	hour := t.hour.hour % 12
	switch part := r.daypart(t, date); {
	case part == AM && (hour >= smallHours-1 || r.Has(t.first-near, t.end+near, Daypart)), part == PM:
		return part
	case part == Night && hour < smallHours, part == Midday && hour >= 10:
		return AM
	case part == 0 && hour > smallHours && r.Seen&UsualHalf != 0:
		return int(r.marks[r.Find(0, len(r.marks), UsualHalf)].Value)
	case part != 0 || hour <= smallHours:
		return PM
	case date.Day == r.Written && !r.followsPastVerb(t.first, t.first-4): // the next time that the clock shows it
		if r.hour <= hour && (hour >= earliestMorning || r.hour > smallHours) {
			return AM
		}
	case hour >= earliestMorning && (hour > earliestMorning || !t.hasZone): // "9 ET" is mostly an evening broadcast
		return AM
	}
	return PM
}

// daypart returns the value of the Daypart word that goes with a time, or 0.
func (r *Reading) daypart(t *timeOfDay, date *doc.Date) int {
	const near = 3
	for _, stretch := range [...][2]int{{t.first - near, t.end + near}, {int(date.First), int(date.End) + 1}, {0, len(r.marks)}} {
		if i := r.Find(stretch[0], stretch[1], Daypart); i >= 0 && (r.DateAt(i) == nil || r.DateAt(i).Day == date.Day) {
			return min(int(r.marks[i].Value), Night) // midnight, which may also come before an hour
		}
	}
	return 0
}
