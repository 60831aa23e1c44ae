package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"twical/internal/rank"
)

func TestAStoreSaysThatItUsesNoOtherRankingModel(t *testing.T) {
	const post = `{"id":"1","created_at":"2026-03-10T12:00:00Z","text":"Blue Atlas play Harbor Hall on March 13"}`
	models, store := t.TempDir(), t.TempDir()
	file, err := rank.Shipped().Marshal()
	if err == nil {
		err = os.WriteFile(filepath.Join(models, rank.FileName), file, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	_, said := storeCommand(t, 0, post, "ingest", "--data", store, "--models", models, "-")
	wantSaid(t, said, "ranks with the built-in model", rank.FileName)
	if _, said := storeCommand(t, 0, post, "ingest", "--data", store, "-"); strings.Contains(said, rank.FileName) {
		t.Errorf("without --models, it says %q", said)
	}
}

func TestASettingSaysWhenItMakesANewStore(t *testing.T) {
	store := filepath.Join(t.TempDir(), "stroe")
	_, said := storeCommand(t, 0, "", "hide", "--data", store, "Blue Atlas")
	wantSaid(t, said, "no store in "+store)
	if _, said := storeCommand(t, 0, "", "hide", "--data", store, "Corvid Motors"); strings.Contains(said, "no store") {
		t.Errorf("the second time, it says %q", said)
	}
}
