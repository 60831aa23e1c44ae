package export

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"twical/shared/calendar"
)

var csvHeader = []string{
	"date", "until", "entity", "phrase", "type", "type_probability", "score",
	"posts", "authors", "lang", "related", "id", "url", "text",
}

// CSV writes a header and a row for each entry, with the link and text of its first post.
func CSV(w io.Writer, c calendar.Calendar) error {
	rows := [][]string{csvHeader}
	for _, day := range c.Days {
		for i := range day.Entries {
			e := &day.Entries[i]
			var until string
			if e.Until != nil {
				until = e.Until.String()
			}
			var first calendar.Evidence
			if len(e.Evidence) > 0 {
				first = e.Evidence[0]
			}
			rows = append(rows, []string{
				day.Date.String(), until, cell(e.Entity), cell(e.Phrase), cell(e.Type),
				strconv.FormatFloat(e.TypeProbability, 'f', -1, 64), strconv.FormatFloat(e.Score, 'f', -1, 64),
				strconv.Itoa(e.Posts), strconv.Itoa(e.Authors), cell(e.Lang),
				cell(strings.Join(e.Related, " | ")), cell(e.ID), cell(WebLink(first.URL)), cell(first.Text),
			})
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// cell puts an apostrophe before whatever a spreadsheet could take for a formula. That includes
// the text after a semicolon, where spreadsheets in much of Europe start a new cell.
func cell(text string) string {
	parts := strings.Split(oneLine(text), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
