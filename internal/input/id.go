package input

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"twical/shared/post"
)

// exactDigits is how many digits a spreadsheet or a float keeps of a number.
const exactDigits = 15

func isDigits(s string) bool {
	for i := range len(s) {
		if s[i] < '0' || s[i] > '9' {
			return false
		}
	}
	return s != ""
}

// exactID returns an id as written, or nothing if it has been rounded and may be another post's.
func exactID(id string, rounded bool) string {
	if isDigits(id) {
		if rounded && len(id) > exactDigits {
			return ""
		}
		return id
	}
	id = strings.TrimSpace(id)
	// These are how spreadsheets are told to keep a number as text.
	if bare := strings.Trim(id, `'="`); isDigits(bare) {
		return bare
	}
	if whole, ok := strings.CutSuffix(id, ".0"); ok && isDigits(whole) {
		return exactID(whole, true)
	}
	if isScientific(id) {
		return ""
	}
	return id
}

// isScientific reports whether s is like 5.7E+17, 5,7e17 or 6E+17. A hash such as 12e34 is not.
func isScientific(s string) bool {
	i := strings.IndexAny(s, "eE")
	if i < 1 || !isDigits(s[:1]) || !isDigits(strings.TrimPrefix(s[i+1:], "+")) {
		return false
	}
	if i == 1 {
		return s[2] == '+'
	}
	return (s[1] == '.' || s[1] == ',') && isDigits(s[2:i])
}

// deriveID names a post by its content, so that it counts once however often it is read.
func (d *Decoder) deriveID(p *post.Post) string {
	d.scratch = strconv.AppendInt(d.scratch[:0], p.CreatedAt.Unix(), 10)
	d.scratch = append(append(append(d.scratch, 0), p.User...), 0)
	return fmt.Sprintf("h%016x", xxh3.Hash(append(d.scratch, strings.TrimSpace(p.Text)...)))
}

func near(a, b time.Time, within time.Duration) bool {
	return !b.IsZero() && a.Sub(b).Abs() <= within
}
