package eventtype

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"
)

// View picks what a Report holds.
type View struct {
	Lang   string
	Labels []string // all, if empty
	Top    int      // phrases and entities of each type
	Hidden func(text string) bool
}

// Report is one language of a model, as in the paper's Figures 2 and 3.
type Report struct {
	Version string  `json:"version"`
	Lang    string  `json:"lang"`
	Posts   int     `json:"posts"`
	Labels  []Share `json:"labels"`
	Types   []Type  `json:"types"`
	// Unplaced are the user's labels of single types that no type of this model fits.
	Unplaced []Override `json:"unplaced,omitempty"`
}

// Share is a label's part of the data.
type Share struct {
	Label string  `json:"label"`
	Share float64 `json:"share"`
}

// Report describes the model. Its only error is for a label that the model does not have.
func (m *Model) Report(v View) (Report, error) {
	r := Report{Version: m.version, Lang: v.Lang, Posts: m.Posts(v.Lang), Types: []Type{}}
	is := func(label string) func(string) bool {
		return func(s string) bool { return strings.EqualFold(s, label) }
	}
	shown := func(label string) bool { return len(v.Labels) == 0 || slices.ContainsFunc(v.Labels, is(label)) }
	var known []string
	for _, t := range m.TypesOf(v.Lang) {
		if known = append(known, t.Label); shown(t.Label) {
			r.Labels = append(r.Labels, Share{t.Label, t.Share})
		}
	}
	for _, label := range v.Labels {
		if !slices.ContainsFunc(known, is(label)) {
			return r, fmt.Errorf("%q is not one of %s", label, strings.Join(known, ", "))
		}
	}
	for _, t := range m.Learned(v.Lang) {
		t.Phrases, t.Entities = append([]string{}, t.Phrases...), append([]string{}, t.Entities...)
		if v.Hidden != nil {
			t.Phrases, t.Entities = slices.DeleteFunc(t.Phrases, v.Hidden), slices.DeleteFunc(t.Entities, v.Hidden)
		}
		if t.Phrases, t.Entities = head(t.Phrases, v.Top), head(t.Entities, v.Top); shown(t.Label) {
			r.Types = append(r.Types, t)
		}
	}
	for _, o := range m.overrides {
		if o.Lang == v.Lang && m.typeOf(o) == 0 {
			r.Unplaced = append(r.Unplaced, o)
		}
	}
	return r, nil
}

// WriteTable writes the report for a terminal.
func (r Report) WriteTable(w io.Writer) error {
	const columns = 3
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Model %s: types for %s, learned from %d posts\n\n", printable(r.Version), printable(r.Lang), r.Posts)
	rows := (len(r.Labels) + columns - 1) / columns
	for row := range rows {
		var cells []string
		for i := row; i < len(r.Labels); i += rows {
			cells = append(cells, fmt.Sprintf("%s\t%5.2f%%", printable(r.Labels[i].Label), 100*r.Labels[i].Share))
		}
		fmt.Fprintln(table, strings.Join(cells, "\t\t"))
	}
	fmt.Fprint(table, "\nType\tLabel\tShare\tTop phrases, then top entities\n")
	for _, t := range r.Types {
		fmt.Fprintf(table, "%4d\t%s\t%5.2f%%\t%s\n\t\t\t%s\n", t.Number, printable(t.Label), 100*t.Share, printable(t.Phrases...), printable(t.Entities...))
	}
	for _, o := range r.Unplaced {
		fmt.Fprintf(table, "\nNo type fits your label %s (%s).\n", printable(o.Label), printable(head(o.Phrases, 5)...))
	}
	return table.Flush()
}

// printable lists texts from posts with nothing in them that a terminal or a table would act on.
func printable(texts ...string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) || unicode.Is(unicode.Join_Control, r) {
			return r
		}
		return ' '
	}, strings.Join(texts, ", "))
}
