package corpus

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"twical/internal/nlp/doc"
)

// writeFiles makes a folder of invented files.
func writeFiles(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if strings.HasSuffix(name, ".gz") {
			content = string(zipped(content))
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func zipped(content string) []byte {
	var file bytes.Buffer
	w := gzip.NewWriter(&file)
	_, _ = w.Write([]byte(content))
	_ = w.Close()
	return file.Bytes()
}

func readOne(t *testing.T, read func(string) ([]Example, error), content string) Example {
	t.Helper()
	examples, err := read(filepath.Join(writeFiles(t, map[string]string{"set": content}), "set"))
	if err != nil || len(examples) == 0 {
		t.Fatalf("got %d examples and %v", len(examples), err)
	}
	return examples[0]
}

func TestStreamsLeaveOutTestPostsAndTheirCopies(t *testing.T) {
	data := writeFiles(t, map[string]string{
		"reserved-ids.txt":                           "7\n",
		"english/wnut16/dev":                         "Vale\tB-person\n's\tO\ntour\tO\n",
		"english/twitter-supersense/ritter-eval.tsv": "so\tRB\tO\nlate\tJJ\tO\n",
		"model-labelled/en-stream.test.jsonl":        `{"text": "Salt &amp; Stone opens http://example.com/1"}`,
		"streams/invented/1.jsonl.gz": `{"id": "1", "text": "vale's TOUR!"}
{"id": "2", "text": "So late"}
{"id": "3", "text": "RT @a: Salt & Stone opens http://example.com/2"}
{"id": "4", "text": "a copy of what is reserved"}
{"id": "5", "text": "Vale's tour is late"}
{"id": "6", "text": "नया मेला", "lang": "hi"}
{"id": "7", "text": "A copy of what is reserved."}`,
	})
	heldOut, err := ReadHeldOut(data)
	if err != nil {
		t.Fatal(err)
	}
	posts, err := ReadStreams(data, "en", heldOut)
	if err != nil || len(posts) != 1 || posts[0].ID != "5" {
		t.Errorf("got %+v and %v, want post 5 alone", posts, err)
	}
}

func TestSpansCountCodePoints(t *testing.T) {
	e := readOne(t, ReadPosts, "\ufeff"+`{"text": "🔥 Émile Vale tours", "entities": [[2, 12]], "events": []}`)
	l := e.Tokenized(1)
	if !slices.Equal(l.Entities, []doc.Span{{First: 1, End: 3}}) || l.Events == nil || l.POS != nil {
		t.Errorf("got %+v", l)
	}
}

func TestBadLabelsNameTheirLine(t *testing.T) {
	for content, want := range map[string]string{
		"\n" + `{"text": "ab", "entities": [[1, 3]]}`: "set:2: a span",
		`{"text": "ab"`: "set:1: ",
	} {
		_, err := ReadPosts(filepath.Join(writeFiles(t, map[string]string{"set": content}), "set"))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestMentionsAreNotEntities(t *testing.T) {
	e := readOne(t, ReadEntities, "@vale\tB-PER\nBlue\tB-ORG\nAtlas\tI-ORG\nOslo\tB-LOC\n")
	if want := []Range{{6, 16}, {17, 21}}; !slices.Equal(e.Entities, want) {
		t.Errorf("got %v, want %v", e.Entities, want)
	}
}

func TestWebTagsBecomeTweetTags(t *testing.T) {
	var rows strings.Builder
	for _, row := range []string{"1-2 x _ _", "1 sold VBN SpaceAfter=No", "2 - HYPH SpaceAfter=No", "3 out RP _", "4 to IN _", "5 ( -LRB- _"} {
		f := strings.Fields(row)
		rows.WriteString(f[0] + "\t" + f[1] + "\t_\t_\t" + f[2] + "\t_\t_\t_\t_\t" + f[3] + "\n")
	}
	e := readOne(t, ReadWebPOS, "# a comment\n"+rows.String())
	if e.Text != "sold-out to (" || !slices.Equal(e.POS, []string{"JJ", "TO", "("}) {
		t.Errorf("got %q %q", e.Text, e.POS)
	}
}

func TestTimeMLEvents(t *testing.T) {
	e := readOne(t, ReadTimeML, `<TimeML><DCT>1998</DCT><TEXT>Salt &amp; Stone <EVENT eid="1">opened</EVENT> it.`+"\nMore.</TEXT></TimeML>")
	if len(e.Events) != 1 || e.Text[e.Events[0][0]:e.Events[0][1]] != "opened" || strings.Contains(e.Text, "More") {
		t.Errorf("got %+v", e)
	}
}

func TestTaughtLabelsNeedTheSameTokens(t *testing.T) {
	posts := []Example{{ID: "1", Text: "Blue Atlas tours!"}, {ID: "2", Text: "two words"}}
	taught, err := Taught(posts, zipped("1\t4\t0-2\t2-3\tNNP NNP VBZ .\n2\t3\t\t\tX X X\n3\t1\t\t\tX\n"))
	if err != nil || len(taught) != 1 {
		t.Fatalf("got %+v and %v", taught, err)
	}
	if e := taught[0]; !slices.Equal(e.Entities, []Range{{0, 10}}) || !slices.Equal(e.Events, []Range{{11, 16}}) || len(e.POS) != 4 {
		t.Errorf("got %+v", e)
	}
}
