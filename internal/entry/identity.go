package entry

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"twical/shared/calendar"
	"twical/shared/post"
)

// Draft is all the entries of one day, as the ranker gives them.
type Draft struct {
	Date    post.Day
	Details []calendar.Detail
	// Retracted says that a post behind the day has been taken back since the day was last published. Its records
	// then drop any text of earlier rankings that the new ranking does not have too.
	Retracted bool
}

// Rank replaces the entries of the drafts' days. Each continues the record of the same event, if
// there is one on a day that the update holds. It must hold the drafts' days: see DaysToLoad.
// stale has the days that still wait to be ranked.
func (u *Update) Rank(drafts []Draft, stale map[post.Day]bool) {
	var ranked []*calendar.Detail
	drafted, retracted := map[post.Day]bool{}, map[post.Day]bool{}
	for _, draft := range drafts {
		drafted[draft.Date], retracted[draft.Date] = true, draft.Retracted
		for _, d := range draft.Details {
			if u.Hidden.Apply(&d.Entry) {
				ranked = append(ranked, &d)
			}
		}
	}
	m := newMatcher(ranked)
	claims := u.liveClaims(m, ranked, drafted, stale)
	u.addDormantClaims(m, claims)
	u.addUnannouncedMoves(ranked, claims, drafted)

	taken := u.takenIDs()
	continued := make([]*Record, len(ranked))
	for i, d := range ranked {
		if len(claims[i]) == 0 {
			continued[i] = u.newRecord(d, taken)
		} else {
			continued[i] = u.merge(claims[i], d)
		}
	}
	u.place(continued, ranked, drafted, retracted)
	u.renameJoined()
	for _, r := range u.records() {
		if retracted[u.home[r]] || u.before[r] != nil && retracted[u.before[r].home] {
			u.Scrub(r)
		}
	}
}

// takenIDs returns the ids that a new record cannot have. The ranker's id is a hash of a name and
// a date, so it can only have been given out on its own day.
func (u *Update) takenIDs() map[string]bool {
	taken := map[string]bool{}
	for _, day := range u.days {
		for _, r := range day.Records {
			taken[r.ID] = true
		}
		for _, id := range day.Left {
			taken[id] = true
		}
	}
	return taken
}

func (u *Update) newRecord(d *calendar.Detail, taken map[string]bool) *Record {
	id := d.ID
	for id == "" || taken[id] {
		id = fmt.Sprintf("%016x", xxh3.HashStringSeed(id+d.Entity, uint64(d.Date)))
	}
	taken[id] = true
	r := &Record{ID: id, FirstSeen: u.Now}
	u.home[r] = d.Date
	return r
}

// merge makes one record of all that claim a ranked entry, and returns it.
func (u *Update) merge(claims []*Record, d *calendar.Detail) *Record {
	for _, r := range claims {
		u.touch(r)
	}
	winner := survivor(claims, d)
	for _, r := range claims {
		if r == winner {
			continue
		}
		if !r.suppressed() && r.Corrected() {
			// The winner's own corrections stand over those that it inherits.
			winner.Correction = sum(r.Correction, winner.Correction)
			winner.CorrectedAt = slices.MaxFunc(claims, byCorrectedAt).CorrectedAt
		}
		winner.Merged = slices.Concat(winner.Merged, []string{r.ID}, r.Merged)
		winner.Joined = append(winner.Joined, r.Joined...)
		r.Merged, r.Joined = nil, nil
		u.mergedInto[r] = winner
		r.retire()
	}
	winner.Joined = slices.DeleteFunc(winner.Joined, func(j Joined) bool { return slices.Contains(winner.Merged, j.ID) })
	return winner
}

func byCorrectedAt(a, b *Record) int { return a.CorrectedAt.Compare(b.CorrectedAt) }

// survivor returns the record whose id a merged entry keeps: the oldest, and of equals the one
// that has its name, or else the largest. But where an editor took some of them off the calendar,
// the largest decides whether the merged entry is on it.
func survivor(claims []*Record, d *calendar.Detail) *Record {
	if len(claims) == 1 {
		return claims[0]
	}
	claims = slices.Clone(claims)
	// A record that others were joined to must not end up inside one of them.
	isTarget := func(r *Record) bool { return len(r.Joined) > 0 }
	isJoined := func(r *Record) bool { return r.Correction.MergeInto != "" && !isTarget(r) }
	if slices.ContainsFunc(claims, isTarget) {
		claims = slices.DeleteFunc(claims, isJoined)
	}
	slices.SortStableFunc(claims, func(a, b *Record) int { return cmp.Compare(b.Ranked.Posts, a.Ranked.Posts) })
	off := claims[0].suppressed()
	claims = slices.DeleteFunc(claims, func(r *Record) bool { return r.suppressed() != off })
	if i := slices.IndexFunc(claims, func(r *Record) bool { return nameHash(r.Ranked) == nameHash(d) }); i > 0 {
		claims[0], claims[i] = claims[i], claims[0]
	}
	return slices.MinFunc(claims, func(a, b *Record) int { return a.FirstSeen.Compare(b.FirstSeen) })
}

// place puts each continued record on its entry's day, and retires those that were ranked no more.
func (u *Update) place(continued []*Record, ranked []*calendar.Detail, drafted, retracted map[post.Day]bool) {
	placed, placedIDs := map[*Record]bool{}, map[string]bool{}
	arrivals := map[post.Day][]*Record{}
	for i, r := range continued {
		d := ranked[i]
		if from := u.days[u.home[r]]; from.Date != d.Date && !slices.Contains(from.Left, r.ID) {
			from.Left = append(from.Left, r.ID)
		}
		u.touch(r)
		d.ID, d.MergedIDs = "", nil
		r.Ranked, r.Held, r.MissingSince, r.Marks, r.Names = d, false, time.Time{}, nil, nil
		if r.Correction.Entity != nil && u.Hidden.has(*r.Correction.Entity) {
			r.retire()
		}
		u.home[r], placed[r], placedIDs[r.ID] = d.Date, true, true
		arrivals[d.Date] = append(arrivals[d.Date], r)
	}
	for date, day := range u.days {
		rest := slices.DeleteFunc(day.Records, func(r *Record) bool { return placed[r] })
		for _, r := range rest {
			if r.Live() && drafted[date] {
				u.drop(r, retracted[date])
			}
		}
		day.Records = append(arrivals[date], rest...)
		for _, r := range day.Records {
			// An entry that has split off again gets its own id back, so that id no longer redirects.
			r.Merged = slices.DeleteFunc(r.Merged, func(id string) bool { return placedIDs[id] })
		}
		slices.SortStableFunc(day.Records, func(a, b *Record) int { return cmp.Compare(order(a), order(b)) })
	}
}

func order(r *Record) int {
	if r.Live() {
		return 0
	}
	return 1
}

// drop deals with a record that the ranker no longer gives. If its posts were taken back or its name was hidden,
// it is retired. If an editor vouched for it, it stays. If it is in the briefing, it is marked as missing for a
// while: it may turn up on a day that is published later, and that move should be one change.
func (u *Update) drop(r *Record, retracted bool) {
	u.touch(r)
	shown := r.Detail()
	switch {
	case retracted && !r.Held, !u.Hidden.Apply(&shown.Entry), !u.Hidden.Apply(&r.Ranked.Entry):
		r.retire()
	case r.Correction.Confirm || len(r.Joined) > 0:
		r.Held, r.Ranked.Evidence = true, []calendar.Evidence{}
	case r.Announced && !r.Held:
		r.MissingSince, r.Ranked.Evidence = cmp.Or(r.MissingSince, u.Now), []calendar.Evidence{}
	default:
		r.retire()
	}
}

// maxMissing is how long an entry can be missing on a store where some days are always stale.
const maxMissing = 2 * time.Hour

// RetireMissing retires the missing entries of the held days: all of them if every day is up to
// date, and else those that have been missing for too long.
func (u *Update) RetireMissing(settled bool) {
	for _, r := range u.records() {
		if r.Missing() && (settled || u.Now.Sub(r.MissingSince) >= maxMissing) {
			u.touch(r)
			r.retire()
		}
	}
}

// Adopt fills an empty day with entries that already have lasting ids.
func (u *Update) Adopt(draft Draft) {
	day := u.days[draft.Date]
	for _, d := range draft.Details {
		r := &Record{ID: d.ID, Merged: slices.Clone(d.MergedIDs), FirstSeen: u.Now}
		u.home[r], day.Records = draft.Date, append(day.Records, r)
		u.touch(r)
		d.ID, d.MergedIDs = "", nil
		d.Confidence, d.Status = cmp.Or(d.Confidence, briefingConfidence), cmp.Or(d.Status, calendar.Scheduled)
		d.Title = cmp.Or(d.Title, clipTitle(d.Entity+" "+d.Phrase))
		r.Ranked = &d
	}
}
