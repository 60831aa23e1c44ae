package ledger

import (
	"maps"
	"time"

	"twical/shared/post"
)

// Stage is the first step that a stale day must go through again. It then needs all later ones.
type Stage uint8

// The stages, in reverse order: a day is counted, then shortlisted, then ranked. Each comment says why a day would
// need that stage.
const (
	Rank      Stage = iota + 1 // the shortlist of a day within count.Reach has changed
	Shortlist                  // the summary of a day within count.Window has changed
	Count                      // its own posts have changed
)

// Mark says why a day is stale.
type Mark struct {
	Stage Stage `cbor:"1,keyasint"`
	// News says that its entries may have changed in substance. Without it, only their scores have moved a little.
	News bool `cbor:"2,keyasint,omitempty"`
	// Counted says that its own posts have changed since it was last published.
	Counted bool `cbor:"6,keyasint,omitempty"`
	// Retracted says that a post which its entries may show has been taken back.
	Retracted bool  `cbor:"3,keyasint,omitempty"`
	Since     int64 `cbor:"4,keyasint"` // when it became stale, in Unix seconds
	Seq       int64 `cbor:"5,keyasint"` // the last commit that marked it
}

// Mark adds a reason for which a day is stale.
func (l *Ledger) Mark(date post.Day, m Mark, now time.Time) {
	old, ok := l.Stale[date]
	if !ok {
		old.Since = now.Unix()
	}
	l.Stale[date] = Mark{
		Stage: max(m.Stage, old.Stage), News: m.News || old.News, Counted: m.Stage == Count || old.Counted,
		Retracted: m.Retracted || old.Retracted, Since: old.Since, Seq: l.Seq() + 1,
	}
}

// Advance notes that a stale day has gone through its stage.
func (l *Ledger) Advance(date post.Day) {
	m := l.Stale[date]
	m.Stage, m.Seq = m.Stage-1, l.Seq()+1
	l.Stale[date] = m
}

// MarkStatus notes that the calendar's status must be published again.
func (l *Ledger) MarkStatus() { l.StaleStatus = l.Seq() + 1 }

// Published clears the stale marks of days that were published from commit seq, unless a later commit has marked
// them again.
func (l *Ledger) Published(dates map[post.Day]bool, seq int64) {
	maps.DeleteFunc(l.Stale, func(date post.Day, m Mark) bool { return dates[date] && m.Seq <= seq })
}

// Previewed notes that a preview has shown these days' new posts. The days stay stale, since their scores are not
// exact yet.
func (l *Ledger) Previewed(dates map[post.Day]bool, seq int64) {
	for date, m := range l.Stale {
		if dates[date] && m.Seq <= seq {
			m.News = false
			l.Stale[date] = m
		}
	}
}
