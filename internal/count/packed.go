package count

import (
	"encoding/binary"
	"strconv"
	"time"

	"twical/internal/eventtype/cue"
	"twical/internal/mention"
	"twical/shared/calendar"
	"twical/shared/post"
)

// packedPosts holds every counted post in a few dozen bytes. The layout is never stored:
//
//	author, opening, closing, day written   4 bytes each
//	flags, entities, phrases, owner         1 byte each
//	key                                     8 bytes, if sampled
//	each entity: key, before, after         varint textIDs, then its role and place
//	each phrase: key                        a varint textID, then its place
//	cues, source, id, time                  if sampled
//
// A post is sampled if its key may be among the lowest of one of its pairs.
type packedPosts struct {
	pages   [][]byte
	scratch []byte
}

// postAddress is a post's place in the pages, in units of postAlign bytes.
type postAddress uint32

const (
	postAlign     = 4
	postPageUnits = 1 << 16
	headBytes     = 20
)

// The flags of a packed post.
const (
	isRetweet = 1 << iota
	hasAuthor
	isSampled
)

func (p *packedPosts) add(r *mention.Record, entityKeys []textID, texts *texts, sampled bool) postAddress {
	b := appendHead(p.scratch[:0], r, sampled)
	for i, e := range r.Entities {
		b = appendUvarints(b, uint64(entityKeys[i]), uint64(texts.intern(e.Before)), uint64(texts.intern(e.After)))
		b = append(b, byte(e.Role), e.First, e.End, e.Sentence)
	}
	for _, phrase := range r.Phrases {
		b = append(appendUvarints(b, uint64(texts.intern(phrase.Key))), phrase.First, phrase.End, phrase.Sentence)
	}
	if sampled {
		b = appendSample(b, r, texts)
	}
	for len(b)%postAlign != 0 {
		b = append(b, 0)
	}
	p.scratch = b

	last := len(p.pages) - 1
	if last < 0 || len(p.pages[last])+len(b) > postPageUnits*postAlign {
		p.pages, last = append(p.pages, make([]byte, 0, postPageUnits*postAlign)), last+1
	}
	address := postAddress(last*postPageUnits + len(p.pages[last])/postAlign)
	p.pages[last] = append(p.pages[last], b...)
	return address
}

func appendHead(b []byte, r *mention.Record, sampled bool) []byte {
	// For the number of authors, each unknown one is taken to be another person.
	author, flags := uint32(r.Key()), byte(0)
	if r.Author != 0 {
		author, flags = uint32(r.Author), hasAuthor
	}
	if r.Retweet {
		flags |= isRetweet
	}
	if sampled {
		flags |= isSampled
	}
	for _, n := range [...]uint32{author, r.Signature[0], r.Signature[1], uint32(r.Written)} {
		b = binary.LittleEndian.AppendUint32(b, n)
	}
	b = append(b, flags, byte(len(r.Entities)), byte(len(r.Phrases)), byte(r.Owner()))
	if sampled {
		b = binary.LittleEndian.AppendUint64(b, uint64(r.Key()))
	}
	return b
}

func appendSample(b []byte, r *mention.Record, texts *texts) []byte {
	b = append(b, byte(len(r.Cues)))
	for _, word := range r.Cues {
		b = binary.LittleEndian.AppendUint32(b, uint32(word))
	}
	_, offset := r.CreatedAt.Zone()
	b = appendUvarints(b, uint64(texts.intern(r.Source)), uint64(r.CreatedAt.Unix()), uint64(r.CreatedAt.Nanosecond()))
	b = binary.AppendVarint(b, int64(offset))
	// Most ids are numbers, which take half the room as such.
	if r.ID != "" && r.ID[0] >= '1' && r.ID[0] <= '9' {
		if number, err := strconv.ParseUint(r.ID, 10, 64); err == nil {
			return appendUvarints(b, number)
		}
	}
	return append(appendUvarints(b, 0, uint64(len(r.ID))), r.ID...)
}

func appendUvarints(b []byte, all ...uint64) []byte {
	for _, n := range all {
		b = binary.AppendUvarint(b, n)
	}
	return b
}

// packedHead is the fixed part of a packed post.
type packedHead struct {
	author, opening, closing        uint32
	written                         post.Day
	flags, entities, phrases, owner uint8
	key                             mention.PostKey // if sampled
}

// head returns a post's fixed part, and a cursor at its entities.
func (p *packedPosts) head(at postAddress) (packedHead, cursor) {
	b, le := p.pages[at/postPageUnits][at%postPageUnits*postAlign:], binary.LittleEndian
	h := packedHead{
		author: le.Uint32(b), opening: le.Uint32(b[4:]), closing: le.Uint32(b[8:]), written: post.Day(le.Uint32(b[12:])),
		flags: b[16], entities: b[17], phrases: b[18], owner: b[19],
	}
	if b = b[headBytes:]; h.flags&isSampled != 0 {
		h.key, b = mention.PostKey(le.Uint64(b)), b[8:]
	}
	return h, b
}

// term is a name or a phrase in a post.
type term struct {
	key, before, after textID
	role               mention.Role
	mention.Span
}

// terms appends a post's entities, then its phrases, and returns a cursor at its sample.
func (p *packedPosts) terms(dst []term, at postAddress) ([]term, cursor) {
	h, c := p.head(at)
	for range h.entities {
		dst = append(dst, term{c.text(), c.text(), c.text(), mention.Role(c.take(1)[0]), c.place()})
	}
	for range h.phrases {
		dst = append(dst, term{key: c.text(), Span: c.place()})
	}
	return dst, c
}

// cursor reads the fields of a packed post in order.
type cursor []byte

func (c *cursor) take(n int) []byte {
	taken := (*c)[:n]
	*c = (*c)[n:]
	return taken
}

func (c *cursor) uvarint() uint64 {
	value, n := binary.Uvarint(*c)
	c.take(n)
	return value
}

func (c *cursor) text() textID { return textID(c.uvarint()) }

func (c *cursor) place() mention.Span {
	b := c.take(3)
	return mention.Span{First: b[0], End: b[1], Sentence: b[2]}
}

func (c *cursor) cues(dst []cue.Word) []cue.Word {
	for range c.take(1)[0] {
		dst = append(dst, cue.Word(binary.LittleEndian.Uint32(c.take(4))))
	}
	return dst
}

// evidence reads what follows the cues.
func (c *cursor) evidence(texts *texts) calendar.Evidence {
	source, at := texts.get(c.text()), time.Unix(int64(c.uvarint()), int64(c.uvarint()))
	offset, n := binary.Varint(*c)
	c.take(n)
	e := calendar.Evidence{Source: source, CreatedAt: mention.InZone(at, int(offset))}
	if number := c.uvarint(); number != 0 {
		e.ID = strconv.FormatUint(number, 10)
	} else {
		e.ID = string(c.take(int(c.uvarint())))
	}
	return e
}
