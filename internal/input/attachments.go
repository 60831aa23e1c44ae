package input

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"twical/shared/post"
)

// addAttachments appends to a post's text its content warning, its images' alt texts and the title
// of its link card, each on a line of its own, since the news is often only there.
func addAttachments(p *post.Post, f *fields) {
	addLine(p, f.value[warningField])
	addLine(p, f.value[altField])
	if title := f.value[cardField]; title != "" && len(title) <= MaxTextBytes {
		p.CardBytes = addLine(p, strings.Join(strings.Fields(title), " "))
	} else if written := f.value[cardBytesField]; written != "" {
		// The native form has the title in its text already.
		if n, _ := strconv.Atoi(written); n > 0 && n <= len(p.Text) && utf8.RuneStart(p.Text[len(p.Text)-n]) {
			p.CardBytes = n
		}
	}
}

// addLine returns the length of what it added. It leaves out a line that the text has already, or
// that would take it past the limit.
func addLine(p *post.Post, line string) int {
	if line = strings.TrimSpace(line); line == "" || len(p.Text)+1+len(line) > MaxTextBytes || strings.Contains(p.Text, line) {
		return 0
	}
	if p.Text == "" {
		p.Text = line
	} else {
		p.Text += "\n" + line
	}
	return len(line)
}
