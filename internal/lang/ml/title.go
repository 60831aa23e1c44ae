package ml

import "twical/internal/lang/spec"

var title = spec.Title{
	Noun:        "{name}: {phrase}",
	Phrase:      "{name}: {phrase}",
	Deadline:    "അവസാന തീയതി: {name}",
	Anniversary: "വാർഷികം: {name}",
	Versus:      "{name} - {other} മത്സരം",

	DeadlineNoun: "അവസാന തീയതി", AnniversaryNoun: "വാർഷികം", HolidayNoun: "ആഘോഷം",

	TypeNouns: map[string]string{
		"Sports": "മത്സരം", "Concert": "സംഗീത പരിപാടി", "Meeting": "യോഗം", "Movie": "റിലീസ്", "Prize": "പുരസ്കാരം",
		"Legal": "കേസ്", "Exhibit": "പ്രദർശനം", "Celebration": "ആഘോഷം", "Opening": "ഉദ്ഘാടനം", "Wedding": "വിവാഹം",
		"Holiday": "ആഘോഷം", "Commemoration": "അനുസ്മരണം",
	},

	Nouns: `അനുസ്മരണം അപകടം അറസ്റ്റ് അവധി ആക്രമണം ആഘോഷം ഉത്സവം ഉദ്ഘാടനം കച്ചേരി കൂടിക്കാഴ്ച ചർച്ച തിരഞ്ഞെടുപ്പ്
		തെരഞ്ഞെടുപ്പ് പണിമുടക്ക് പരീക്ഷ പുരസ്കാരം പ്രകാശനം പ്രദർശനം ഫൈനൽ മത്സരം യോഗം രാജി റാലി റിലീസ് വാർഷികം വിക്ഷേപണം
		വിധി വിവാഹം വോട്ടെടുപ്പ് വോട്ടെണ്ണൽ സത്യപ്രതിജ്ഞ സന്ദർശനം സമരം സമ്മേളനം സംസ്കാരം ഹർത്താൽ`,

	Happenings: []spec.Happening{
		{Forms: `അന്തരിച്ചു നിര്യാതനായി നിര്യാതയായി`, Title: "{name} അന്തരിച്ചു", IsOutcome: true},
		{Forms: `ജയം വിജയം ജയിച്ചു`, Title: "{name}: ജയം", IsOutcome: true},
	},
}
