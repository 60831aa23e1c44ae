package corpus

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
)

// ReadTimeML reads the EVENT tags of a TimeML article, as an example per line of its TEXT.
func ReadTimeML(path string) ([]Example, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoder := xml.NewDecoder(file)
	examples := []Example{{Lang: "en", Events: []Range{}}}
	within := map[string]bool{}
	for {
		next, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return examples, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		switch part := next.(type) {
		case xml.StartElement:
			within[part.Name.Local] = true
		case xml.EndElement:
			within[part.Name.Local] = false
		case xml.CharData:
			if !within["TEXT"] {
				continue
			}
			for line := range strings.Lines(string(part)) {
				e := &examples[len(examples)-1]
				if within["EVENT"] {
					e.Events = append(e.Events, Range{len(e.Text), len(e.Text) + len(line)})
				}
				if e.Text += line; strings.HasSuffix(line, "\n") {
					examples = append(examples, Example{Lang: "en", Events: []Range{}})
				}
			}
		}
	}
}
