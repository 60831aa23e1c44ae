package calendar

import (
	"cmp"
	"context"
	"slices"
)

// Memory is a Reader over entries that are held in memory and never change.
type Memory struct {
	details []Detail
	days    []Day
	types   []Type
	status  Status
}

// NewMemory returns a Reader of the details, which it keeps. Entries of one day and score stay
// in the order given. It works out the status's first and last day.
func NewMemory(details []Detail, types []Type, status Status) *Memory {
	slices.SortStableFunc(details, func(a, b Detail) int {
		return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(b.Score, a.Score))
	})
	var days []Day
	for _, detail := range details {
		if len(days) == 0 || days[len(days)-1].Date != detail.Date {
			days = append(days, Day{Date: detail.Date})
		}
		last := &days[len(days)-1]
		last.Entries = append(last.Entries, detail.Entry)
	}
	if len(days) > 0 {
		status.FirstDay, status.LastDay = &days[0].Date, &days[len(days)-1].Date
	}
	return &Memory{details: details, days: days, types: types, status: status}
}

// Events implements Reader.
func (m *Memory) Events(_ context.Context, q Query) (Calendar, error) {
	picker := q.Picker()
	for _, day := range m.days {
		picker.Add(day)
	}
	return picker.Calendar(), nil
}

// Entry implements Reader.
func (m *Memory) Entry(_ context.Context, id string) (Detail, error) {
	i := slices.IndexFunc(m.details, func(d Detail) bool { return d.ID == id })
	if i < 0 {
		i = slices.IndexFunc(m.details, func(d Detail) bool { return slices.Contains(d.MergedIDs, id) })
	}
	if i < 0 {
		return Detail{}, ErrNotFound
	}
	return m.details[i], nil
}

// Types implements Reader.
func (m *Memory) Types(context.Context) ([]Type, error) { return m.types, nil }

// Status implements Reader.
func (m *Memory) Status(context.Context) (Status, error) { return m.status, nil }
