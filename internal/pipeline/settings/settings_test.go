package settings

import (
	"crypto/rand"
	"errors"
	"fmt"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"twical/shared/store"
	"twical/shared/store/memory"
)

func TestUpdatesAtOnceAllStand(t *testing.T) {
	table := memory.New().Table
	hide := func(name string, meanwhile func() error) error {
		_, err := Update(t.Context(), table, func(s *Settings) error { return errors.Join(meanwhile(), s.Hide(name)) })
		return err
	}
	var group errgroup.Group
	for i := range 8 {
		rival := sync.OnceValue(func() error { return hide(fmt.Sprint("Rival ", i), func() error { return nil }) })
		group.Go(func() error { return hide(fmt.Sprint("Name ", i), rival) })
	}
	err := group.Wait()
	if s, _ := Load(t.Context(), table); err != nil || len(s.Hidden) != 16 || s.Revision != 16 {
		t.Fatalf("got %+v and error %v", s, err)
	}
}

func TestTooManyNamesAreRefused(t *testing.T) {
	_, err := Update(t.Context(), memory.New().Table, func(s *Settings) error {
		for range 20_000 {
			s.Hidden = append(s.Hidden, rand.Text())
		}
		return nil
	})
	if !errors.Is(err, store.ErrTooLarge) {
		t.Fatalf("got %v", err)
	}
}

func TestEachFeedHasItsCursor(t *testing.T) {
	cursors := Cursors{memory.New().Table}
	if err := errors.Join(cursors.SetCursor(t.Context(), "a", "1"), cursors.SetCursor(t.Context(), "a", "2")); err != nil {
		t.Fatal(err)
	}
	for feed, want := range map[string]string{"a": "2", "b": ""} {
		if got, err := cursors.Cursor(t.Context(), feed); got != want || err != nil {
			t.Errorf("feed %s has cursor %q and error %v", feed, got, err)
		}
	}
}
