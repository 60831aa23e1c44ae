package input

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"strings"
	"time"

	"twical/shared/post"
)

const (
	// surveyBytes is how much of a table is looked over for its order of dates and its ids.
	surveyBytes = 4 << 20
	maxColumns  = 16384 // as in Excel
)

var (
	errOpenQuote   = errors.New("the row has a quote that is never closed")
	errManyColumns = errors.New("the row has more than the limit of 16,384 columns")
)

// table is the layout of a CSV or TSV file. Only the framer's methods change it.
type table struct {
	punctuation
	slots      []slot   // one for each column
	names      []string // the cells of the header, or of the first row if there is none
	hasHeader  bool
	isMastodon bool
	firstRow   int       // the offset after the header
	dayZero    time.Time // as in member
	dialect
	cells cellReader // the framer's own
}

// rowEnd returns the end of the row whose first line ends at lineEnd. A line with an open quote
// runs on to the line that closes it, but only if that makes a sound row: one stray quote must
// not swallow the posts below it.
func (t *table) rowEnd(w *window, lineEnd int) int {
	odd := func(from, to int) bool { return bytes.Count(w.unread()[from:to], []byte(`"`))%2 == 1 }
	if !odd(0, lineEnd) {
		return lineEnd
	}
	for from := lineEnd; ; {
		end := w.lineEnd(from)
		if end == from || tooLong(end) {
			return lineEnd
		}
		if odd(from, end) {
			if t.isUnquotedRow(w.unread()[:lineEnd]) && t.isUnquotedRow(w.unread()[from:end]) {
				return lineEnd
			}
			if cells, err := t.cells.quoted(w.unread()[:end], t.punctuation, false); err == nil && t.fits(cells) {
				return end
			}
			return lineEnd
		}
		from = end
	}
}

// isUnquotedRow reports whether a line is a whole row of a TSV file that quotes nothing. There, one
// text may open with a quote and a later one end with it.
func (t *table) isUnquotedRow(line []byte) bool {
	if t.separator != '\t' || bytes.Count(line, []byte{'\t'}) != len(t.slots)-1 {
		return false
	}
	f, _, _ := t.row(&t.cells, line)
	_, err := parseStamp(cmp.Or(f.value[timeField], f.value[clockField]), DayFirst)
	return err == nil || isDigits(f.value[idField])
}

// fits reports whether a row matches the table. It may lack trailing columns other than the text and
// the time, and may have extra ones if they are empty.
func (t *table) fits(cells []string) bool {
	for i := min(len(cells), len(t.slots)); i < max(len(cells), len(t.slots)); i++ {
		if i < len(cells) && cells[i] != "" || i < len(t.slots) && (t.slots[i].field == textField || t.slots[i].field == timeField) {
			return false
		}
	}
	return true
}

// row returns a row's fields, and whether it has any cell that is not blank.
func (t *table) row(r *cellReader, line []byte) (f fields, filled bool, err error) {
	cells, err := r.split(line, t.punctuation)
	if err != nil {
		return f, true, err
	}
	for i, cell := range cells {
		if strings.TrimSpace(cell) == "" {
			continue
		}
		filled = true
		if i < len(t.slots) && t.slots[i].field != noField && (t.slots[i].field == textField || !isMissing(cell)) {
			f.set(t.slots[i], cell)
		}
	}
	if filled && !t.fits(cells) {
		err = fmt.Errorf("the row has %d columns, and the table has %d", len(cells), len(t.slots))
	}
	return f, filled, err
}

// isMissing reports whether a cell is how R, pandas or a database writes an empty one.
func isMissing(cell string) bool {
	switch cell {
	case "NA", "N/A", "#N/A", "NaN", "nan", "NaT", "None", "NULL", "null", `\N`:
		return true
	}
	return false
}

func (t *table) decode(d *Decoder, posts []post.Post, line []byte) ([]post.Post, []error) {
	f, filled, err := t.row(&d.cells, line)
	// Files that were joined end to end repeat their header.
	isHeader := f.has(textField) && t.firstRow > 0 && len(f.value[textField]) < 64 && len(f.value[timeField]) < 64 && !strings.Contains(f.value[timeField], ":") &&
		columnSlot(f.value[textField], d.json.chosen).field == textField && columnSlot(f.value[timeField], d.json.chosen).field == timeField
	if err != nil || !filled || isHeader {
		return listError(posts, err)
	}
	if !t.dayZero.IsZero() {
		spellSheetTimes(&f, t.dayZero)
	}
	if t.isMastodon {
		f.raise(mastodonFlag)
	} else if f.has(sourceField) && isXID(f.value[idField]) {
		f.raise(xFlag)
	}
	how := t.dialect
	if !applyNetworkRules(&f, &how) {
		return posts, nil
	}
	return listError(d.appendPost(posts, &f, how))
}

// survey looks over the first rows for what no single row shows: whether day or month comes
// first, and whether a spreadsheet has turned the last digits of every id to zeros.
func (t *table) survey(w *window) {
	w.fillTo(surveyBytes)
	shown := map[DateOrder]bool{}
	longIDs, roundIDs := 0, 0
	for line := range bytes.Lines(w.unread()[:min(len(w.unread()), surveyBytes)]) {
		f, filled, err := t.row(&t.cells, line)
		if err != nil || !filled {
			continue
		}
		if id := f.value[idField]; len(id) > exactDigits && isDigits(id) {
			if longIDs++; strings.Trim(id[exactDigits:], "0") == "" {
				roundIDs++
			}
		}
		// A date that starts with its year or a name needs no look.
		if written := cmp.Or(f.value[timeField], f.value[clockField]); strings.ContainsAny(written[:min(3, len(written))], "/-.") {
			s, _ := parseStamp(written, UnknownOrder)
			shown[s.order] = true
		}
	}
	t.roundedIDs = longIDs > 1 && roundIDs == longIDs
	if t.order == UnknownOrder && shown[DayFirst] != shown[MonthFirst] {
		if t.order = MonthFirst; shown[DayFirst] {
			t.order = DayFirst
		}
	}
}

// punctuation is what stands between a row's cells.
type punctuation struct {
	separator byte
	spaced    bool // whether a space follows it, as when people type
}

// cellReader splits rows into cells, which are valid until it splits another.
type cellReader struct {
	row      bytes.Reader
	buffered *bufio.Reader
	csv      *csv.Reader
}

// split reads a row as RFC 4180 has it or, failing that, as written by a program that quotes nothing.
func (r *cellReader) split(row []byte, p punctuation) ([]string, error) {
	separator := p.separator
	if len(row) > maxColumns && bytes.Count(row, []byte{separator}) > maxColumns+MaxTextBytes {
		return nil, errManyColumns
	}
	if cells, err := r.quoted(row, p, false); err == nil {
		return cells, nil
	}
	opensQuote := bytes.HasPrefix(row, []byte(`"`)) || bytes.Contains(row, []byte{separator, '"'})
	switch {
	case separator == '\t' || !opensQuote:
		return strings.Split(strings.TrimRight(string(row), lineEnds), string(separator)), nil
	case bytes.Count(row, []byte(`"`))%2 == 1:
		return nil, errOpenQuote
	}
	return r.quoted(row, p, true)
}

func (r *cellReader) quoted(row []byte, p punctuation, lazy bool) ([]string, error) {
	if r.csv == nil {
		r.buffered = bufio.NewReader(nil)
		r.csv = csv.NewReader(r.buffered)
		r.csv.FieldsPerRecord, r.csv.ReuseRecord = -1, true
	}
	r.row.Reset(row)
	r.buffered.Reset(&r.row)
	r.csv.Comma, r.csv.TrimLeadingSpace, r.csv.LazyQuotes = rune(p.separator), p.spaced, lazy
	return r.csv.Read()
}
