package published

import (
	"cmp"
	"slices"
	"strings"

	"twical/internal/pipeline/internal/wire"
	"twical/shared/calendar"
	"twical/shared/store"
)

// change is what replaces one day.
type change struct {
	index
	details []calendar.Detail // one for each row
	inHead  []int             // rows
	visible int               // rows that are not hidden

	oldVersion int64
	oldRows    map[string]*row
}

// plan works out a day's new index. A row whose content is unchanged keeps its item.
func (w *Writer) plan(old stored, draft Draft) *change {
	c := &change{
		index:   index{date: draft.Date, ticket: w.Ticket, support: draft.Support, hiding: w.Hiding.Stamp},
		details: slices.Clone(draft.Details), oldVersion: old.version, oldRows: make(map[string]*row, len(old.rows)),
	}
	for i := range old.rows {
		c.oldRows[old.rows[i].id] = &old.rows[i]
	}
	slices.SortStableFunc(c.details, func(a, b calendar.Detail) int { return cmp.Compare(b.Score, a.Score) })
	places := map[string]int{} // taken in the head, by language
	for i := range c.details {
		r := w.rowOf(&c.details[i])
		if was := c.oldRows[r.id]; was != nil && was.sum == r.sum {
			r.ticket = was.ticket
		}
		if c.rows = append(c.rows, r); r.hidden == 0 {
			c.visible++
			if places[r.lang]++; places[r.lang] <= headDepth {
				c.inHead = append(c.inHead, i)
			}
		}
	}
	return c
}

// rowOf returns an entry's row, and takes out of the entry its score, texts and erased evidence.
func (w *Writer) rowOf(d *calendar.Detail) row {
	r := row{id: d.ID, entity: d.Entity, label: d.Type, lang: d.Lang, authors: d.Authors, score: d.Score, ticket: w.Ticket}
	if w.Hiding.Hides(d.Entity) {
		r.hidden = 1
	}
	r.related = slices.DeleteFunc(slices.Clone(d.Related), w.Hiding.Hides)
	for _, id := range d.MergedIDs {
		r.merged = appendIDHash(r.merged, id)
	}
	evidence := make([]calendar.Evidence, 0, len(d.Evidence))
	for _, e := range d.Evidence {
		if e.Text, e.URL = "", ""; !w.Erased[KeyOf(e)] {
			evidence = append(evidence, e)
		}
	}
	d.Score, d.Evidence = 0, evidence
	r.sum = wire.Sum(codeDetail(d))
	return r
}

// needTexts returns the entries that go into new items or the head, and the items they had before.
func (c *change) needTexts() (details []*calendar.Detail, replaced []store.Key) {
	for i, r := range c.rows {
		if r.ticket == c.ticket || slices.Contains(c.inHead, i) {
			details = append(details, &c.details[i])
			if was := c.oldRows[r.id]; was != nil {
				replaced = append(replaced, was.key(c.date))
			}
		}
	}
	return details, replaced
}

// newItems returns the entries that changed, and a pointer for each id that is new to the day.
func (c *change) newItems() []store.Item {
	var items []store.Item
	pointed := map[string]bool{}
	pointer := wire.Encode(wire.Pointer, func(codec *wire.Codec) { wire.Int(codec, &c.date) })
	for i, r := range c.rows {
		if r.ticket != c.ticket {
			continue
		}
		items = append(items, store.Item{Key: r.key(c.date), Value: encodeEntry(c.details[i])})
		was := c.oldRows[r.id]
		for _, id := range append([]string{r.id}, c.details[i].MergedIDs...) {
			if !pointed[id] && (was == nil || id != r.id && !was.mayHaveMerged(id)) {
				pointed[id] = true
				items = append(items, store.Item{Key: dayKey(pointerGroup(id), c.date), Value: pointer})
			}
		}
	}
	return items
}

// clippedBytes is what is left of each text in an entry that is too large for its item.
const clippedBytes = 32 << 10

func encodeEntry(d calendar.Detail) []byte {
	if value := wire.Encode(wire.Entry, codeDetail(&d)); len(value) <= store.MaxValue {
		return value
	}
	d.Evidence = slices.Clone(d.Evidence)
	for i, e := range d.Evidence {
		d.Evidence[i].Text = strings.ToValidUTF8(e.Text[:min(len(e.Text), clippedBytes)], "")
	}
	return wire.Encode(wire.Entry, codeDetail(&d))
}

// encodeHead gives a day of very long posts an empty head, which sends readers to its index.
func (c *change) encodeHead() []byte {
	h := head{date: c.date, depth: headDepth}
	if len(c.inHead) == c.visible {
		h.depth = -1
	}
	for _, i := range c.inHead {
		if i < len(c.rows) {
			h.entries = append(h.entries, c.rows[i].shown(c.details[i].Entry))
		}
	}
	if value := wire.Encode(wire.Head, h.code); len(value) <= store.MaxValue {
		return value
	}
	return wire.Encode(wire.Head, (&head{date: c.date}).code)
}

// encodeIndex drops the weakest rows if it must. Real days take a tenth of an item at most.
func (c *change) encodeIndex() []byte {
	for {
		if value := wire.Encode(wire.Index, c.code); len(value) <= store.MaxValue {
			return value
		}
		c.rows = c.rows[:len(c.rows)*9/10]
	}
}
