package post

import "strings"

// IsRetweet reports whether a post repeats another: its network says so, or it starts with "RT @name".
func (p *Post) IsRetweet() bool {
	text := strings.TrimLeft(p.Text, " ")
	return p.RetweetOf != "" ||
		len(text) > 2 && strings.EqualFold(text[:2], "rt") && strings.HasPrefix(strings.TrimLeft(text[2:], " "), "@")
}
