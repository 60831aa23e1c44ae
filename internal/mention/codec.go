package mention

import (
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"google.golang.org/protobuf/encoding/protowire"

	"twical/internal/keyword"
	"twical/internal/nlp/doc"
	"twical/internal/publicity"
	"twical/shared/post"
)

// A record is stored as a Protocol Buffers message. Fields are numbered, zero values are left out
// and unknown numbers are skipped, so a new field needs only a new number. Never reuse a number.
// The fields are written by hand, since encoding by reflection would take longer than tagging.

// The fields of a Record.
const (
	fieldSource protowire.Number = iota + 1
	fieldID
	fieldLang
	fieldCreatedAt
	fieldWritten
	fieldAuthor
	fieldSignature
	fieldFlags
	fieldCounts
	fieldEntity
	fieldPhrase
	fieldDate
	fieldKeywords
	fieldVariant
	fieldRetweetOf
	fieldPlace
	fieldCard
	fieldAlias
	fieldEditedAt
	fieldOriginalAuthor
)

// The fields of an Entity, a Phrase, a Place or a Date.
const (
	partSpan protowire.Number = iota + 1
	partKey
	partText
	partBefore
	partAfter
	partNeighbours
	partRole
	partFlags
	partDay
	partKind
	partMinute
	partOffset
	partStatus
	partSense
	partPublicity
)

// ErrCorrupt is the error for bytes that are not a whole record.
var ErrCorrupt = errors.New("truncated or corrupt record")

// Append appends the record's encoding, after its length.
func (r *Record) Append(b []byte) []byte {
	w := writer(b)
	start := w.open()
	r.write(&w)
	w.close(start)
	return w
}

// MarshalBinary returns the record's encoding without its length.
func (r *Record) MarshalBinary() ([]byte, error) {
	w := make(writer, 0, 320)
	r.write(&w)
	return w, nil
}

func (r *Record) write(w *writer) {
	w.text(fieldSource, r.Source)
	w.text(fieldID, r.ID)
	w.text(fieldLang, r.Lang)
	w.time(fieldCreatedAt, r.CreatedAt)
	w.signed(fieldWritten, int64(r.Written))
	w.hash(fieldAuthor, r.Author)
	writeHashes(w, fieldSignature, r.Signature[:])
	s := r.Shape
	w.number(fieldFlags, packFlags(r.Retweet, r.Unquotable, r.Bot, s.Question, s.Reply, s.FirstPerson))
	w.number(fieldCounts, packBytes(s.Words, s.Links, s.Hashtags, s.Mentions))
	for i := range r.Entities {
		e, start := &r.Entities[i], w.openPart(fieldEntity, r.Entities[i].Span)
		w.text(partKey, e.Key)
		w.text(partText, e.Text)
		w.text(partBefore, e.Before)
		w.text(partAfter, e.After)
		w.hash(partNeighbours, uint64(e.Prev)<<32|uint64(e.Next))
		w.number(partRole, uint64(e.Role))
		w.close(start)
	}
	for _, p := range r.Phrases {
		start := w.openPart(fieldPhrase, p.Span)
		w.text(partKey, p.Key)
		w.number(partFlags, packFlags(p.Verb))
		w.close(start)
	}
	for _, d := range r.Dates {
		start := w.openPart(fieldDate, d.Span)
		w.signed(partDay, int64(d.Day))
		w.number(partKind, uint64(d.Kind))
		w.number(partFlags, packFlags(d.InRange, d.Quoted, d.InCard, d.Clock.HasTime, d.Clock.HasOffset))
		w.signed(partMinute, int64(d.Clock.Minute))
		w.signed(partOffset, int64(d.Clock.Offset))
		w.number(partStatus, uint64(d.Status))
		w.number(partSense, uint64(d.Sense))
		w.signed(partPublicity, int64(d.Publicity))
		w.close(start)
	}
	for _, p := range r.Places {
		start := w.openPart(fieldPlace, p.Span)
		w.text(partKey, p.Key)
		w.text(partText, p.Text)
		w.close(start)
	}
	writeHashes(w, fieldKeywords, r.Keywords)
	w.hash(fieldVariant, r.Variant)
	w.text(fieldRetweetOf, r.RetweetOf)
	w.number(fieldCard, uint64(r.Card))
	w.text(fieldAlias, r.Alias)
	w.time(fieldEditedAt, r.EditedAt)
	w.hash(fieldOriginalAuthor, r.OriginalAuthor)
}

// Decode reads what Append wrote at the start of b into r, whose slices it reuses, and returns the
// bytes after it. The record does not refer to b.
func (r *Record) Decode(b []byte) (rest []byte, err error) {
	message, n := protowire.ConsumeBytes(b)
	if n < 0 {
		return nil, ErrCorrupt
	}
	return b[n:], r.UnmarshalBinary(message)
}

// View is Decode without the copy. The record's strings point into b, which must not change while they are in use.
func (r *Record) View(b []byte) (rest []byte, err error) {
	message, n := protowire.ConsumeBytes(b)
	if n < 0 {
		return nil, ErrCorrupt
	}
	return b[n:], r.read(message)
}

// UnmarshalBinary reads what MarshalBinary wrote. The record does not refer to message.
func (r *Record) UnmarshalBinary(message []byte) error { return r.read(slices.Clone(message)) }

// reset empties the record, and keeps the memory of its slices.
func (r *Record) reset() {
	*r = Record{Entities: r.Entities[:0], Phrases: r.Phrases[:0], Dates: r.Dates[:0], Places: r.Places[:0], Keywords: r.Keywords[:0]}
}

func (r *Record) read(message []byte) error {
	r.reset()
	in := reader{rest: message}
	for in.next() {
		r.readField(&in)
	}
	if in.failed || len(r.Entities) == 0 || len(r.Entities) > MaxEntities || len(r.Phrases) > MaxPhrases ||
		len(r.Dates) == 0 || len(r.Dates) > MaxDates || len(r.Places) > MaxPlaces {
		return ErrCorrupt
	}
	return nil
}

func (r *Record) readField(in *reader) {
	switch s := &r.Shape; in.field {
	case fieldSource:
		r.Source = in.text()
	case fieldID:
		r.ID = in.text()
	case fieldLang:
		r.Lang = in.text()
	case fieldCreatedAt:
		r.CreatedAt = in.time()
	case fieldWritten:
		r.Written = post.Day(in.signed())
	case fieldAuthor:
		r.Author = in.number
	case fieldSignature:
		for i := range min(len(in.bytes)/4, len(r.Signature)) {
			r.Signature[i] = binary.LittleEndian.Uint32(in.bytes[4*i:])
		}
	case fieldFlags:
		in.unpackFlags(&r.Retweet, &r.Unquotable, &r.Bot, &s.Question, &s.Reply, &s.FirstPerson)
	case fieldCounts:
		in.unpackBytes(&s.Words, &s.Links, &s.Hashtags, &s.Mentions)
	case fieldEntity:
		r.Entities = append(r.Entities, Entity{})
		readName(in, &r.Entities[len(r.Entities)-1])
	case fieldPhrase:
		var name Entity
		flags := readName(in, &name)
		r.Phrases = append(r.Phrases, Phrase{Key: name.Key, Verb: flags&1 != 0, Span: name.Span})
	case fieldPlace:
		var name Entity
		readName(in, &name)
		r.Places = append(r.Places, Place{Key: name.Key, Text: name.Text, Span: name.Span})
	case fieldDate:
		r.Dates = append(r.Dates, readDate(in))
	case fieldKeywords:
		r.Keywords = slices.Grow(r.Keywords, len(in.bytes)/4)
		for b := in.bytes; len(b) >= 4; b = b[4:] {
			r.Keywords = append(r.Keywords, keyword.Hash(binary.LittleEndian.Uint32(b)))
		}
	case fieldVariant:
		r.Variant = in.number
	case fieldRetweetOf:
		r.RetweetOf = in.text()
	case fieldCard:
		r.Card = uint32(in.number)
	case fieldAlias:
		r.Alias = in.text()
	case fieldEditedAt:
		r.EditedAt = in.time()
	case fieldOriginalAuthor:
		r.OriginalAuthor = in.number
	default:
	}
}

// readName reads an entity, a phrase or a place. The last two have some of an entity's fields.
func readName(outer *reader, e *Entity) (flags uint64) {
	in := reader{rest: outer.bytes}
	for in.next() {
		switch in.field {
		case partSpan:
			in.unpackBytes(&e.First, &e.End, &e.Sentence)
		case partKey:
			e.Key = in.text()
		case partText:
			e.Text = in.text()
		case partBefore:
			e.Before = in.text()
		case partAfter:
			e.After = in.text()
		case partNeighbours:
			e.Prev, e.Next = keyword.Hash(in.number>>32), keyword.Hash(in.number)
		case partRole:
			e.Role = Role(in.number) % Roles
		case partFlags:
			flags = in.number
		default:
		}
	}
	outer.failed = outer.failed || in.failed
	return flags
}

func readDate(outer *reader) (d Date) {
	in := reader{rest: outer.bytes}
	for in.next() {
		switch in.field {
		case partSpan:
			in.unpackBytes(&d.First, &d.End, &d.Sentence)
		case partDay:
			d.Day = post.Day(in.signed())
		case partKind:
			d.Kind = doc.DateKind(in.number)
		case partFlags:
			in.unpackFlags(&d.InRange, &d.Quoted, &d.InCard, &d.Clock.HasTime, &d.Clock.HasOffset)
		case partMinute:
			d.Clock.Minute = int16(in.signed())
		case partOffset:
			d.Clock.Offset = int16(in.signed())
		case partStatus:
			d.Status = doc.Status(in.number % Statuses)
		case partSense:
			d.Sense = doc.Sense(in.number)
		case partPublicity:
			d.Publicity = publicity.Rating(in.signed())
		default:
		}
	}
	outer.failed = outer.failed || in.failed
	return d
}

// Statuses is the number of values of doc.Status.
const Statuses = 4

// InZone returns t on the clock that is offset seconds ahead of UTC.
func InZone(t time.Time, offset int) time.Time {
	if offset == 0 {
		return t.UTC()
	}
	return t.In(post.FixedZone(offset))
}
