package corpus

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// Standoff returns the posts that labels name, with those labels. The labels are JSON Lines as
// ReadPosts takes them, but without the text.
func Standoff(posts []Example, labels []byte) ([]Example, error) {
	byID := make(map[string]*Example, len(posts))
	for i := range posts {
		byID[posts[i].ID] = &posts[i]
	}
	var labelled []Example
	for line := range bytes.Lines(labels) {
		var l struct {
			ID               string
			Entities, Events []Range
		}
		if err := json.Unmarshal(line, &l); err != nil {
			return nil, fmt.Errorf("labels %q: %w", line, err)
		}
		if byID[l.ID] == nil {
			continue
		}
		e := *byID[l.ID]
		if !byteRanges(e.Text, l.Entities) || !byteRanges(e.Text, l.Events) {
			return nil, fmt.Errorf("a label of post %s is outside its text", l.ID)
		}
		e.Entities, e.Events = l.Entities, l.Events
		labelled = append(labelled, e)
	}
	return labelled, nil
}
