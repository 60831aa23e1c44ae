package rank

import (
	"slices"
	"strings"
	"testing"
)

func TestEveryActOfALongBillIsNamed(t *testing.T) {
	w, acts := newWorld(), strings.Fields("Varrow Quill Kell Orne Brann Lund Harrow Tavish Nerith")
	w.say(12, 8, "["+strings.Join(acts, "] , [")+"] *concert* {then|e10}")
	var named []string
	for _, d := range w.entries() {
		named = append(append(named, d.Entity), d.Related...)
	}
	for _, act := range acts {
		if !slices.Contains(named, act) {
			t.Errorf("%s is not among %q", act, named)
		}
	}
}
