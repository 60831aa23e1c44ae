package rank

import (
	"testing"

	"twical/internal/nlp/doc"
)

func TestAnEndOfALongPeriodSaysSo(t *testing.T) {
	for _, c := range []struct {
		text          string
		sense         doc.Sense
		title, phrase string
	}{
		{"[Varrow Mills] *boycott* {then|e10}", doc.FirstDay, "First day: Varrow Mills boycott", "boycott"},
		{"[Varrow Mills] *boycott* {then|e10}", doc.LastDay, "Last day: Varrow Mills boycott", "boycott"},
		{"*celebrate* [Kite Heritage Month] {then|e10}", doc.FirstDay, "First day: Kite Heritage Month", "celebrate"},
		{"*celebrate* [Kite Heritage Month] {then|e10}", doc.LastDay, "Last day: Kite Heritage Month", "ends"},
		{"[Dunmere Book Fair] *opens* {then|e10}", doc.FirstDay, "Dunmere Book Fair opens", "opens"},
		{"[Dunmere County] *opens* applications {then|e10}", doc.LastDay, "Deadline: Dunmere County applications", "deadline"},
		{"[Varrow Grant] *applications* {then|e10}", doc.LastDay | doc.Deadline, "Deadline: Varrow Grant applications", "deadline"},
	} {
		d := newWorld().say(6, 8, c.text, withSense(c.sense)).entries()[0]
		if d.Title != c.title || d.Phrase != c.phrase {
			t.Errorf("%q gives %q and %q, want %q and %q", c.text, d.Title, d.Phrase, c.title, c.phrase)
		}
	}
}

func TestOnePostAmongSeveralMakesNoLastDay(t *testing.T) {
	const text = "[Varrow Mills] *boycott* {then|e10}"
	if d := newWorld().say(2, 8, text).say(1, 8, text, withSense(doc.LastDay)).entries()[0]; d.Title != "Varrow Mills boycott" {
		t.Errorf("the title is %q", d.Title)
	}
}
