package labelled

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/tidwall/gjson"

	"twical/internal/corpus"
)

// span is a labelled part of a text.
type span struct {
	bytes corpus.Range
	kind  string // its type, if it has one
}

// text turns the offsets that files give into bytes.
type text struct {
	content string
	// points has the byte offset of each code point and of the end. units has the same for UTF-16,
	// with -1 for the second half of a pair.
	points, units []int
	// starts and ends have the byte offsets of the tokens.
	starts, ends map[int]bool
}

func (r *reader) newText(content string) *text {
	t := &text{content: content, starts: map[int]bool{}, ends: map[int]bool{}}
	for i, c := range content {
		if t.points, t.units = append(t.points, i), append(t.units, i); utf16.RuneLen(c) == 2 {
			t.units = append(t.units, -1)
		}
	}
	t.points, t.units = append(t.points, len(content)), append(t.units, len(content))
	for _, token := range r.tokenizer.Split(content) {
		t.starts[int(token.Start)], t.ends[int(token.End)] = true, true
	}
	return t
}

// spans reads items such as [0, 4], [0, 4, "PER"] and {"start": 0, "end": 4, "text": "Vale"}.
func (t *text) spans(items []gjson.Result, fromDoccano bool) ([]span, error) {
	spans := make([]span, len(items))
	for i, item := range items {
		first := func(paths ...string) (value gjson.Result) {
			for _, path := range paths {
				if value = item.Get(path); value.Exists() {
					break
				}
			}
			return value
		}
		start, end, spelling := first("0", "start", "start_offset"), first("1", "end", "end_offset"), item.Get("text").Str
		var err error
		if item.Type == gjson.String || !start.Exists() && !end.Exists() && spelling != "" {
			spans[i].bytes, err = t.find(cmp.Or(item.Str, spelling))
		} else {
			spans[i].bytes, err = t.locate(start, end, spelling, fromDoccano)
		}
		if err != nil {
			return nil, fmt.Errorf("a span, %.100s, %w", strings.Join(strings.Fields(item.Raw), " "), err)
		}
		if item.Type != gjson.String {
			spans[i].kind = first("2", "labels.0", "label", "type").String()
		}
	}
	return spans, nil
}

// find places a span that is given by its words alone.
func (t *text) find(spelling string) (found corpus.Range, err error) {
	matches := 0
	for start := range t.starts {
		if end := start + len(spelling); t.ends[end] && end > start && t.content[start:end] == spelling {
			found, matches = corpus.Range{start, end}, matches+1
		}
	}
	if matches != 1 {
		err = fmt.Errorf(`stands in the text %s as whole words: give its "start" and "end"`, several(matches, "time"))
	}
	return found, err
}

// locate places a span by its offsets. They count code points, but doccano and old versions of
// Label Studio count in UTF-16, and both hand back imported offsets as they came. The two differ
// after an emoji. There the span's spelling decides, or for doccano the count that gives whole words.
func (t *text) locate(start, end gjson.Result, spelling string, fromDoccano bool) (corpus.Range, error) {
	byPoints, isInside := t.between(t.points, start, end)
	byUnits, fitsUnits := t.between(t.units, start, end)
	switch {
	case spelling != "" && isInside && t.spells(byPoints, spelling):
		return byPoints, nil
	case spelling != "" && fitsUnits && t.spells(byUnits, spelling):
		return byUnits, nil
	case spelling != "" && isInside:
		return byPoints, fmt.Errorf(`has the offsets of %.60q: correct "start" and "end", or remove both`, t.content[byPoints[0]:byPoints[1]])
	case spelling == "" && fromDoccano && fitsUnits && (t.isWhole(byUnits) || !isInside || !t.isWhole(byPoints)):
		return byUnits, nil
	case isInside:
		return byPoints, nil
	}
	return byPoints, fmt.Errorf("is not [start, end] within the text's %d code points", len(t.points)-1)
}

// between returns the bytes between two offsets, without white space at either end.
func (t *text) between(offsets []int, start, end gjson.Result) (r corpus.Range, ok bool) {
	for i, offset := range []gjson.Result{start, end} {
		n := offset.Int()
		if offset.String() != fmt.Sprint(n) || n < 0 || n >= int64(len(offsets)) || offsets[n] < 0 {
			return r, false
		}
		r[i] = offsets[n]
	}
	if r[0] >= r[1] {
		return r, false
	}
	r[0] = r[1] - len(strings.TrimLeftFunc(t.content[r[0]:r[1]], unicode.IsSpace))
	r[1] = r[0] + len(strings.TrimRightFunc(t.content[r[0]:r[1]], unicode.IsSpace))
	return r, r[0] < r[1]
}

func (t *text) isWhole(r corpus.Range) bool { return t.starts[r[0]] && t.ends[r[1]] }

// spells ignores white space, and the \n that Label Studio writes for a line break.
func (t *text) spells(r corpus.Range, spelling string) bool {
	squeeze := func(s string) string { return strings.Join(strings.Fields(strings.ReplaceAll(s, `\n`, " ")), "") }
	return squeeze(t.content[r[0]:r[1]]) == squeeze(spelling)
}
