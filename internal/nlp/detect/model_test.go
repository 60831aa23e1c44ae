package detect

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func inventedModel() Model {
	weights := make([]float64, Buckets)
	weights[0], weights[7], weights[Buckets-1] = 0.25, -1.5, 1000
	return New(-0.5, 2, weights)
}

func TestLogOddsSumsTheWeightsAndTheMargin(t *testing.T) {
	m, err := Parse(inventedModel())
	if err != nil {
		t.Fatal(err)
	}
	if got := m.LogOdds([]uint32{0, 7, 0, 9}, 0.75); got != -0.5+0.25-1.5+0.25+2*0.75 {
		t.Errorf("log odds %v", got)
	}
	if got := m.LogOdds([]uint32{Buckets - 1}, 0); math.Abs(got-31.5) > 0.01 {
		t.Errorf("a weight too large to store gives %v, and should be clipped", got)
	}
	if again := New(m.Parameters()); !slices.Equal(again, m) {
		t.Error("a model differs from one made of its parameters")
	}
}

func TestRefusesADamagedFile(t *testing.T) {
	file := inventedModel()
	changed := func(at int) []byte {
		damaged := slices.Clone(file)
		damaged[at]++
		return damaged
	}
	for _, c := range []struct {
		file []byte
		want string
	}{
		{nil, "not a classifier"},
		{changed(0), "not a classifier"},
		{changed(len(magic)), "format version 3"},
		{changed(len(file) / 2), "damaged"},
		{file[:len(file)-1], "cut short"},
	} {
		if err := Verify(c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
	if err := Verify(file); err != nil {
		t.Error(err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(magic+"\x02"), fileBytes-headerBytes)
	f.Fuzz(func(t *testing.T, start []byte, padding int) {
		if m, err := Parse(append(start, make([]byte, uint(padding)%uint(fileBytes))...)); err == nil {
			if odds := m.LogOdds([]uint32{0, Buckets - 1}, 1); math.IsNaN(odds) || m.Version() == "" {
				t.Errorf("log odds %v, version %q", odds, m.Version())
			}
		}
	})
}
