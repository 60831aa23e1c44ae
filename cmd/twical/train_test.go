package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func savedAs(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// tagAndCorrect tags invented posts in the jargon of a game, and corrects the spans as a user would.
func tagAndCorrect(t *testing.T, patterns ...string) string {
	t.Helper()
	names := []string{"quiet harbor", "paper moons", "salt road", "winter garden"}
	var posts, corrected strings.Builder
	for _, pattern := range patterns {
		for _, name := range names {
			fmt.Fprintf(&posts, pattern+"\n", name)
		}
	}
	tagged, _ := storeCommand(t, 0, posts.String(), "tag", "--at", "2026-03-10")
	for i, line := range strings.Split(strings.TrimSpace(tagged), "\n") {
		var p map[string]any
		if err := json.Unmarshal([]byte(line), &p); err != nil {
			t.Fatal(err)
		}
		text, _ := p["text"].(string)
		for layer, words := range map[string]string{"entities": names[i%len(names)], "events": "wipe"} {
			before, _, _ := strings.Cut(text, words)
			start := len([]rune(before))
			p[layer] = []any{map[string]any{"text": words, "start": start, "end": start + len(words)}}
		}
		if err := json.NewEncoder(&corrected).Encode(p); err != nil {
			t.Fatal(err)
		}
	}
	return savedAs(t, "corrected.jsonl", corrected.String())
}

func TestTagCorrectTrainAndEvalRaisesTheScore(t *testing.T) {
	training := tagAndCorrect(t, "the %s wipe is on Friday", "🔥 big wipe for %s tomorrow", "is there a wipe on %s this week?",
		"%s has a wipe at 8pm tonight", "so ready for the wipe in %s", "they said that %s gets its wipe on Monday")
	unseen := tagAndCorrect(t, "no sleep until the wipe hits %s on Sunday", "I think %s needs a wipe soon", "my friends all left %s after that wipe")
	f1 := func(args ...string) (entities, events float64) {
		table, _ := storeCommand(t, 0, "", append([]string{"eval", unseen}, args...)...)
		for i, score := range []*float64{&entities, &events} {
			if _, err := fmt.Sscan(strings.Split(strings.Split(table, "\n")[2+i], "|")[4], score); err != nil {
				t.Fatalf("%v: %s", err, table)
			}
		}
		return entities, events
	}
	models := t.TempDir()
	storeCommand(t, 0, "", "train", "--out", models, training)
	entitiesBefore, eventsBefore := f1()
	entities, events := f1("--models", models)
	t.Logf("entities %.3f to %.3f, event phrases %.3f to %.3f", entitiesBefore, entities, eventsBefore, events)
	if entities < entitiesBefore+0.1 || events <= eventsBefore {
		t.Error("the scores did not rise")
	}
}

func TestTrainSaysWhatItCannotLearn(t *testing.T) {
	const cashtag = "$ATLS B-TICKER\nfell O\n\n"
	models := filepath.Join(t.TempDir(), "models")
	_, said := storeCommand(t, exitFailure, "", "train", "--out", models, savedAs(t, "a.conll", cashtag))
	wantSaid(t, said, `can never mark 1 span, such as "$ATLS"`, "no entity or event phrase that the tagger can learn")
	_, said = storeCommand(t, exitFailure, "", "train", "--out", models, savedAs(t, "b.jsonl", `{"text": "May 3", "dates": ["2026-05-03"]}`))
	wantSaid(t, said, "dates come from rules")
	_, said = storeCommand(t, exitFailure, "", "train", "--out", models, savedAs(t, "b.jsonl", `{"text": "in Oslo", "places": ["Oslo"]}`))
	wantSaid(t, said, "places are learnt only with --corpora")
	if _, err := os.Stat(models); err == nil {
		t.Error("models were written")
	}
	mixed := savedAs(t, "c.conll", cashtag+"Vale B-PER\nsang O\n")
	for _, args := range [][]string{{"train", "--out", models, mixed}, {"eval", mixed}} {
		_, said = storeCommand(t, 0, "", args...)
		wantSaid(t, said, `such as "$ATLS"`, `entity types are ignored`, `["PER" "TICKER"]`)
	}
}
