package rank

import (
	"slices"

	"twical/internal/count"
	"twical/internal/eventtype/cue"
	"twical/internal/mention"
)

// name is the forms of one entity on one day, strongest first, with their counts together.
type name struct {
	forms []*form
	// A post with two of the forms counts once in posts and voices, and twice in the rest.
	posts                int
	voices, entityVoices count.Weight
	formVoices           count.Weight
	dating               count.Dating
	roles                [mention.Roles]uint32
	nearby               [2*count.Week + 1]count.Weight

	strength float64

	words      []cue.Word // see context
	hasContext bool
}

func (n *name) add(f *form) {
	var shared count.Support
	for _, with := range f.With {
		if with.Posts > shared.Posts && n.has(with.Text) {
			shared = with.Support
		}
	}
	n.forms = append(n.forms, f)
	n.posts += f.Posts - shared.Posts
	n.voices += f.Voices - shared.Weight
	n.entityVoices += f.EntityVoices - shared.Weight
	n.formVoices += f.Voices
	n.dating.Add(f.Dating)
	for role, posts := range f.Roles {
		n.roles[role] += posts
	}
	for i, near := range f.Nearby {
		n.nearby[i] += near.Weight
	}
}

func (n *name) has(key string) bool {
	return slices.ContainsFunc(n.forms, func(f *form) bool { return f.Key == key })
}

// part returns the share of the name's voices that a part of its dating is.
func (n *name) part(w count.Weight) float64 { return share(w, n.formVoices) }

// roleShare returns the share of the name's uses, on any day, that are in a role.
func (n *name) roleShare(role mention.Role) float64 {
	var all uint32
	for _, posts := range n.roles {
		all += posts
	}
	return float64(n.roles[role]) / float64(max(all, 1))
}

// joinAliases groups a day's candidates, which come strongest first, into names.
func (r *ranker) joinAliases(candidates []*count.Candidate) []*name {
	var names []*name
	for _, c := range candidates {
		f := newForm(c)
		i := slices.IndexFunc(names, func(n *name) bool { return n.accepts(f) })
		if i < 0 {
			i, names = len(names), append(names, &name{})
		}
		names[i].add(f)
	}
	names = joinBridged(names)
	if r.Hidden != nil {
		names = slices.DeleteFunc(names, func(n *name) bool {
			return slices.ContainsFunc(n.forms, r.hides)
		})
	}
	for _, n := range names {
		n.strength = r.strengthOf(n)
	}
	return names
}

// joinBridged joins the names that only a later form shows to be one: "Voss", "MAV" and, less often
// written than either, "Mira Ann Voss".
func joinBridged(names []*name) []*name {
	kept := names[:0]
	for _, n := range names {
		i := slices.IndexFunc(kept, func(stronger *name) bool {
			return slices.ContainsFunc(stronger.forms[1:], func(long *form) bool {
				return 4*long.Voices >= n.voices && n.forms[0].shortens(long)
			})
		})
		if i < 0 {
			kept = append(kept, n)
			continue
		}
		for _, f := range n.forms {
			kept[i].add(f)
		}
	}
	return kept
}

// hides reports whether a form is hidden, as the tagger found it or as the calendar shows it.
func (r *ranker) hides(f *form) bool {
	shown := f.completed()
	return r.Hidden(f.Key) || shown != f.text && r.Hidden(mention.EntityKey(shown))
}

// accepts reports whether f is another form of the name. Only the strongest form may be made
// longer, so "Mira" joins "Mira Voss" without drawing in "Mira Kell".
func (n *name) accepts(f *form) bool {
	return n.forms[0].shortens(f) || slices.ContainsFunc(n.forms, f.shortens)
}
