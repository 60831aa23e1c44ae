package en

import (
	"strings"

	"twical/internal/lang/spec"
)

// English names have no cases, and the tokenizer splits off a possessive.
var stemmer = spec.Stemmer{Name: func(name string) string { return name }, Word: stemWord, Root: stemRoot}

const shortestStem = 3

// stemWord drops the s of a plural or of a verb's third person.
func stemWord(norm string) string {
	if len(norm) <= shortestStem || strings.HasSuffix(norm, "ss") {
		return norm
	}
	return strings.TrimSuffix(norm, "s")
}

func stemRoot(norm string) string {
	norm = stemWord(norm)
	for _, suffix := range [...]string{"ing", "ed", "ment", "ance", "ion", "e"} {
		if root, ok := strings.CutSuffix(norm, suffix); ok && len(root) >= shortestStem {
			norm = root
		}
	}
	if n := len(norm); n > shortestStem && norm[n-1] == norm[n-2] { // "planned"
		norm = norm[:n-1]
	}
	return norm
}
