package labelled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"twical/internal/corpus"
	"twical/shared/post"
)

const anExample = `a post such as {"text": "Blue Atlas tours", "entities": [[0, 10]]}`

// jsonStart tells JSON from CoNLL whose first word is a bracket.
var jsonStart = regexp.MustCompile(`^\s*(\[\s*)?(\{\s*["'}]|\]\s*$)`)

func startsAsJSON(content []byte) bool { return jsonStart.Match(content) }

// readJSON reads records that follow one another or stand in an array. With an error it returns
// the offset of the record.
func (r *reader) readJSON(content []byte) (at int, err error) {
	decoder := json.NewDecoder(bytes.NewReader(content))
	for decoder.More() {
		at = len(content) - len(bytes.TrimLeft(content[decoder.InputOffset():], " \t\r\n"))
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			if whole := new(json.SyntaxError); content[at] == '[' && errors.As(json.Unmarshal(content[at:], new(any)), &whole) {
				at += int(whole.Offset) - 1
			}
			return at, fmt.Errorf("each record must be %s: %w", anExample, err)
		}
		whole := gjson.ParseBytes(value)
		if !whole.IsArray() {
			err = r.addRecord(whole)
		} else {
			start := at
			whole.ForEach(func(_, record gjson.Result) bool {
				at, err = start+record.Index, r.addRecord(record)
				return err == nil
			})
		}
		if err != nil {
			return at, err
		}
	}
	if rest := bytes.TrimSpace(content[decoder.InputOffset():]); len(rest) > 0 {
		return int(decoder.InputOffset()), fmt.Errorf("a stray %q follows this record", rest[0])
	}
	return 0, nil
}

func (r *reader) addRecord(record gjson.Result) error {
	if record.Get("data").IsObject() {
		return r.addTask(record)
	}
	e, err := postOf(record)
	if err != nil {
		return err
	}
	// Look for an annotation tool's labels first. The tool also exports the keys that were imported into it, and
	// those are not corrected.
	items, isTyped := toolLabels(record)
	if !isTyped {
		return r.addLayers(e, record)
	}
	spans, err := r.newText(e.Text).spans(items, !record.Get("annotation_id").Exists())
	r.addTyped(e, spans)
	return err
}

// postOf reads a post without its labels.
func postOf(record gjson.Result) (e corpus.Example, err error) {
	text := record.Get("text")
	if !text.Exists() {
		text = record.Get("data") // older versions of doccano
	}
	switch {
	case text.Type != gjson.String:
		return e, errors.New(`this record has no "text": it must be ` + anExample)
	case len(text.Str) > maxTextBytes:
		return e, errLongText
	}
	e = corpus.Example{ID: record.Get("id").String(), Source: record.Get("source").Str, Lang: record.Get("lang").Str, Text: text.Str}
	if at := record.Get("created_at").String(); at != "" {
		if e.CreatedAt, err = time.Parse(time.RFC3339, at); err != nil && record.Get("dates").IsArray() {
			return e, fmt.Errorf(`"created_at" is %.40q, and must be a time such as 2026-03-10T14:00:00Z`, at)
		}
	}
	return e, nil
}

// toolLabels returns the spans of a record from doccano, or from Label Studio as JSON-MIN.
func toolLabels(record gjson.Result) (items []gjson.Result, found bool) {
	if record.Get("annotation_id").Exists() { // the key of the spans is the user's choice
		record.ForEach(func(_, value gjson.Result) bool {
			if value.IsArray() && value.Get("0.labels").Exists() {
				items = append(items, value.Array()...)
			}
			return true
		})
		return items, true
	}
	for _, key := range []string{"label", "labels", "annotations"} {
		if list := record.Get(key); list.IsArray() && list.Get("0").Type != gjson.String { // strings are classes of the whole text
			return list.Array(), true
		}
	}
	// doccano with relations or intents
	list := record.Get("entities")
	return list.Array(), record.Get("relations").IsArray() || record.Get("cats").IsArray() || list.Get("0.start_offset").Exists()
}

// addTask adds a task of Label Studio. Predictions, drafts and skipped annotations are not labels.
func (r *reader) addTask(task gjson.Result) error {
	e, err := postOf(task.Get("data"))
	if err != nil {
		return err
	}
	done := slices.DeleteFunc(append(task.Get("annotations").Array(), task.Get("completions").Array()...), func(a gjson.Result) bool {
		return a.Get("was_cancelled").Bool()
	})
	if len(done) == 0 {
		r.unlabelled++
		return nil
	}
	if len(done) > 1 {
		r.disputed++
	}
	chosen := slices.IndexFunc(done, func(a gjson.Result) bool { return a.Get("ground_truth").Bool() })
	if chosen < 0 {
		chosen = len(done) - 1
	}
	spans, err := r.newText(e.Text).spans(done[chosen].Get(`result.#(value.labels)#.value`).Array(), false)
	r.addTyped(e, spans)
	return err
}

// addLayers adds a post that has a key for each layer, as 'twical tag' prints it.
func (r *reader) addLayers(e corpus.Example, record gjson.Result) error {
	text := r.newText(e.Text)
	var typed []span
	for _, l := range []struct {
		key    string
		ranges *[]corpus.Range
	}{{"entities", &e.Entities}, {"events", &e.Events}, {"places", &e.Places}} {
		list := record.Get(l.key)
		if list.Type == gjson.Null {
			continue
		}
		if !list.IsArray() {
			return fmt.Errorf("%q must be a list of spans, in %s", l.key, anExample)
		}
		spans, err := text.spans(list.Array(), false)
		if err != nil {
			return err
		}
		*l.ranges = []corpus.Range{}
		for _, s := range spans {
			if l.key == "entities" && s.kind != "" {
				typed = append(typed, s)
			} else {
				*l.ranges = append(*l.ranges, s.bytes)
			}
		}
	}
	err := readDays(&e, record)
	if typed != nil {
		r.addTyped(e, typed)
	} else {
		r.posts = append(r.posts, e)
	}
	return err
}

// readDays reads the layers that are days: plain lists of them, or the dates that 'twical tag' prints.
func readDays(e *corpus.Example, record gjson.Result) error {
	var lists struct {
		Times   [][2]string
		Off     []post.Day
		MovedTo []post.Day `json:"moved_to"`
	}
	if err := json.Unmarshal([]byte(record.Raw), &lists); err != nil {
		return err
	}
	e.Times, e.Off, e.MovedTo = lists.Times, lists.Off, lists.MovedTo
	dates := record.Get("dates")
	// A line from 'twical tag' may lack the time from which "tomorrow" counts: the post had none, or is a
	// retweet, whose dates count from its original's time. Its dates are then not taken as labels.
	if !dates.IsArray() || record.Get("tokens").Exists() && (e.CreatedAt.IsZero() || record.Get("retweet_of").Exists()) {
		return nil
	}
	e.Dates = []post.Day{}
	for _, date := range dates.Array() {
		day, err := post.ParseDay(cmp.Or(date.Get("date").Str, date.Str))
		if err != nil {
			return fmt.Errorf("%.80s is not a date such as 2026-03-13", date.Raw)
		}
		e.Dates = append(e.Dates, day)
	}
	return nil
}
