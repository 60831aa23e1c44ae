package rank

import (
	"strings"
	"testing"
)

func TestHidingTakesTheWholeEvent(t *testing.T) {
	w := newWorld().say(14, 8, "[Harbor Survey] *deadline* {then|e10}").say(5, 8, "[Harbor Survey] #BeHeard {then|e10}").
		say(3, 8, "#BeHeard {then|e10}").say(4, 8, "[Survey] {then|e10}").say(5, 8, "[Blue Atlas] {then|e10}")
	w.hidden = []string{"harbor survey"}
	w.want(t, "Blue Atlas 10")
}

func TestHidingAPersonTakesTheSurnameAlone(t *testing.T) {
	w := newWorld().say(6, 8, "[Senator Voss] *speech* {then|e10}").say(6, 8, "[Voss] *speech* {then|e20}").
		say(6, 8, "[Ida Voss] *concert* {then|e30}").say(4, 8, "[Voss] *concert* {then|e30}")
	w.hidden = []string{"Mira Voss"}
	w.want(t, "Ida Voss 30")
}

func TestAHiddenMinorNameLeavesItsEvent(t *testing.T) {
	w := newWorld().say(9, 8, "[Blue Atlas] *concert* {then|e10}").say(4, 8, "[Blue Atlas] {then|e10} at [Amber Hall]", lastNameIsPlace)
	w.hidden = []string{"Amber Hall"}
	if d := w.want(t, "Blue Atlas 10")[0]; d.Place != "" || strings.Contains(d.Title, "Amber") {
		t.Errorf("the place is %q, and the title %q", d.Place, d.Title)
	}
}
