package namekey

import (
	"slices"
	"testing"
)

func TestSpellingsShareAKey(t *testing.T) {
	seen := map[string]bool{}
	for _, spellings := range [][]string{
		{"Miner's Day", "miners day", "#MinersDay", "#minersday", "MINER’S  DAY"},
		{"Zoé Lindqvist", "zoe lindqvist", "Ｚｏｅ Lindqvist"},
		{"The Paper Moons", "Paper Moons", "#ThePaperMoons", "paper-moons"},
		{"Salt & Iron", "Salt and Iron", "#SaltAndIron"},
		{"R.V.K.", "RVK", "#rvk"},
		{"Varrow Zoo", "@VarrowZoo", "@varrowzoo.bsky.social", "@varrow_zoo@example.org"},
		{"$CAT", "$cat"}, {"Cat"},
		{"Gravel Cup 2"}, {"Gravel Cup 3"},
	} {
		key := Of(spellings[0])
		if seen[key] {
			t.Errorf("%q has another name's key", spellings[0])
		}
		seen[key] = true
		for _, s := range spellings {
			if got := Of(s); got != key {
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
		if got := SplitHashtag(tag); got != want {
			t.Errorf("SplitHashtag(%q) = %q, want %q", tag, got, want)
		}
	}
}

func TestSplitHashtagByWords(t *testing.T) {
	isWord := func(word string) bool { return slices.Contains([]string{"kite", "kit", "e", "day"}, word) }
	for tag, want := range map[string]string{"#kiteday": "Kite Day", "#kitefest": "kitefest", "#KiteFest": "Kite Fest"} {
		if got := SplitHashtagByWords(tag, isWord); got != want {
			t.Errorf("%q gave %q, want %q", tag, got, want)
		}
	}
}
