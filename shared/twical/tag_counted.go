package twical

import (
	"bytes"
	"encoding/json"

	"twical/internal/mention"
	"twical/internal/nlp/docjson"
	"twical/shared/post"
)

// JSON returns the line that WriteJSON writes for one post. If a calendar would count the post, the
// line has one more key, "counted", with the names and days that it would count.
func (t *Tagger) JSON(p Post) ([]byte, error) {
	tagger := t.borrow()
	defer t.idle.Put(tagger)
	tagged := tagger.Tag(&p)
	line := new(docjson.Encoder).Append(nil, tagged)
	record, ok := mention.FromDoc(tagged)
	if !ok {
		return line, nil
	}
	var counted struct {
		Entities []string   `json:"entities"`
		Dates    []post.Day `json:"dates"`
	}
	for _, entity := range record.Entities {
		counted.Entities = append(counted.Entities, entity.Text)
	}
	for _, date := range record.Dates {
		counted.Dates = append(counted.Dates, date.Day)
	}
	value, err := json.Marshal(counted)
	return bytes.Join([][]byte{bytes.TrimSuffix(line, []byte("}\n")), []byte(`,"counted":`), value, []byte("}\n")}, nil), err
}
