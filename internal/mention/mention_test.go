package mention_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protowire"

	"twical/internal/mention"
	"twical/internal/mention/mentiontest"
	"twical/internal/nlp/doc"
	"twical/shared/post"
)

// All posts in these tests are invented.

func record(t testing.TB, p post.Post) mention.Record {
	t.Helper()
	r, ok := mention.FromDoc(mentiontest.Doc(p))
	if !ok {
		t.Fatalf("%q gave no record", p.Text)
	}
	return r
}

func TestAPostNeedsAnEntityAndADate(t *testing.T) {
	for _, text := range []string{"[Blue Atlas] *plays*", "a *concert* {tomorrow|r1}", "[?!] {tomorrow|r1}"} {
		if r, ok := mention.FromDoc(mentiontest.Doc(post.Post{Text: text})); ok {
			t.Errorf("%q gave %+v", text, r)
		}
	}
}

func TestOnePostAddsALimitedAmount(t *testing.T) {
	var text strings.Builder
	text.WriteString("[" + strings.Repeat("Long ", 50) + "Name] ")
	for i := range 300 {
		fmt.Fprintf(&text, "[Band %d] *plays%d* {then|e%d}, ", i, i, i)
	}
	r := record(t, post.Post{Text: text.String()})
	if len(r.Entities) != mention.MaxEntities || len(r.Phrases) != mention.MaxPhrases || len(r.Dates) != mention.MaxDates {
		t.Errorf("kept %d entities, %d phrases and %d dates", len(r.Entities), len(r.Phrases), len(r.Dates))
	}
	if r.Entities[0].Text != "Band 0" {
		t.Errorf("kept %q", r.Entities[0].Text)
	}
}

func TestCopiesShareAFingerprint(t *testing.T) {
	const text = "[Blue Atlas] *releases* a second album of quiet songs about the sea {on Friday|w3}"
	original := record(t, post.Post{Text: text})
	for variant, isCopy := range map[string]bool{
		"RT @someone: " + text:                     true,
		text + " https://example.com/1 #music 17":  true,
		"Wow, look at this: " + text:               true,
		text + " and I for one cannot wait for it": true,
		"so [Blue Atlas] is *out* {on Friday|w3}":  false,
	} {
		r := record(t, post.Post{Text: variant})
		if got := r.Copies(&original); got != isCopy {
			t.Errorf("%q: copy = %v", variant, got)
		}
	}
}

func TestNearCopiesMatch(t *testing.T) {
	const text = " claim a free [Blue Atlas] ticket {on Friday|w3} "
	a, b := record(t, post.Post{Text: "zib" + text + "wug"}), record(t, post.Post{Text: "zab" + text + "wog"})
	if !a.Copies(&b) {
		t.Errorf("signatures %v and %v do not match", a.Signature, b.Signature)
	}
}

func fullRecord() mention.Record {
	d := mentiontest.Doc(post.Post{
		Variant: 7, Alias: "12", EditedAt: time.Unix(1773200000, 9).UTC(), Unquotable: true, Bot: true, CardBytes: 5,
		ID: "at://did/1", Source: post.SourceBluesky, User: "a", RetweetOf: "0",
		CreatedAt: time.Date(2026, 3, 10, 14, 0, 0, 5, time.FixedZone("", -4*3600)),
		Text:      "RT @b: I say Go [Blue Atlas] Live? *Plays* in [Varrow] {March 3-4|e-7,-6} with quiet songs",
	})
	d.Places = d.Entities[1:]
	d.Dates[0].Clock = doc.Clock{Minute: 1170, Offset: -240, HasTime: true, HasOffset: true}
	d.Dates[0].Status, d.Dates[0].Sense = doc.Postponed, doc.Deadline|doc.Stamp
	r, _ := mention.FromDoc(d)
	return r
}

func TestRecordSurvivesEncoding(t *testing.T) {
	want := fullRecord()
	encoded := want.Append(nil)
	var got mention.Record
	rest, err := got.Decode(append(slices.Clone(encoded), "next"...))
	if err != nil || string(rest) != "next" || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, %q, %v\nwant %+v", got, rest, err, want)
	}
	if strings.Contains(string(encoded), "quiet") {
		t.Error("the record holds the post's text")
	}
	for n := range len(encoded) {
		if _, err := got.Decode(encoded[:n]); !errors.Is(err, mention.ErrCorrupt) {
			t.Errorf("cut at %d: %v", n, err)
		}
	}
}

func TestDecodeSkipsFieldsThatItDoesNotKnow(t *testing.T) {
	want := fullRecord()
	message, _ := want.MarshalBinary()
	message = protowire.AppendString(protowire.AppendTag(message, 900, protowire.BytesType), "from a later version")
	var got mention.Record
	if err := got.UnmarshalBinary(message); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestCashtagsAndSubjectHandlesAreEntities(t *testing.T) {
	for text, want := range map[string]string{
		"$ACME *reports* {on Friday|w3}":                       "$acme",
		"wow, @VarrowZoo *opens* {on Friday|w3}":               "varrowzoo",
		"@ann @bob *see* you at [Varrow] {on Friday|w3}":       "varrow",
		"RT @ann: [Varrow] *opens* {on Friday|w3} thanks @bob": "varrow",
	} {
		if r := record(t, post.Post{Text: text}); len(r.Entities) != 1 || r.Entities[0].Key != want {
			t.Errorf("%q has entities %+v", text, r.Entities)
		}
	}
}

func TestSharesOfOneCardAreOneText(t *testing.T) {
	share := func(words string) *mention.Record {
		return new(record(t, post.Post{Text: words + "\n[Varrow] *opens* {tomorrow|r1}", CardBytes: len("Varrow opens tomorrow")}))
	}
	a, b := share("what a thing to happen"), share("nobody asked for this")
	if !a.Copies(b) || !a.Dates[0].InCard {
		t.Errorf("%+v and %+v are independent", a, b)
	}
}

func FuzzDecode(f *testing.F) {
	seed := fullRecord()
	f.Add(seed.Append(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second mention.Record
		if _, err := first.Decode(data); err != nil {
			return
		}
		encoded := first.Append(nil)
		if _, err := second.Decode(encoded); err != nil || !slices.Equal(second.Append(nil), encoded) {
			t.Fatalf("%+v came back as %+v, %v", first, second, err)
		}
	})
}
