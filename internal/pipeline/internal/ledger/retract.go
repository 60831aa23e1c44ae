package ledger

import (
	"context"
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"strings"

	"twical/internal/mention"
	"twical/internal/pipeline/internal/queue"
	"twical/internal/pipeline/internal/tree"
	"twical/internal/schema"
)

// A retraction takes posts back, whether for a delete, an edit, a closed account or a blocked author. It is
// stored, so that it also applies to posts that arrive after it.
type retraction struct {
	mention.Retraction `cbor:"1,keyasint"`
	// RetweetsOnly is set when the post with this id was removed because its account was closed. Its retweets must
	// go too, but other posts that share the id stay.
	RetweetsOnly bool `cbor:"2,keyasint,omitempty"`
	// Blocked is the hash of the blocked author who caused the retraction, if any. Later posts are refused only
	// while the block lasts.
	Blocked uint64 `cbor:"3,keyasint,omitempty"`
	// TextsOnly is set when the post with this id may not be quoted. Its retweets lose their texts, and still count.
	TextsOnly bool `cbor:"4,keyasint,omitempty"`
}

// prefix starts the keys of all retractions of the same id or author.
func (r *retraction) prefix() string {
	if r.Author != 0 {
		return closures + number(r.Author)
	}
	return idKey(r.Source, r.ID) + retracted
}

// postsPrefix starts the keys of the rows that lead to the retraction's posts.
func (r *retraction) postsPrefix() string {
	if r.Author != 0 {
		return byAuthor + number(r.Author)
	}
	return idKey(r.Source, r.ID)
}

// key differs between any two retractions, so that one can be stored without reading the others.
func (r *retraction) key() string {
	key := binary.AppendVarint([]byte(r.prefix()), queue.Millis(r.At))
	if r.RetweetsOnly || r.Blocked != 0 {
		key = binary.AppendUvarint(key, r.Blocked)
	}
	if r.TextsOnly {
		key = append(key, 0, 0) // no number ends so
	}
	return string(key)
}

func (r *retraction) isDelete() bool {
	return r.Author == 0 && r.At.IsZero() && !r.RetweetsOnly && !r.TextsOnly
}

// retweetsOf returns the retraction of the retweets of a post whose author is blocked or, if that is 0, gone.
func retweetsOf(f *filing, blocked uint64) retraction {
	return retraction{Retraction: mention.Retraction{Source: f.Source, ID: f.ID}, RetweetsOnly: true, Blocked: blocked}
}

// retract stores a retraction, and queues it for takeBack.
func (u *Update) retract(r retraction) {
	u.MarkStatus()
	u.todo = append(u.todo, r)
	if r.Author != 0 && r.Blocked != 0 {
		return // a block needs no row, since the list of blocked authors has it
	}
	key := r.key()
	r.Source, r.ID = "", "" // left out of the row: whoever looks it up already has them
	u.rows = append(u.rows, tree.Row{Key: key, Value: schema.Encode(r), KeepUntil: u.Arrived})
}

// ids returns the ids whose retraction can take the post back.
func (f *filing) ids() []string {
	return slices.DeleteFunc([]string{f.ID, f.Alias, f.RetweetOf}, func(id string) bool { return id == "" && f.ID != "" })
}

func hashedDeleteKey(key mention.PostKey) string { return hashedDelete + number(uint64(key)) }

func (u *Update) retractionKeys(f *filing) (keys []string) {
	for _, id := range f.ids() {
		if keys = append(keys, idKey(f.Source, id)+retracted); u.HashedDeletes {
			keys = append(keys, hashedDeleteKey(mention.KeyOf(f.Source, id)))
		}
	}
	for _, author := range f.authors() {
		if author != 0 {
			keys = append(keys, closures+number(author))
		}
	}
	return keys
}

// storedRetractions returns the retractions under each of the prefixes, without their ids.
func (l *Ledger) storedRetractions(ctx context.Context, prefixes []string) (map[string][]retraction, error) {
	rows, err := l.tree.Lookup(ctx, prefixes...)
	found := map[string][]retraction{}
	for i := 0; i < len(rows) && err == nil; i++ {
		var r retraction
		prefix := rows[i].Key[:1+8]
		if rows[i].Key[:1] == byID {
			prefix = rows[i].Key[:idKeyBytes+1]
		}
		err = decodeRow(&rows[i], &r)
		found[prefix] = append(found[prefix], r)
	}
	return found, err
}

// refuses reports whether an arriving post has been taken back already.
func (u *Update) refuses(a arrival, stored map[string][]retraction) bool {
	blocked := u.blockedIn(a.Source)
	if blocked[a.Author] {
		u.retract(retweetsOf(a.filing, a.Author))
		return true
	}
	if blocked[a.OriginalAuthor] {
		return true
	}
	if len(stored) == 0 || !slices.ContainsFunc(a.retractions, func(key string) bool { return stored[key] != nil }) {
		return false
	}
	var all mention.Retractions
	for _, id := range a.ids() {
		for _, r := range slices.Concat(stored[idKey(a.Source, id)+retracted], stored[hashedDeleteKey(mention.KeyOf(a.Source, id))]) {
			if r.Source, r.ID = a.Source, id; !r.TextsOnly && (!r.RetweetsOnly || id == a.RetweetOf) && (r.Blocked == 0 || blocked[r.Blocked]) {
				all.Add(r.Retraction)
			}
		}
	}
	for _, r := range slices.Concat(stored[closures+number(a.Author)], stored[closures+number(a.OriginalAuthor)]) {
		all.Add(r.Retraction)
	}
	if all.Closed(a.record()) {
		u.retract(retweetsOf(a.filing, 0))
	}
	if all.Deletes(a.Source, a.Alias) {
		u.retractVersions(a.Source, a.ID)
	}
	return all.Voids(a.record())
}

// Newest returns the times of the newest posts, without those that were deleted or whose account is closed.
func (l *Ledger) Newest(ctx context.Context) (mention.Latest, error) {
	var prefixes []string
	idPrefix := func(s mention.Stamp) string { return idKeyOf(s.Position, s.IDKey()) + retracted }
	for _, s := range l.Latest {
		prefixes = append(prefixes, idPrefix(s), closures+number(s.Author))
	}
	stored, err := l.storedRetractions(ctx, prefixes)
	var closed mention.Retractions
	for _, s := range l.Latest {
		for _, r := range stored[closures+number(s.Author)] {
			closed.Add(r.Retraction)
		}
	}
	return l.Latest.Without(func(s mention.Stamp) bool {
		return closed.VoidsStamp(s) || slices.ContainsFunc(stored[idPrefix(s)], func(r retraction) bool { return r.isDelete() })
	}), err
}

// retractVersions takes back every version of a post, past and future. It is used when a delete named the post by
// an alias, since a later copy may have a different alias.
func (u *Update) retractVersions(source, id string) {
	u.retract(retraction{Retraction: mention.AllVersions(source, id)})
}

// blockedIn returns the hashes that the blocked authors have on one network.
func (u *Update) blockedIn(source string) map[uint64]bool {
	if u.blocked[source] == nil && len(u.Blocked) > 0 {
		if u.blocked == nil {
			u.blocked = map[string]map[uint64]bool{}
		}
		u.blocked[source] = hashesOf(source, u.Blocked)
	}
	return u.blocked[source]
}

// hashesOf returns the authors' hashes on one network, for each way in which their names may have been typed.
func hashesOf(source string, names []string) map[uint64]bool {
	hashes := map[uint64]bool{}
	for _, name := range names {
		bare := strings.TrimPrefix(name, "@")
		for _, spelling := range [...]string{name, bare, "@" + bare, strings.ToLower(bare)} {
			if spelling != "" {
				hashes[mention.AuthorOf(source, spelling)] = true
			}
		}
	}
	return hashes
}

// Block makes these the blocked authors, and takes back the posts of those who were not before.
func (u *Update) Block(ctx context.Context, names []string) error {
	added := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(u.Blocked, name) })
	u.Blocked, u.blocked = names, nil
	for _, source := range u.Sources {
		for author := range hashesOf(source, added) {
			u.retract(retraction{Retraction: mention.Retraction{Author: author}, Blocked: author})
			if u.State.Imported {
				// Posts imported from version 1 have only 32 bits of the hash, which could match another author.
				// That risk is accepted for a block that an editor asked for, but not for a feed's notice.
				u.retract(retraction{Retraction: mention.Retraction{Author: max(1, author&math.MaxUint32)}, Blocked: author})
			}
		}
	}
	return u.takeBack(ctx)
}

// The most retractions that are looked up together, and the most leaves that they lie in.
const retractionsAtOnce, leavesAtOnce = 1 << 14, 32

// carryOutSome carries out the first of some sorted retractions, until Update.ReadsLeft runs out, and returns how
// many. It looks up those of several leaves together, so that the reads overlap.
func (u *Update) carryOutSome(ctx context.Context, todo []retraction) (done int, err error) {
	prefixes, removed := make([]string, len(todo)), map[string]bool{}
	for i := range todo {
		prefixes[i] = todo[i].postsPrefix()
	}
	for done < len(todo) && u.ReadsLeft > 0 {
		readsBefore, leaves := u.tree.Reads(), min(u.ReadsLeft, leavesAtOnce)
		n, err := u.tree.WithinLeaves(ctx, prefixes[done:min(len(todo), done+retractionsAtOnce)], leaves)
		if err != nil {
			return done, err
		}
		// An author's posts lie in leaves of their own.
		if i := slices.IndexFunc(todo[done:done+n], func(r retraction) bool { return r.Author != 0 }); i >= 0 {
			n = min(n, i+leaves)
		}
		if err := u.carryOut(ctx, todo[done:done+n], prefixes[done:done+n], removed); err != nil {
			return done, err
		}
		done, u.ReadsLeft = done+n, u.ReadsLeft-(u.tree.Reads()-readsBefore)
	}
	return done, nil
}

// takeBack carries out the queued retractions, the newest ids first, since those lie together in a few nodes. Once
// Update.ReadsLeft runs out, the rest are stored for Resume. That is cheaper in the end, because the more of them
// wait, the more share each node that is read.
func (u *Update) takeBack(ctx context.Context) error {
	for u.apply(); len(u.todo) > 0; u.apply() {
		byKey := make(map[string]retraction, len(u.todo))
		for _, r := range u.todo {
			byKey[r.key()] = r
		}
		keys := slices.Sorted(maps.Keys(byKey))
		slices.Reverse(keys)
		todo := make([]retraction, len(keys))
		for i, key := range keys {
			todo[i] = byKey[key]
		}
		u.todo = nil
		done, err := u.carryOutSome(ctx, todo)
		if err != nil {
			return err
		}
		for i := done; i < len(todo); i++ {
			u.Waiting, u.rows = true, append(u.rows, tree.Row{Key: waiting + keys[i], Value: schema.Encode(todo[i])})
		}
	}
	return nil
}

// maxResumed bounds the memory of one Resume.
const maxResumed = 1 << 17

// Resume carries out waiting retractions, in the order of their ids from where the last call stopped.
func (u *Update) Resume(ctx context.Context) error {
	from := max(u.WaitingFrom, waiting)
	var keys []string
	var todo []retraction
	err := u.tree.Scan(ctx, from, tree.After(waiting), func(row *tree.Row) error {
		if keys = append(keys, strings.Clone(row.Key)); len(todo) == maxResumed {
			return tree.ErrStop
		}
		todo = append(todo, retraction{})
		return decodeRow(row, &todo[len(todo)-1])
	})
	if err != nil {
		return err
	}
	done, err := u.carryOutSome(ctx, todo)
	if err != nil {
		return err
	}
	for _, key := range keys[:done] {
		u.rows = append(u.rows, tree.Erase(key))
	}
	if u.WaitingFrom = ""; done < len(keys) {
		u.WaitingFrom = keys[done]
	}
	u.Waiting = from != waiting || u.WaitingFrom != ""
	return u.takeBack(ctx)
}

// carryOut removes the posts that some retractions take back. The removals may not be applied to the tree yet, so
// lookups can still find those posts. removed holds their filings' keys, so that none is removed twice.
func (u *Update) carryOut(ctx context.Context, batch []retraction, prefixes []string, removed map[string]bool) error {
	candidates, aliased, err := u.candidatesOf(ctx, prefixes)
	if err != nil {
		return err
	}
	var unquoted []*filing
	for i, r := range batch {
		if r.TextsOnly {
			unquoted = append(unquoted, slices.DeleteFunc(candidates[i], func(f *filing) bool { return f.RetweetOf != r.ID })...)
			continue
		}
		var set mention.Retractions
		set.Add(r.Retraction)
		for _, f := range candidates[i] {
			if removed[f.key()] || !set.Voids(f.record()) || r.RetweetsOnly && f.RetweetOf != r.ID {
				continue
			}
			removed[f.key()] = true
			if u.remove(f); set.Closed(f.record()) {
				u.retract(retweetsOf(f, r.Blocked))
			} else if f.Alias != "" && f.Alias == r.ID {
				u.retractVersions(f.Source, f.ID)
			}
			if f.Pinned {
				if err := u.withdrawEvidence(ctx, f, false); err != nil {
					return err
				}
			} else if len(f.Days) > 0 {
				u.TakenBack++
			}
		}
		if !r.isDelete() {
			continue
		}
		ids := aliased[idKey(r.Source, r.ID)]
		for _, id := range ids {
			u.retractVersions(r.Source, id)
		}
		if len(candidates[i])+len(ids) == 0 {
			u.UnmatchedDeletes++
			u.Unmatched++
		}
	}
	return u.unquote(ctx, slices.DeleteFunc(unquoted, func(f *filing) bool { return removed[f.key()] }))
}

// candidatesOf returns, for the postsPrefix of each of some retractions, the filings that it leads to.
// aliased holds, by idKey, the ids of the posts that have one of those ids as a further alias.
func (u *Update) candidatesOf(ctx context.Context, prefixes []string) (candidates [][]*filing, aliased map[string][]string, err error) {
	rows, err := u.tree.Lookup(ctx, slices.Clone(prefixes)...)
	if err != nil {
		return nil, nil, err
	}
	keysOf, aliased, all := map[string][]string{}, map[string][]string{}, []string(nil)
	for _, row := range rows {
		var prefix, key string
		switch {
		case row.Key[:1] == byAuthor:
			prefix, key = row.Key[:1+8], row.Key[1+8:]
		case row.Key[idKeyBytes:][:1] == linked:
			prefix, key = row.Key[:idKeyBytes], row.Key[idKeyBytes+1:]
		case row.Key[idKeyBytes:][:1] == aliasOf:
			aliased[row.Key[:idKeyBytes]] = append(aliased[row.Key[:idKeyBytes]], string(row.Value))
			continue
		case row.Key[idKeyBytes:][:1] == retracted:
			continue
		default:
			prefix, key = row.Key[:idKeyBytes], row.Key
		}
		keysOf[prefix], all = append(keysOf[prefix], key), append(all, key)
	}
	found, err := u.filings(ctx, all)
	candidates = make([][]*filing, len(prefixes))
	for i, prefix := range prefixes {
		for _, key := range keysOf[prefix] {
			if f := found[key]; f != nil {
				candidates[i] = append(candidates[i], f)
			}
		}
	}
	return candidates, aliased, err
}

// AddHashedDeletes stores deletes from version 1, which kept only the hash of the id. They apply at once to posts
// that arrive later. MatchHashedDeletes applies them to the posts that are already filed.
func (u *Update) AddHashedDeletes(keys []mention.PostKey) {
	value := schema.Encode(retraction{})
	for _, key := range keys {
		u.HashedDeletes, u.rows = true, append(u.rows, tree.Row{Key: hashedDeleteKey(key), Value: value, KeepUntil: u.Arrived})
	}
	u.apply()
}

// MatchHashedDeletes takes back the posts of the hashed deletes. It reads every filing.
func (u *Update) MatchHashedDeletes(ctx context.Context) error {
	if !u.HashedDeletes {
		return nil
	}
	deleted := map[uint64]bool{}
	err := u.tree.Scan(ctx, hashedDelete, tree.After(hashedDelete), func(row *tree.Row) error {
		deleted[binary.BigEndian.Uint64([]byte(row.Key[1:]))] = true
		return nil
	})
	if err != nil {
		return err
	}
	err = u.tree.Scan(ctx, byID, tree.After(byID), func(row *tree.Row) error {
		hash, kind := binary.BigEndian.Uint64([]byte(row.Key[1+positionBytes:])), row.Key[idKeyBytes:][:1]
		if !deleted[hash] || kind != filed && kind != pinned {
			return nil
		}
		var f filing
		err := decodeRow(row, &f)
		u.retract(retraction{Retraction: mention.Retraction{Source: f.Source, ID: f.ID}})
		return err
	})
	if err != nil {
		return err
	}
	return u.takeBack(ctx)
}
