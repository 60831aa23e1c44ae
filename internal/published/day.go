package published

import (
	"cmp"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"twical/internal/entry"
	"twical/internal/schema"
	"twical/shared/calendar"
	"twical/shared/post"
)

// dayObject is a day in three parts, each a frame, so that a reader decodes only the one it needs.
type dayObject struct {
	Listing []byte `cbor:"1,keyasint"` // []row: what a query reads
	History []byte `cbor:"2,keyasint"` // []historyRow: what the change log leads to
	Records []byte `cbor:"3,keyasint"` // recordsPart: the rest
	// Names lets a watch list decode only its own rows. For each name of each row it has 12 bytes: the
	// name's hash, and where the row starts and ends in the listing. It is not a frame.
	Names []byte `cbor:"4,keyasint,omitempty"`
}

// row is a visible entry as readers see it. Rows are in the order of their records.
type row struct {
	Entry    calendar.Entry `cbor:"1,keyasint"` // without its evidence
	Date     post.Day       `cbor:"2,keyasint"`
	Evidence []byte         `cbor:"3,keyasint"` // an encoded []evidence
}

// evidence is calendar.Evidence with the fields that JSON leaves out.
type evidence struct {
	ID        string    `cbor:"1,keyasint"`
	Source    string    `cbor:"2,keyasint,omitempty"`
	CreatedAt time.Time `cbor:"3,keyasint"`
	URL       string    `cbor:"4,keyasint,omitempty"`
	Text      string    `cbor:"5,keyasint,omitempty"`
	Key       uint64    `cbor:"6,keyasint,omitempty"`
}

type historyRow struct {
	Record int          `cbor:"1,keyasint"` // an index
	Change entry.Change `cbor:"2,keyasint"`
}

type recordsPart struct {
	Day    entry.Day `cbor:"1,keyasint"`
	Extras []extra   `cbor:"2,keyasint"` // one for each record
}

// extra holds the parts of a ranked entry that its own encoding leaves out.
type extra struct {
	Pairs    []pair `cbor:"1,keyasint,omitempty"`
	Evidence []byte `cbor:"2,keyasint,omitempty"` // only of an entry that has no row
}

type pair struct {
	EntityKey string   `cbor:"1,keyasint"`
	Date      post.Day `cbor:"2,keyasint"`
	Posts     int      `cbor:"3,keyasint"`
}

// convert applies f to a list. It keeps nil and empty apart, as JSON does.
func convert[From, To any](list []From, f func(From) To) []To {
	if list == nil {
		return nil
	}
	out := make([]To, len(list))
	for i, item := range list {
		out[i] = f(item)
	}
	return out
}

func encodeEvidence(all []calendar.Evidence) []byte {
	return schema.Encode(convert(all, func(e calendar.Evidence) evidence { return evidence(e) }))
}

func decodeEvidence(encoded []byte) ([]calendar.Evidence, error) {
	var all []evidence
	err := schema.Decode(encoded, &all)
	return convert(all, func(e evidence) calendar.Evidence { return calendar.Evidence(e) }), err
}

// encodeDay returns a day's parts, not yet compressed, and its line of the directory but for the stamps.
func encodeDay(day *entry.Day) (dayObject, dayRef) {
	ref := dayRef{Date: day.Date}
	part := recordsPart{Day: entry.Day{Date: day.Date, Left: day.Left}, Extras: make([]extra, len(day.Records))}
	var rows []row
	var history []historyRow
	for i, r := range day.Records {
		for _, id := range append([]string{r.ID}, r.Merged...) {
			ref.IDs = appendIDHash(ref.IDs, id)
		}
		for _, c := range r.History {
			history = append(history, historyRow{i, c})
		}
		ref.Contents.add(contents{Corrected: r.Corrected(), Lingering: r.Lingers(), Missing: r.Missing()})
		if r.Visible() {
			e := r.Snapshot(day.Date)
			ref.Contents.add(contents{Visible: true, First: e.Date, LastStart: e.Date, LastEnd: entry.LastDay(&e)})
			rows = append(rows, row{e.Entry, e.Date, encodeEvidence(r.Ranked.Evidence)})
		}
		stored := *r
		if r.Live() {
			part.Extras[i].Pairs = convert(r.Ranked.Pairs, func(p calendar.Pair) pair { return pair(p) })
			if !r.Visible() {
				part.Extras[i].Evidence = encodeEvidence(r.Ranked.Evidence)
			}
			stored.Ranked = new(*r.Ranked)
			stored.Ranked.Evidence = nil
		}
		part.Day.Records = append(part.Day.Records, &stored)
	}
	slices.SortFunc(history, func(a, b historyRow) int { return cmp.Compare(a.Change.Number, b.Change.Number) })
	o := dayObject{History: schema.Encode(history), Records: schema.Encode(part)}
	o.Listing, o.Names = encodeListing(rows)
	ref.Sum = xxh3.HashSeed(o.Listing, xxh3.HashSeed(o.History, xxh3.Hash(o.Records)))
	return o, ref
}

// seal compresses what encodeDay returned.
func (o dayObject) seal() []byte {
	return schema.Marshal(dayKind, dayObject{schema.Seal(dayKind, o.Listing), schema.Seal(dayKind, o.History), schema.Seal(dayKind, o.Records), o.Names})
}

// decodePart reads one part of a day's object, and returns its size before compression.
func decodePart(part []byte, value any) (size int, err error) {
	payload, err := schema.Open(dayKind, part)
	if err != nil {
		return 0, err
	}
	return len(payload), schema.Decode(payload, value)
}

// decodeDay reads a whole day. The caller may change it.
func decodeDay(frame []byte) (*entry.Day, error) {
	var (
		o       dayObject
		rows    []row
		history []historyRow
		part    recordsPart
	)
	if err := schema.Unmarshal(dayKind, frame, &o); err != nil {
		return nil, err
	}
	for value, bytes := range map[any][]byte{&rows: o.Listing, &history: o.History, &part: o.Records} {
		if _, err := decodePart(bytes, value); err != nil {
			return nil, err
		}
	}
	records := part.Day.Records
	if len(part.Extras) != len(records) || slices.Contains(records, nil) {
		return nil, schema.ErrCorrupt
	}
	for i, r := range records {
		if !r.Live() {
			continue
		}
		x := part.Extras[i]
		if r.Visible() && len(rows) > 0 {
			x.Evidence, rows = rows[0].Evidence, rows[1:]
		}
		r.Ranked.Pairs = convert(x.Pairs, func(p pair) calendar.Pair { return calendar.Pair(p) })
		var err error
		if r.Ranked.Evidence, err = decodeEvidence(x.Evidence); err != nil {
			return nil, err
		}
	}
	for _, h := range history {
		if h.Record < 0 || h.Record >= len(records) {
			return nil, schema.ErrCorrupt
		}
		records[h.Record].History = append(records[h.Record].History, h.Change)
	}
	return &part.Day, nil
}
