package rank

import (
	"fmt"
	"slices"
	"testing"

	"twical/internal/mention/mentiontest"
	"twical/internal/nlp/doc"
	"twical/shared/post"
)

const (
	planned   = "[Blue Atlas] *concert* {then|e10}"
	calledOff = "[Blue Atlas] *concert* {then|e10} is off"
)

func TestLaterReportsOutweighEarlierPlans(t *testing.T) {
	w := newWorld().say(60, 2, planned).say(1, 5, calledOff, stating(doc.Cancelled))
	w.want(t, "Blue Atlas 10")
	w.say(2, 5, calledOff, stating(doc.Cancelled)).want(t, "Blue Atlas 10 cancelled")
	w.say(2, 6, planned).want(t, "Blue Atlas 10 cancelled") // some have not heard
	w.say(4, 7, planned).want(t, "Blue Atlas 10")
}

func TestOtherNewsOnTheOldDayDoesNotUndoAMove(t *testing.T) {
	w := newWorld().say(5, 2, "[Harbor Revenue] *deadline* from {then|e10} to {later|e60}", stating(doc.Postponed, doc.Rescheduled))
	w.say(20, 10, "[Harbor Revenue] *launched* a site {today|r10}").want(t, "Harbor Revenue 60 rescheduled")
}

func TestOneAuthorCancelsNothing(t *testing.T) {
	w := newWorld().say(5, 2, planned)
	for range 30 {
		w.add(5, post.Post{User: "troll", Text: w.word() + " " + calledOff + " " + w.word()}, stating(doc.Cancelled))
	}
	w.want(t, "Blue Atlas 10")
}

func TestAPostponedEventMayLaterBeCancelled(t *testing.T) {
	w := newWorld().say(9, 2, planned).say(5, 4, calledOff, stating(doc.Postponed))
	w.want(t, "Blue Atlas 10 postponed")
	w.say(2, 6, calledOff, stating(doc.Cancelled)).want(t, "Blue Atlas 10 cancelled")
}

func TestPrivatePlansDoNotCancelAHoliday(t *testing.T) {
	newWorld().say(40, 2, "{Kite Day|h10}").say(3, 5, "our [Kite Day] lunch {then|e10} is off", stating(doc.Cancelled)).want(t, "Kite Day 10")
}

func TestAMovedEventIsOneEntryOnItsNewDay(t *testing.T) {
	wantMoved := func(t *testing.T, w *world, to int) {
		t.Helper()
		d := w.want(t, fmt.Sprint("Blue Atlas ", to, " rescheduled"))[0]
		if old := mentiontest.Today + 10; d.PreviousDate == nil || *d.PreviousDate != old || !slices.Contains(d.MergedIDs, EntryID("en", "blueatlas", old)) {
			t.Errorf("it left %v, and has the ids %v", d.PreviousDate, d.MergedIDs)
		}
	}
	for _, to := range []int{11, 17, 90} {
		t.Run(fmt.Sprint("both days named, to day ", to), func(t *testing.T) {
			text := fmt.Sprintf("[Blue Atlas] from {then|e10} to {later|e%d}", to)
			wantMoved(t, newWorld().say(20, 2, planned).say(4, 5, text, stating(doc.Postponed, doc.Rescheduled)), to)
		})
	}
	const newDay = "[Blue Atlas] is now {later|e26}"
	t.Run("postponed, and then given a day", func(t *testing.T) {
		wantMoved(t, newWorld().say(9, 2, planned).say(3, 4, calledOff, stating(doc.Postponed)).say(3, 6, newDay, stating(doc.Rescheduled)), 26)
	})
	t.Run("the old day is never named again", func(t *testing.T) {
		wantMoved(t, newWorld().say(12, 2, planned).say(5, 6, newDay, stating(doc.Rescheduled)), 26)
	})
	t.Run("a day that people still name has not moved", func(t *testing.T) {
		newWorld().say(12, 2, planned).say(5, 6, newDay, stating(doc.Rescheduled)).say(6, 7, planned).want(t, "Blue Atlas 10", "Blue Atlas 26 rescheduled")
	})
}

func TestAMovedEventKeepsItsPlace(t *testing.T) {
	w := newWorld().say(9, 2, planned+" at [Amber Hall]", lastNameIsPlace).
		say(3, 5, "[Blue Atlas] from {then|e10} to {later|e17}", stating(doc.Postponed, doc.Rescheduled))
	if d := w.entries()[0]; d.Date != mentiontest.Today+17 || d.Place != "Amber Hall" {
		t.Errorf("it is on %s at %q", d.Date, d.Place)
	}
	if d := w.say(3, 6, "[Blue Atlas] {later|e17} at [Dunmere Park]", lastNameIsPlace).entries()[0]; d.Place != "Dunmere Park" {
		t.Errorf("it is at %q", d.Place)
	}
}
