package input

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
	"unique"

	"twical/shared/post"
)

// dialect is what a format says about its fields beyond their values.
type dialect struct {
	decodeText func(string) string // nil for text that is not escaped
	order      DateOrder
	// isExport marks a file that some tool made of a network's posts, and not the native form.
	isExport bool
	// collectorsZone marks times that were written in the zone of whoever gathered the posts.
	collectorsZone bool
	roundedIDs     bool
}

// appendPost checks a post's fields and appends the post. Every format ends here.
func (d *Decoder) appendPost(posts []post.Post, f *fields, how dialect) ([]post.Post, error) {
	p := post.Post{
		ID:      exactID(f.value[idField], how.roundedIDs),
		Source:  sourceName(f.value[sourceField], how.isExport),
		Deleted: strings.EqualFold(f.value[deletedField], "true"),
	}
	if p.Deleted && p.ID == "" {
		return posts, errNoID
	}
	if !p.Deleted {
		if err := d.fill(&p, f, how); err != nil {
			return posts, err
		}
	}
	if max(len(p.ID), len(p.User), len(p.RetweetOf)) > maxNameBytes {
		return posts, errLongName
	}
	if !d.own(&p) {
		return posts, errEncoding
	}
	if p.ID == "" {
		p.ID = d.deriveID(&p)
	}
	return append(posts, p), nil
}

func (d *Decoder) fill(p *post.Post, f *fields, how dialect) error {
	if !f.has(textField) {
		return errNoText
	}
	// No escape makes a text ten times as long, so a longer one need not be decoded to be refused.
	if p.Text = f.value[textField]; how.decodeText != nil && len(p.Text) <= 10*MaxTextBytes {
		p.Text = how.decodeText(p.Text)
	}
	if len(p.Text) > MaxTextBytes {
		return errLongText
	}
	p.User, p.Lang = strings.TrimSpace(f.value[userField]), languageCode(f.value[langField])
	p.RetweetOf = exactID(f.value[retweetField], false)
	if url := f.value[urlField]; len(url) <= maxURLBytes && (strings.HasPrefix(url, "https://") || strings.HasPrefix(url, "http://")) {
		p.URL = url
	}
	if err := d.fillTimes(p, f, how); err != nil {
		return err
	}
	if written := f.value[offsetField]; written != "" {
		seconds, err := strconv.ParseFloat(strings.TrimSpace(written), 64)
		if err != nil || !(seconds >= -maxOffset && seconds <= maxOffset) {
			return fmt.Errorf("utc_offset %s is not a number of seconds within 18 hours", quote(written))
		}
		p.UTCOffset, p.HasOffset = int32(seconds), true
	}
	return nil
}

func (d *Decoder) fillTimes(p *post.Post, f *fields, how dialect) error {
	written, clock := f.value[timeField], f.value[clockField]
	if written == "" {
		written = clock
	} else if strings.Contains(clock, ":") && !strings.Contains(written, ":") && !isDigits(written) {
		written += " " + clock
	}
	minted := post.MintedAt(p.Source, p.ID)
	if written == "" {
		if !minted.IsZero() && time.Until(minted) < 24*time.Hour {
			p.CreatedAt = minted
		} else if !d.opts.TimeOptional {
			return errNoTime
		}
	} else {
		s, err := d.readTime(written, f.value[zoneField], minted, how.order)
		if err != nil {
			return err
		}
		p.CreatedAt = s.at
		// X gives every time in UTC, so an offset in an export of its posts is the collector's.
		collectors := s.local && s.zoned && (how.collectorsZone || how.isExport && near(s.at, minted, time.Minute))
		if s.local && !collectors {
			p.UTCOffset, p.HasOffset = s.offset, true
		}
	}

	originalMinted := post.MintedAt(p.Source, p.RetweetOf)
	if written := f.value[originalTimeField]; written != "" {
		s, err := d.readTime(written, "", originalMinted, how.order)
		p.OriginalCreatedAt = s.at
		return err
	}
	if !originalMinted.IsZero() && originalMinted.Before(minted) && near(p.CreatedAt, minted, time.Minute) {
		p.OriginalCreatedAt = originalMinted
	}
	return nil
}

// sharedTextBytes is the length past which retweets share their original's text. With a copy each,
// a small page could fill the memory.
const sharedTextBytes = 1 << 10

// own moves a post's strings out of the record into one allocation, and reports whether they are
// valid UTF-8.
func (d *Decoder) own(p *post.Post) (valid bool) {
	if p.RetweetOf != "" && len(p.Text) > sharedTextBytes {
		text := unique.Make(p.Text).Value()
		p.Text = ""
		valid = d.own(p) && utf8.ValidString(text)
		p.Text = text
		return valid
	}
	parts := [...]*string{&p.ID, &p.Source, &p.User, &p.Lang, &p.RetweetOf, &p.URL, &p.Text}
	d.scratch = d.scratch[:0]
	for _, part := range parts {
		// The gap keeps two broken ends from passing as one character.
		d.scratch = append(append(d.scratch, *part...), ' ')
	}
	all := string(d.scratch)
	for _, part := range parts {
		*part, all = all[:len(*part)], all[len(*part)+1:]
	}
	return utf8.Valid(d.scratch)
}

// sourceName keeps a short lower-case name in the native form. Elsewhere, as on X itself,
// "source" is the app that the author used.
func sourceName(written string, isExport bool) string {
	switch {
	case strings.EqualFold(written, post.SourceBluesky):
		return post.SourceBluesky
	case strings.EqualFold(written, post.SourceMastodon):
		return post.SourceMastodon
	case isExport, written == "", written == "twitter", written == "web", len(written) > 32,
		strings.Trim(written, "abcdefghijklmnopqrstuvwxyz0123456789._-") != "":
		return post.SourceX
	}
	return written
}

// languageCode returns a tag's language, without its region or script.
func languageCode(tag string) string {
	if len(tag) > 2 {
		tag, _, _ = strings.Cut(strings.ReplaceAll(strings.TrimSpace(tag), "_", "-"), "-")
	}
	switch tag = strings.ToLower(tag); tag {
	case "english", "eng":
		return "en"
	case "hindi", "hin":
		return "hi"
	case "tamil", "tam":
		return "ta"
	case "malayalam", "mal":
		return "ml"
	case "und", "unknown", "none", "null", "nan":
		return ""
	}
	if len(tag) > 16 || strings.ContainsFunc(tag, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return ""
	}
	return tag
}
