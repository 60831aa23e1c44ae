package export

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"twical/shared/calendar"
)

// Terminal says where a table will be read.
type Terminal struct {
	Width int // in cells; 0 for no limit
	Color bool
}

// The columns, from left to right.
const (
	dateColumn = iota
	timeColumn
	eventColumn
	placeColumn
	typeColumn
	postsColumn
	authorsColumn
	confidenceColumn
	scoreColumn
	matchedColumn
	idColumn
	relatedColumn
	columnCount
)

const gap = "  "

type row [columnCount]string

var columns = [columnCount]struct {
	title string
	style string // an SGR parameter
	right bool
	// A column of text is at most `most` cells wide. It may shrink to `least` before any column is left out.
	least, most int
}{
	dateColumn:       {title: "DATE", style: "1"},
	timeColumn:       {title: "TIME"},
	eventColumn:      {title: "EVENT", style: "1", least: 30, most: 64},
	placeColumn:      {title: "PLACE", least: 12, most: 24},
	typeColumn:       {title: "TYPE", style: "36", least: 16, most: 24},
	postsColumn:      {title: "POSTS", right: true},
	authorsColumn:    {title: "AUTHORS", right: true},
	confidenceColumn: {title: "SURE", right: true},
	scoreColumn:      {title: "SCORE", right: true},
	matchedColumn:    {title: "MATCHED", least: 12, most: 24},
	idColumn:         {title: "ID", style: "2"},
	relatedColumn:    {title: "RELATED", style: "2", least: 14, most: 48},
}

// dispensable is the order in which a narrow window loses columns.
var dispensable = []int{
	relatedColumn, authorsColumn, scoreColumn, idColumn, postsColumn, typeColumn, placeColumn, confidenceColumn, matchedColumn, timeColumn,
}

// Table writes the calendar in aligned columns that fit the terminal.
func Table(w io.Writer, c calendar.Calendar, terminal Terminal) error {
	if len(c.Days) == 0 {
		return nil
	}
	rows := tableRows(c)
	widths := fitColumns(rows, terminal.Width)
	out := bufio.NewWriter(w)
	for i, r := range rows {
		if i > 1 && r[dateColumn] != "" {
			out.WriteByte('\n')
		}
		var line strings.Builder
		for col, width := range widths {
			if width == 0 {
				continue
			}
			text := truncate(r[col], width)
			padding := strings.Repeat(" ", width-uniseg.StringWidth(text))
			style := columns[col].style
			if i == 0 {
				style = "2"
			}
			if terminal.Color && style != "" && text != "" {
				text = "\x1b[" + style + "m" + text + "\x1b[0m"
			}
			if columns[col].right {
				text, padding = padding+text, ""
			}
			line.WriteString(text + padding + gap)
		}
		fmt.Fprintln(out, strings.TrimRight(line.String(), " "))
	}
	return out.Flush()
}

func tableRows(c calendar.Calendar) []row {
	var header row
	for col := range columns {
		header[col] = columns[col].title
	}
	rows := []row{header}
	for _, day := range c.Days {
		date := day.Date.Time().Format("Mon 2006-01-02")
		for _, e := range day.Entries {
			event := Headline(&e)
			if first, last := e.Span(day.Date); first < day.Date {
				event += last.Time().Format(" (until 2 Jan)")
			} else if last > first {
				event += fmt.Sprintf(" (%d days)", last-first+1)
			}
			var id string
			if !e.FirstSeen.IsZero() { // only a stored entry can be asked for by its id
				id = oneLine(e.ID)
			}
			rows = append(rows, row{
				date, clock(&e), event, oneLine(e.Place), oneLine(e.Type), strconv.Itoa(e.Posts), authors(&e),
				fmt.Sprintf("%.0f%%", math.Floor(100*e.Confidence+1e-9)), strconv.FormatFloat(e.Score, 'f', 0, 64),
				oneLine(strings.Join(e.Matched, ", ")), id, oneLine(strings.Join(e.Related, ", ")),
			})
			date = ""
		}
	}
	return rows
}

// fitColumns returns each column's width, with 0 for one that is left out.
func fitColumns(rows []row, limit int) (widths [columnCount]int) {
	var wanted [columnCount]int
	for _, r := range rows[1:] {
		for col, text := range r {
			if text != "" { // a column that is empty in every row is left out
				wanted[col] = max(wanted[col], uniseg.StringWidth(text), len(columns[col].title))
			}
		}
	}
	if limit <= 0 {
		wanted[relatedColumn] = min(wanted[relatedColumn], columns[relatedColumn].most)
		return wanted
	}

	// Start from the least that is readable, and drop columns until that fits.
	free := limit + len(gap)
	for col := range widths {
		widths[col] = min(wanted[col], cmp.Or(columns[col].least, wanted[col]))
		if widths[col] > 0 {
			free -= widths[col] + len(gap)
		}
	}
	for _, col := range dispensable {
		if free < 0 && widths[col] > 0 {
			free += widths[col] + len(gap)
			widths[col] = 0
		}
	}
	// Then hand out what is left, or take back what is still too much.
	for _, col := range []int{eventColumn, placeColumn, typeColumn, matchedColumn, relatedColumn} {
		if widths[col] > 0 {
			width := max(min(wanted[col], columns[col].most, widths[col]+free), min(widths[col], 6))
			free -= width - widths[col]
			widths[col] = width
		}
	}
	return widths
}

// truncate cuts text to a width, between whole characters as a reader sees them.
func truncate(text string, width int) string {
	if uniseg.StringWidth(text) <= width {
		return text
	}
	end, used := 0, 0
	for graphemes := uniseg.NewGraphemes(text); graphemes.Next(); {
		if used += graphemes.Width(); used >= width {
			break
		}
		_, end = graphemes.Positions()
	}
	return text[:end] + "…"
}
