package mention_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"twical/internal/mention"
	"twical/internal/mention/mentiontest"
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

func TestSpellingsShareAKey(t *testing.T) {
	seen := map[string]bool{}
	for _, spellings := range [][]string{
		{"Miner's Day", "miners day", "#MinersDay", "#minersday", "MINER’S  DAY"},
		{"Zoé Lindqvist", "zoe lindqvist", "Ｚｏｅ Lindqvist"},
		{"The Paper Moons", "Paper Moons", "#ThePaperMoons", "paper-moons"},
		{"Salt & Iron", "Salt and Iron", "#SaltAndIron"},
		{"R.V.K.", "RVK", "#rvk"},
		{"Gravel Cup 2"}, {"Gravel Cup 3"},
	} {
		key := mention.EntityKey(spellings[0])
		if seen[key] {
			t.Errorf("%q has another name's key", spellings[0])
		}
		seen[key] = true
		for _, s := range spellings {
			if got := mention.EntityKey(s); got != key {
				t.Errorf("%q has key %q, but %q has %q", s, got, spellings[0], key)
			}
		}
	}
}

func TestSplitHashtag(t *testing.T) {
	for tag, want := range map[string]string{
		"#NationalKiteDay": "National Kite Day", "#RVK190": "RVK 190", "#RVKFinal": "RVK Final", "#ePhone6s": "ePhone 6s",
		"#McRaeFight": "McRae Fight", "#kite_day": "kite day", "#kiteday": "kiteday", "#E7": "E7", "#": "",
		"#RVKfloods": "RVK floods", "#RVKs": "RVKs", "#RVKStorm": "RVK Storm", "#RVKOpen": "RVK Open",
	} {
		if got := mention.SplitHashtag(tag); got != want {
			t.Errorf("SplitHashtag(%q) = %q, want %q", tag, got, want)
		}
	}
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
		if got := r.Opening == original.Opening || r.Closing == original.Closing; got != isCopy {
			t.Errorf("%q: copy = %v", variant, got)
		}
	}
}

func fullRecord(t testing.TB) mention.Record {
	return record(t, post.Post{
		ID: "at://did/1", Source: post.SourceBluesky, User: "a", RetweetOf: "0",
		CreatedAt: time.Date(2026, 3, 10, 14, 0, 0, 5, time.FixedZone("", -4*3600)),
		Text:      "Go [Blue Atlas] Live! *Plays* in [Varrow] {March 3-4|e-7,-6} with quiet songs",
	})
}

func TestRecordSurvivesEncoding(t *testing.T) {
	want := fullRecord(t)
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
	encoded[0] = 9
	if _, err := got.Decode(encoded); err == nil || !strings.Contains(err.Error(), "version 9") {
		t.Errorf("unknown version: %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	seed := fullRecord(f)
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

func TestExemplarsAreEachPairsLowestKeys(t *testing.T) {
	var batch []mention.Record
	keys := map[string][]mention.PostKey{}
	for i := range 60 {
		r := record(t, post.Post{ID: fmt.Sprint(i), Text: fmt.Sprintf("[Band %d] {tomorrow|r1}", i%3)})
		batch = append(batch, r, r) // a duplicate takes no second place
		keys[r.Entities[0].Key] = append(keys[r.Entities[0].Key], r.Key())
	}
	for i, got := range mention.Exemplars(batch) {
		lowest := slices.Sorted(slices.Values(keys[batch[i].Entities[0].Key]))[:mention.EvidencePool]
		if want := slices.Contains(lowest, batch[i].Key()); got != want {
			t.Errorf("post %s: needed = %v", batch[i].ID, got)
		}
	}
}
