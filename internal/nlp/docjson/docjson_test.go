package docjson

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
	"twical/shared/post"
)

func TestAppend(t *testing.T) {
	tagged := doc.Doc{
		Post: &post.Post{
			ID: "1", URL: "https://example.com/1", Source: post.SourceBluesky, Text: "🎉 Zoë plays Friday",
			CreatedAt: time.Date(2026, 3, 10, 18, 0, 0, 0, time.UTC), UTCOffset: -4 * 3600, HasOffset: true,
		},
		Lang: "en", IsEvent: true,
		Tokens:   []token.Token{{Start: 0, End: 4}, {Start: 5, End: 9}, {Start: 10, End: 15}, {Start: 16, End: 22}},
		POS:      []string{"UH", "NNP", "VBZ", "NNP"},
		Entities: []doc.Span{{First: 1, End: 2}},
		Events:   []doc.Span{{First: 2, End: 3}},
		Dates: []doc.Date{{Span: doc.Span{First: 3, End: 4}, Day: post.NewDay(2026, 3, 13), Status: doc.Rescheduled,
			Clock: doc.Clock{Minute: 20*60 + 5, Offset: -210, HasTime: true, HasOffset: true}}},
		Places: []doc.Span{{First: 1, End: 2}},
	}
	bare := doc.Doc{Post: &post.Post{ID: "2", User: "ann", URL: "https://example.com/2", Unquotable: true, Text: "a\u009b\x1b\"\u2028"}, Lang: "fr"}

	var e Encoder
	got := string(e.Append(e.Append(nil, &tagged), &bare))
	want := `{"id":"1","source":"bluesky","created_at":"2026-03-10T14:00:00-04:00","lang":"en","text":"🎉 Zoë plays Friday","is_event":true,` +
		`"tokens":[{"text":"🎉","start":0,"end":1,"pos":"UH"},{"text":"Zoë","start":2,"end":5,"pos":"NNP"},` +
		`{"text":"plays","start":6,"end":11,"pos":"VBZ"},{"text":"Friday","start":12,"end":18,"pos":"NNP"}],` +
		`"entities":[{"text":"Zoë","start":2,"end":5}],"events":[{"text":"plays","start":6,"end":11}],` +
		`"dates":[{"text":"Friday","start":12,"end":18,"date":"2026-03-13","time":"20:05","offset":"-03:30","status":"rescheduled"}],` +
		`"url":"https://example.com/1","places":[{"text":"Zoë","start":2,"end":5}]}` + "\n" +
		`{"id":"2","created_at":null,"lang":"fr","text":"a\u009b\u001b\"\u2028","is_event":false,"tokens":[],"entities":[],"events":[],"dates":[],"user":"ann","places":[]}` + "\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestAnyTextComesBackThroughTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := strings.Repeat("a", rapid.IntRange(0, 1100).Draw(t, "padding")) + rapid.String().Draw(t, "before")
		word := strings.ReplaceAll(rapid.String().Draw(t, "word"), "\n", "") // which no token holds
		d := doc.Doc{Post: &post.Post{ID: word, Text: before + word}, Tokens: []token.Token{{Start: int32(len(before)), End: int32(len(before + word))}}}
		var got struct {
			ID, Text string
			Tokens   []struct {
				Text       string
				Start, End int
			}
		}
		if err := json.Unmarshal(new(Encoder).Append(nil, &d), &got); err != nil {
			t.Fatal(err)
		}
		if first := got.Tokens[0]; got.ID != word || got.Text != d.Post.Text || first.Text != word || string([]rune(got.Text)[first.Start:first.End]) != word {
			t.Fatalf("got %+v", got)
		}
	})
}

func TestEveryTokenComesBackFromAGeneralDecoder(t *testing.T) {
	pieces := []string{"a", "word", " ", " ", "\n", `"`, `\`, "\x7f", "é", "’", "\u2028", "🔥", "कल", strings.Repeat("long", 9), strings.Repeat(" ", 300)}
	tags := []string{"NN", "PRP$", `"`, "", "A_VERY_LONG_TAG"}
	random := rand.New(rand.NewPCG(1, 1))
	var encoder Encoder
	for range 2000 {
		d := doc.Doc{Post: new(post.Post)}
		for range random.IntN(50) {
			d.Post.Text += pieces[random.IntN(len(pieces))]
		}
		d.Tokens = new(token.Tokenizer).Split(d.Post.Text)
		for range d.Tokens {
			d.POS = append(d.POS, tags[random.IntN(1+random.IntN(len(tags)))])
		}
		var got struct {
			Text   string
			Tokens []struct {
				Text, POS  string
				Start, End int
			}
		}
		line := encoder.Append(nil, &d)
		if err := json.Unmarshal(line, &got); err != nil || got.Text != d.Post.Text || len(got.Tokens) != len(d.Tokens) || bytes.ContainsAny(line, "\x7f\u2028") {
			t.Fatalf("%q gave %s: %v", d.Post.Text, line, err)
		}
		points := []rune(got.Text)
		for i, g := range got.Tokens {
			before, want := d.Post.Text[:d.Tokens[i].Start], d.Post.Text[d.Tokens[i].Start:d.Tokens[i].End]
			if g.Text != want || g.POS != d.POS[i] || g.Start != utf8.RuneCountInString(before) || string(points[g.Start:g.End]) != want {
				t.Fatalf("%q: token %d came back as %+v", d.Post.Text, i, g)
			}
		}
	}
}
