package input

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"twical/internal/swar"
	"twical/shared/post"
)

// exactDigits is how many digits a spreadsheet or a float keeps of a number.
const exactDigits = 15

func isDigits(s string) bool { return s != "" && leadingDigits(s) == len(s) }

func leadingDigits(s string) (n int) {
	for n+8 <= len(s) && swar.Between(swar.Load(s[n:]), '0', '9') == swar.TopBits {
		n += 8
	}
	for n < len(s) && s[n]-'0' <= 9 {
		n++
	}
	return n
}

// exactID returns an id as written, or nothing if it has been rounded and may be another post's.
func exactID(id string, rounded bool) string {
	if id == "" || isDigits(id) {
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
	if len(s) < 3 || !isDigits(s[:1]) || s[1] != '.' && s[1] != ',' && s[2] != '+' {
		return false
	}
	i := strings.IndexAny(s, "eE")
	if i < 1 || !isDigits(strings.TrimPrefix(s[i+1:], "+")) {
		return false
	}
	if i == 1 {
		return s[2] == '+'
	}
	return (s[1] == '.' || s[1] == ',') && isDigits(s[2:i])
}

// isUniqueID reports whether an id has the form that its network gives, or that derivedID does.
// Any other, such as a row number, may also be the id of a different post.
func isUniqueID(source, id string) bool {
	if len(id) == len("h0123456789abcdef") && id[0] == 'h' && strings.Trim(id[1:], "0123456789abcdef") == "" {
		return true
	}
	isSnowflake := len(id) >= post.MinSnowflakeDigits && id[0] != '0' && isDigits(id)
	switch source {
	case post.SourceX:
		return isSnowflake
	case post.SourceMastodon:
		return isSnowflake || strings.Contains(id, ":")
	case post.SourceBluesky, post.SourceTelegram:
		return strings.Contains(id, "/")
	case post.SourceReddit:
		return hasRedditKind(id)
	}
	return false
}

// isXID reports whether an id can only be one of X's. Mastodon's ids look the same, but read as X's
// they hold a time before 2013.
func isXID(id string) bool {
	minted := post.MintedAt(post.SourceX, id)
	return minted.Year() > 2012 && time.Until(minted) < maxLead
}

// identify makes up a missing id, or tells a post from others with its id, by the hash of its
// content. So a post counts once however often it is read.
func identify(p *post.Post, f *fields, content uint64) {
	if p.ID == "" {
		p.ID = derivedID(content)
		return
	}
	p.Variant = content
	if written := f.value[variantField]; written != "" && content != 0 {
		if given, err := strconv.ParseUint(written, 16, 64); err == nil && given != 0 {
			p.Variant = given
		}
	}
}

// hashContent must never change, since stores hold the ids and variants that it gives.
func (d *Decoder) hashContent(at time.Time, user, text string) uint64 {
	d.scratch = strconv.AppendInt(d.scratch[:0], at.Unix(), 10)
	d.scratch = append(append(append(d.scratch, 0), strings.TrimSpace(user)...), 0)
	d.scratch = append(d.scratch, strings.TrimSpace(text)...)
	return xxh3.Hash(d.scratch)
}

func derivedID(content uint64) string { return fmt.Sprintf("h%016x", content) }

func near(a, b time.Time, within time.Duration) bool {
	return !b.IsZero() && a.Sub(b).Abs() <= within
}
