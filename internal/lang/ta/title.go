package ta

import "twical/internal/lang/spec"

var title = spec.Title{
	Noun:        "{name}: {phrase}",
	Phrase:      "{name}: {phrase}",
	Deadline:    "கடைசி நாள்: {name}",
	Anniversary: "ஆண்டு நிறைவு: {name}",
	FirstDay:    "{name} – முதல் நாள்",
	LastDay:     "{name} – இறுதி நாள்",
	Versus:      "{name} எதிர் {other}",

	DeadlineNoun: "கடைசி நாள்", AnniversaryNoun: "ஆண்டு நிறைவு", HolidayNoun: "பண்டிகை",
	EndPhrase:     "நிறைவு",
	Anniversaries: `பிறந்தநாள்`,

	CaseEndings: [][2]string{
		{"த்திற்கு", "ம்"}, {"த்துக்கு", "ம்"}, {"த்தில்", "ம்"}, {"த்தின்", "ம்"}, {"ட்டில்", "டு"},
		{"யில்", ""}, {"யின்", ""}, {"வுக்கு", ""}, {"வில்", ""}, {"வின்", ""},
		{"ரில்", "ர்"},
	},

	TypeNouns: map[string]string{
		"Sports": "போட்டி", "Concert": "இசை நிகழ்ச்சி", "ProductRelease": "அறிமுகம்", "Meeting": "கூட்டம்",
		"Movie": "வெளியீடு", "Prize": "விருது", "Legal": "விசாரணை", "Exhibit": "கண்காட்சி", "Celebration": "விழா",
		"Opening": "திறப்பு", "Wedding": "திருமணம்", "Holiday": "பண்டிகை", "Commemoration": "நினைவு நாள்",
	},

	Nouns: `அறிமுகம் ஆர்ப்பாட்டம் ஆலோசனை இடைத்தேர்தல் கச்சேரி கண்காட்சி கும்பாபிஷேகம் கூட்டம் கைது சந்திப்பு தீர்ப்பு
		திருமணம் திருவிழா திறப்பு தேரோட்டம் தேர்தல் தேர்வு தொடக்கம் பதவியேற்பு பயணம் பிறந்தநாள் பேரணி பொதுக்கூட்டம் போட்டி
		போராட்டம் மாநாடு ரிலீஸ் வாக்குப்பதிவு விசாரணை விடுமுறை விபத்து விருது விழா வெளியீடு வேலைநிறுத்தம் இசை_நிகழ்ச்சி`,

	Happenings: []spec.Happening{
		{Forms: `காலமானார் மறைவு மரணம்`, Title: "{name} காலமானார்", IsOutcome: true},
		{Forms: `வெற்றி வென்றது`, Title: "{name} வெற்றி", IsOutcome: true},
	},
}
