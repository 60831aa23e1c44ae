package ta

import (
	"twical/internal/lang/indic"
	"twical/internal/lang/spec"
)

var stemmer = spec.Stemmer{Name: nameSuffixes.Strip, Word: indic.Truncate, Root: indic.Truncate}

// A final u is dropped before the suffixes that have it are looked for: க்கு is met as க்க்.
var nameSuffixes = indic.Suffixes{
	{Becomes: "ு", Endings: []string{"ுக்", "ுச்", "ுத்", "ுப்"}}, // the next word's first consonant, doubled
	{Becomes: "ை", Endings: []string{"ைக்", "ைச்", "ைத்", "ைப்"}},
	{Becomes: "", Endings: []string{"-ல்", "-ன்", "க்கான", "க்கே", "க்கா", "க்காக", "க்க்"}},
	{Becomes: "்", Endings: []string{
		"ிலிருந்த்", "ிடமிருந்த்", "ிற்கான", "ிற்காக", "ிற்க்", "ுடனான", "ுடைய", "ுடன்", "ிடம்", "ிலேயே", "ிலே",
		"ில்", "ின்", "ால்", "ோட்", "ும்", "ை", "ு",
	}},
	{Becomes: "", Endings: []string{"த்த்", "ம்", "ய்", "வ்", "ா"}}, // what joins a suffix, and what it replaces
	{Becomes: "ட்", Endings: []string{"ட்ட்"}},
	{Becomes: "ற்", Endings: []string{"ற்ற்"}},
	{Becomes: "ல்", Endings: []string{"ல்ல்"}},
	{Becomes: "ண்", Endings: []string{"ண்ண்"}},
	{Becomes: "ன்", Endings: []string{"ன்ன்"}},
}
