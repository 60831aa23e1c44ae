// Package score says how sure an entry is, why, and how high it ranks.
//
// A fitted model turns the entry's named features into the probability that there is an event on its
// day. That, times the probability that its name is right, is its confidence. Its score is its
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

// Model is the model of whether a happening of public interest is on an entry's day.
type Model struct {
	logistic.Model
	// Means has each topic's mean part of the log-odds, over the entries that the model was fitted on.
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

// Judge returns the probability that an entry's date and entity are both right, and the reasons,
// the weightiest first. A reason's weight is how far the log-odds would fall if the entry were
// average in that respect.
func (m *Model) Judge(desc *describe.Description) (confidence float64, reasons []calendar.Reason) {
	const minWeight = 0.1
	features := Features(desc)
	event, name := m.LogOdds(features), logistic.Sigmoid(desc.Lead.LogOdds)
	confidence = logistic.Sigmoid(event) * name
	add := func(t topic, ifAverage float64) {
		switch weight := math.Round((logit(confidence)-logit(ifAverage))*100) / 100; {
		case weight >= minWeight:
			reasons = append(reasons, calendar.Reason{Text: t.belief, Weight: weight})
		case weight <= -minWeight:
			reasons = append(reasons, calendar.Reason{Text: t.doubt, Weight: weight})
		}
	}
	add(nameTopic, logistic.Sigmoid(event)*averageName)
	for _, t := range topics {
		part := -m.Means[t.name]
		for _, f := range features {
			if strings.HasPrefix(f.Name, t.name) {
				part += float64(m.Weights[f.Name] * f.Value)
			}
		}
		add(t, logistic.Sigmoid(event-part)*name)
	}
	if len(desc.Posts) < 2 && confidence > oneVoiceAtMost {
		uncapped := confidence
		confidence = oneVoiceAtMost
		add(oneVoiceTopic, uncapped)
	}
	slices.SortStableFunc(reasons, func(a, b calendar.Reason) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
	return confidence, reasons
}

// oneVoiceAtMost is the highest confidence of an entry that has only one author or one text. The cap is needed
// because the judged corpora hold no made-up events, so the model cannot learn to distrust a single source.
const oneVoiceAtMost = 0.45

// averageName is about the share of real events whose chosen name is right. It bears only on the reasons.
const averageName = 0.75

func logit(p float64) float64 {
	const margin = 1e-6 // keeps the result finite
	return math.Log((p + margin) / (1 - p + margin))
}

// Of returns an entry's score: its G² and its voices, times the cube of its confidence. The voices
// keep an event of a short stream's busiest day in sight, where G² finds nothing unusual. The cube
// puts a sure event above a doubtful one with a few times its posts.
// An entry whose title may not say what happens ranks lower, since a reader can do little with it.
func Of(desc *describe.Description, confidence float64) float64 {
	// An entry keeps a quarter of its score without any phrase, and all of it if the phrase is as likely right as wrong.
	kept := min(0.25+1.5*desc.Clarity(), 1)
	return (max(desc.G2(), 0) + desc.Peak.Head().Voices.Voices()) * confidence * confidence * confidence * kept
}

// topicOf returns the part of a feature's name before its colon.
func topicOf(feature string) string {
	topic, _, _ := strings.Cut(feature, ":")
	return topic
}

// topic is a group of features, with the words for when it speaks for an entry and against it.
// Features of one topic measure much the same thing, so only their sum means something to a reader.
type topic struct{ name, belief, doubt string }

var nameTopic = topic{"name", "The name reads as the event's or a main participant's", "The name may be a place, a source, a bystander or part of a name"}

var oneVoiceTopic = topic{doubt: "Only one author, or one text, says so"}

var topics = []topic{
	{"support", "Many independent posts name it with this day", "Few independent posts name it with this day"},
	{"burst", "It is named with this day far more than with others", "It is often named with other days too"},
	{"date", "The posts give the day clearly", "The posts give the day only loosely"},
	{"subject", "The posts are about it", "The posts may name it only in passing"},
	{"agreement", "The posts agree on what happens", "The posts do not agree on what happens"},
	{"public", "The posts read as news or announcements", "The posts read as private plans, routine reports or history"},
	{"type", "Entries of its type are usually real events", "Entries of its type are often not events"},
}
