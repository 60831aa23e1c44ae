package ml

import (
	"strings"

	"twical/internal/lang/indic"
	"twical/internal/lang/spec"
	"twical/internal/nlp/token"
)

var stemmer = spec.Stemmer{Name: stemName, Word: indic.Truncate, Root: indic.Truncate}

func stemName(name string) string { return nameSuffixes.Strip(chillus.Replace(token.Normalize(name))) }

// chillus spells a final consonant as it is written before a suffix.
var chillus = strings.NewReplacer("ൽ", "ല്", "ൻ", "ന്", "ർ", "ര്", "ൾ", "ള്", "ൺ", "ണ്", "ൿ", "ക്")

// Chillus are spelt out here, and a final u is met as a virama.
var nameSuffixes = indic.Suffixes{
	{Becomes: "ന്", Endings: []string{"ന്റെ", "ന്റേത്", "നോട്"}},
	{Becomes: "", Endings: []string{"-ല്", "-ന്", "യോട്", "വോട്", "ത്തോട്", "ക്കായി", "ക്കൊപ്പം", "ക്കെതിരെ", "ക്കെതിരേ", "ക്കെതിരായ", "ക്കുള്ള"}},
	{Becomes: "്", Endings: []string{
		"ിലേയ്ക്ക്", "ിലേക്ക്", "േയ്ക്ക്", "േക്ക്", "ില്നിന്ന്", "ുനിന്ന്", "ിലൂടെ", "ിനായി", "െതിരെ", "െതിരേ", "െതിരായ",
		"ോടൊപ്പം", "ൊപ്പം", "ുമായി", "ുമായുള്ള", "ുള്ള", "െന്ന്", "ാണ്", "ുടെ", "ുടേത്", "ില്", "ിന്",
		"ും", "െ", "േ", "ു",
	}},
	{Becomes: "", Endings: []string{"ക്ക്", "ത്ത്", "മ്", "ം", "യ്", "വ്", "ാ"}},
	{Becomes: "ട്", Endings: []string{"ട്ട്"}},
	{Becomes: "ര്", Endings: []string{"റ്"}},
}
