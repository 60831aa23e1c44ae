package corpus

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// readInvented reads rows whose columns are parted by spaces here.
func readInvented(t *testing.T, read func(string) ([]Example, error), rows string) Example {
	t.Helper()
	path := filepath.Join(t.TempDir(), "set")
	if err := os.WriteFile(path, []byte(strings.ReplaceAll(rows, " ", "\t")), 0o644); err != nil {
		t.Fatal(err)
	}
	examples, err := read(path)
	if err != nil || len(examples) != 1 {
		t.Fatalf("%d examples, %v", len(examples), err)
	}
	return examples[0]
}

func TestATreebanksSplitWordStaysWhole(t *testing.T) {
	const rest = " _ _ _ _ _ _\n"
	e := readInvented(t, ReadTreebank, "#comment\n1-2 ab _ _"+rest+"1 a _ NOUN"+rest+"2 b _ ADP"+rest+"3 c _ CONJ"+rest)
	if e.Text != "ab c" || !slices.Equal(e.POS, []string{"NOUN", "CCONJ"}) {
		t.Errorf("got %+v", e)
	}
}

func TestShaktiChunksAreLeftOut(t *testing.T) {
	e := readInvented(t, ReadShakti, "<Sentence>\n1 (( NP\n1.1 a N__NNP\n1.2 b N__NN\n ))\n2 (( VGF\n2.1 c V__VM__VF\n2.2 d \n ))\n</Sentence>\n")
	if e.Text != "a b c d" || !slices.Equal(e.POS, []string{"PROPN", "NOUN", "VERB", "X"}) {
		t.Errorf("got %+v", e)
	}
}

func TestNumbersAndTimesAreNoNames(t *testing.T) {
	e := readInvented(t, ReadNames, "a B-NEP\nb I-NEP\n3 B-NEN\nc B-NETI\nd -\ne B-LOC\n")
	if !slices.Equal(e.Entities, []Range{{0, 3}, {10, 11}}) {
		t.Errorf("got %v", e.Entities)
	}
}

func TestStandoffLabelsCountCodePoints(t *testing.T) {
	posts := []Example{{ID: "a", Text: "कल मेला"}, {ID: "b", Text: "not labelled"}}
	got, err := Standoff(posts, []byte(`{"id":"gone","entities":[[0,1]]}`+"\n"+`{"id":"a","entities":[],"events":[[3,7]]}`+"\n"))
	if err != nil || len(got) != 1 || got[0].Entities == nil || got[0].Text[got[0].Events[0][0]:got[0].Events[0][1]] != "मेला" {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := Standoff(posts, []byte(`{"id":"a","events":[[3,8]]}`)); err == nil {
		t.Error("a span past the text was taken")
	}
}
