package input

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-faster/jx"
)

// column is a table's column or a path in a JSON record, with its value in the first record.
type column struct {
	name, value string
	field       field // noField if it is not read
}

// Parts of the names of columns that hold, or only seem to hold, an author or a time.
var (
	authorHints = []string{"user", "author", "auteur", "from", "sender", "screen", "handle", "account", "poster", "creator", "owner", "nick", "who", "by"}
	timeHints   = []string{"time", "date", "created", "posted", "published", "when"}
	falseHints  = []string{"reply", "mention", "quote", "count", "follow", "location", "lang", "image", "description", "verified"}
)

// missedWarning says which columns were used, and which of the others may hold the author or the
// time that the posts lack. With onlyIfLikely, it says nothing unless it can name one.
func missedWarning(columns []column, lacksAuthor, lacksTime, onlyIfLikely bool) error {
	var used, unused, advice []string
	for _, c := range columns {
		if part := partName(c.field); part != "" {
			used = append(used, quote(c.name)+" as the "+part)
		} else if c.field == noField && c.name != "" && slotOf(c.name).field == noField {
			unused = append(unused, quote(c.name))
		}
	}
	advise := func(lack, flag string, likely func(column) bool) {
		if i := slices.IndexFunc(columns, func(c column) bool { return c.field == noField && likely(c) }); i >= 0 {
			advice = append(advice, fmt.Sprintf("%s: it may be %s, so add %s %[2]s", lack, quote(columns[i].name), flag))
		} else if !onlyIfLikely && unused != nil {
			advice = append(advice, fmt.Sprintf("%s: if it is one of %s, name it with %s", lack, strings.Join(unused[:min(len(unused), 20)], ", "), flag))
		}
	}
	if lacksAuthor {
		advise("found no author, so one account may count as many", "--user-column", func(c column) bool {
			return hints(strings.ReplaceAll(foldName(c.name), "account", "user"), authorHints)
		})
	}
	if lacksTime {
		advise("found no time", "--time-column", func(c column) bool {
			_, err := parseStamp(c.value, DayFirst)
			return err == nil && !isDigits(c.value) || hints(foldName(c.name), timeHints)
		})
	}
	if advice == nil {
		return nil
	}
	if used != nil {
		advice = slices.Insert(advice, 0, "read "+strings.Join(used, ", "))
	}
	return errors.New(strings.Join(advice, "; "))
}

func hints(name string, parts []string) bool {
	has := func(part string) bool {
		return strings.HasSuffix(name, part) || len(part) > 3 && strings.Contains(name, part)
	}
	return slices.ContainsFunc(parts, has) && !slices.ContainsFunc(falseHints, has)
}

func partName(f field) string {
	return map[field]string{textField: "text", timeField: "time", clockField: "time", idField: "id", userField: "author", langField: "language"}[f]
}

// missedColumns warns of a table that has no column of authors or of times, but has others.
func (t *table) missedColumns(rows []byte) error {
	first, _, _ := bytes.Cut(rows, []byte("\n"))
	cells, _ := t.cells.split(first, t.punctuation)
	columns := make([]column, min(len(t.slots), len(t.names)))
	for i := range columns {
		if columns[i].name, columns[i].field = t.names[i], t.slots[i].field; !t.hasHeader {
			columns[i].name = fmt.Sprint(i + 1)
		}
		if i < len(cells) {
			columns[i].value = cells[i]
		}
	}
	hasAuthor := t.hasColumn(userField) || t.hasColumn(didField) || t.hasColumn(uriField)
	return missedWarning(columns, !hasAuthor, !t.hasColumn(timeField) && !t.hasColumn(clockField), false)
}

// missedKeys warns of JSON whose first post lacks an author or a time that another key seems to hold.
func missedKeys(start []byte, opts *Options) error {
	start = bytes.TrimLeft(start[:min(len(start), documentHeadBytes)], whiteSpace+"[")
	end, _ := new(objectScanner).scan(start)
	if err := mistypedFlag(string(start[:end]), opts.Columns); err != nil {
		return err
	}
	lenient := *opts
	lenient.TimeOptional = true
	posts, _ := NewDecoder(lenient).Append(nil, start[:end])
	if len(posts) == 0 || posts[0].Deleted || posts[0].User != "" && !posts[0].CreatedAt.IsZero() {
		return nil
	}
	columns := appendPaths(nil, jx.DecodeBytes(start[:end]), "", opts.Columns.chosen())
	hasAuthor := posts[0].User != "" || slices.ContainsFunc(columns, func(c column) bool { return c.field == userField })
	return missedWarning(columns, !hasAuthor, posts[0].CreatedAt.IsZero(), true)
}

// mistypedFlag warns of a column flag whose last key is nowhere in a record. It is no error, since a later record
// may have the key.
func mistypedFlag(record string, columns Columns) error {
	for _, c := range columns.named() {
		if key := c.name[strings.LastIndex(c.name, ".")+1:]; record != "" && !isDigits(key) && !strings.Contains(foldName(record), foldName(key)+":") {
			return fmt.Errorf("%s names %s, which the first record does not have", c.flag, quote(c.name))
		}
	}
	return nil
}

// appendPaths lists the paths to the strings and numbers of a valid JSON value, three keys deep.
func appendPaths(columns []column, d *jx.Decoder, path string, chosen []chosenColumn) []column {
	if next := d.Next(); next == jx.Object && strings.Count(path, ".") < 3 {
		_ = d.Obj(func(d *jx.Decoder, name string) error {
			columns = appendPaths(columns, d, path+"."+name, chosen)
			return nil
		})
	} else if raw, _ := d.Raw(); next == jx.String || next == jx.Number {
		columns = append(columns, column{path[1:], strings.Trim(string(raw), `" `), columnSlot(path, chosen).field})
	}
	return columns
}
