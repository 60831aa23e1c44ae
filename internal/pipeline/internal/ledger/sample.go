package ledger

import (
	"context"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/internal/pipeline/internal/tree"
	"twical/shared/post"
)

// Sample visits the encoded records that name a date, some at a time. If a language has more than most records,
// only a sample of them is read: one record in 2^level, at the lowest level that fits. levels gives each
// language's level.
//
// A post whose text is not stored is marked as one that may not be quoted. keepUntil is the last horizon at which
// none of the visited posts has expired.
func (l *Ledger) Sample(ctx context.Context, date post.Day, most int, visit func(lang string, records [][]byte) error) (keepUntil post.Day, levels map[string]int, err error) {
	s := sampler{levels: map[string]int{}, most: most, visit: visit}
	prefix := dateKey(byDay, date)
	for s.next = prefix; s.next != "" && err == nil; {
		from := s.next
		s.next = ""
		err = l.scanContent(ctx, from, tree.After(prefix), s.add)
	}
	if err == nil {
		err = s.endLevel()
	}
	return s.keepUntil, s.levels, err
}

type sampler struct {
	keepUntil post.Day
	levels    map[string]int
	most      int
	visit     func(lang string, records [][]byte) error
	next      string // where to scan on, after a language that was cut short

	lang    string
	visited int // of this language

	// The records of one level are held until it is known that all of them fit.
	level string // the common start of their keys
	held  [][]byte
}

func (s *sampler) add(row *tree.Row) error {
	levelAt := len(row.Key) - recordTailBytes
	if row.Key[:levelAt+1] != s.level {
		if err := s.endLevel(); err != nil {
			return err
		}
		s.level = strings.Clone(row.Key[:levelAt+1])
		if lang := s.level[1+dateBytes : levelAt-1]; lang != s.lang {
			s.lang, s.visited = lang, 0
		}
	}
	if s.visited+len(s.held) == s.most && s.levels[s.lang] == 0 {
		s.held, s.levels[s.lang] = nil, levelOf(s.level)+1
	}
	if len(s.held) == 0 && s.levels[s.lang] > 0 {
		s.next = tree.After(row.Key[:levelAt])
		return tree.ErrStop
	}
	if s.keepUntil == 0 || row.KeepUntil < s.keepUntil {
		s.keepUntil = row.KeepUntil
	}
	if _, n := protowire.ConsumeBytes(row.Value); 0 < n && n < len(row.Value) { // a text follows the record
		s.held = append(s.held, row.Value[:n])
		return nil
	}
	var r mention.Record
	_, _, err := readContent(row, &r)
	r.Unquotable = true
	s.held = append(s.held, r.Append(nil))
	return err
}

// levelOf returns the level of the rows whose keys start with a prefix that ends in it.
func levelOf(prefix string) int { return maxLevel - int(prefix[len(prefix)-1]) }

func (s *sampler) endLevel() error {
	if len(s.held) == 0 {
		return nil
	}
	err := s.visit(s.lang, s.held)
	if s.visited += len(s.held); count.IsLastSample(s.visited, s.most) && levelOf(s.level) > 0 {
		s.levels[s.lang] = levelOf(s.level)
	}
	clear(s.held)
	s.held = s.held[:0]
	return err
}
