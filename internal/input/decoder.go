package input

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"twical/shared/post"
)

var (
	errNoText    = errors.New("the post has no text (if it goes by another name, give that with --text-column, as in body or post.body)")
	errNoTime    = errors.New("the post has no created_at time (if it goes by another name, give that with --time-column)")
	errFuture    = errors.New("the post is dated more than a day ahead")
	errNoAccount = errors.New("the notice of a closed account has no user")
	errNoID      = errors.New("the delete has no id")
	errEncoding  = errors.New("the post is not valid UTF-8 (save the file as UTF-8, or add --encoding windows-1252)")
)

// Decoder turns single JSON records into posts. Its zero value is ready, and serves one goroutine.
type Decoder struct {
	opts     Options
	json     jsonParser
	cells    cellReader
	scratch  []byte
	horizon  time.Time // a day after the clock was last read
	withheld int
}

// NewDecoder returns a Decoder that follows the options about columns and times.
func NewDecoder(opts Options) *Decoder {
	return &Decoder{opts: opts, json: jsonParser{upload: opts.Upload, chosen: opts.Columns.chosen()}}
}

// Withheld returns how many posts were left out because they are private or labelled as adult.
func (d *Decoder) Withheld() int { return d.withheld }

// Append appends the posts and deletes of one JSON record, in any of the formats: one post, a
// page or an array of many, or a stream's notice with none. There is an error for each post that
// is left out, or one for the whole record. The posts share no memory with the record.
func (d *Decoder) Append(posts []post.Post, record []byte) ([]post.Post, []error) {
	o, err := d.parse(record, postKeys())
	if err != nil {
		return posts, []error{err}
	}
	return d.appendRecord(posts, o)
}

func (d *Decoder) parse(record []byte, keys *key) (*object, error) {
	record = bytes.TrimSpace(bytes.TrimPrefix(record, []byte("\ufeff")))
	// A comma follows each line of an array that has lost its brackets.
	record = bytes.TrimSuffix(record, []byte(","))
	if len(record) > MaxRecordBytes {
		return nil, errLongRecord
	}
	o, err := d.json.parse(record, keys)
	if err != nil && errors.Is(err, errBadJSON) && (bytes.Contains(record, []byte("NaN")) || bytes.Contains(record, []byte("Infinity"))) {
		return d.json.parse(withoutNaN(record), keys)
	}
	return o, err
}

// AppendLines is Append for data that may hold several records, one to a line, as a Kinesis
// record from a producer that batches does.
func (d *Decoder) AppendLines(posts []post.Post, data []byte) ([]post.Post, []error) {
	whole, errs := d.Append(posts, data)
	if len(errs) != 1 || !errors.Is(errs[0], errBadJSON) && !errors.Is(errs[0], errCutJSON) {
		return whole, errs
	}
	errs = nil
	for line := range bytes.Lines(data) {
		if len(bytes.TrimSpace(line)) > 0 {
			var lineErrs []error
			posts, lineErrs = d.Append(posts, line)
			errs = append(errs, lineErrs...)
		}
	}
	return posts, errs
}

// appendRecord appends an object's post or, if it is a page, its posts.
func (d *Decoder) appendRecord(posts []post.Post, o *object) ([]post.Post, []error) {
	if o.isPage && !o.has(textField) {
		return d.appendPage(posts, o)
	}
	return listError(d.appendObject(posts, o))
}

func listError(posts []post.Post, err error) ([]post.Post, []error) {
	if err != nil {
		return posts, []error{err}
	}
	return posts, nil
}

func (d *Decoder) appendPage(posts []post.Post, page *object) (_ []post.Post, errs []error) {
	originals := make(map[string]*object, len(page.included))
	for _, o := range page.included {
		originals[o.value[idField]] = o
	}
	first, text := len(posts), 0
	for i, o := range page.posts {
		if o.original != nil && originals[o.original.value[idField]] != nil {
			o.original = originals[o.original.value[idField]]
		}
		before := len(posts)
		var itemErrs []error
		posts, itemErrs = d.appendRecord(posts, o)
		for n := before; n < len(posts); n++ {
			text += len(posts[n].Text)
		}
		if text > maxPageText {
			return slices.Delete(posts, first, len(posts)), []error{errPageText}
		}
		for _, err := range itemErrs {
			if len(page.posts) > 1 {
				err = fmt.Errorf("post %d of the page: %w", i+1, err)
			}
			errs = append(errs, err)
		}
	}
	return posts, errs
}

// messageRank is that of the key "message", which a stream's notices have too.
const messageRank = 2

func (d *Decoder) appendObject(posts []post.Post, o *object) ([]post.Post, error) {
	if isActivity(o) {
		if o = createdNote(o); o == nil {
			return posts, nil
		}
	}
	if o.is(noticeFlag) && o.rank[textField] <= messageRank && !o.has(deletedField) && !o.has(didField) && !o.is(closedFlag) {
		return posts, nil
	}
	how := dialect{order: d.opts.DateOrder, decodeText: decodeEntities, isExport: o.is(exportFlag) || o.is(xFlag) || o.is(accountFlag)}
	if !applyNetworkRules(&o.fields, &how) {
		return posts, nil
	}
	if o.original != nil {
		if o.is(mastodonFlag) {
			o.original.raise(mastodonFlag)
		}
		applyNetworkRules(&o.original.fields, new(dialect))
		o.adopt(&o.original.fields)
	}
	return d.appendPost(posts, &o.fields, how)
}

// applyNetworkRules tells a record's network from its fields, and rewrites them by that network's
// rules, so that a post is the same from every file and feed. It returns false for a record that
// is not a post, such as a like.
func applyNetworkRules(f *fields, how *dialect) bool {
	switch {
	case f.is(xFlag) && !f.has(subredditField) && !f.has(uriField):
		f.value[sourceField] = "" // on X this names the author's app, which anyone can call "Bluesky"
	case isBluesky(f):
		return applyBlueskyRules(f, how)
	case isMastodon(f):
		applyMastodonRules(f, how)
	case isReddit(f):
		return applyRedditRules(f, how)
	}
	return true
}

// adopt gives a retweet its original's text, which it holds only cut short, the time and offset
// that the text's dates count from, and any limits on showing it.
func (f *fields) adopt(original *fields) {
	f.value[retweetField], f.value[originalUserField] = original.value[idField], original.value[userField]
	f.value[originalTimeField] = original.value[timeField]
	f.value[offsetField] = original.value[offsetField]
	for _, which := range [...]field{textField, langField, warningField, altField, cardField} {
		if original.value[which] != "" {
			f.value[which], f.rank[which] = original.value[which], original.rank[which]
		}
	}
	for _, flag := range [...]field{sensitiveFlag, indexableFlag, adultFlag, privateFlag} {
		if original.is(flag) {
			f.raise(flag)
		}
	}
}

func (d *Decoder) appendPlainText(posts []post.Post, line []byte) ([]post.Post, []error) {
	var f fields
	f.override(textField, strings.TrimRight(view(line), lineEnds))
	return listError(d.appendPost(posts, &f, dialect{decodeText: decodeEntities}))
}
