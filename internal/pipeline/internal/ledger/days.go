package ledger

import (
	"context"
	"slices"
	"strings"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/internal/pipeline/internal/tree"
	"twical/internal/schema"
	"twical/shared/calendar"
	"twical/shared/post"
)

// DayInfo describes a date as it was when last counted, in all languages.
type DayInfo struct {
	Date post.Day `cbor:"-"`
	// Posts and Mentions, which counts each post's entities, are estimates if the day is sampled.
	Posts    int64 `cbor:"1,keyasint,omitempty"`
	Mentions int64 `cbor:"2,keyasint,omitempty"`
	// KeepUntil is the last horizon at which the day still has all these posts.
	KeepUntil post.Day `cbor:"3,keyasint,omitempty"`
	// FrozenWith is the Mentions that the day's frozen entries were made from, or 0 if it is not frozen.
	FrozenWith int64 `cbor:"4,keyasint,omitempty"`
}

// Days returns the counted and the frozen days from one date to another, both included.
func (l *Ledger) Days(ctx context.Context, first, last post.Day) (days []DayInfo, err error) {
	err = l.tree.Scan(ctx, dateKey(dayList, first), tree.After(dateKey(dayList, last)), func(row *tree.Row) error {
		days = append(days, DayInfo{Date: dateOf(row.Key)})
		return decodeRow(row, &days[len(days)-1])
	})
	return days, err
}

// Day returns one date's DayInfo, which is empty if the date has neither posts nor frozen entries.
func (l *Ledger) Day(ctx context.Context, date post.Day) (DayInfo, error) {
	info := DayInfo{Date: date}
	_, err := l.get(ctx, dateKey(dayList, date), &info)
	return info, err
}

// SetDay stores a DayInfo.
func (l *Ledger) SetDay(info DayInfo) {
	l.set(dateKey(dayList, info.Date), info, info.Posts+info.FrozenWith > 0)
}

// Summaries returns a date's summaries by language, or nil if none are stored.
func (l *Ledger) Summaries(ctx context.Context, date post.Day) (all map[string]*count.Summary, err error) {
	_, err = l.get(ctx, dateKey(summaries, date), &all)
	return all, err
}

// SetSummaries stores a date's summaries, or drops them if there are none.
func (l *Ledger) SetSummaries(date post.Day, all map[string]*count.Summary) {
	l.set(dateKey(summaries, date), all, len(all) > 0)
}

// Shortlists returns a date's shortlists, or nil if none are stored.
func (l *Ledger) Shortlists(ctx context.Context, date post.Day) (lists []count.Shortlist, err error) {
	_, err = l.get(ctx, dateKey(shortlists, date), &lists)
	return lists, err
}

// SetShortlists stores a date's shortlists, or drops them if there are none.
func (l *Ledger) SetShortlists(date post.Day, lists []count.Shortlist) {
	l.set(dateKey(shortlists, date), lists, len(lists) > 0)
}

func (l *Ledger) get(ctx context.Context, key string, value any) (found bool, err error) {
	rows, err := l.tree.Lookup(ctx, key)
	if err != nil || len(rows) == 0 {
		return false, err
	}
	return true, decodeRow(&rows[0], value)
}

// set erases the earlier value, which may have names from posts that have since been taken back.
func (l *Ledger) set(key string, value any, keep bool) {
	row := tree.Erase(key)
	if keep {
		row.Value = schema.Encode(value)
	}
	l.tree.Apply([]tree.Row{row})
}

// Sample visits the encoded records that name a date. Of a language that has more than most, it
// visits those of the lowest level that has no more, and levels gives that level. It reads no others.
// A post whose text is not kept is visited as one that may not be quoted.
func (l *Ledger) Sample(ctx context.Context, date post.Day, most int, visit func(lang string, record []byte) error) (info DayInfo, levels map[string]int, err error) {
	s := sampler{info: DayInfo{Date: date}, levels: map[string]int{}, most: most, visit: visit}
	prefix := dateKey(byDay, date)
	for s.next = prefix; s.next != "" && err == nil; {
		from := s.next
		s.next = ""
		err = l.scanContent(ctx, from, tree.After(prefix), s.add)
	}
	if err == nil {
		err = s.endLevel()
	}
	s.endLanguage()
	return s.info, s.levels, err
}

type sampler struct {
	info   DayInfo
	levels map[string]int
	most   int
	visit  func(lang string, record []byte) error
	next   string // where to scan on, after a language that was cut short
	record mention.Record

	lang            string
	posts, mentions int64 // visited, of this language

	// The records of one level are held until it is known that all of them fit.
	level        string // the common start of their keys
	held         []byte
	heldEnds     []int
	heldMentions int64
}

func (s *sampler) add(row *tree.Row) error {
	levelAt := len(row.Key) - recordTailBytes
	if row.Key[:levelAt+1] != s.level {
		if err := s.endLevel(); err != nil {
			return err
		}
		s.level = strings.Clone(row.Key[:levelAt+1])
		if lang := s.level[1+dateBytes : levelAt-1]; lang != s.lang {
			s.endLanguage()
			s.lang = lang
		}
	}
	if int(s.posts)+len(s.heldEnds) == s.most {
		s.dropLevel()
		s.levels[s.lang], s.next = maxLevel-int(row.Key[levelAt])+1, tree.After(row.Key[:levelAt])
		return tree.Stop
	}
	r := &s.record
	record, text, err := readContent(row, r)
	switch {
	case err != nil:
		return err
	case len(text) == 0:
		r.Unquotable = true
		s.held = r.Append(s.held)
	default:
		s.held = append(s.held, record...)
	}
	s.heldEnds, s.heldMentions = append(s.heldEnds, len(s.held)), s.heldMentions+int64(len(r.Entities))
	if s.info.KeepUntil == 0 || row.KeepUntil < s.info.KeepUntil {
		s.info.KeepUntil = row.KeepUntil
	}
	return nil
}

func (s *sampler) endLevel() error {
	start := 0
	for _, end := range s.heldEnds {
		if err := s.visit(s.lang, s.held[start:end]); err != nil {
			return err
		}
		start = end
	}
	s.posts, s.mentions = s.posts+int64(len(s.heldEnds)), s.mentions+s.heldMentions
	s.dropLevel()
	return nil
}

func (s *sampler) dropLevel() { s.held, s.heldEnds, s.heldMentions = s.held[:0], s.heldEnds[:0], 0 }

func (s *sampler) endLanguage() {
	s.info.Posts += s.posts << s.levels[s.lang]
	s.info.Mentions += s.mentions << s.levels[s.lang]
	s.posts, s.mentions = 0, 0
}

// Texts returns the texts of the posts that some entries show, by their keys. A post that has been
// taken back has none.
func (l *Ledger) Texts(ctx context.Context, details []calendar.Detail) (map[mention.PostKey]mention.Text, error) {
	var keys []string
	for i := range details {
		dates := []post.Day{details[i].Date}
		for _, pair := range details[i].Pairs {
			if !slices.Contains(dates, pair.Date) {
				dates = append(dates, pair.Date)
			}
		}
		for _, e := range details[i].Evidence {
			for _, date := range dates {
				keys = append(keys, recordKey(date, details[i].Lang, e.ID, mention.PostKey(e.Key)))
			}
		}
	}
	rows, err := l.lookupContent(ctx, keys)
	texts := make(map[mention.PostKey]mention.Text, len(rows))
	var r mention.Record
	for i := 0; i < len(rows) && err == nil; i++ {
		var text mention.Text
		if text, err = readText(&rows[i], &r); text.Body != "" {
			texts[r.Key()] = text
		}
	}
	return texts, err
}
