package stem

// rule replaces an ending. A suffix that starts with a vowel gives its consonant's virama back.
// Within a script, the first ending that fits is taken.
type rule struct {
	becomes string
	endings []string
}

func rulesOfScript(letter rune) []rule {
	switch letter &^ 0x7F {
	case 0x900:
		return hindi
	case 0xB80:
		return tamil
	case 0xD00:
		return malayalam
	}
	return nil
}

// Hindi writes its case markers apart. The visarga is often typed for a colon.
var hindi = []rule{{"", []string{"ः", " जी", "जी"}}}

// A final u is dropped before the suffixes that have it are looked for: க்கு is met as க்க்.
var tamil = []rule{
	{"ு", []string{"ுக்", "ுச்", "ுத்", "ுப்"}}, // the next word's first consonant, doubled
	{"ை", []string{"ைக்", "ைச்", "ைத்", "ைப்"}},
	{"", []string{"-ல்", "-ன்", "க்கான", "க்கே", "க்கா", "க்காக", "க்க்"}},
	{"்", []string{
		"ிலிருந்த்", "ிடமிருந்த்", "ிற்கான", "ிற்காக", "ிற்க்", "ுடனான", "ுடைய", "ுடன்", "ிடம்", "ிலேயே", "ிலே",
		"ில்", "ின்", "ால்", "ோட்", "ும்", "ை", "ு",
	}},
	{"", []string{"த்த்", "ம்", "ய்", "வ்", "ா"}}, // what joins a suffix, and what it replaces
	{"ட்", []string{"ட்ட்"}},
	{"ற்", []string{"ற்ற்"}},
	{"ல்", []string{"ல்ல்"}},
	{"ண்", []string{"ண்ண்"}},
	{"ன்", []string{"ன்ன்"}},
}

// Chillus are spelt out here, and a final u is met as a virama, as in Tamil.
var malayalam = []rule{
	{"ന്", []string{"ന്റെ", "ന്റേത്", "നോട്"}},
	{"", []string{"-ല്", "-ന്", "യോട്", "വോട്", "ത്തോട്", "ക്കായി", "ക്കൊപ്പം", "ക്കെതിരെ", "ക്കെതിരേ", "ക്കെതിരായ", "ക്കുള്ള"}},
	{"്", []string{
		"ിലേയ്ക്ക്", "ിലേക്ക്", "േയ്ക്ക്", "േക്ക്", "ില്നിന്ന്", "ുനിന്ന്", "ിലൂടെ", "ിനായി", "െതിരെ", "െതിരേ", "െതിരായ",
		"ോടൊപ്പം", "ൊപ്പം", "ുമായി", "ുമായുള്ള", "ുള്ള", "െന്ന്", "ാണ്", "ുടെ", "ുടേത്", "ില്", "ിന്",
		"ും", "െ", "േ", "ു",
	}},
	{"", []string{"ക്ക്", "ത്ത്", "മ്", "ം", "യ്", "വ്", "ാ"}},
	{"ട്", []string{"ട്ട്"}},
	{"ര്", []string{"റ്"}},
}
