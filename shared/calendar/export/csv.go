package export

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"time"

	"twical/shared/calendar"
	"twical/shared/post"
)

var csvHeader = []string{
	"date", "until", "entity", "phrase", "type", "type_probability", "score",
	"posts", "authors", "lang", "related", "id", "url", "text",
	"title", "confidence", "status", "previous_date", "starts", "time", "offset", "place",
	"first_seen", "updated", "revision", "edited", "matched",
}

// CSV writes a header and a row for each entry, with the link and text of its first post.
func CSV(w io.Writer, c calendar.Calendar) error {
	rows := [][]string{csvHeader}
	for date, e := range c.All {
		var first calendar.Evidence
		if len(e.Evidence) > 0 {
			first = e.Evidence[0]
		}
		var stored [4]string
		if !e.FirstSeen.IsZero() {
			stored = [...]string{
				e.FirstSeen.UTC().Format(time.RFC3339), e.Updated.UTC().Format(time.RFC3339),
				strconv.Itoa(e.Revision), strconv.FormatBool(e.Edited),
			}
		}
		rows = append(rows, []string{
			date.String(), dayCell(e.Until), cell(e.Entity), cell(e.Phrase), cell(e.Type),
			numberCell(e.TypeProbability), numberCell(e.Score), strconv.Itoa(e.Posts), strconv.Itoa(e.Authors), cell(e.Lang),
			cell(strings.Join(e.Related, " | ")), cell(e.ID), cell(WebLink(first.URL)), cell(first.Text),
			cell(e.Title), numberCell(e.Confidence), cell(string(e.Status)), dayCell(e.PreviousDate), dayCell(e.Starts),
			cell(e.Time), offsetCell(e.Offset), cell(e.Place),
			stored[0], stored[1], stored[2], stored[3], cell(strings.Join(e.Matched, " | ")),
		})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func numberCell(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func dayCell(day *post.Day) string {
	if day == nil {
		return ""
	}
	return day.String()
}

// offsetCell does not escape a valid offset such as -04:00, so that programs can read it. It cannot be a harmful formula.
func offsetCell(offset string) string {
	if _, err := time.Parse("-07:00", offset); err == nil {
		return offset
	}
	return cell(offset)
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
