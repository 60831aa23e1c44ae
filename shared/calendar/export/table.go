package export

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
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
	entityColumn
	phraseColumn
	typeColumn
	postsColumn
	authorsColumn
	scoreColumn
	relatedColumn
	columnCount
)

const gap = "  "

type row [columnCount]string

var columns = [columnCount]struct {
	title string
	style string // an SGR parameter
	right bool
	// A column of text is cut to `least` cells, at most, before any column is left out.
	least, most int
}{
	dateColumn:    {title: "DATE", style: "1"},
	entityColumn:  {title: "ENTITY", style: "1", least: 20, most: 40},
	phraseColumn:  {title: "PHRASE", least: 10, most: 24},
	typeColumn:    {title: "TYPE", style: "36", least: 16, most: 24},
	postsColumn:   {title: "POSTS", right: true},
	authorsColumn: {title: "AUTHORS", right: true},
	scoreColumn:   {title: "SCORE", right: true},
	relatedColumn: {title: "RELATED", style: "2", least: 14, most: 48},
}

// dispensable is the order in which a narrow window loses columns.
var dispensable = []int{relatedColumn, authorsColumn, postsColumn, scoreColumn, typeColumn}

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
			entity := oneLine(e.Entity)
			if e.Until != nil {
				entity += fmt.Sprintf(" (%d days)", *e.Until-day.Date+1)
			}
			rows = append(rows, row{
				date, entity, oneLine(e.Phrase), oneLine(e.Type), strconv.Itoa(e.Posts), strconv.Itoa(e.Authors),
				strconv.FormatFloat(e.Score, 'f', 0, 64), oneLine(strings.Join(e.Related, ", ")),
			})
			date = ""
		}
	}
	return rows
}

// fitColumns returns each column's width, with 0 for one that is left out.
func fitColumns(rows []row, limit int) (widths [columnCount]int) {
	var wanted [columnCount]int
	for _, r := range rows {
		for col, text := range r {
			wanted[col] = max(wanted[col], uniseg.StringWidth(text))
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
		free -= widths[col] + len(gap)
	}
	for _, col := range dispensable {
		if free < 0 {
			free += widths[col] + len(gap)
			widths[col] = 0
		}
	}
	// Then hand out what is left, or take back what is still too much.
	for _, col := range []int{entityColumn, phraseColumn, typeColumn, relatedColumn} {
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
