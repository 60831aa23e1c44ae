//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"twical/shared/store/sqlite"
	"twical/shared/twical"
)

func TestTheSoaksCheckPassesOnlyAStoreOfTheSamePosts(t *testing.T) {
	// Invented posts.
	file := func(posts int, band string) string {
		text := "id,user,created_at,text\n"
		for n := range posts {
			text += fmt.Sprintf("%d,fan%[1]d,2026-03-10T12:00:00Z,%s plays a concert at Harbor Hall on March 20 (row %[1]d)\n", n+1, band)
		}
		path := filepath.Join(t.TempDir(), "posts.csv")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	dir, stored := t.TempDir(), file(5, "Blue Atlas")
	store, err := twical.Open(t.Context(), sqlite.Folder(dir), twical.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	if _, err := store.Add(t.Context(), twical.Files(stored)); err != nil {
		t.Fatal(err)
	}

	if err := checkStore(t.Context(), dir, stored); err != nil {
		t.Errorf("the same posts: %v", err)
	}
	for want, posts := range map[string]string{"6 posts counted": file(6, "Blue Atlas"), "entries differ": file(5, "Mira Voss")} {
		if err := checkStore(t.Context(), dir, posts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
