package ledger

import (
	"context"
	"encoding/base64"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"twical/internal/mention"
	"twical/internal/pipeline/internal/tree"
	"twical/shared/calendar"
	"twical/shared/post"
)

// maxScanned is how many of a day's posts one page looks through, so that it ends soon on any day.
const maxScanned = 200_000

// Page lists the posts that name any of some pairs and may be shown, each once. A page can be
// shorter than the limit and still have a next one.
func (l *Ledger) Page(ctx context.Context, lang string, pairs []calendar.Pair, cursor string, limit int) (calendar.PostPage, error) {
	decoded, err := base64.RawURLEncoding.DecodeString(cursor)
	if err != nil || cursor != "" && (len(decoded) < 1+dateBytes+1+recordTailBytes || string(decoded[:1]) != byDay) {
		return calendar.PostPage{}, fmt.Errorf("%.40q is %w", cursor, calendar.ErrBadCursor)
	}
	p := pager{entities: map[post.Day][]string{}, limit: max(limit, 1), page: calendar.PostPage{Posts: []calendar.Evidence{}}}
	var dates []post.Day
	for _, pair := range pairs {
		p.entities[pair.Date], dates = append(p.entities[pair.Date], pair.EntityKey), append(dates, pair.Date)
	}
	slices.Sort(dates)
	for _, date := range slices.Compact(dates) {
		if prefix := dayKey(date, lang); p.page.Next == "" && string(decoded) < tree.After(prefix) {
			if err := l.scanContent(ctx, max(prefix, string(decoded)), tree.After(prefix), p.add); err != nil {
				return calendar.PostPage{}, err
			}
		}
	}
	return p.page, nil
}

type pager struct {
	entities map[post.Day][]string
	limit    int

	scanned int
	record  mention.Record
	page    calendar.PostPage
}

func (p *pager) add(row *tree.Row) error {
	r := &p.record
	if _, _, err := readContent(row, r); err != nil {
		return err
	}
	date := dateOf(row.Key)
	wanted := !r.Unquotable && p.names(date) && !slices.ContainsFunc(r.Dates, func(d mention.Date) bool { return d.Day < date && p.names(d.Day) })
	if p.scanned++; p.scanned > maxScanned || wanted && len(p.page.Posts) == p.limit {
		p.page.Next = base64.RawURLEncoding.EncodeToString([]byte(row.Key))
		return tree.ErrStop
	}
	if !wanted {
		return nil
	}
	text, err := readText(row, r)
	e := calendar.Evidence{ID: strings.Clone(r.ID), Source: strings.Clone(r.Source), CreatedAt: r.CreatedAt, Key: uint64(r.Key())}
	e.SetText(text.Body, text.URL)
	p.page.Posts = append(p.page.Posts, e)
	return err
}

// names reports whether the record has an entity of the pairs of a date.
func (p *pager) names(date post.Day) bool {
	return slices.ContainsFunc(p.record.Entities, func(e mention.Entity) bool { return slices.Contains(p.entities[date], e.Key) })
}

// EachRecord visits each post's record once. If there are more than about most posts, it visits a sample. The
// record is reused between calls. If other processes commit meanwhile, it may see some of their changes.
func (l *Ledger) EachRecord(ctx context.Context, most int64, visit func(*mention.Record)) error {
	deepest := byte(maxLevel - min(bits.Len64(uint64(l.Counted()/(most+1))), maxLevel))
	var r mention.Record
	from, end := byDay, tree.After(byDay)
	return l.Read(ctx, func() (err error) {
		for skipped := true; skipped && err == nil; {
			skipped = false
			err = l.scanContent(ctx, from, end, func(row *tree.Row) error {
				if levelAt := len(row.Key) - recordTailBytes; row.Key[levelAt] > deepest {
					from, skipped = tree.After(row.Key[:levelAt]), true
					return tree.ErrStop
				}
				// A copy, since visit may keep the record's strings.
				if _, err := r.Decode(row.Value); err != nil {
					return badRow(row)
				}
				if from = row.Key + "\x00"; r.Dates[0].Day == dateOf(row.Key) {
					visit(&r)
				}
				return nil
			})
		}
		return err
	})
}
