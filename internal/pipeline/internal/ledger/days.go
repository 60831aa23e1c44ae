package ledger

import (
	"context"
	"encoding/binary"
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

// Summaries returns the summaries of some dates by language, as they were last set.
func (l *Ledger) Summaries(ctx context.Context, dates []post.Day) (map[post.Day]map[string]*count.Summary, error) {
	keys := make([]string, len(dates))
	for i, date := range dates {
		keys[i] = dateKey(summaries, date)
	}
	rows, err := l.tree.Lookup(ctx, keys...)
	all := make(map[post.Day]map[string]*count.Summary, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		var ofDate map[string]*count.Summary
		err = decodeRow(&rows[i], &ofDate)
		all[dateOf(rows[i].Key)] = ofDate
	}
	return all, err
}

// SetSummaries stores a date's summaries.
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
		err = l.tree.Scan(ctx, from, tree.After(prefix), s.add)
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
	rest, err := r.View(row.Value)
	switch {
	case err != nil || len(rest) == 0:
		return badRow(row)
	case rest[0] == noText:
		r.Unquotable = true
		s.held = r.Append(s.held)
	default:
		s.held = append(s.held, row.Value[:len(row.Value)-len(rest)]...)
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
	rows, err := l.tree.Lookup(ctx, keys...)
	if err != nil {
		return nil, err
	}
	return l.textsOf(ctx, rows)
}

// textsOf returns the texts of the posts in some days' rows.
func (l *Ledger) textsOf(ctx context.Context, rows []tree.Row) (map[mention.PostKey]mention.Text, error) {
	texts := map[mention.PostKey]mention.Text{}
	var elsewhere []string
	var r mention.Record
	for i := range rows {
		key := mention.PostKey(binary.BigEndian.Uint64([]byte(rows[i].Key[len(rows[i].Key)-8:])))
		if _, ok := texts[key]; ok {
			continue
		}
		var text mention.Text
		rest, err := r.View(rows[i].Value)
		switch {
		case err != nil || len(rest) == 0 || rest[0] == textFollows && schema.Decode(rest[1:], &text) != nil:
			return nil, badRow(&rows[i])
		case rest[0] == textFollows:
			texts[key] = text
		case rest[0] == textInFiling:
			elsewhere = append(elsewhere, filingKey(r.Source, r.ID, r.Variant))
		}
	}
	filings, err := l.filings(ctx, elsewhere)
	for _, f := range filings {
		texts[f.record().Key()] = f.Text
	}
	return texts, err
}
