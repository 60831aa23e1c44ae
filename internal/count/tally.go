package count

import (
	"cmp"
	"slices"
	"strings"
)

// Support is how many posts say something, and their weight.
type Support struct {
	Posts  int    `cbor:"1,keyasint"`
	Weight Weight `cbor:"2,keyasint"`
}

// Tally is the support of a text. Lists of them are by descending weight.
type Tally struct {
	Text string `cbor:"3,keyasint"`
	Support
}

// HeavierFirst orders tallies by descending weight, then by text.
func HeavierFirst(a, b Tally) int {
	if a.Weight != b.Weight {
		return cmp.Compare(b.Weight, a.Weight)
	}
	return strings.Compare(a.Text, b.Text)
}

// tallier adds up support by text. Most hold only a few texts, and never need their index.
type tallier struct {
	tallies []Tally
	index   map[string]int
}

func (t *tallier) add(text string, s Support) {
	if text == "" {
		return
	}
	tally := t.find(text)
	tally.Posts += s.Posts
	tally.Weight += s.Weight
}

func (t *tallier) find(text string) *Tally {
	const indexFrom = 16
	if t.index == nil && len(t.tallies) >= indexFrom {
		t.index = map[string]int{}
		for i := range t.tallies {
			t.index[t.tallies[i].Text] = i
		}
	}
	if t.index == nil {
		for i := range t.tallies {
			if t.tallies[i].Text == text {
				return &t.tallies[i]
			}
		}
	} else if i, ok := t.index[text]; ok {
		return &t.tallies[i]
	} else {
		t.index[text] = len(t.tallies)
	}
	t.tallies = append(t.tallies, Tally{Text: text})
	return &t.tallies[len(t.tallies)-1]
}

// top returns the heaviest tallies, which are valid until the next add.
func (t *tallier) top(most int) []Tally {
	slices.SortFunc(t.tallies, HeavierFirst)
	t.index = nil
	return t.tallies[:min(most, len(t.tallies))]
}

// take returns the heaviest tallies, and starts anew. Their texts are copies, which keep no record in memory.
func (t *tallier) take(most int) []Tally {
	if len(t.tallies) == 0 {
		return nil
	}
	best := slices.Clone(t.top(most))
	for i := range best {
		best[i].Text = strings.Clone(best[i].Text)
	}
	t.tallies = t.tallies[:0]
	return best
}
