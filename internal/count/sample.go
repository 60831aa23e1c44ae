package count

import (
	"encoding/binary"
	"slices"

	"twical/internal/mention"
	"twical/internal/nlp/doc"
	"twical/shared/calendar"
)

// The most posts in each of a Candidate's lists.
const (
	SamplePosts  = 32
	maxReports   = 16
	maxLatest    = 8
	EvidencePool = 8
)

// The ranker holds the shortlists of six weeks at once, and on a busy day every pair could fill a
// whole sample. So once a day's strongest pairs have fullSamples posts, the rest get brief lists.
const (
	fullSamples = 1600
	briefSample = 6
	briefLatest = 3
)

// Sampled is a post that stands for one voice of a pair. Candidates may share its Record.
type Sampled struct {
	*mention.Record
	Entity, Date int    // the indexes of the pair's entity and day in the record
	Weight       Weight // of the whole voice
	Copies       int    // how many of the pair's posts have its author or its text, itself included
}

// sampledBytes is the length of the numbers that stand before the record in a Sampled's encoding.
const sampledBytes = 1 + 1 + 4 + 8

// MarshalBinary takes the place of the Record's own, which would leave the other fields out.
func (s Sampled) MarshalBinary() ([]byte, error) {
	b := binary.LittleEndian.AppendUint32(append(make([]byte, 0, 400), uint8(s.Entity), uint8(s.Date)), uint32(s.Copies))
	return s.Append(binary.LittleEndian.AppendUint64(b, uint64(s.Weight))), nil
}

// UnmarshalBinary reads what MarshalBinary wrote.
func (s *Sampled) UnmarshalBinary(b []byte) error {
	if len(b) < sampledBytes {
		return mention.ErrCorrupt
	}
	*s = Sampled{new(mention.Record), int(b[0]), int(b[1]), Weight(binary.LittleEndian.Uint64(b[6:])), int(binary.LittleEndian.Uint32(b[2:]))}
	if _, err := s.Decode(b[sampledBytes:]); err != nil || s.Entity >= len(s.Entities) || s.Date >= len(s.Dates) {
		return mention.ErrCorrupt
	}
	return nil
}

// Witness is a post that may be shown as evidence. Its text and URL are left to the caller, who
// finds them by its Key.
type Witness struct {
	calendar.Evidence
	Fingerprint mention.Fingerprint
	Weight      Weight
}

// Copies reports whether two posts have one author or one text. An entry shows only one of them.
func (w Witness) Copies(o Witness) bool {
	return w.Key == o.Key || w.Fingerprint.Matches(&o.Fingerprint)
}

// sample fills in a candidate's lists of posts.
func (d *describer) sample(to *Candidate, rows []row, brief bool) {
	samplePosts, latest := SamplePosts, maxLatest
	if brief {
		samplePosts, latest = briefSample, briefLatest
	}
	to.Sample = d.sampled(d.independent(rows, samplePosts, func(*row, *countedPost) (int64, bool) { return 0, true }))
	for _, s := range to.Sample {
		to.Keywords = append(to.Keywords, s.Keywords...)
	}
	evidence := d.independent(rows, EvidencePool, func(_ *row, p *countedPost) (int64, bool) { return 0, !p.unquotable })
	to.Evidence = slices.Grow(to.Evidence, len(evidence))
	for _, r := range evidence {
		record, p := d.record(r), &d.posts[r.post]
		shown := calendar.Evidence{ID: record.ID, Source: record.Source, CreatedAt: record.CreatedAt, Key: uint64(p.key)}
		to.Evidence = append(to.Evidence, Witness{shown, p.Fingerprint, r.weight})
	}
	to.Reports = d.sampled(d.independent(rows, maxReports, func(r *row, p *countedPost) (int64, bool) { return -p.createdAt, r.status != doc.Unstated }))
	to.Latest = d.sampled(d.independent(rows, latest, func(r *row, p *countedPost) (int64, bool) { return -p.createdAt, r.status == doc.Unstated }))
}

// independent returns the first of the wanted rows, by their place and then by their post's key. It
// passes over any that copies an earlier choice. The result is valid until the next call.
func (d *describer) independent(rows []row, most int, order func(*row, *countedPost) (place int64, wanted bool)) []*row {
	d.queue, d.chosen = d.queue[:0], d.chosen[:0]
	for i := range rows {
		p := &d.posts[rows[i].post]
		if place, wanted := order(&rows[i], p); wanted {
			d.queue = append(d.queue, queuedRow{place, p.key, i})
		}
	}
	for d.queue.init(); len(d.queue) > 0 && len(d.chosen) < most; {
		r := &rows[d.queue.pop()]
		fingerprint := &d.posts[r.post].Fingerprint
		if !slices.ContainsFunc(d.chosen, func(o *row) bool { return fingerprint.Matches(&d.posts[o.post].Fingerprint) }) {
			d.chosen = append(d.chosen, r)
		}
	}
	return d.chosen
}

func (d *describer) sampled(rows []*row) []Sampled {
	if len(rows) == 0 {
		return nil
	}
	all := make([]Sampled, len(rows))
	for i, r := range rows {
		all[i] = Sampled{d.record(r), int(r.entity), int(r.date), r.weight * Weight(r.crowd), int(r.crowd)}
	}
	return all
}

// record returns a row's record, in memory of its own.
func (d *describer) record(r *row) *mention.Record {
	record := d.records[r.post]
	if record == nil {
		record = new(mention.Record)
		_, _ = record.Decode(d.posts[r.post].encoded) // AddEncoded has checked it
		d.records[r.post] = record
	}
	return record
}
