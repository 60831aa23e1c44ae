package twical

import (
	"context"
	"fmt"
	"slices"
	"strings"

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

// Blocked lists the authors whose posts are refused.
func (s *Store) Blocked(ctx context.Context) ([]string, error) {
	chosen, err := settings.Load(ctx, s.storage.Table)
	return chosen.Blocked, err
}

// Block takes back all posts of some authors, with their retweets, and refuses new ones. An author
// is named as in Post.User. It returns how many posts it took back, which a deployment does later.
func (s *Store) Block(ctx context.Context, authors ...string) (takenBack int, err error) {
	before := s.folder.Total()
	err = s.changeSettings(ctx, func(chosen *settings.Settings) error { return chosen.Block(authors...) })
	return s.folder.Total().TakenBack - before.TakenBack, err
}

// Unblock takes authors' posts again. Those that were taken back return only if they are added again.
// A name matches in any letter case, with or without an "@". If one is not blocked, it changes nothing.
func (s *Store) Unblock(ctx context.Context, authors ...string) error {
	blocked, err := s.Blocked(ctx)
	if err != nil {
		return err
	}
	var spellings []string
	for _, author := range authors {
		same := slices.DeleteFunc(slices.Clone(blocked), func(name string) bool {
			return !strings.EqualFold(strings.TrimPrefix(name, "@"), strings.TrimPrefix(author, "@"))
		})
		if len(same) == 0 {
			return fmt.Errorf("%q is not blocked; nothing was changed", author)
		}
		spellings = append(spellings, same...)
	}
	return s.changeSettings(ctx, func(chosen *settings.Settings) error {
		chosen.Unblock(spellings...)
		return nil
	})
}

func (s *Store) changeSettings(ctx context.Context, change func(*settings.Settings) error) error {
	if _, err := settings.Update(ctx, s.storage.Table, change); err != nil {
		return err
	}
	return s.Settle(ctx)
}
