package describe

import (
	"cmp"
	"slices"
	"strings"

	"twical/internal/count"
	"twical/internal/lang"
	"twical/internal/lang/spec"
	"twical/internal/lexicon"
	"twical/internal/merge"
	"twical/internal/ml/logistic"
	"twical/internal/namekey"
	"twical/internal/namekind"
	"twical/internal/nlp/token"
)

// NameOption is one way to name an entry.
type NameOption struct {
	Name *merge.Name
	Form *merge.Form
	// Text is the form as it would be shown.
	Text     string
	Kinds    namekind.Probabilities
	Features logistic.Vector
	// LogOdds is how likely the text is to be the whole, correct name of the event or of a main participant.
	LogOdds float64
}

// The most names of an event, and forms of a name, that are considered. The strongest come first.
const (
	maxNames = 12
	maxForms = 6
)

// NameOptions returns every way to name a story.
func (d *Describer) NameOptions(s *merge.Story) []NameOption {
	var options []NameOption
	names := s.Peak.Names[:min(len(s.Peak.Names), maxNames)]
	for _, n := range names {
		if n != s.Peak.Head() && n.Posts < count.MinPosts {
			continue
		}
		for _, f := range n.Forms[:min(len(n.Forms), maxForms)] {
			if !mayStandFor(f, n) {
				continue
			}
			o := NameOption{Name: n, Form: f, Text: completed(f, plainText(f))}
			o.Kinds = d.Kinds.Of(o.Text)
			o.Features = nameFeatures(s.Peak, o)
			options = append(options, o)
		}
	}
	for i := range options {
		addRivals(&options[i], options)
	}
	return options
}

// TypedNameOptions is like NameOptions, but the features also say how well each name suits the story's type.
func (d *Describer) TypedNameOptions(s *merge.Story) []NameOption {
	_, options := d.firstReading(s)
	return options
}

// mayStandFor reports whether a form can be shown for its whole name. A reader knows a firm by its
// name and not by its ticker. A rare form that adds words at the end is often something else, as
// "Kite Day Parade" is beside "Kite Day", and so is any that adds words to a holiday.
func mayStandFor(f *merge.Form, n *merge.Name) bool {
	if f.IsCashtag() {
		return !slices.ContainsFunc(n.Forms[:min(len(n.Forms), maxForms)], func(o *merge.Form) bool { return !o.IsCashtag() && !o.TagOnly })
	}
	commonest := slices.MaxFunc(n.Forms[:min(len(n.Forms), maxForms)], func(a, b *merge.Form) int { return cmp.Compare(a.Voices, b.Voices) })
	share, last := merge.Share(f.Voices, commonest.Voices), f.Words[len(f.Words)-1]
	switch {
	case commonest.IsCashtag() || share >= 0.5:
		return true
	case 2*commonest.Dating.Holiday > commonest.Voices && len(f.Words) > len(commonest.Words):
		return lexicon.Is(last, spec.DayWord) && share >= 0.1
	}
	return share >= 0.15 || share >= 0.03 && last == commonest.Words[len(commonest.Words)-1]
}

// chooseNames returns the best option of all, and the best of each other name.
func chooseNames(s *merge.Story, options []NameOption) (lead NameOption, others []NameOption) {
	for _, o := range options {
		switch last := len(others) - 1; {
		case last < 0 || others[last].Name != o.Name:
			others = append(others, o)
		case o.LogOdds > others[last].LogOdds:
			others[last] = o
		}
	}
	best := 0
	for i, o := range others {
		if o.LogOdds > others[best].LogOdds && !isBackground(o.Name, s.Peak.Head()) {
			best = i
		}
	}
	lead = others[best]
	return lead, slices.Delete(others, best, best+1)
}

// isBackground reports a name that is in the news every day, such as that of a head of state. Most of its
// posts are about other things than the event, so it does not lead.
func isBackground(n, head *merge.Name) bool {
	return n.Focus() < 0.1 && merge.Share(n.Shared(head), n.Voices) < 0.5 && n.G2 < head.G2
}

// plainText returns a form's spelling as it should stand alone. A holiday loses its greeting, so that
// "Happy Kite Day" is "Kite Day". A name that posts only give with a case ending loses that.
// A cashtag gives way to its firm's name.
func plainText(f *merge.Form) string {
	if f.IsCashtag() {
		return cmp.Or(f.Firm(), f.Text)
	}
	first, rest, ok := strings.Cut(f.Text, " ")
	if ok && lexicon.Is(strings.ToLower(first), spec.Greeting) && f.Dating.Holiday > 0 {
		return rest
	}
	if endings := lang.OfWord(f.Text).Title.CaseEndings; len(endings) > 0 {
		written := token.Normalize(f.Text)
		for _, ending := range endings {
			// The key tells an ending from a name that only looks as if it had one.
			if stem, ok := strings.CutSuffix(written, ending[0]); ok && namekey.Of(stem+ending[1]) == f.Key {
				return stem + ending[1]
			}
		}
	}
	return f.Text
}

// completed returns a form's text with the capitalised words that nearly all its posts put next to
// it, which the tagger cut off.
func completed(f *merge.Form, text string) string {
	if f.IsCashtag() || text != f.Text {
		return text
	}
	return strings.TrimSpace(agreedWords(f, f.Before) + " " + text + " " + agreedWords(f, f.After))
}

func agreedWords(f *merge.Form, beside []count.Tally) string {
	// Headlines capitalise every word, so it takes several independent posts.
	if len(beside) == 0 || beside[0].Weight < 3*count.Voice || merge.Share(beside[0].Weight, f.Voices) < 0.8 {
		return ""
	}
	words := namekey.Words(beside[0].Text)
	if slices.ContainsFunc(words, func(w string) bool { return lexicon.Is(w, spec.Honorific|spec.Greeting|spec.Obscene|spec.ObsceneAlone) }) ||
		!slices.ContainsFunc(words, func(w string) bool { return !lexicon.Is(w, spec.Small) }) {
		return ""
	}
	return strings.Join(strings.Fields(beside[0].Text), " ")
}

const (
	maxRelated = 6
	// mainShare is the support, beside the lead's, with which a name is listed past maxRelated,
	// so that a watch list finds each act of a long bill.
	mainShare = 0.5
	// minRelatedShare is the support, beside the lead's, below which a name is left out of the lists.
	minRelatedShare = 0.05
)

// Related returns the event's other names, and then those forms of the lead that a search for the
// shown one would not find.
func (desc *Description) Related() []string {
	related, lead := []string{}, desc.Lead
	add := func(name string, share float64) {
		if share >= mainShare || share >= minRelatedShare && len(related) < maxRelated {
			related = append(related, name)
		}
	}
	for _, o := range desc.Others {
		add(o.Text, merge.Share(o.Name.Voices, lead.Name.Voices))
	}
	for _, f := range lead.Name.Forms {
		if !strings.Contains(lead.Form.Key, f.Key) && len(related) < maxRelated {
			add(f.Text, merge.Share(f.Voices, lead.Name.Voices))
		}
	}
	return related
}

// Aliases returns the other ways in which posts write the lead: short forms, hashtags and cashtags.
func (desc *Description) Aliases() (aliases []string) {
	const maxAliases = 12
	for _, f := range desc.Lead.Name.Forms {
		if namekey.Of(f.Text) != namekey.Of(desc.Lead.Text) && len(aliases) < maxAliases {
			aliases = append(aliases, f.Text)
		}
	}
	return aliases
}
