package main

import (
	"twical/internal/corpus"
	"twical/internal/recipe/indic"
)

// developmentMessages is how many of each language's further messages the teacher is scored on.
const developmentMessages = 300

// indicPasses is by language and role. Hindi has few messages left to label, and long ones.
var indicPasses = map[string]map[indic.Role]float64{
	"hi": {indic.Messages: 0.6, indic.PartsOfSpeech: 0.8},
	"ta": {indic.Messages: 3, indic.MoreMessages: 3, indic.PartsOfSpeech: 2},
	"ml": {indic.Messages: 3, indic.MoreMessages: 3, indic.PartsOfSpeech: 2},
}

// maxTreebank keeps one large treebank from taking most of the time.
const maxTreebank = 1000

// indicShares are by source.
var indicShares = map[string]float64{
	"hi-constraint2021": 2, "ta-headlines": 12, "ta-tweets": 1, "ta-comments": 1, "ml-headlines": 14, "ml-comments": 2,
	"malayalam-news-2014": 2, "hindi-tweets-2021": 6, "tamil-news-2024-2025": 6,
}

// indicRows returns the rows of all three languages, which one teacher learns together.
func indicRows(data string, heldOut *corpus.HeldOut) ([]row, error) {
	var rows []row
	var messages []corpus.Example
	for _, lang := range indic.Languages {
		in, err := indic.ReadInput(data, lang, heldOut)
		if err != nil {
			return nil, err
		}
		for _, set := range in.Sets {
			passes := indicPasses[lang][set.Role]
			if passes == 0 {
				continue
			}
			if set.Role == indic.PartsOfSpeech && len(set.Examples) > maxTreebank {
				passes = 0.6 * maxTreebank / float64(len(set.Examples))
			}
			for i, e := range set.Examples {
				l := newRow(e)
				l.Set = lang + ": " + set.Name
				if set.Role != indic.MoreMessages || i >= developmentMessages {
					l.Passes = passes
				}
				rows = append(rows, l)
			}
			heldOut.Add(set.Examples)
		}
		messages = append(messages, heldOut.Drop(in.Unlabelled)...)
	}
	for _, e := range pick(messages, indicShares) {
		rows = append(rows, newRow(e))
	}
	return rows, nil
}
