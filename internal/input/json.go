package input

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"unsafe"
)

var (
	errNotObject = errors.New("the record is not a JSON object")
	errCutJSON   = errors.New("the JSON is cut off before its end")
	errBadJSON   = errors.New("the record is not valid JSON")
)

const (
	// maxPostDepth is how many wrappers, pages and originals may stand one inside another.
	maxPostDepth = 8
	// maxKeptObjects bounds what a parser keeps from one record for the next.
	maxKeptObjects = 512
)

// object is what one JSON object holds of a post.
type object struct {
	fields
	original *object // of a retweet or boost
	note     *object // of an ActivityPub activity

	isPage   bool
	posts    []*object
	included []*object // the originals of a page's retweets
}

// jsonParser reads objects. They and their strings are valid until it reads the next record.
type jsonParser struct {
	lexer
	root    object
	objects []*object
	used    int // objects in this record
	depth   int
	upload  bool

	known  map[keySpelling]*seenKey
	latest *seenKey // that was read
	unkept seenKey  // stands for any that is not in known

	chosen   []chosenColumn
	path     []byte // the folded keys that lead to the value at hand, kept only if names are chosen
	postPath int    // where the post at hand starts in path
}

// parse reads a record: an object, or an array of them, which it takes for a page.
func (p *jsonParser) parse(record []byte, keys *key) (*object, error) {
	p.reset(record)
	p.used, p.root = 0, object{}
	var err error
	switch p.peek() {
	case '{':
		err = p.members(&p.root, keys)
	case '[':
		err = p.value(&p.root, &key{role: pageRole})
	default:
		return nil, errNotObject
	}
	switch {
	case err == nil && !p.atEnd():
		return nil, errBadJSON
	case errors.Is(err, errBadJSON) && record[len(record)-1] != '}' && record[len(record)-1] != ']':
		return nil, errCutJSON
	case err != nil:
		return nil, err
	}
	return &p.root, nil
}

// release lets go of what a large record took. Otherwise each core's parser could hold that much.
func (p *jsonParser) release() {
	if len(p.objects) == maxKeptObjects || len(p.data) > batchBytes || cap(p.unescaped) > batchBytes {
		*p = jsonParser{upload: p.upload, chosen: p.chosen}
	}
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

// members reads an object's keys into o.
func (p *jsonParser) members(o *object, parent *key) error {
	more, err := p.open('}')
	for more {
		var m *seenKey
		if m, err = p.nextKey(parent); err != nil {
			return err
		}
		switch k := m.key; {
		case len(p.chosen) > 0:
			err = p.chosenValue(o, k, m.name, parent == postKeys())
		case k == unknownKey:
			err = p.skip()
		case k.raises == noField && k.field != noField && p.peek() == '"': // the commonest case
			var value string
			value, err = p.string()
			o.set(k.slot, value)
		default:
			err = p.value(o, k)
		}
		if err != nil {
			return err
		}
		more, err = p.next('}')
	}
	return err
}

// chosenValue is value for a user who has named keys: by a path from the top of the record or of
// the post, or by one name at the top of the post.
func (p *jsonParser) chosenValue(o *object, k *key, name string, atTop bool) error {
	before := len(p.path)
	defer func() { p.path = p.path[:before] }()
	p.path = append(p.path, foldName(name)...)
	whole, inPost, last, next := view(p.path), view(p.path[p.postPath:]), view(p.path[before:]), p.peek()
	for _, c := range p.chosen {
		if c.name == whole || c.name == inPost || atTop && c.name == last {
			if next != '{' && next != '[' {
				return p.value(o, &key{slot: slot{c.field, chosenRank}})
			}
		} else if last != "" && k.keys == nil && k.role == partRole && (strings.HasPrefix(c.name, whole) || strings.HasPrefix(c.name, inPost)) {
			if k = (&key{slot: k.slot, keys: map[string]*key{}}); c.field == textField && next == '[' {
				k.role = pageRole
			}
		}
	}
	return p.value(o, k)
}

// value reads the value of a key into o.
func (p *jsonParser) value(o *object, k *key) error {
	next := p.peek()
	nested := next == '{' || next == '['
	if k.raises != noField && (nested || k.keys == nil) {
		o.raise(k.raises)
	}
	switch {
	case !nested && k.field != noField:
		value, ok, err := p.scalar()
		if ok {
			o.set(k.slot, value)
		}
		return err
	case !nested, k.role == partRole && k.keys == nil && k.field < firstList:
		return p.skip()
	case k.field == deletedField:
		o.set(k.slot, "true")
	case k.role == piecesRole && next == '[':
		return p.pieces(o, k.slot)
	case k.role == pageRole:
		o.isPage = true
	}
	if next == '{' {
		return p.item(o, k)
	}
	return p.array(func() error { return p.item(o, k) })
}

// item reads a nested object, or one item of an array.
func (p *jsonParser) item(o *object, k *key) (err error) {
	switch next := p.peek(); {
	case k.role == pageRole, k.role == includedRole:
	case next == '[':
		return p.skip()
	case next != '{' && k.field >= firstList:
		return p.value(o, k)
	case next != '{':
		return p.skip()
	}
	var inner *object
	switch k.role {
	case wrapperRole:
		err = p.post(o, postKeys())
	case originalRole:
		o.original, err = p.innerPost(postKeys())
	case noteRole:
		o.note, err = p.innerPost(noteKeys())
	case referenceRole:
		if inner, err = p.innerPost(postKeys()); err == nil && inner.value[typeField] == "retweeted" {
			o.original = inner
		}
	case pageRole:
		inner, err = p.innerPost(postKeys())
		o.posts = append(o.posts, inner)
	case includedRole:
		inner, err = p.innerPost(postKeys())
		o.included = append(o.included, inner)
	case keysRole:
		err = p.object(func(name string) error {
			o.set(k.slot, name)
			return p.skip()
		})
	default:
		err = p.members(o, k)
	}
	return err
}

// innerPost reads a post that stands inside another object.
func (p *jsonParser) innerPost(keys *key) (*object, error) {
	var o *object
	switch {
	case p.used == maxRecordPosts:
		return nil, errManyPosts
	case p.used == maxUploadPosts && p.upload:
		return nil, errUploadPosts
	case p.used < len(p.objects):
		o = p.objects[p.used]
		*o = object{}
	default:
		if o = new(object); len(p.objects) < maxKeptObjects {
			p.objects = append(p.objects, o)
		}
	}
	outer := p.postPath
	p.used, p.postPath = p.used+1, len(p.path)
	err := p.post(o, keys)
	p.postPath = outer
	return o, err
}

func (p *jsonParser) post(o *object, keys *key) error {
	if p.depth == maxPostDepth || p.peek() != '{' {
		return p.skip()
	}
	p.depth++
	err := p.members(o, keys)
	p.depth--
	return err
}

// pieces reads a text that is given as a list of plain and formatted pieces.
func (p *jsonParser) pieces(o *object, s slot) error {
	var text []byte
	add := func() error {
		piece, _, err := p.scalar()
		text = append(text, piece...)
		return err
	}
	err := p.array(func() error {
		if p.peek() != '{' {
			return add()
		}
		return p.object(func(name string) error {
			if name == "text" {
				return add()
			}
			return p.skip()
		})
	})
	o.set(s, view(text))
	return err
}
