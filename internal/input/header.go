package input

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	separators = ",\t;|"
	// A header scores 2 for each field that it names, or 1 if the name is a weak sign.
	twoColumnsScore = 4
	certainScore    = 1000
)

// layout is one way to read one of a file's first lines as its header.
type layout struct {
	table
	score int
}

// findTable finds the header among a file's first lines, or knows a table that has none.
// It returns nil and no error for a file that need not be a table at all.
func findTable(head [][]byte, extension string, opts *Options) (*table, error) {
	chosen := opts.Columns.chosen()
	var (
		best   layout
		cells  cellReader
		offset int
	)
	for _, line := range head {
		for _, separator := range []byte(separators) {
			names, err := cells.split(line, punctuation{separator: separator})
			if err != nil || len(names) > maxColumns {
				continue
			}
			l := headed(names, chosen)
			l.separator, l.firstRow, l.hasHeader = separator, offset+len(line), true
			l.spaced = separator != '\t' && len(names) > 1 && bytes.Count(line, []byte{separator, ' '}) == len(names)-1
			// A row of data starts a table without a header only if no header was found above it.
			if slots := headerless(names, chosen); slots != nil && l.score == 0 && (best.score < 2 || best.score == certainScore) {
				l.slots, l.firstRow, l.score, l.collectorsZone = slots, offset, certainScore, len(chosen) == 0
				l.hasHeader = false
				if best.score == 0 && len(best.names) == len(names) && bytes.ContainsAny(head[0], ":") {
					l.firstRow = 0 // the first line has a time of day, so it is a faulty row and not a title
				}
			}
			if l.score > best.score || l.score == best.score && len(names) > len(best.names) && (l.score == 0 || l.firstRow == best.firstRow) {
				best = l
				best.names = slices.Clone(names)
			}
		}
		offset += len(line)
	}

	// One familiar word in a file of plain text does not make it a table.
	opensWithText := best.firstRow == len(head[0]) && best.hasColumn(textField) && best.score >= 2
	if !isTableExtension(extension) && len(chosen) == 0 && best.score < twoColumnsScore && !opensWithText {
		return nil, nil
	}
	if err := best.check(chosen, opts.TimeOptional); err != nil {
		return nil, err
	}
	best.isExport, best.order, best.decodeText = true, opts.DateOrder, decodeEntities
	best.isMastodon = best.hasColumn(warningField)
	return &best.table, nil
}

// headed reads a line as a header. Its score counts the fields that it names.
func headed(names []string, chosen []chosenColumn) (l layout) {
	var ranks [fieldCount]uint8
	for _, name := range names {
		var s slot
		if len(name) < 200 {
			s = columnSlot(name, chosen)
		}
		l.slots = append(l.slots, s)
		ranks[s.field] = max(ranks[s.field], s.rank)
		l.collectorsZone = l.collectorsZone || s.field == zoneField || s.field == timeField && foldName(name) == "tweetcreated"
	}
	for _, rank := range ranks[:deletedField+1] {
		l.score += int(min(rank, 2))
	}
	for i, s := range l.slots {
		// A lesser column of text, such as "message" beside "text", is something else.
		if (s.field == textField && s.rank < 4 || ranks[s.field] == chosenRank) && s.rank < ranks[s.field] {
			l.slots[i] = slot{}
		}
	}
	for _, c := range chosen {
		if n := number(c.name); n >= 1 && n <= len(names) && l.score > 0 && ranks[c.field] < chosenRank {
			l.slots[n-1] = slot{c.field, chosenRank}
		}
	}
	return l
}

// headerless returns the columns of a row that is already data: those that the user numbered, or
// Sentiment140's.
func headerless(cells []string, chosen []chosenColumn) []slot {
	if len(chosen) == 0 {
		return sentiment140(cells)
	}
	slots := make([]slot, len(cells))
	for _, c := range chosen {
		n := number(c.name)
		if n < 1 || n > len(cells) || len(cells) == 1 {
			return nil
		}
		slots[n-1] = slot{c.field, chosenRank}
	}
	return slots
}

// sentiment140 returns the slots of a row of that corpus, or nil. It has no header, and its columns
// are a label, id, time, query, user and text, with perhaps some empty ones.
func sentiment140(cells []string) []slot {
	slots, rest := make([]slot, len(cells)), []slot{{}, slotOf("id"), slotOf("date"), {}, slotOf("user"), slotOf("text")}
	var filled []string
	for i, cell := range cells {
		if cell = strings.TrimSpace(cell); cell != "" && len(filled) < len(rest) {
			slots[i] = rest[len(filled)]
		}
		if cell != "" {
			filled = append(filled, cell)
		}
	}
	if len(filled) != len(rest) {
		return nil
	}
	// The training set has one query throughout; the test set has many.
	if _, err := parseStamp(filled[2], MonthFirst); filled[3] != "NO_QUERY" && (err != nil || len(filled[0]) != 1 || !isDigits(filled[0]+filled[1])) {
		return nil
	}
	return slots
}

func (t *table) hasColumn(f field) bool {
	return slices.ContainsFunc(t.slots, func(s slot) bool { return s.field == f })
}

// check says which column is missing, and which flag names it.
func (l *layout) check(chosen []chosenColumn, timeOptional bool) error {
	var missing string
	for _, c := range chosen {
		if !slices.Contains(l.slots, slot{c.field, chosenRank}) {
			missing = fmt.Sprintf("%s names no column of this table", c.flag)
		}
	}
	switch {
	case missing != "":
	case !l.hasColumn(textField) && (!l.hasColumn(titleField) || !l.hasColumn(subredditField)):
		missing = "the table has no column of text that twical knows: name or number it with --text-column"
	case !timeOptional && !l.hasColumn(timeField) && !l.hasColumn(clockField) && !l.hasColumn(idField):
		missing = "the table has no column of times that twical knows: name or number it with --time-column"
	default:
		return nil
	}
	var names []string
	for _, name := range l.names[:min(len(l.names), 20)] {
		names = append(names, quote(name))
	}
	return errors.New(missing + " (its columns are " + strings.Join(names, ", ") + ")")
}
