package eventtype

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

// numberOf returns the largest type that has the phrase near its top.
func numberOf(t *testing.T, m *Model, phrase string) string {
	t.Helper()
	for _, learned := range m.Learned("en") {
		if slices.Contains(head(learned.Phrases, 4), phrase) {
			return strconv.Itoa(learned.Number)
		}
	}
	t.Fatalf("no type has %q", phrase)
	return ""
}

func relabel(t *testing.T, m *Model, target, label string) *Model {
	t.Helper()
	overrides, err := m.Relabel("en", target, label)
	if err != nil {
		t.Fatal(err)
	}
	return m.WithOverrides(overrides)
}

func TestLabelsApplyAndSurviveRefitting(t *testing.T) {
	m := plantedModel(t)
	m = relabel(t, m, numberOf(t, m, "undocks"), "Mistake")
	m = relabel(t, m, numberOf(t, m, "undocks"), "SpaceFlight")
	m = relabel(t, m, numberOf(t, m, "match"), "Football")
	m = relabel(t, m, "concert", "music")
	if len(m.Overrides()) != 3 || m.Version() != plantedModel(t).Version() {
		t.Errorf("version %s, with %v", m.Version(), m.Overrides())
	}
	report, _ := m.Report(View{Lang: "en", Labels: []string{"SpaceFlight"}, Top: 1})
	probe := report.Types[0].Entities[0]
	refit := fitted(t, invent(2500, 11), Options{Types: 12, Sweeps: 60, Seed: 7, Overrides: m.Overrides()})
	for _, m := range []*Model{m, refit.Model().WithOverrides(m.Overrides())} {
		expectLabel(t, m, event("en", probe, "undocks", ""), "SpaceFlight")
		expectLabel(t, m, event("en", "Unheard Of", "match", "league"), "Football")
		expectLabel(t, m, event("en", "Unheard Of", "gig", ""), "Music")
		expectLabel(t, m, event("hi", "अनसुना", "कॉन्सर्ट", ""), "Music")
		expectLabel(t, m, event("en", "Patch3", "weeded", ""), Other)
		if m.Typical("en", "Football", "match") != 1 || m.Typical("en", "Music", "gig") != 1 || m.Typical("en", "Music", "match") != 0 {
			t.Error("the labels lost their typical phrases")
		}
	}

	m = relabel(t, relabel(t, relabel(t, m, "spaceflight", ""), "Concert", ""), numberOf(t, m, "match"), "")
	if len(m.Overrides()) != 0 {
		t.Errorf("not undone: %v", m.Overrides())
	}
}

func TestLabelThatFitsNoTypeIsReportedAndLabelsNothing(t *testing.T) {
	m := plantedModel(t).WithOverrides([]Override{{Label: "Chess", Lang: "en", Phrases: []string{"castles", "checkmate", "resigns", "match"}}})
	r, err := m.Report(View{Lang: "en", Top: 5})
	if err != nil || len(r.Unplaced) != 1 || slices.ContainsFunc(r.Types, func(t Type) bool { return t.Label == "Chess" }) {
		t.Errorf("%v, %+v", err, r)
	}
}

func TestRelabelRefuses(t *testing.T) {
	for _, c := range [][4]string{
		{"en", "0", "X", "no type 0"}, {"en", "10", "X", "no type 10"}, {"ta", "1", "X", "0 types"},
		{"en", "Sprots", "X", "neither"}, {"en", "1", "a,b", "one word"}, {"en", "1", "\x1b[31m", "one word"},
		{"en", "1", strings.Repeat("x", MaxLabelLength+1), "one word"},
	} {
		if _, err := plantedModel(t).Relabel(c[0], c[1], c[2]); err == nil || !strings.Contains(err.Error(), c[3]) {
			t.Errorf("%q: %v", c, err)
		}
	}
}

func TestReportHidesEntitiesAndKeepsTextInert(t *testing.T) {
	m := modelOf([]*language{{Lang: "en", Types: []Type{
		{Number: 1, Label: "TV", Share: 1, Phrases: []string{"airs"}, Entities: []string{"Secret", "Red\x1b[31m\nShow", "Third"}},
	}}})
	r, err := m.Report(View{Lang: "en", Labels: []string{"tv"}, Top: 1, Hidden: func(name string) bool { return name == "Secret" }})
	var out strings.Builder
	if err != nil || r.WriteTable(&out) != nil {
		t.Fatal(err)
	}
	if s := out.String(); !strings.Contains(s, "Red [31m Show\n") || strings.Contains(s, "Secret") || strings.Contains(s, "Sports") {
		t.Errorf("got %q", s)
	}
}
