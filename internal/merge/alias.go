package merge

import (
	"slices"

	"twical/internal/count"
	"twical/internal/lexicon"
)

// joinAliases groups a day's candidates, which come strongest first, into names.
func joinAliases(list count.Shortlist) []*Name {
	forms := make([]*Form, 0, len(list.Candidates))
	for i := range list.Candidates {
		if f := newForm(&list.Candidates[i]); len(f.Words) > 0 && !lexicon.IsObscene(f.Words, f.TagOnly) {
			forms = append(forms, f)
		}
	}
	var names []*Name
	for _, f := range forms {
		i := slices.IndexFunc(names, func(n *Name) bool { return n.accepts(f, forms) })
		if i < 0 {
			i, names = len(names), append(names, &Name{})
		}
		names[i].add(f)
	}
	names = joinNames(joinNames(names, isBridged), isTickerAndFirm)
	for _, n := range names {
		// A short form may be used for other things too. That must not make the whole name look less tied to the
		// day.
		n.G2 = max(n.Forms[0].G2, list.Margin.G2(n.Voices, n.EntityVoices))
	}
	return names
}

// accepts reports whether f, one of a day's forms, is another form of the name. Only the strongest
// form may be made longer, so "Mira" joins "Mira Voss" without drawing in "Mira Kell". A short form
// that fits several names goes with the one that most people write.
func (n *Name) accepts(f *Form, all []*Form) bool {
	if n.Forms[0].Shortens(f) {
		return true
	}
	return slices.ContainsFunc(n.Forms, f.Shortens) && !slices.ContainsFunc(all, func(rival *Form) bool {
		return rival.Voices > n.Voices && len(rival.Words) > len(f.Words) && f.Shortens(rival) &&
			!n.Forms[0].Shortens(rival) && !slices.ContainsFunc(n.Forms, rival.Shortens)
	})
}

// joinNames adds each name to the first stronger one that is the same.
func joinNames(names []*Name, same func(stronger, weaker *Name) bool) []*Name {
	kept := names[:0]
	for _, n := range names {
		i := slices.IndexFunc(kept, func(stronger *Name) bool { return same(stronger, n) })
		if i < 0 {
			kept = append(kept, n)
			continue
		}
		for _, f := range n.Forms {
			kept[i].add(f)
		}
	}
	return kept
}

// isBridged reports whether a rare form shows two names to be one. "Voss" and "MAV" are joined by
// "Mira Ann Voss", which is written less often than either and so is met last.
func isBridged(stronger, weaker *Name) bool {
	return slices.ContainsFunc(stronger.Forms[1:], func(long *Form) bool {
		return 4*long.Voices >= weaker.Voices && weaker.Forms[0].Shortens(long)
	})
}
