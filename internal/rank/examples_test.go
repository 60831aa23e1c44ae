package rank

import (
	"slices"
	"testing"

	"twical/shared/calendar"
)

func TestATypesExamplesHaveNoHiddenNameOrObscenity(t *testing.T) {
	types := []calendar.Type{{Phrases: []string{"fucked up", "vote"}, Entities: []string{"#MiraVoss", "Voss", "Senator Voss", "Ida Voss", "#fuckvarrow"}}}
	got := Options{HiddenNames: []string{"Mira Voss"}}.ShownTypes(types)[0]
	if !slices.Equal(got.Phrases, []string{"vote"}) || !slices.Equal(got.Entities, []string{"Ida Voss"}) {
		t.Errorf("the examples are %q and %q", got.Phrases, got.Entities)
	}
}
