package entry

import (
	"cmp"
	"slices"

	"twical/internal/namekey"
	"twical/shared/calendar"
	"twical/shared/post"
)

// A record claims the ranked entry that it takes to be its own event.

// liveClaims returns, for each ranked entry, the live records that match it best.
func (u *Update) liveClaims(m matcher, ranked []*calendar.Detail, drafted, stale map[post.Day]bool) [][]*Record {
	claims := make([][]*Record, len(ranked))
	for _, r := range u.records() {
		// An entry that its own day still lists may leave only if that day is about to be ranked again.
		home := u.home[r]
		listed := !drafted[home] && !r.Missing() && !r.Held
		if !r.Live() || listed && !stale[home] {
			continue
		}
		least := float32(minOverlapToMove)
		if drafted[home] {
			least = minOverlap
		}
		found := m.overlaps(marksOf(r.Ranked), least)
		// Even then it stays if the move is old news, since the two entries have stood side by side before.
		if len(found) == 0 || listed && u.showsMove(home, ranked[found[0].ranked]) {
			continue
		}
		claims[found[0].ranked] = append(claims[found[0].ranked], r)
	}
	return claims
}

// showsMove reports whether the calendar already has a ranked entry as one that moved from the given day.
func (u *Update) showsMove(from post.Day, d *calendar.Detail) bool {
	return slices.ContainsFunc(u.days[d.Date].Records, func(r *Record) bool {
		return r.Live() && r.Ranked.PreviousDate != nil && *r.Ranked.PreviousDate == from && nameHash(r.Ranked) == nameHash(d)
	})
}

// addDormantClaims gives each ranked entry that no live record claims the dormant one most like it.
func (u *Update) addDormantClaims(m matcher, claims [][]*Record) {
	type claim struct {
		overlap
		record *Record
	}
	var all []claim
	for _, r := range u.records() {
		for _, o := range m.overlaps(r.Marks, minOverlap) {
			all = append(all, claim{o, r})
		}
	}
	slices.SortStableFunc(all, func(a, b claim) int { return cmp.Compare(b.share, a.share) })
	revived := map[*Record]bool{}
	for _, c := range all {
		if len(claims[c.ranked]) == 0 && !revived[c.record] {
			claims[c.ranked], revived[c.record] = []*Record{c.record}, true
		}
	}
}

// addUnannouncedMoves gives a ranked entry that is still unclaimed the record of an event that changed its day with
// no post to say so. Either the posts that had moved it away were deleted, or its own posts were read again with
// another date.
func (u *Update) addUnannouncedMoves(ranked []*calendar.Detail, claims [][]*Record, drafted map[post.Day]bool) {
	used := map[*Record]bool{}
	for _, r := range slices.Concat(claims...) {
		used[r] = true
	}
	free, byName := map[string]*Record{}, map[string][]*Record{}
	for _, r := range u.records() {
		if used[r] || r.Live() && !r.Missing() && !drafted[u.home[r]] {
			continue
		}
		if free[r.ID] = r; r.Live() {
			name := namekey.Of(r.Ranked.Entity)
			byName[name] = append(byName[name], r)
		}
	}
	for i, d := range ranked {
		if len(claims[i]) > 0 {
			continue
		}
		var found []*Record
		for _, id := range u.days[d.Date].LeftBy(d) {
			found = append(found, free[id])
		}
		for _, r := range byName[namekey.Of(d.Entity)] {
			if r.Ranked.Lang == d.Lang && (slices.Contains(u.days[d.Date].Left, r.ID) || shareAPost(r.Ranked, d)) {
				found = append(found, r)
			}
		}
		if j := slices.IndexFunc(found, func(r *Record) bool { return r != nil && !used[r] }); j >= 0 {
			claims[i], used[found[j]] = found[j:j+1], true
		}
	}
}

// LeftBy returns the ids that moved away from the day, and that the ranker would give this entry or a part of it.
func (d *Day) LeftBy(ranked *calendar.Detail) []string {
	return without(d.Left, func(id string) bool { return id != ranked.ID && !slices.Contains(ranked.MergedIDs, id) })
}

func shareAPost(a, b *calendar.Detail) bool {
	return slices.ContainsFunc(a.Evidence, func(e calendar.Evidence) bool {
		return slices.ContainsFunc(b.Evidence, func(other calendar.Evidence) bool { return e.ID == other.ID && e.Source == other.Source })
	})
}
