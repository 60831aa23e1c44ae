package lexicon

import (
	"strings"
	"testing"
)

func TestObscenitiesAreKnownInTheirCommonDisguises(t *testing.T) {
	for text, want := range map[string]bool{
		"shitshow": true, "sh1t day": true, "fuuuuck": true, "b1tch35": true, "shiiit": true,
		"scunthorpe": false, "shiite": false, "shitake fair": false, "455": false, "a55": false, "spice": false, "b52": false,
	} {
		if IsObscene(strings.Fields(text), false) != want {
			t.Errorf("%q is obscene: want %v", text, want)
		}
	}
}
