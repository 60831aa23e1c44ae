package ranking

import (
	"fmt"
	"slices"
	"strings"

	recipe "twical/internal/recipe/ranking"
)

// KnownTable scores each key's corpus, and returns a table of the scores.
func (e *Experiment) KnownTable(heldOut bool) (string, error) {
	table := "| Key | Events | Known in the top 100 | Repeats | Echoes | In the top 500 | Phrase | Type | Kept by default |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|\n"
	for _, key := range Keys {
		stream, options, err := e.open(key.Corpus, heldOut)
		if err != nil {
			return "", err
		}
		events, err := key.Events()
		if err != nil {
			return "", err
		}
		s := ScoreKnown(events, stream.Calendar(recipe.Stretch{}, options))
		table += fmt.Sprintf("| %s | %d | %d | %d | %d | %.2f | %.2f | %.2f | %.2f |\n",
			key.Name, len(events), s.Known, s.Repeats, s.Echoes, s.Recall, s.Phrase, s.Type, s.Kept)
	}
	return table, nil
}

// OutcomeTables returns a table of the shares that are right in each sample, and one of the calibration over all.
func OutcomeTables(outcomes []recipe.Outcome) string {
	var tables strings.Builder
	tables.WriteString("| Sample | Entries | Entity and date | All four | Usable |\n|---|--:|--:|--:|--:|\n")
	var groups []string
	for _, o := range outcomes {
		groups = append(groups, o.Group)
	}
	for _, group := range slices.Compact(groups) {
		own := recipe.Only(outcomes, func(o recipe.Outcome) bool { return o.Group == group })
		fmt.Fprintf(&tables, "| %s | %d | %.2f | %.2f | %.2f |\n", group, len(own), recipe.ShareOf(own, func(o recipe.Outcome) bool { return o.Right }),
			recipe.ShareOf(own, func(o recipe.Outcome) bool { return o.Right && o.Phrase && o.Type }), recipe.ShareOf(own, func(o recipe.Outcome) bool { return o.Usable }))
	}
	tables.WriteString("\n| Confidence | Entries | Mean | Right |\n|---|--:|--:|--:|\n")
	for i, fifth := range recipe.Calibration(outcomes) {
		fmt.Fprintf(&tables, "| %.1f to %.1f | %d | %.2f | %.2f |\n", float64(i)/5, float64(i+1)/5, fifth.Entries, fifth.MeanConfidence, fifth.Right)
	}
	return tables.String()
}
