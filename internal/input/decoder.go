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
	errNoText   = errors.New("the post has no text (if it goes by another name, give that with --text-column)")
	errNoTime   = errors.New("the post has no created_at time (if it goes by another name, give that with --time-column)")
	errNoID     = errors.New("the delete has no id")
	errEncoding = errors.New("the post is not valid UTF-8 (save the file as UTF-8, or add --encoding windows-1252)")
)

// Decoder turns single JSON records into posts. Its zero value is ready, and serves one goroutine.
type Decoder struct {
	opts    Options
	json    jsonParser
	cells   cellReader
	scratch []byte
}

// NewDecoder returns a Decoder that follows the options about columns and times.
func NewDecoder(opts Options) *Decoder {
	return &Decoder{opts: opts, json: jsonParser{chosen: opts.Columns.chosen()}}
}

// Append appends the posts and deletes of one JSON record, in any of the formats: one post, a
// page or an array of many, or a stream's notice with none. There is an error for each post that
// is left out, or one for the whole record. The posts share no memory with the record.
func (d *Decoder) Append(posts []post.Post, record []byte) ([]post.Post, []error) {
	// A comma follows each line of an array that has lost its brackets.
	record = bytes.TrimSuffix(bytes.TrimSpace(bytes.TrimPrefix(record, []byte("\ufeff"))), []byte(","))
	if len(record) > MaxRecordBytes {
		return posts, []error{errLongRecord}
	}
	o, err := d.json.parse(record)
	if errors.Is(err, errBadJSON) && (bytes.Contains(record, []byte("NaN")) || bytes.Contains(record, []byte("Infinity"))) {
		o, err = d.json.parse(withoutNaN(record))
	}
	switch {
	case err != nil:
	case o.isPage && !o.has(textField):
		return d.appendPage(posts, o)
	default:
		posts, err = d.appendObject(posts, o)
	}
	if err != nil {
		return posts, []error{err}
	}
	return posts, nil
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
		var err error
		posts, err = d.appendObject(posts, o)
		if text += len(o.value[textField]); text > maxPageText {
			return slices.Delete(posts, first, len(posts)), []error{errPageText}
		}
		if err != nil && len(page.posts) > 1 {
			errs = append(errs, fmt.Errorf("post %d of the page: %w", i+1, err))
		} else if err != nil {
			errs = append(errs, err)
		}
	}
	return posts, errs
}

func (d *Decoder) appendObject(posts []post.Post, o *object) ([]post.Post, error) {
	how := dialect{order: d.opts.DateOrder, decodeText: decodeEntities, isExport: o.isExport}
	o.isMastodon = o.isMastodon || o.hasAccount && o.rank[textField] == slotOf("content").rank
	switch {
	case o.commit != nil && o.commit.did != "":
		return d.appendBluesky(posts, o)
	case o.isNotice && o.rank[textField] <= slotOf("message").rank && !o.has(deletedField), o.isMastodon && o.isPrivate:
		return posts, nil
	case o.isMastodon:
		o.value[sourceField], how.decodeText, how.collectorsZone = post.SourceMastodon, htmlToText, true
	}
	if o.original != nil {
		o.adopt(&o.original.fields)
	}
	posts, err := d.appendPost(posts, &o.fields, how)
	if err != nil {
		return posts, err
	}
	// An edit on X is a new post that withdraws its earlier versions.
	for _, id := range o.edits[:max(0, slices.Index(o.edits, o.value[idField]))] {
		if isDigits(id) && len(id) <= maxNameBytes {
			posts = append(posts, post.Post{ID: strings.Clone(id), Source: post.SourceX, Deleted: true})
		}
	}
	return posts, nil
}

// adopt gives a retweet its original's text, which it holds only cut short, and the time and
// offset that the text's dates count from.
func (f *fields) adopt(original *fields) {
	f.value[retweetField] = original.value[idField]
	f.value[originalTimeField] = original.value[timeField]
	f.value[offsetField] = original.value[offsetField]
	for _, which := range []field{textField, langField} {
		if original.value[which] != "" {
			f.value[which], f.rank[which] = original.value[which], original.rank[which]
		}
	}
}

// How far a Bluesky client's clock may be from the server's. Posts wait in queues and on phones
// that are offline, but none arrives before it is written.
const (
	maxClientDelay = time.Hour
	maxClientLead  = 5 * time.Minute
)

func (d *Decoder) appendBluesky(posts []post.Post, o *object) ([]post.Post, error) {
	c := o.commit
	// Bluesky's own app ignores changes to a post, so an update is not shown either.
	if c.collection != "app.bsky.feed.post" || c.operation == "update" {
		return posts, nil
	}
	o.value[sourceField], o.value[idField], o.value[userField] = post.SourceBluesky, c.did+"/"+c.rkey, c.did
	o.value[urlField] = "https://bsky.app/profile/" + c.did + "/post/" + c.rkey
	if c.operation == "delete" {
		o.value[deletedField] = "true"
	}
	if seen, err := parseStamp(o.value[clockField], UnknownOrder); err == nil {
		claimed, err := parseStamp(o.value[timeField], UnknownOrder)
		if delay := seen.at.Sub(claimed.at); err != nil || !claimed.zoned || delay > maxClientDelay || delay < -maxClientLead {
			o.value[timeField] = seen.at.Format(time.RFC3339Nano)
		}
	}
	o.value[clockField] = ""
	return d.appendPost(posts, &o.fields, dialect{})
}

func (d *Decoder) appendPlainText(posts []post.Post, line []byte) ([]post.Post, []error) {
	var f fields
	f.set(slotOf("text"), strings.TrimRight(view(line), lineEnds))
	posts, err := d.appendPost(posts, &f, dialect{decodeText: decodeEntities})
	if err != nil {
		return posts, []error{err}
	}
	return posts, nil
}
