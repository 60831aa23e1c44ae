package export

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"time"

	"twical/shared/calendar"
)

// PostsText writes a line for each of an entry's posts: its time, its link or else its id, and its text.
func PostsText(w io.Writer, posts []calendar.Evidence) error {
	out := bufio.NewWriter(w)
	for _, p := range posts {
		fmt.Fprintln(out, oneLine(joinGiven("  ", p.CreatedAt.UTC().Format(time.RFC3339), cmp.Or(WebLink(p.URL), p.ID), p.Text)))
	}
	return out.Flush()
}

// PostsCSV writes a header, and a row for each of an entry's posts.
func PostsCSV(w io.Writer, posts []calendar.Evidence) error {
	rows := [][]string{{"id", "source", "created_at", "url", "text"}}
	for _, p := range posts {
		rows = append(rows, []string{cell(p.ID), cell(p.Source), p.CreatedAt.UTC().Format(time.RFC3339), cell(WebLink(p.URL)), cell(p.Text)})
	}
	return csv.NewWriter(w).WriteAll(rows)
}
