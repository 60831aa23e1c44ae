package labelled

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"twical/internal/corpus"
)

// Every post here is invented.
const fire = `"text": "🔥🔥 Émile Vale tours Oslo"`

func task(annotations string) string {
	return `[{"id": 1, "data": {` + fire + `}, "annotations": [` + annotations + `], "predictions": [{"result": [` + region(20, 24, "Oslo", "LOC") + `]}]}]`
}

func region(start, end int, text, label string) string {
	return fmt.Sprintf(`{"type": "labels", "value": {"start": %d, "end": %d, "text": %q, "labels": [%q]}}`, start, end, text, label)
}

var (
	byPoints = region(3, 13, "Émile Vale", "PER") + "," + region(14, 19, "tours", "Event")
	formats  = map[string]string{
		"pairs":               `{` + fire + `, "entities": [[3, 13]], "events": [[14, 19]]}`,
		"tag":                 `{` + fire + `, "created_at": null, "tokens": [], "entities": [{"text": "Émile Vale", "start": 3, "end": 13}], "events": [{"text": "tours", "start": 14, "end": 19}], "dates": []}`,
		"words alone":         `{` + fire + `, "entities": [{"text": "Émile Vale"}], "events": ["tours"]}`,
		"spaCy":               `{` + fire + `, "entities": [[3, 13, "PER"], [14, 19, "EVENT"], [20, 24, "DATE"]]}`,
		"doccano":             `{"id": 1, ` + fire + `, "label": [[5, 16, "PER"], [16, 21, "event"]], "entities": [[20, 24]], "Comments": []}`,
		"doccano, imported":   `{` + fire + `, "label": [[3, 13, "PER"], [14, 19, "event"]]}`,
		"doccano's relations": `{` + fire + `, "entities": [{"id": 1, "label": "PER", "start_offset": 5, "end_offset": 15}, {"label": "event", "start_offset": 16, "end_offset": 21}], "relations": []}`,
		"Label Studio":        task(`{"result": [` + byPoints + `, {"type": "choices", "value": {"choices": ["x"]}}]}, {"was_cancelled": true, "result": []}`),
		"its ground truth":    task(`{"ground_truth": true, "result": [` + byPoints + `]}, {"result": []}`),
		"its old offsets":     task(`{"result": [` + region(5, 15, "Émile Vale", "PER") + "," + region(16, 21, "tours", "Event") + `]}`),
		"its JSON-MIN":        `[{` + fire + `, "annotation_id": 4, "ner": [{"start": 3, "end": 13, "text": "Émile Vale", "labels": ["PER"]}, {"start": 14, "end": 19, "labels": ["EVENT"]}]}]`,
		"CoNLL 2003":          "-DOCSTART- -X- O\n\n[ -X- _ O\nÉmile -X- _ B-PER\nVale -X- _ I-PER\ntours -X- _ B-EVENT\n",
		"IOB1":                "# id = 1\r\n[\tO\r\nÉmile\tI-PER\r\nVale\tI-PER\t\r\ntours\tI-EVENT\r\n#\tO\r\n\t\r\n",
		"numbered BIOES":      "1\tÉmile\tB-PER\r2\tVale\tE-PER\r3\ttours\tS-EVENT",
	}
)

func spelled(e corpus.Example) string {
	var layers [2][]string
	for i, ranges := range [][]corpus.Range{e.Entities, e.Events} {
		for _, r := range ranges {
			layers[i] = append(layers[i], e.Text[r[0]:r[1]])
		}
	}
	return fmt.Sprintf("%s %q", e.Lang, layers)
}

func mustParse(t *testing.T, content string) *File {
	t.Helper()
	f, err := parse("set", []byte(content))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestEveryFormatGivesTheSameSpans(t *testing.T) {
	for name, content := range formats {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "set")
			wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
			for _, saved := range []string{content, "\ufeff" + content, wide} {
				if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
					t.Fatal(err)
				}
				f, err := Read(path)
				if err != nil {
					t.Fatal(err)
				}
				if got := spelled(f.Posts[0]); len(f.Posts) != 1 || got != `en [["Émile Vale"] ["tours"]]` || f.Posts[0].Dates != nil {
					t.Errorf("got %s of %+v", got, f.Posts)
				}
			}
		})
	}
}

func TestAFileOfNamesLeavesEventPhrasesUnlabelled(t *testing.T) {
	f := mustParse(t, "Vale B-PER\nOslo B-LOC\n\nदिल्ली O\nमें O\nमेला O\nहै O\n")
	if second := f.Posts[1]; second.Entities == nil || second.Events != nil || second.Lang != "hi" || len(f.Posts[0].Entities) != 2 {
		t.Errorf("got %+v", f.Posts)
	}
	if want := `entity types are ignored, since the tagger marks names without types: ["LOC" "PER"]`; len(f.Notes) != 1 || f.Notes[0] != want {
		t.Errorf("got %q", f.Notes)
	}
}

func TestATaggedRetweetHasNoLabelledDates(t *testing.T) {
	const tagged = `"text": "Vale tours tomorrow", "created_at": "2026-03-12T14:00:00Z", "tokens": [], "entities": [], "dates": [{"date": "2026-03-11"}]}`
	f := mustParse(t, `{"retweet_of": "1", `+tagged+"\n{"+tagged)
	if retweet, own := f.Posts[0], f.Posts[1]; retweet.Dates != nil || len(own.Dates) != 1 {
		t.Errorf("the retweet has %v, and the other post %v", retweet.Dates, own.Dates)
	}
}

func TestPostsThatAreLeftOutAreCounted(t *testing.T) {
	f := mustParse(t, formats["pairs"]+`{"text": "salut", "lang": "fr", "entities": []} {"text": "hello"}`+task(""))
	if got := strings.Join(f.Notes, "; "); len(f.Posts) != 1 || got != `left out 1 post in "fr", a language without models; left out 2 posts without labels` {
		t.Errorf("got %d posts and %s", len(f.Posts), got)
	}
}

func TestAFaultNamesItsLineAndCause(t *testing.T) {
	good := formats["pairs"]
	for content, want := range map[string]string{
		"\n" + `{"text": "ab", "entities": [[1, 3]]}`:                           "set:2: a span, [1, 3], is not",
		`{"text": "ab", "entities": [[0.5, 2]]}`:                                "is not [start, end]",
		`{"text": "ab cd", "entities": [{"text": "cd", "start": 0, "end": 2}]}`: `has the offsets of "ab"`,
		`{"text": "ab ab", "entities": ["ab"]}`:                                 "stands in the text 2 times",
		`{"text": "ab", "entities": {"urls": []}}`:                              "must be a list",
		`{"text": "ab", "dates": ["Friday"]}`:                                   "is not a date",
		`{"text": "ab", "created_at": "3/4", "dates": []}`:                      `"created_at" is "3/4"`,
		good + "\n" + `{"text": "ab"`:                                           "set:2: each record",
		good + "\n" + good + "}":                                                "set:2: a stray",
		"[\n" + good + ",\n" + `{"body": "ab"}]`:                                `set:3: this record has no "text"`,
		"[\n" + good + ",\n" + `{"text" "ab"}` + "\n]":                          "set:3: each record",
		`{"text": "` + strings.Repeat("a", maxTextBytes+1) + `", "events": []}`: "longer than",
		`{"text": "ab"}`:          "no post with",
		"":                        "no post with",
		"Vale B-PER\n#Oslo LOC\n": "set:2: \"#Oslo LOC\" is neither",
		"Vale O\n\xc9mile O\n":    "set:2: this is not text in UTF-8",
		"PK\x03\x04":              "zip archive",
	} {
		if _, err := parse("set", []byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestSpansThatCannotBeMarkedAreNamed(t *testing.T) {
	posts := mustParse(t, `{"text": "$ATLS and Blue Atlas Tour reopens", "entities": [[0, 5], [10, 20], [10, 25]], "events": [[21, 25], [28, 33]]}`).Posts
	kept, notes := Markable(posts)
	if got := spelled(kept[0]); got != `en [["Blue Atlas Tour"] ["opens"]]` || len(posts[0].Entities) != 3 {
		t.Errorf("got %s", got)
	}
	for i, want := range []string{`1 span, such as "$ATLS"`, `2 spans, such as "Blue Atlas"`, `1 span, such as "opens"`} {
		if len(notes) != 3 || !strings.Contains(notes[i], want) {
			t.Fatalf("%q does not say %q", notes, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, content := range formats {
		f.Add([]byte(content))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		file, err := parse("set", content)
		if err != nil {
			return
		}
		kept, _ := Markable(file.Posts)
		for i, e := range kept {
			spelled(file.Posts[i]) // panics on a span outside its text
			if l := e.Tokenized(1); len(l.Entities) != len(e.Entities) || len(l.Events) != len(e.Events) {
				t.Errorf("the trainer loses a span of %+v", e)
			}
		}
	})
}
