package indic

import (
	"embed"

	"twical/internal/corpus"
)

// labels has more model-labelled messages, as ids and offsets without their text.
//
//go:embed labels/*.jsonl labels/teacher.tsv.gz
var labels embed.FS

// messageSets returns the labelled messages, the most trusted first.
func messageSets(lang string, labelled, messages []corpus.Example) ([]Set, error) {
	file, err := labels.ReadFile("labels/" + lang + ".jsonl")
	if err != nil {
		return nil, err
	}
	more, err := corpus.Standoff(messages, file)
	if err != nil {
		return nil, err
	}
	if file, err = labels.ReadFile("labels/teacher.tsv.gz"); err != nil {
		return nil, err
	}
	taught, err := corpus.Taught(messages, file)
	if err != nil {
		return nil, err
	}

	// If a message is also in labels/, those spans are better than the teacher's, so only the teacher's parts of
	// speech are used.
	better := map[string]bool{}
	for _, e := range more {
		better[e.ID] = true
	}
	for i := range taught {
		if e := &taught[i]; better[e.ID] {
			e.Entities, e.Events = nil, nil
		}
	}
	const asText = "as the messages"
	return []Set{
		{Name: "Messages of " + lang + ".train.jsonl", Credit: "model-labelled", Licence: asText, Role: Messages, Examples: labelled},
		{Name: "More messages", Credit: "model-labelled, by the same guideline", Licence: asText, Role: MoreMessages, Examples: more},
		{
			Name: "Messages with all three layers", Role: Taught, Examples: taught, Licence: "XLM-R: MIT; " + asText,
			Credit: "model-labelled, by XLM-R (Conneau and others, 2020) tuned on the three languages' messages and treebanks",
		},
	}, nil
}
