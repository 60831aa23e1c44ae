package count

import (
	"cmp"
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

// sampledNumbers is the fixed part of a Sampled's encoding.
type sampledNumbers struct {
	Entity, Date uint8
	Copies       uint32
	Weight       Weight
}

// MarshalBinary takes the place of the Record's own, which would leave the other fields out.
func (s Sampled) MarshalBinary() ([]byte, error) {
	b, err := binary.Append(nil, binary.LittleEndian, sampledNumbers{uint8(s.Entity), uint8(s.Date), uint32(s.Copies), s.Weight})
	return s.Append(b), err
}

// UnmarshalBinary reads what MarshalBinary wrote.
func (s *Sampled) UnmarshalBinary(b []byte) error {
	var numbers sampledNumbers
	n, err := binary.Decode(b, binary.LittleEndian, &numbers)
	if err != nil {
		return mention.ErrCorrupt
	}
	*s = Sampled{new(mention.Record), int(numbers.Entity), int(numbers.Date), numbers.Weight, int(numbers.Copies)}
	if _, err := s.Decode(b[n:]); err != nil || s.Entity >= len(s.Entities) || s.Date >= len(s.Dates) {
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

// sample fills in a candidate's lists of posts. It reorders the rows.
func (d *describer) sample(to *Candidate, rows []row, brief bool) {
	samplePosts, latest := SamplePosts, maxLatest
	if brief {
		samplePosts, latest = briefSample, briefLatest
	}
	slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(d.posts[a.post].key, d.posts[b.post].key) })
	to.Sample = d.sampled(d.independent(rows, samplePosts, func(*row) bool { return true }))
	for _, s := range to.Sample {
		to.Keywords = append(to.Keywords, s.Keywords...)
	}
	for _, r := range d.independent(rows, EvidencePool, func(r *row) bool { return !d.posts[r.post].unquotable }) {
		record, p := d.record(r), &d.posts[r.post]
		evidence := calendar.Evidence{ID: record.ID, Source: record.Source, CreatedAt: record.CreatedAt, Key: uint64(p.key)}
		to.Evidence = append(to.Evidence, Witness{evidence, p.Fingerprint, r.weight})
	}

	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(d.posts[b.post].createdAt, d.posts[a.post].createdAt) })
	to.Reports = d.sampled(d.independent(rows, maxReports, func(r *row) bool { return r.status != doc.Unstated }))
	to.Latest = d.sampled(d.independent(rows, latest, func(r *row) bool { return r.status == doc.Unstated }))
}

// independent returns the first rows that are wanted, passing over any that copies an earlier choice.
func (d *describer) independent(rows []row, most int, wanted func(*row) bool) []*row {
	chosen := make([]*row, 0, min(most, len(rows)))
	for i := 0; i < len(rows) && len(chosen) < most; i++ {
		r, fingerprint := &rows[i], &d.posts[rows[i].post].Fingerprint
		if wanted(r) && !slices.ContainsFunc(chosen, func(o *row) bool { return fingerprint.Matches(&d.posts[o.post].Fingerprint) }) {
			chosen = append(chosen, r)
		}
	}
	return chosen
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
