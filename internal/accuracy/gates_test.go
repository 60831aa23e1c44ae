//go:build corpus

package accuracy

import (
	"os"
	"testing"

	"twical/internal/nlp"
)

// The gates sit a little under what the shipped models reach.
func TestEnglishAccuracyGates(t *testing.T) {
	gates := map[string]struct{ f1, precision float64 }{
		"Parts of speech (accuracy), ritter-eval": {f1: 0.91},
		"Entities, wnut16/dev":                    {f1: 0.685},
		"Entities, en-stream.test":                {f1: 0.87},
		"Entities, en-stream.test in lower case":  {f1: 0.84},
		"Event phrases, en-stream.test":           {f1: 0.8},
		"Entities, bluesky.test":                  {f1: 0.79},
		"Event phrases, bluesky.test":             {f1: 0.7},
		"Dates, en-stream.test":                   {f1: 0.93, precision: 0.94},
		"Dates, xtime-train":                      {f1: 0.875},
		"Dates, reported-faults":                  {f1: 1},
		"Dates, reported-faults-2":                {f1: 1},
		"Times, en-details.test":                  {f1: 0.84},
		"Days that are off, en-details.test":      {f1: 0.81},
		"New days, en-details.test":               {f1: 0.86},
		"Places, en-details.test":                 {f1: 0.72},
	}
	rows, err := English(os.Getenv("TWICAL_DATA"), nlp.Shipped())
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range rows {
		if gate := gates[r.Measure]; r.F1() < gate.f1 || r.Precision() < gate.precision {
			t.Errorf("%s: F1 %.3f and precision %.3f, want %+v", r.Measure, r.F1(), r.Precision(), gate)
		}
		delete(gates, r.Measure)
	}
	for measure := range gates {
		t.Errorf("%s was not measured", measure)
	}
}

// Statuses have no gate, since each language's test posts hold only a few.
func TestIndicTimeGates(t *testing.T) {
	for lang, gate := range map[string]float64{"hi": 0.72, "ta": 0.8, "ml": 0.92} {
		rows, err := IndicDetails(os.Getenv("TWICAL_DATA"), lang, nlp.Shipped())
		if err != nil {
			t.Fatal(err)
		}
		if len(rows) == 0 || rows[0].Measure != "Times, "+lang+"-details.test" || rows[0].F1() < gate {
			t.Errorf("%s: got %+v, want times with an F1 of %v", lang, rows, gate)
		}
	}
}
