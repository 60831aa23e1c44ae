package namekind

import (
	"math"
	"testing"
)

func likeliest(m Model, name string) Kind { return new(m.Of(name)).Likeliest() }

func TestAModelKnowsItsNamesAndGuessesFromTheirWords(t *testing.T) {
	var examples []Example
	for _, town := range []string{"Dunmere", "Wexcombe", "Varrow", "Kestrel", "Larkspur"} {
		examples = append(examples, Example{town, Place}, Example{town + " Arena", Venue}, Example{town + " Rovers", Team})
	}
	m := Fit(examples)
	for name, want := range map[string]Kind{"Varrow": Place, "#DunmereRovers": Team, "Quillon Arena": Venue, "$VRW": Company} {
		if got := likeliest(m, name); got != want {
			t.Errorf("%q is a %s, want a %s", name, Names[got], Names[want])
		}
	}
}

func TestTheShippedModelGivesProbabilitiesForAnyText(t *testing.T) {
	for _, name := range []string{"", "#", "é", "Harbor Hall", "പൂരം", "a b c d e f g h i j k l m n o p q r s t u v w x y z"} {
		sum := 0.0
		for _, p := range Shipped.Of(name) {
			sum += p
		}
		if !(math.Abs(sum-1) < 1e-9) {
			t.Errorf("the probabilities of %q add up to %v", name, sum)
		}
	}
	if got := likeliest(Shipped, "Quillon Arena"); got != Venue {
		t.Errorf("an arena is a %s", Names[got])
	}
}
