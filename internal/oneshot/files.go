package oneshot

import (
	"encoding/binary"

	"twical/internal/count"
	"twical/internal/mention"
)

// dayFiles files each record under every day that it names, and keeps its text once.
type dayFiles struct {
	spool    spool
	days     map[count.Day]*dayFile
	buffered int // the bytes in all days' buffers
	scratch  []byte
}

// dayFile is a run of items, each the key of a record, the extent of its text, and the record.
// The earlier items are in the spool, and the latest in the buffer.
type dayFile struct {
	spooled []extent
	buffer  []byte
	levels  count.Levels
}

// item is a record of a dayFile. Its bytes are valid only while it is visited.
type item struct {
	key     mention.PostKey
	text    extent
	encoded []byte
}

func (f *dayFiles) add(r *mention.Record, text mention.Text) error {
	f.scratch = binary.AppendUvarint(f.scratch[:0], uint64(len(text.Body)))
	f.scratch = append(append(f.scratch, text.Body...), text.URL...)
	at, err := f.spool.append(f.scratch)
	if err != nil {
		return err
	}
	key := r.Key()
	f.scratch = binary.LittleEndian.AppendUint64(f.scratch[:0], uint64(key))
	f.scratch = r.Append(binary.AppendUvarint(binary.AppendUvarint(f.scratch, uint64(at.start)), uint64(at.length)))
	for _, date := range r.Dates {
		day := count.Day{Lang: r.Lang, Date: date.Day}
		file := f.days[day]
		if file == nil {
			file = &dayFile{}
			f.days[day] = file
		}
		file.buffer = appendDoubling(file.buffer, f.scratch)
		file.levels[count.LevelOf(key)]++
		f.buffered += len(f.scratch)
	}
	if f.buffered > f.spool.limit {
		return f.emptyBuffers()
	}
	return nil
}

func (f *dayFiles) emptyBuffers() error {
	for _, file := range f.days {
		if len(file.buffer) == 0 {
			continue
		}
		at, err := f.spool.append(file.buffer)
		if err != nil {
			return err
		}
		file.spooled, file.buffer = append(file.spooled, at), nil
	}
	f.buffered = 0
	return nil
}

// each visits the items of a day.
func (f *dayFiles) each(day count.Day, visit func(item)) error {
	file := f.days[day]
	for _, at := range file.spooled {
		items, err := f.spool.read(at)
		if err != nil {
			return err
		}
		eachItem(items, visit)
	}
	eachItem(file.buffer, visit)
	return nil
}

func eachItem(items []byte, visit func(item)) {
	number := func() int64 {
		value, n := binary.Uvarint(items)
		items = items[n:]
		return int64(value)
	}
	for len(items) > 0 {
		it := item{key: mention.PostKey(binary.LittleEndian.Uint64(items))}
		items = items[8:]
		it.text = extent{number(), number()}
		length, n := binary.Uvarint(items)
		it.encoded, items = items[:n+int(length)], items[n+int(length):]
		visit(it)
	}
}

func (f *dayFiles) text(at extent) (mention.Text, error) {
	b, err := f.spool.read(at)
	if err != nil {
		return mention.Text{}, err
	}
	length, n := binary.Uvarint(b)
	return mention.Text{Body: string(b[n:][:length]), URL: string(b[n:][length:])}, nil
}
