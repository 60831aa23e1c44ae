package hi

import (
	"strings"

	"twical/internal/lang/indic"
	"twical/internal/lang/spec"
)

var stemmer = spec.Stemmer{Name: nameSuffixes.Strip, Word: stemWord, Root: stemWord}

// Hindi writes its case markers as separate words, so only an honorific is left to strip, and
// the visarga that is often typed for a colon.
var nameSuffixes = indic.Suffixes{{Becomes: "", Endings: []string{"ः", " जी", "जी"}}}

// stemWord drops a plural ending.
func stemWord(norm string) string {
	return strings.TrimSuffix(strings.TrimSuffix(norm, "ों"), "ें")
}
