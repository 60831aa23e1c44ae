package english

import (
	"testing"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/tagger"
	"twical/internal/nlp/token"
)

func TestAMadeUpNameTakesTheEntitysPlaceAndMovesTheRest(t *testing.T) {
	example := func(text string, entities ...doc.Span) tagger.Example {
		return tagger.Example{Tokens: new(token.Tokenizer).Split(text), Entities: entities}
	}
	given := []tagger.Example{
		example("saw Vale and then Zia play", doc.Span{First: 1, End: 2}, doc.Span{First: 4, End: 5}),
		example("saw Lord of Moths and then Zia play", doc.Span{First: 1, End: 4}, doc.Span{First: 6, End: 7}),
	}
	made, names := WithLongNames(given, 50, 1)[len(given):], map[string]bool{}
	for _, e := range made {
		first, second := e.Entities[0], e.Entities[1]
		if around := spelt(e.Tokens[:first.First]) + spelt(e.Tokens[first.End:second.First]) + spelt(e.Tokens[second.End:]); around != "saw and then play " {
			t.Fatalf("%q has %q outside its entities", spelt(e.Tokens), around)
		}
		names[spelt(e.Tokens[second.First:second.End])] = true
	}
	if len(made) != 50 || len(names) != 3 || !names["moths of moths "] {
		t.Errorf("made %d examples, whose second names are %v", len(made), names)
	}
}
