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

// dayFile is a run of items, each the extent of a text and then a record.
// The earlier items are in the spool, and the latest in the buffer.
type dayFile struct {
	spooled []extent
	buffer  []byte
	levels  count.Levels
}

// item is a record of a dayFile. Its record and its bytes are valid only while it is visited.
type item struct {
	record  mention.Record
	encoded []byte
	text    extent
}

func (f *dayFiles) add(r *mention.Record, text mention.Text) error {
	f.scratch = binary.AppendUvarint(f.scratch[:0], uint64(len(text.Body)))
	f.scratch = append(append(f.scratch, text.Body...), text.URL...)
	at, err := f.spool.append(f.scratch)
	if err != nil {
		return err
	}
	f.scratch = r.Append(binary.AppendUvarint(binary.AppendUvarint(f.scratch[:0], uint64(at.start)), uint64(at.length)))
	level := count.LevelOf(r.Key())
	for _, date := range r.Dates {
		day := count.Day{Lang: r.Lang, Date: date.Day}
		file := f.days[day]
		if file == nil {
			file = &dayFile{}
			f.days[day] = file
		}
		file.buffer = append(file.buffer, f.scratch...)
		file.levels[level]++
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
func (f *dayFiles) each(day count.Day, visit func(*item)) error {
	file := f.days[day]
	for _, at := range file.spooled {
		items, err := f.spool.read(at)
		if err == nil {
			err = eachItem(items, visit)
		}
		if err != nil {
			return err
		}
	}
	return eachItem(file.buffer, visit)
}

func eachItem(items []byte, visit func(*item)) error {
	var it item
	for len(items) > 0 {
		start, n := binary.Uvarint(items)
		length, m := binary.Uvarint(items[n:])
		items = items[n+m:]
		rest, err := it.record.View(items)
		if err != nil {
			return err
		}
		it.encoded, it.text, items = items[:len(items)-len(rest)], extent{int64(start), int64(length)}, rest
		visit(&it)
	}
	return nil
}

func (f *dayFiles) text(at extent) (mention.Text, error) {
	b, err := f.spool.read(at)
	if err != nil {
		return mention.Text{}, err
	}
	length, n := binary.Uvarint(b)
	return mention.Text{Body: string(b[n:][:length]), URL: string(b[n:][length:])}, nil
}
