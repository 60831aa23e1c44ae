package corpus

import (
	"bytes"
	"encoding/json"
	"fmt"

	"twical/shared/post"
)

// Standoff returns the posts that labels name, with those labels. The labels are JSON Lines as
// ReadPosts takes them, but without the text.
func Standoff(posts []Example, labels []byte) ([]Example, error) {
	byID := make(map[string]*Example, len(posts))
	for i := range posts {
		byID[posts[i].ID] = &posts[i]
	}
	lines, err := parseStandoff(labels)
	if err != nil {
		return nil, err
	}
	var labelled []Example
	for _, l := range lines {
		if byID[l.ID] == nil {
			continue
		}
		e := *byID[l.ID]
		if !byteRanges(e.Text, l.Entities) || !byteRanges(e.Text, l.Events) || !byteRanges(e.Text, l.Places) {
			return nil, fmt.Errorf("a label of post %s is outside its text", l.ID)
		}
		e.Entities, e.Events, e.Dates, e.Details = l.Entities, l.Events, l.Dates, l.Details
		labelled = append(labelled, e)
	}
	return labelled, nil
}

type standoffLine struct {
	ID               string
	Entities, Events []Range
	Dates            []post.Day
	Details
}

func parseStandoff(labels []byte) ([]standoffLine, error) {
	var lines []standoffLine
	for text := range bytes.Lines(labels) {
		var line standoffLine
		if err := json.Unmarshal(text, &line); err != nil {
			return nil, fmt.Errorf("labels %q: %w", text, err)
		}
		lines = append(lines, line)
	}
	return lines, nil
}
