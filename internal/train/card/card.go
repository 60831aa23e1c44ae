// Package card writes a model beside its card: what it learnt from, under which licences, and how well.
package card

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"twical/internal/atomicfile"
)

// Card describes one model file.
type Card struct {
	Title  string
	About  string // a paragraph
	Sets   []Set
	Scores []Score
	Seed   uint64
}

// Set is something that a model learnt from.
type Set struct {
	Name            string
	Size            int // its posts, sentences or words
	Credit, Licence string
}

// Score is one measurement on a test set.
type Score struct {
	Measure string
	Value   float64
}

// Add adds a set, or only its size if the card has a set of that name.
func (c *Card) Add(s Set) {
	if i := slices.IndexFunc(c.Sets, func(known Set) bool { return known.Name == s.Name }); i >= 0 {
		c.Sets[i].Size += s.Size
	} else {
		c.Sets = append(c.Sets, s)
	}
}

// Write writes a model to dir/name and its card to dir/name.md.
func (c *Card) Write(dir, name string, model []byte) error {
	var text strings.Builder
	fmt.Fprintf(&text, "# %s\n\n%s\n\n`twical train` wrote `%s` (%.1f MB) and this card, with seed %d.\n",
		c.Title, c.About, name, float64(len(model))/1e6, c.Seed)
	text.WriteString("\n| Training data | Size | Credit | Licence |\n|---|--:|---|---|\n")
	for _, s := range c.Sets {
		fmt.Fprintf(&text, "| %s | %d | %s | %s |\n", s.Name, s.Size, s.Credit, s.Licence)
	}
	if len(c.Scores) > 0 {
		text.WriteString("\n| Measure | Score |\n|---|--:|\n")
	}
	for _, s := range c.Scores {
		fmt.Fprintf(&text, "| %s | %.3f |\n", s.Measure, s.Value)
	}
	if err := atomicfile.Write(filepath.Join(dir, name), model); err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, name+".md"), []byte(text.String()))
}
