// Package score says how sure an entry is, why, and how high it ranks.
//
// A fitted model turns the entry's named features into its confidence. The entry's score is its
// significance, lowered by its doubt.
package score

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"twical/internal/describe"
	"twical/internal/ml/logistic"
	"twical/shared/calendar"
)

// Model is the model of whether an entry's entity and date are right.
type Model struct {
	logistic.Model
	// Means has each topic's mean share of the log-odds, over the entries that the model was fitted on.
	Means map[string]float64 `json:"means"`
}

// Fit returns the model of some judged entries.
func Fit(examples []logistic.Example, l2 float64) Model {
	m := Model{Model: logistic.Fit(examples, l2), Means: map[string]float64{}}
	for _, e := range examples {
		for _, f := range e.Vector {
			m.Means[topicOf(f.Name)] += m.Weights[f.Name] * f.Value / float64(len(examples))
		}
	}
	for topic, mean := range m.Means {
		m.Means[topic] = math.Round(mean*1e4) / 1e4
	}
	return m
}

// Of returns an entry's score: its G² and its voices, times the cube of its confidence. The voices
// keep an event of a short stream's busiest day in sight, where G² finds nothing unusual. The cube
// puts a sure event above a doubtful one with a few times its posts.
func Of(desc *describe.Description, confidence float64) float64 {
	return (max(desc.G2(), 0) + desc.Peak.Head().Voices.Voices()) * confidence * confidence * confidence
}

// topicOf returns the part of a feature's name before its colon.
func topicOf(feature string) string {
	topic, _, _ := strings.Cut(feature, ":")
	return topic
}

// topics gives the words for each group of features, when it speaks for an entry and against it.
// Features of one topic measure much the same thing, so only their sum means something to a reader.
var topics = []struct{ name, belief, doubt string }{
	{"support", "Many independent posts name it with this day", "Few independent posts name it with this day"},
	{"burst", "It is named with this day far more than with others", "It is named with other days about as often"},
	{"date", "The posts give the day clearly", "The posts give the day only loosely"},
	{"name", "The name reads as an event or a main participant", "The name may be a place, a source, a bystander or part of a name"},
	{"agreement", "The posts agree on what happens", "The posts do not agree on what happens"},
	{"public", "The posts read as news or announcements", "The posts read as private plans, routine reports or history"},
	{"type", "Entries of its type and language are usually right", "Entries of its type and language are often wrong"},
}

// Reasons returns how each topic moves the entry's log-odds from those of an average entry, the weightiest first.
func (m *Model) Reasons(features logistic.Vector) []calendar.Reason {
	const minWeight = 0.1
	var reasons []calendar.Reason
	for _, topic := range topics {
		weight := -m.Means[topic.name]
		for _, f := range features {
			if strings.HasPrefix(f.Name, topic.name) {
				weight += float64(m.Weights[f.Name] * f.Value)
			}
		}
		switch weight = math.Round(weight*100) / 100; {
		case weight >= minWeight:
			reasons = append(reasons, calendar.Reason{Text: topic.belief, Weight: weight})
		case weight <= -minWeight:
			reasons = append(reasons, calendar.Reason{Text: topic.doubt, Weight: weight})
		}
	}
	slices.SortStableFunc(reasons, func(a, b calendar.Reason) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
	return reasons
}
