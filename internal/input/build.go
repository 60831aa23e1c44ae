package input

import (
	"cmp"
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
		Alias:   f.value[aliasField],
		Source:  sourceName(f.value[sourceField], how.isExport),
		Deleted: strings.EqualFold(f.value[deletedField], "true"),
	}
	var content uint64
	switch {
	case f.is(closedFlag) && !f.has(textField):
		p = post.Post{Source: p.Source, User: authorName(f.value[userField]), Deleted: true, AccountClosed: true}
		if p.User == "" {
			return posts, errNoAccount
		}
	case p.Deleted && p.ID == "":
		return posts, errNoID
	case p.Deleted:
		p.Withheld, p.Alias = f.is(privateFlag), ""
	case f.is(adultFlag) || f.is(privateFlag):
		if d.withheld++; !isUniqueID(p.Source, p.ID) {
			return posts, nil
		}
		p.Deleted, p.Withheld, p.Alias = true, true, ""
	default:
		var err error
		if content, err = d.fill(&p, f, how); err != nil {
			return posts, err
		}
	}
	if max(len(p.ID), len(p.Alias), len(p.User), len(p.RetweetOf), len(p.OriginalUser)) > maxNameBytes {
		return posts, errLongName
	}
	if !p.Deleted {
		identify(&p, f, content)
		d.fillEdit(&p, f, how)
	}
	if !d.copyStrings(&p) {
		return posts, errEncoding
	}
	return append(posts, p), nil
}

// fill sets all but a post's ids and edits. For a post whose id is missing or may be shared, it
// returns a hash of the content.
func (d *Decoder) fill(p *post.Post, f *fields, how dialect) (content uint64, _ error) {
	if !f.has(textField) {
		return 0, errNoText
	}
	// Decoding shrinks a text by less than ten times, so a longer text is over the limit anyway, and is not
	// decoded.
	if p.Text = f.value[textField]; how.decodeText != nil && len(p.Text) <= 10*MaxTextBytes {
		p.Text = how.decodeText(p.Text)
	}
	if len(p.Text) > MaxTextBytes {
		return 0, errLongText
	}
	p.User, p.Lang, p.URL = authorName(f.value[userField]), languageOf(f), linkOf(f)
	p.RetweetOf, p.OriginalUser = exactID(f.value[retweetField], false), authorName(f.value[originalUserField])
	p.Unquotable, p.Bot = f.is(sensitiveFlag) || f.is(indexableFlag) || f.value[warningField] != "", f.is(botFlag)
	zoneShift, err := d.fillTimes(p, f, how)
	if err != nil {
		return 0, err
	}
	if err := d.checkNotFuture(p); err != nil {
		return 0, err
	}
	if !isUniqueID(p.Source, p.ID) {
		// The clock as written is hashed, so that --tz does not change which post this is.
		content = d.hashContent(p.CreatedAt.Add(zoneShift), f.value[userField], p.Text)
		if p.ID == "" && zoneShift != 0 {
			// Stores of version 1 hold the post under the hash of its time in --tz.
			p.Alias = derivedID(d.hashContent(p.CreatedAt, f.value[userField], p.Text))
		}
	}
	addAttachments(p, f)
	return content, fillOffset(p, f)
}

func linkOf(f *fields) string {
	url := cmp.Or(f.value[urlField], f.value[uriField])
	if len(url) <= maxURLBytes && (strings.HasPrefix(url, "https://") || strings.HasPrefix(url, "http://")) {
		return url
	}
	return ""
}

// maxLead is how far ahead of our clock a post may be dated. It allows for a wrong time zone.
const maxLead = 24 * time.Hour

// checkNotFuture refuses a post that cannot have been written yet, unless times do not matter.
func (d *Decoder) checkNotFuture(p *post.Post) error {
	latest := p.CreatedAt
	if p.OriginalCreatedAt.After(latest) {
		latest = p.OriginalCreatedAt
	}
	if d.opts.TimeOptional || !latest.After(d.horizon) {
		return nil
	}
	if d.horizon = time.Now().Add(maxLead); latest.After(d.horizon) {
		return fmt.Errorf("%w (%s)", errFuture, latest.Format(time.RFC3339))
	}
	return nil
}

// fillEdit marks a new version of a post. A time of editing that cannot be read is left out, since
// Reddit writes false there.
func (d *Decoder) fillEdit(p *post.Post, f *fields, how dialect) {
	// In an export, an edit of row 1 must not take the place of another file's row 1.
	if written := f.value[editedField]; written != "" && written != "false" && (!how.isExport || p.Variant == 0 || f.is(mastodonFlag)) {
		if s, err := d.readTime(written, "", time.Time{}, how.order); err == nil {
			p.EditedAt = s.at
		}
	}
	if f.has(replacesField) {
		for id := range strings.SplitSeq(f.value[replacesField], "\n") {
			if id != p.ID && id != "" && len(id) <= maxNameBytes && utf8.ValidString(id) && len(p.Replaces) < maxListItems {
				p.Replaces = append(p.Replaces, strings.Clone(id))
			}
		}
	}
	// An edit on X is a new post, which lists the ids of all its versions.
	if versions := f.value[versionsField]; versions != "" && versions != p.ID && listHas(versions, p.ID) {
		for id := range listItems(versions) {
			if id == p.ID || len(p.Replaces) == maxListItems {
				break
			} else if isDigits(id) && len(id) <= maxNameBytes {
				p.Replaces, p.EditedAt = append(p.Replaces, strings.Clone(id)), p.CreatedAt
			}
		}
	}
}

func fillOffset(p *post.Post, f *fields) error {
	if written := f.value[offsetField]; written != "" {
		seconds, err := strconv.ParseFloat(strings.TrimSpace(written), 64)
		if err != nil || !(seconds >= -maxOffset && seconds <= maxOffset) {
			return fmt.Errorf("utc_offset %s is not a number of seconds within 18 hours", quote(written))
		}
		p.UTCOffset, p.HasOffset = int32(seconds), true
	}
	return nil
}

// fillTimes returns how far --tz has put the post's time behind the clock as written.
func (d *Decoder) fillTimes(p *post.Post, f *fields, how dialect) (zoneShift time.Duration, _ error) {
	written, clock := f.value[timeField], f.value[clockField]
	if written == "" {
		written = clock
	} else if strings.Contains(clock, ":") && !strings.Contains(written, ":") && !isDigits(written) {
		written += " " + clock
	}
	// The time inside the id helps to find a missing zone. It is not needed for a time in UTC, which most posts
	// have.
	var minted time.Time
	if isUTC := len(written) > len(time.DateTime) && written[4] == '-' && written[len(written)-1] == 'Z'; !isUTC || p.RetweetOf != "" {
		minted = post.MintedAt(p.Source, p.ID)
	}
	if written == "" {
		if !minted.IsZero() && time.Until(minted) < maxLead {
			p.CreatedAt = minted
		} else if !d.opts.TimeOptional {
			return 0, errNoTime
		}
	} else {
		s, err := d.readTime(written, f.value[zoneField], minted, how.order)
		if err != nil {
			return 0, err
		}
		p.CreatedAt, zoneShift = s.at, s.zoneShift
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
		return zoneShift, err
	}
	if !originalMinted.IsZero() && originalMinted.Before(minted) && near(p.CreatedAt, minted, time.Minute) {
		p.OriginalCreatedAt = originalMinted
	}
	return zoneShift, nil
}

// sharedTextBytes is the length past which retweets share their original's text. With a copy each,
// a small page could fill the memory.
const sharedTextBytes = 1 << 10

// copyStrings moves a post's strings out of the record into one allocation, and reports whether they are
// valid UTF-8.
func (d *Decoder) copyStrings(p *post.Post) (valid bool) {
	if p.RetweetOf != "" && len(p.Text) > sharedTextBytes {
		text := unique.Make(p.Text).Value()
		p.Text = ""
		valid = d.copyStrings(p) && utf8.ValidString(text)
		p.Text = text
		return valid
	}
	parts := [...]*string{&p.ID, &p.Alias, &p.Source, &p.User, &p.Lang, &p.RetweetOf, &p.OriginalUser, &p.URL, &p.Text}
	scratch := d.scratch[:0]
	for _, part := range parts {
		if *part != "" {
			// The space keeps invalid bytes at the end of one string and the start of the next from forming a
			// valid character.
			scratch = append(append(scratch, *part...), ' ')
		}
	}
	all := string(scratch)
	for _, part := range parts {
		if *part == "" {
			*part = "" // an empty string may still point into the record, and keep it from being freed
		} else {
			*part, all = all[:len(*part)], all[len(*part)+1:]
		}
	}
	d.scratch = scratch
	return utf8.Valid(scratch)
}

// sourceName keeps a short lower-case name in the native form. Elsewhere, as on X itself,
// "source" is the app that the author used.
func sourceName(written string, isExport bool) string {
	switch {
	case written == "":
		return post.SourceX
	case strings.EqualFold(written, post.SourceBluesky):
		return post.SourceBluesky
	case strings.EqualFold(written, post.SourceMastodon):
		return post.SourceMastodon
	case strings.EqualFold(written, post.SourceReddit):
		return post.SourceReddit
	case strings.EqualFold(written, post.SourceTelegram):
		return post.SourceTelegram
	case isExport, written == "twitter", written == "web", len(written) > 32,
		strings.Trim(written, "abcdefghijklmnopqrstuvwxyz0123456789._-") != "":
		return post.SourceX
	}
	return written
}

// languageOf returns the post's language or, of the several that it lists, English or else the first.
func languageOf(f *fields) string {
	lang := languageCode(f.value[langField])
	if !f.has(langsField) || f.rank[langField] == chosenRank {
		return lang
	}
	for tag := range listItems(f.value[langsField]) {
		if code := languageCode(tag); lang == "" || code == "en" {
			lang = code
		}
	}
	return lang
}

// authorName returns nothing for the names that stand in for an author who is gone or not known.
func authorName(written string) string {
	name := strings.TrimSpace(written)
	for strings.HasPrefix(name, "@") {
		name = strings.TrimSpace(name[1:])
	}
	if name == "" || len(name) > len("[deleted account]") || strings.ContainsFunc(name, func(r rune) bool { return '0' <= r && r <= '9' }) {
		return name
	}
	switch strings.ToLower(strings.TrimFunc(name, isBracket)) {
	case "", "-", "deleted", "removed", "deleted account", "deleted user", "redacted", "unavailable",
		"unknown", "anonymous", "n/a", "null", "none", "nan", "handle.invalid":
		return ""
	}
	return name
}

func isBracket(r rune) bool {
	return r == '[' || r == ']' || r == '<' || r == '>' || r == '(' || r == ')'
}

// languageCode returns a tag's language, without its region or script.
func languageCode(tag string) string {
	if tag == "" || tag == "en" {
		return tag
	}
	if len(tag) > 2 {
		tag, _, _ = strings.Cut(strings.ReplaceAll(strings.TrimSpace(tag), "_", "-"), "-")
	}
	switch tag = strings.ToLower(tag); tag {
	case "und", "unknown", "none", "null", "nan":
		return ""
	}
	if len(tag) > 16 || strings.ContainsFunc(tag, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return ""
	}
	return tag
}
