package input

import (
	"errors"
	"io"
	"regexp"
	"strings"
	"sync"
	"unsafe"

	"github.com/go-faster/jx"
)

var (
	errNotObject = errors.New("the record is not a JSON object")
	errCutJSON   = errors.New("the JSON is cut off before its end")
	errBadJSON   = errors.New("the record is not valid JSON")
)

// maxPostDepth is how deep posts are looked for: a page, its post, a wrapper, the original.
const maxPostDepth = 6

// object is what one JSON object holds of a post. Since the formats' keys do not clash, and a
// record shows its format only by its keys, one pass gathers the keys of all of them.
type object struct {
	fields
	original *object  // of a retweet or boost
	edits    []string // the ids of an X post's versions, oldest first
	commit   *commit  // of Jetstream

	isPage   bool
	posts    []*object
	included []*object // the originals of a page's retweets

	isNotice   bool // a stream's own message, unless it has a post's text
	isExport   bool // from X or a scraper, where "source" is the author's app
	isMastodon bool
	hasAccount bool
	isPrivate  bool
	isRetweet  bool // an item of referenced_tweets whose type is "retweeted"
}

// commit is the envelope of a Bluesky record.
type commit struct{ did, collection, rkey, operation string }

// jsonParser reads objects. Their strings lie in its buffer, which the next record overwrites.
type jsonParser struct {
	jx.Decoder
	chosen  []chosenColumn
	buffer  []byte
	objects int
	root    object
}

// parse reads a record: an object, or an array of them, which it takes for a page.
func (p *jsonParser) parse(record []byte) (*object, error) {
	p.ResetBytes(record)
	p.buffer, p.objects, p.root = p.buffer[:0], 0, object{}
	if next := p.Next(); next != jx.Object && next != jx.Array {
		return nil, errNotObject
	} else if next == jx.Array {
		p.root.isPage = true
		if err := p.list(&p.root.posts, 0); err != nil {
			return nil, jsonFault(err, record)
		}
	} else if err := p.post(&p.root, 0); err != nil {
		return nil, jsonFault(err, record)
	}
	if !errors.Is(p.Skip(), io.EOF) {
		return nil, errBadJSON
	}
	return &p.root, nil
}

// jsonFault names the cause of a parser's error, whose own text is a trail of every level.
func jsonFault(err error, record []byte) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	switch {
	case errors.Is(err, errManyPosts):
		return err
	case strings.HasPrefix(err.Error(), "depth"):
		return errDeep
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), !strings.HasSuffix(strings.TrimSpace(view(record)), "}"):
		return errCutJSON
	}
	return errBadJSON
}

var stringOrNaN = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|-?Infinity`) })

// withoutNaN puts null for the numbers that JSON lacks but Python writes, as for an empty cell.
func withoutNaN(record []byte) []byte {
	return stringOrNaN().ReplaceAllFunc(record, func(match []byte) []byte {
		if match[0] == '"' {
			return match
		}
		return []byte("null")
	})
}

// view shows bytes as a string without a copy. It must not outlive them.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// members calls read for each key of an object, and skips a value of any other kind.
func (p *jsonParser) members(read func(key string) error) error {
	if p.Next() != jx.Object {
		return p.Skip()
	}
	return p.ObjBytes(func(_ *jx.Decoder, key []byte) error { return read(view(key)) })
}

// items calls read for each item of an array, or once for a value of any other kind.
func (p *jsonParser) items(read func() error) error {
	if p.Next() != jx.Array {
		return read()
	}
	return p.Arr(func(*jx.Decoder) error {
		if p.objects++; p.objects > maxRecordSize {
			return errManyPosts
		}
		return read()
	})
}

// scalar reads a string, or a number or boolean as it is written, so that no digit of an id is lost.
func (p *jsonParser) scalar() (value string, ok bool, err error) {
	switch p.Next() {
	case jx.String:
		start := len(p.buffer)
		p.buffer, err = p.StrAppend(p.buffer)
		return view(p.buffer[start:]), true, err
	case jx.Number, jx.Bool:
		raw, err := p.Raw()
		return strings.TrimSpace(view(raw)), true, err
	}
	return "", false, p.Skip()
}

func (p *jsonParser) text(into *string) (err error) {
	*into, _, err = p.scalar()
	return err
}

func (p *jsonParser) field(o *object, s slot) error {
	if s.field == noField {
		return p.Skip()
	}
	value, ok, err := p.scalar()
	if ok {
		o.set(s, value)
	}
	return err
}

func (p *jsonParser) post(o *object, depth int) error {
	if depth > maxPostDepth {
		return p.Skip()
	}
	return p.members(func(key string) error {
		if p.chosen != nil {
			if s := foldedSlot(key, p.chosen); s.rank == chosenRank {
				return p.field(o, s)
			}
		}
		if next := p.Next(); next == jx.Object || next == jx.Array {
			return p.nested(o, key, depth+1)
		}
		return p.flat(o, key)
	})
}

// flat reads a key whose value is not an object or an array.
func (p *jsonParser) flat(o *object, key string) error {
	switch key {
	case "did":
		return p.text(&o.envelope().did)
	case "collection":
		return p.text(&o.envelope().collection)
	case "rkey":
		return p.text(&o.envelope().rkey)
	case "operation":
		return p.text(&o.envelope().operation)
	case "type":
		value, _, err := p.scalar()
		o.isRetweet = value == "retweeted"
		return err
	case "visibility":
		value, _, err := p.scalar()
		o.isPrivate = value == "private" || value == "direct"
		return err
	case "$type":
		o.isNotice = true
	case "spoiler_text":
		o.isMastodon = true
	case "id_str", "author_id", "conversation_id", "_type", "truncated":
		o.isExport = true
	}
	s := slotOf(key)
	if s.field == noField && key != "" && key[0] <= 'Z' {
		s = foldedSlot(key, nil)
	}
	return p.field(o, s)
}

func (o *object) envelope() *commit {
	if o.commit == nil {
		o.commit = new(commit)
	}
	return o.commit
}

// nested reads a key whose value is an object or an array.
func (p *jsonParser) nested(o *object, key string, depth int) error {
	switch key {
	case "user", "author", "account":
		o.isExport, o.hasAccount = true, o.hasAccount || key == "account"
		return p.members(func(key string) error { return p.field(o, authorSlot(key)) })
	case "extended_tweet", "note_tweet", "note_post":
		return p.members(func(key string) error {
			if key == "full_text" || key == "text" {
				return p.field(o, slot{textField, longRank})
			}
			return p.Skip()
		})
	case "retweeted_status", "reblog", "retweetedTweet":
		o.original = new(object)
		return p.post(o.original, depth)
	case "referenced_tweets", "referenced_posts":
		return p.items(func() error {
			referenced := new(object)
			err := p.post(referenced, depth)
			if referenced.isRetweet {
				o.original = referenced
			}
			return err
		})
	case "edit_history_tweet_ids", "edit_history_post_ids":
		return p.items(func() error {
			o.edits = append(o.edits, "")
			return p.text(&o.edits[len(o.edits)-1])
		})
	case "langs":
		return p.items(func() error { return p.field(o, slotOf("lang")) })
	case "tweet", "payload", "commit", "record": // wrappers
		return p.post(o, depth)
	case "delete":
		o.set(slotOf("deleted"), "true")
		return p.members(func(key string) error {
			if key == "status" || key == "tweet" {
				return p.post(o, depth)
			}
			return p.Skip()
		})
	case "data", "statuses", "tweets", "posts", "results":
		o.isPage = true
		return p.list(&o.posts, depth)
	case "includes":
		return p.members(func(key string) error {
			if key == "tweets" || key == "posts" {
				return p.list(&o.included, depth)
			}
			return p.Skip()
		})
	case "limit", "scrub_geo", "status_withheld", "user_withheld", "disconnect", "warning", "errors", "meta":
		o.isNotice = true
	}
	return p.Skip()
}

func (p *jsonParser) list(into *[]*object, depth int) error {
	return p.items(func() error {
		o := new(object)
		*into = append(*into, o)
		return p.post(o, depth)
	})
}

// authorSlot prefers an author's id to the handle, which can change.
func authorSlot(key string) slot {
	switch key {
	case "id_str":
		return slot{userField, 7}
	case "id":
		return slot{userField, 6}
	case "screen_name", "username", "handle":
		return slot{userField, 3}
	case "utc_offset":
		return slotOf(key)
	}
	return slot{}
}
