package count

import (
	"cmp"
	"slices"
	"strings"
)

// Support is how many posts say something, and their weight.
type Support struct {
	Posts  int
	Weight Weight
}

// Tally is the support of a text. Lists of them are by descending weight.
type Tally struct {
	Text string
	Support
}

// tallier adds up support by text.
type tallier struct {
	places  map[textID]int
	ids     []textID
	tallies []Tally
}

func (t *tallier) add(id textID, s Support) {
	if id == 0 {
		return
	}
	if t.places == nil {
		t.places = map[textID]int{}
	}
	i, ok := t.places[id]
	if !ok {
		i = len(t.ids)
		t.places[id], t.ids, t.tallies = i, append(t.ids, id), append(t.tallies, Tally{})
	}
	t.tallies[i].Posts += s.Posts
	t.tallies[i].Weight += s.Weight
}

// take returns the heaviest tallies, and starts anew.
func (t *tallier) take(texts *texts, most int) []Tally {
	for i, id := range t.ids {
		t.tallies[i].Text = texts.get(id)
		delete(t.places, id)
	}
	slices.SortFunc(t.tallies, HeavierFirst)
	best := slices.Clone(t.tallies[:min(most, len(t.tallies))])
	t.ids, t.tallies = t.ids[:0], t.tallies[:0]
	return best
}

// HeavierFirst orders tallies by descending weight, then by text.
func HeavierFirst(a, b Tally) int {
	if a.Weight != b.Weight {
		return cmp.Compare(b.Weight, a.Weight)
	}
	return strings.Compare(a.Text, b.Text)
}
