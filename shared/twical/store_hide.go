package twical

import (
	"context"
	"fmt"

	"twical/internal/pipeline/settings"
)

// Hidden lists the names that are kept off the calendar.
func (s *Store) Hidden(ctx context.Context) ([]string, error) {
	chosen, err := settings.Load(ctx, s.storage.Table)
	return chosen.Hidden, err
}

// Hide keeps the events of some entities out of every answer. A name matches in any letter case and
// as a hashtag. Their posts still count, so Unhide brings them back.
func (s *Store) Hide(ctx context.Context, names ...string) error {
	return s.changeSettings(ctx, func(chosen *settings.Settings) error { return chosen.Hide(names...) })
}

// Unhide shows entities again. If one of them is not hidden, it changes nothing.
func (s *Store) Unhide(ctx context.Context, names ...string) error {
	return s.changeSettings(ctx, func(chosen *settings.Settings) error {
		hidden := chosen.HidesName()
		for _, name := range names {
			if !hidden(name) {
				return fmt.Errorf("%q is not hidden; nothing was changed", name)
			}
		}
		chosen.Unhide(names...)
		return nil
	})
}

func (s *Store) changeSettings(ctx context.Context, change func(*settings.Settings) error) error {
	if _, err := settings.Update(ctx, s.storage.Table, change); err != nil {
		return err
	}
	return s.Settle(ctx)
}
