package describe

import (
	"slices"
	"strings"
	"unicode/utf8"

	"twical/internal/count"
	"twical/internal/lang/spec"
	"twical/internal/lexicon"
	"twical/internal/mention"
	"twical/internal/merge"
	"twical/internal/ml/logistic"
	"twical/internal/namekey"
	"twical/internal/namekind"
)

// maxTitle is the most characters in a title.
const maxTitle = 100

// minAgreeing is how many independent posts must agree on a part of a title, a time or a place.
const minAgreeing = 2

// Title returns one line that tells what happens. It is put together from the entry's names, its
// phrase and its language's patterns, so it never quotes a post.
func (desc *Description) Title() string {
	phrase, plain := desc.telling()
	phrase, pattern := desc.atEdge(phrase, plain)
	title := ""
	if wording := desc.wording(); pattern == plain && pattern != wording.Deadline && pattern != wording.Anniversary {
		title = desc.sentence()
	}
	if title == "" {
		title = desc.withOneName(pattern, phrase)
		if partner := desc.partner(); partner != "" && utf8.RuneCountInString(title+partner)+len(" ()") <= maxTitle {
			title += " (" + partner + ")"
		}
	}
	if letters := []rune(title); len(letters) > maxTitle {
		return string(letters[:maxTitle-1]) + "…"
	}
	return title
}

// withOneName fills in a pattern, and says more than it does where the posts agree on a matter.
func (desc *Description) withOneName(pattern, phrase string) string {
	wording, kind, name := desc.wording(), desc.Phrase.Kind, desc.Lead.Text
	switch {
	case pattern == wording.Deadline, pattern == wording.LastDay:
		name = strings.TrimSpace(name + " " + desc.matter(wording.Matters))
	case pattern == nameAlone || pattern == wording.Anniversary:
	case kind != nil && kind.WithMatter != "" && !desc.namesAnOccasion():
		listed := kind.Matters
		if listed == nil {
			listed = wording.Matters
		}
		if matter := desc.matter(listed); matter != "" {
			return fill(kind.WithMatter, name, matter, phrase)
		}
	}
	title := fill(pattern, name, "", phrase)
	// Not every sport has games, and the type does not tell which sport it is.
	if wording.Athlete != "" && desc.Type == "Sports" && desc.leadIs(namekind.Person) && title == fill(wording.Noun, name, "", wording.TypeNouns[desc.Type]) {
		return fill(wording.Athlete, name, "", "")
	}
	return title
}

func fill(pattern, name, other, phrase string) string {
	return strings.NewReplacer("{name}", name, "{other}", other, "{phrase}", phrase).Replace(pattern)
}

// sentence returns a title with two names, if enough posts join the lead to another name in the
// same way: as opponents, or as the subject and object of the phrase. Otherwise it returns "".
func (desc *Description) sentence() string {
	if desc.Lead.Name.IsObservance() {
		return ""
	}
	kind := desc.Phrase.Kind
	isContest := desc.Type == "Sports" || desc.Type == "Wrestling"
	hasSides := kind != nil && desc.Phrase.Trust() >= minTrust && slices.Contains(strings.Fields(desc.wording().Contests), kind.Key)
	for _, other := range desc.Others {
		if logistic.Sigmoid(other.LogOdds) < 0.2 {
			continue
		}
		pairs := [2][2]NameOption{{desc.Lead, other}, {other, desc.Lead}}
		if a, b := desc.countJoined(pairs[0], areOpponents), desc.countJoined(pairs[1], areOpponents); isContest && desc.agree(a+b) {
			first := pairs[min(1, max(0, b-a))]
			return fill(desc.wording().Versus, first[0].Text, first[1].Text, "")
		}
		if hasSides && other.Kinds[namekind.Place] < sureKind && desc.agree(desc.countJoined(pairs[0], areNamedTogether)+desc.countJoined(pairs[1], areNamedTogether)) {
			return fill(desc.wording().Noun, fill(desc.wording().Versus, desc.Lead.Text, other.Text, ""), "", kind.Key)
		}
		for _, pair := range pairs {
			if kind != nil && kind.WithObject != "" && desc.Phrase.Trust() >= minTrust && desc.agree(desc.countJoined(pair, desc.areSubjectAndObject)) {
				return fill(kind.WithObject, pair[0].Text, pair[1].Text, "")
			}
		}
	}
	return ""
}

// agree reports whether so many of the sampled posts are enough to go by.
func (desc *Description) agree(posts int) bool {
	return posts >= minAgreeing && 12*posts >= len(desc.Posts)
}

// isSeveralPosts reports whether a share of the sampled posts is at least minAgreeing of them.
func (desc *Description) isSeveralPosts(share float64) bool {
	return share*float64(len(desc.Posts)) > minAgreeing-0.5 // the half allows for rounding
}

// countJoined returns how many posts have the first name before the second, joined in some way.
func (desc *Description) countJoined(pair [2]NameOption, joined func(p count.Sampled, first, second mention.Entity) bool) (posts int) {
	for _, p := range desc.Posts {
		i := slices.IndexFunc(p.Entities, func(e mention.Entity) bool { return pair[0].Name.Has(e.Key) })
		j := slices.IndexFunc(p.Entities, func(e mention.Entity) bool { return pair[1].Name.Has(e.Key) })
		if i >= 0 && j >= 0 && p.Entities[i].End <= p.Entities[j].First && joined(p, p.Entities[i], p.Entities[j]) {
			posts++
		}
	}
	return posts
}

func areOpponents(_ count.Sampled, first, second mention.Entity) bool {
	return gap(first.Span, second.Span) <= 4 && (lexicon.ClassesOf(first.Next)|lexicon.ClassesOf(second.Prev))&spec.Versus != 0
}

// areNamedTogether also accepts names with one word between them that marks neither, as "and" is.
func areNamedTogether(p count.Sampled, first, second mention.Entity) bool {
	const marks = spec.PlaceMark | spec.MediumMark | spec.ActorMark | spec.ObjectMark | spec.Small
	return areOpponents(p, first, second) || gap(first.Span, second.Span) == 1 && lexicon.ClassesOf(second.Prev)&marks == 0
}

// areSubjectAndObject reports a post such as "Blue Atlas releases its new album Paper Moons".
func (desc *Description) areSubjectAndObject(p count.Sampled, first, second mention.Entity) bool {
	if lexicon.ClassesOf(second.Prev)&(spec.AgentMark|spec.PlaceMark) != 0 || lexicon.ClassesOf(second.Prev)&spec.MediumMark != 0 && !desc.takesMark() {
		return false
	}
	return slices.ContainsFunc(p.Phrases, func(phrase mention.Phrase) bool {
		return slices.Contains(desc.Phrase.Forms, phrase.Key) && first.End <= phrase.First && phrase.End <= second.First &&
			gap(first.Span, phrase.Span) <= 3 && gap(phrase.Span, second.Span) <= 4
	})
}

// takesMark reports whether the phrase's own pattern puts a word such as "on" before its object.
func (desc *Description) takesMark() bool {
	return slices.ContainsFunc(strings.Fields(desc.Phrase.Kind.WithObject), func(w string) bool { return lexicon.Is(w, spec.MediumMark) })
}

// partner returns the likeliest other main participant, if many of the lead's posts name it, or "".
func (desc *Description) partner() string {
	best, place := NameOption{LogOdds: -0.5}, namekey.Of(desc.Place())
	for _, other := range desc.Others {
		shared := desc.Lead.Name.Shared(other.Name)
		repeats := other.Text == desc.Lead.Text || slices.ContainsFunc(other.Form.Words, func(w string) bool { return slices.Contains(desc.Lead.Form.Words, w) })
		isChannel := other.Kinds[namekind.Medium] >= sureKind
		if !isChannel && !other.Form.TagOnly && !repeats && !other.Name.Has(place) && other.LogOdds > best.LogOdds && shared > count.Voice*3/2 && merge.Share(shared, desc.Lead.Name.Voices) >= 0.25 {
			best = other
		}
	}
	if desc.Lead.Name.IsObservance() {
		return ""
	}
	return best.Text
}
