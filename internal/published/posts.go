package published

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"twical/internal/entry"
	"twical/shared/calendar"
)

// sources is what an entry is made of, with the entries that editors merged into it.
type sources struct {
	pairs    map[string][]calendar.Pair // by language
	evidence []calendar.Evidence
}

func (w *workspace) sources(ctx context.Context, id string) (sources, error) {
	r, err := w.visible(ctx, id)
	if err != nil {
		return sources{}, err
	}
	s := sources{pairs: map[string][]calendar.Pair{}, evidence: append([]calendar.Evidence{}, r.Ranked.Evidence...)}
	for i, records := 0, []*entry.Record{r}; i < len(records); i++ {
		d := records[i].Ranked
		s.pairs[d.Lang] = append(s.pairs[d.Lang], d.Pairs...)
		for _, j := range records[i].Joined {
			joined, err := w.record(ctx, j.ID)
			if err == nil && joined.Live() && joined.Correction.MergeInto != "" && !slices.Contains(records, joined) {
				records = append(records, joined)
			} else if err != nil && !errors.Is(err, calendar.ErrNotFound) {
				return sources{}, err
			}
		}
	}
	return s, nil
}

// Posts implements calendar.Desk. Of an entry whose posts have expired, it gives the evidence.
// A cursor is a language, a dot, and ListPosts's cursor.
func (c *Calendar) Posts(ctx context.Context, id, cursor string, limit int) (calendar.PostPage, error) {
	s, err := inspect(ctx, c, func(w *workspace) (sources, error) { return w.sources(ctx, id) })
	if err != nil {
		return calendar.PostPage{}, err
	}
	langs := slices.Sorted(maps.Keys(s.pairs))
	lang, rest, hasDot := strings.Cut(cursor, ".")
	at := slices.Index(langs, lang)
	if cursor == "" {
		at = 0
	} else if at < 0 || !hasDot {
		return calendar.PostPage{}, fmt.Errorf("%.40q is %w", cursor, calendar.ErrBadCursor)
	}
	var page calendar.PostPage
	if c.ListPosts != nil {
		if page, err = c.ListPosts(ctx, langs[at], s.pairs[langs[at]], rest, pageSize(limit)); err != nil {
			return calendar.PostPage{}, err
		}
	}
	switch {
	case page.Next != "":
		page.Next = langs[at] + "." + page.Next
	case at+1 < len(langs):
		page.Next = langs[at+1] + "."
	case cursor == "" && len(page.Posts) == 0:
		page.Posts = s.evidence
	}
	if page.Posts == nil {
		page.Posts = []calendar.Evidence{}
	}
	return page, nil
}
