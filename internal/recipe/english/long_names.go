package english

import (
	"math/rand/v2"
	"slices"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/tagger"
	"twical/internal/nlp/token"
)

// WithLongNames adds count examples in which an entity is replaced by a made-up name with a link
// inside it, such as "of the" or "&". Real ones are few, and the taggers would learn them by heart
// instead of by their form. Each copies the form and the last word of a real name.
func WithLongNames(examples []tagger.Example, count int, seed uint64) []tagger.Example {
	var hosts []tagger.Example
	var forms [][]token.Token
	var words []token.Token
	seen := map[string]bool{}
	for _, e := range examples {
		if slices.ContainsFunc(e.Entities, func(s doc.Span) bool { return isTitle(e.Tokens[s.First]) }) {
			hosts = append(hosts, e)
		}
		for _, s := range e.Entities {
			if name := e.Tokens[s.First:s.End]; hasLink(name) && !seen[spelt(name)] {
				seen[spelt(name)] = true
				forms, words = append(forms, name), append(words, name[0], name[len(name)-1])
			}
		}
	}
	random := rand.New(rand.NewPCG(seed, 1))
	for n := 0; n < count && len(forms) > 0; n++ {
		name := slices.Clone(forms[random.IntN(len(forms))])
		for i := range name[:len(name)-1] {
			if isTitle(name[i]) && random.IntN(2) == 0 {
				name[i] = words[random.IntN(len(words))]
			}
		}
		host := hosts[random.IntN(len(hosts))]
		examples = append(examples, withName(host, host.Entities[random.IntN(len(host.Entities))], name))
	}
	return examples
}

func isTitle(t token.Token) bool { return t.Kind == token.Word && t.Case == token.Title }

// hasLink reports whether a name has a small word or an ampersand between capitalised words.
func hasLink(name []token.Token) bool {
	return isTitle(name[0]) && isTitle(name[len(name)-1]) &&
		slices.ContainsFunc(name, func(t token.Token) bool { return t.Case == token.Lower && t.Norm != "'s" || t.Norm == "&" })
}

func spelt(name []token.Token) (spelling string) {
	for _, t := range name {
		spelling += t.Norm + " "
	}
	return spelling
}

// withName returns an example of entities alone, with a name in place of one of the host's.
func withName(host tagger.Example, old doc.Span, name []token.Token) tagger.Example {
	e := tagger.Example{Tokens: slices.Concat(host.Tokens[:old.First], name, host.Tokens[old.End:]), Weight: 1}
	longer := int32(len(name)) - (old.End - old.First)
	for _, s := range host.Entities {
		if s.First > old.First {
			s.First += longer
		}
		if s.End > old.First {
			s.End += longer
		}
		e.Entities = append(e.Entities, s)
	}
	return e
}
