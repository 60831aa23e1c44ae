package ledger

import (
	"context"
	"slices"

	"twical/internal/mention"
)

// retweetsAnUnquotable reports whether the post is a retweet of one that has come as unquotable.
func (a *arrival) retweetsAnUnquotable(stored map[string][]retraction) bool {
	return a.RetweetOf != "" && len(stored) > 0 &&
		slices.ContainsFunc(stored[idKey(a.Source, a.RetweetOf)+retracted], func(r retraction) bool { return r.TextsOnly })
}

// unquote erases the stored texts of some versions of posts, on frozen days too. The posts still count.
func (u *Update) unquote(ctx context.Context, posts []*filing) error {
	if len(posts) == 0 {
		return nil
	}
	u.apply()
	prefixes, versions := make([]string, 0, 2*len(posts)), map[mention.PostKey]bool{}
	for _, f := range posts {
		prefixes = append(prefixes, filingKey(f.Source, f.ID, f.Variant), idKey(f.Source, f.ID)+pinned)
		versions[f.record().Key()] = true
	}
	stored, err := u.filings(ctx, prefixes)
	var dayKeys []string
	for _, f := range stored {
		switch {
		case err != nil || !versions[f.record().Key()]:
		case f.Pinned:
			u.remove(f)
			err = u.withdrawEvidence(ctx, f, true)
		case !f.Unquotable:
			dayKeys = append(dayKeys, f.dayKeys()...)
		}
	}
	if err != nil {
		return err
	}
	err = u.eachRecord(ctx, dayKeys, func(key string, _ []byte, r *mention.Record) {
		if f := stored[key]; f != nil && !f.Unquotable {
			u.remove(f)
			f.Unquotable, f.LacksText, r.Unquotable = true, false, true
			u.rows = f.file(u.rows, r.Append(nil), mention.Text{})
			u.noteChange(f, 1)
		}
	})
	u.apply()
	return err
}
