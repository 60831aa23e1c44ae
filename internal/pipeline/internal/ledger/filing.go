package ledger

import (
	"context"
	"time"

	"twical/internal/mention"
	"twical/internal/pipeline/internal/queue"
	"twical/internal/pipeline/internal/tree"
	"twical/internal/schema"
	"twical/shared/post"
)

// A filing is the row that is kept under a post's id. It has enough to tell whether a retraction (a delete, an
// edit or a closed account) applies to the post, and to find all the post's other rows.
type filing struct {
	Source    string `cbor:"1,keyasint,omitempty"`
	ID        string `cbor:"2,keyasint,omitempty"`
	Variant   uint64 `cbor:"3,keyasint,omitempty"`
	Alias     string `cbor:"4,keyasint,omitempty"`
	RetweetOf string `cbor:"5,keyasint,omitempty"`
	Author    uint64 `cbor:"6,keyasint,omitempty"`
	CreatedAt int64  `cbor:"7,keyasint,omitempty"` // in Unix milliseconds, as is EditedAt
	EditedAt  int64  `cbor:"8,keyasint,omitempty"`
	Replaced  int64  `cbor:"9,keyasint,omitempty"` // see queue.Post

	Lang string     `cbor:"10,keyasint,omitempty"`
	Days []post.Day `cbor:"11,keyasint,omitempty"` // none for a post that no longer counts
	// Shared marks a long post that names many days, whose content is kept once, under sharedKey.
	Shared bool `cbor:"19,keyasint,omitempty"`
	// LacksText marks a post that may be quoted, but whose text has not come.
	LacksText bool     `cbor:"13,keyasint,omitempty"`
	Imported  bool     `cbor:"14,keyasint,omitempty"`
	Arrived   post.Day `cbor:"15,keyasint,omitempty"`
	// Pinned marks an extra filing that never expires. It is kept for a post that is evidence on the frozen day in
	// Days, so that a later delete still finds it.
	Pinned bool `cbor:"16,keyasint,omitempty"`

	OriginalAuthor uint64 `cbor:"17,keyasint,omitempty"`
	Unquotable     bool   `cbor:"18,keyasint,omitempty"`
}

func filingOf(r *mention.Record) *filing {
	f := &filing{
		Source: r.Source, ID: r.ID, Variant: r.Variant, Alias: r.Alias, RetweetOf: r.RetweetOf, Author: r.Author,
		OriginalAuthor: r.OriginalAuthor, Unquotable: r.Unquotable,
		CreatedAt: queue.Millis(r.CreatedAt), EditedAt: queue.Millis(r.EditedAt), Lang: r.Lang, Days: make([]post.Day, len(r.Dates)),
	}
	for i := range r.Dates {
		f.Days[i] = r.Dates[i].Day
	}
	return f
}

// record returns the fields of the post's record that a retraction is matched against.
func (f *filing) record() *mention.Record {
	r := &mention.Record{
		Source: f.Source, ID: f.ID, Variant: f.Variant, Alias: f.Alias, RetweetOf: f.RetweetOf, Author: f.Author,
		OriginalAuthor: f.OriginalAuthor, CreatedAt: time.UnixMilli(f.CreatedAt),
	}
	if f.EditedAt != 0 {
		r.EditedAt = time.UnixMilli(f.EditedAt)
	}
	return r
}

func filingKey(source, id string, variant uint64) string {
	return idKey(source, id) + filed + number(variant)
}

func (f *filing) key() string {
	if f.Pinned {
		return dateKey(idKey(f.Source, f.ID)+pinned, f.Days[0]) + number(f.Variant)
	}
	return filingKey(f.Source, f.ID, f.Variant)
}

func (f *filing) sharedKey() string { return sharedPosts + f.key() }

func (f *filing) keepUntil() post.Day {
	if f.Pinned {
		return 0
	}
	last := f.Arrived
	for _, day := range f.Days {
		last = max(last, day)
	}
	return last
}

// authors returns the post's author and, for a retweet, its original's author. Closing either account takes the
// post back. An unknown one is 0.
func (f *filing) authors() [2]uint64 { return [...]uint64{f.Author, f.OriginalAuthor} }

// rows appends the filing's own row, and the index rows that point to it from its authors and from other ids.
func (f *filing) rows(rows []tree.Row) []tree.Row {
	key, keepUntil := f.key(), f.keepUntil()
	rows = append(rows, tree.Row{Key: key, Value: schema.Encode(f), KeepUntil: keepUntil})
	for _, author := range f.authors() {
		if author != 0 {
			rows = append(rows, tree.Row{Key: byAuthor + number(author) + key, Value: []byte{}, KeepUntil: keepUntil})
		}
	}
	for _, id := range [...]string{f.Alias, f.RetweetOf} {
		if id != "" {
			rows = append(rows, tree.Row{Key: idKey(f.Source, id) + linked + key, Value: []byte{}, KeepUntil: keepUntil})
		}
	}
	return rows
}

// dayKeys returns the key of the post's record on each of its days.
func (f *filing) dayKeys() []string {
	keys, key := make([]string, len(f.Days)), f.record().Key()
	for i, day := range f.Days {
		keys[i] = recordKey(day, f.Lang, f.ID, key)
	}
	return keys
}

// file returns all the rows of a post, given its encoded record.
func (f *filing) file(rows []tree.Row, record []byte, text mention.Text) []tree.Row {
	value := contentOf(record, text)
	if f.Shared = len(f.Days) > 1 && len(f.Days)*len(value) > maxRepeatedBytes; f.Shared {
		rows = append(rows, tree.Row{Key: f.sharedKey(), Value: value, KeepUntil: f.keepUntil()})
		value = append([]byte{referenceMark}, f.sharedKey()...)
	}
	for i, key := range f.dayKeys() {
		rows = append(rows, tree.Row{Key: key, Value: value, KeepUntil: max(f.Arrived, f.Days[i])})
	}
	return f.rows(rows)
}

// unfile returns the rows that erase all of a filing's rows.
func (f *filing) unfile(rows []tree.Row) []tree.Row {
	for _, row := range f.rows(nil) {
		rows = append(rows, tree.Erase(row.Key))
	}
	if f.Shared {
		rows = append(rows, tree.Erase(f.sharedKey()))
	}
	if !f.Pinned {
		for _, key := range f.dayKeys() {
			rows = append(rows, tree.Erase(key))
		}
	}
	return rows
}

// filings returns the filings whose keys start with any of the prefixes, by key.
func (l *Ledger) filings(ctx context.Context, prefixes []string) (map[string]*filing, error) {
	rows, err := l.tree.Lookup(ctx, prefixes...)
	found := make(map[string]*filing, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		f := new(filing)
		found[rows[i].Key], err = f, decodeRow(&rows[i], f)
	}
	return found, err
}
