package merge

import (
	"slices"
	"sync"

	"twical/internal/count"
	"twical/internal/keyword"
	"twical/internal/lang/spec"
	"twical/internal/lexicon"
	"twical/internal/mention"
)

// Name is the forms of one entity on one day, strongest first, with their counts together.
type Name struct {
	Forms []*Form
	// G2 is the association of the entity with the day.
	G2 float64

	// In these three, a post that has two of the forms counts once.
	Posts                int
	Voices, EntityVoices count.Weight
	// In these, such a post counts twice.
	Dating     count.Dating
	Nearby     [2*count.Week + 1]count.Weight
	formVoices count.Weight
	roles      [mention.Roles]uint32

	// These are made on first use, and stories that share the name may be described at once.
	sample             []count.Sampled // see Sample
	frequentWords      []keyword.Hash  // see FrequentWords
	sampling, counting sync.Once
}

func (n *Name) add(f *Form) {
	var shared count.Support
	for _, with := range f.With {
		if with.Posts > shared.Posts && n.Has(with.Text) {
			shared = with.Support
		}
	}
	n.Forms = append(n.Forms, f)
	n.Posts += f.Posts - shared.Posts
	n.Voices += f.Voices - shared.Weight
	n.EntityVoices += f.EntityVoices - shared.Weight
	n.formVoices += f.Voices
	n.Dating.Add(f.Dating)
	for role, posts := range f.Roles {
		n.roles[role] += posts
	}
	for i, near := range f.Nearby {
		n.Nearby[i] += near.Weight
	}
}

// Has reports whether one of the name's forms has that entity key.
func (n *Name) Has(key string) bool {
	return slices.ContainsFunc(n.Forms, func(f *Form) bool { return f.Key == key })
}

// Part returns w as a share of the voices of all the name's forms. w must be a sum over those forms too.
func (n *Name) Part(w count.Weight) float64 { return Share(w, n.formVoices) }

// PartOf sums a weight over the name's forms, and returns the sum as Part does.
func (n *Name) PartOf(weight func(*Form) count.Weight) float64 {
	var sum count.Weight
	for _, f := range n.Forms {
		sum += weight(f)
	}
	return n.Part(sum)
}

// RoleShare returns the share of the name's uses, on any day, that are in a role.
func (n *Name) RoleShare(role mention.Role) float64 {
	var all uint32
	for _, posts := range n.roles {
		all += posts
	}
	return float64(n.roles[role]) / float64(max(all, 1))
}

// Focus is the share of the entity's voices that name it with this day, and not with another.
func (n *Name) Focus() float64 { return Share(n.Voices, n.EntityVoices) }

// IsHoliday reports whether the name itself gives the day, as "Christmas" does.
func (n *Name) IsHoliday() bool { return n.Part(n.Dating.Holiday) >= 0.3 }

// IsObservance reports whether the name is a holiday or is called a day, as "National Kite Day" is.
func (n *Name) IsObservance() bool {
	words := n.Forms[0].Words
	return len(words) > 1 && lexicon.Is(words[len(words)-1], spec.DayWord) || n.IsHoliday()
}

// With returns how often the name's posts name another entity.
func (n *Name) With(key string) count.Tally {
	for _, f := range n.Forms {
		if i := slices.IndexFunc(f.With, func(with count.Tally) bool { return with.Text == key }); i >= 0 {
			return f.With[i]
		}
	}
	return count.Tally{}
}

// Shared returns the voices that name both n and another name of the day.
func (n *Name) Shared(other *Name) (most count.Weight) {
	for _, f := range other.Forms {
		most = max(most, n.With(f.Key).Weight)
	}
	return most
}

// Sample returns some of the name's posts, no two by one author or with one text.
func (n *Name) Sample() []count.Sampled {
	n.sampling.Do(func() { n.sample = n.independent(func(f *Form) []count.Sampled { return f.Sample }) })
	return n.sample
}

// independent joins a list of posts that each form has, and leaves out the copies.
func (n *Name) independent(list func(*Form) []count.Sampled) []count.Sampled {
	const most = 2 * count.SamplePosts
	posts := slices.Clip(list(n.Forms[0]))
	for _, f := range n.Forms[1:] {
		posts = AppendIndependent(posts, list(f), most)
	}
	return posts
}

// AppendIndependent appends those of more that neither are in posts nor copy one of them, until there are most.
func AppendIndependent(posts, more []count.Sampled, most int) []count.Sampled {
	earlier := posts
	for _, p := range more {
		if len(posts) < most && !slices.ContainsFunc(earlier, func(o count.Sampled) bool { return o.ID == p.ID && o.Variant == p.Variant || o.Record.Copies(p.Record) }) {
			posts = append(posts, p)
		}
	}
	return posts
}
