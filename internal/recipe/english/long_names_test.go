package english

import (
	"slices"
	"strings"
	"testing"

	"twical/internal/corpus"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/tagger"
	"twical/internal/nlp/token"
)

func TestAMadeUpNameTakesTheEntitysPlaceAndMovesTheRest(t *testing.T) {
	example := func(text string, entities ...doc.Span) tagger.Example {
		return tagger.Example{Tokens: new(token.Tokenizer).Split(text), Entities: entities}
	}
	given := []tagger.Example{
		example("Red Vale and then Zia play", doc.Span{First: 0, End: 2}, doc.Span{First: 4, End: 5}),
		example("Lord of Moths and then Zia play", doc.Span{First: 0, End: 3}, doc.Span{First: 5, End: 6}),
	}
	made, names := WithLongNames(given, 50, 1)[len(given):], map[string]bool{}
	for _, e := range made {
		first, second := e.Entities[0], e.Entities[1]
		if around := spelt(e.Tokens[:first.First]) + spelt(e.Tokens[first.End:second.First]) + spelt(e.Tokens[second.End:]); around != "and then play " {
			t.Fatalf("%q has %q outside its entities", spelt(e.Tokens), around)
		}
		names[spelt(e.Tokens[first.First:first.End])] = true
	}
	if len(made) != 50 || len(names) != 2 || !names["red vale "] || !names["lord of moths "] {
		t.Errorf("made %d examples, with the names %v", len(made), names)
	}
}

func TestATaughtPostThatCutsAKnownNameLosesItsEntities(t *testing.T) {
	labelled := []Set{{Examples: []corpus.Example{{Text: "Lord of Moths", Entities: []corpus.Range{{0, 13}}}}}}
	taught := []corpus.Example{
		{Text: "see Lord of Moths", Entities: []corpus.Range{{12, 17}}},
		{Text: "see Lord of Moths II", Entities: []corpus.Range{{4, 20}}},
		{Text: "see Moths", Entities: []corpus.Range{{4, 9}}},
	}
	if dropCutNames(taught, labelled); taught[0].Entities != nil || taught[1].Entities == nil || taught[2].Entities == nil {
		t.Errorf("got %v", taught)
	}
}

func TestTitlesAreMadeOfWordsThatPostsHaveInLowerCase(t *testing.T) {
	example := func(text, tags string, end int32) tagger.Example {
		return tagger.Example{Tokens: new(token.Tokenizer).Split(text), POS: strings.Fields(tags), Entities: []doc.Span{{First: 0, End: end}}}
	}
	given := slices.Repeat([]tagger.Example{
		example("Red Vale will play for moths", "NNP NNP MD VB IN NNS", 2),
		example("Lord of Oslo will play", "NNP IN NNP MD VB", 3),
	}, 4)
	titles := 0
	for _, e := range WithLongNames(given, 50, 1) {
		if n := e.Tokens[:e.Entities[0].End]; n[0].Norm == "moths" {
			if titles++; !isTitle(n[0]) || !isTitle(n[len(n)-1]) || n[len(n)-1].Norm != "moths" {
				t.Fatalf("made up %+v", n)
			}
		}
	}
	if titles == 0 {
		t.Error("no title was made up")
	}
}
