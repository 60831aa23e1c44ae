package hi

import "twical/internal/lang/spec"

var title = spec.Title{
	Noun:        "{name}: {phrase}",
	Phrase:      "{name}: {phrase}",
	Deadline:    "अंतिम तिथि: {name}",
	Anniversary: "वर्षगांठ: {name}",
	FirstDay:    "{name} – पहला दिन",
	LastDay:     "{name} – अंतिम दिन",
	Versus:      "{name} बनाम {other}",

	DeadlineNoun: "अंतिम तिथि", AnniversaryNoun: "वर्षगांठ", HolidayNoun: "पर्व",
	EndPhrase:     "समापन",
	Anniversaries: `जयंती पुण्यतिथि जन्मदिन`,

	TypeNouns: map[string]string{
		"Sports": "मैच", "Concert": "संगीत कार्यक्रम", "Performance": "प्रस्तुति", "Interview": "साक्षात्कार",
		"ProductRelease": "लॉन्च", "Meeting": "बैठक", "Movie": "रिलीज", "Prize": "पुरस्कार", "Legal": "सुनवाई",
		"Exhibit": "प्रदर्शनी", "Celebration": "समारोह", "Opening": "उद्घाटन", "Wedding": "विवाह", "Holiday": "पर्व",
		"Religion": "पर्व", "Commemoration": "स्मरण",
	},

	Nouns: `अधिवेशन अनशन आंदोलन इस्तीफा उद्घाटन उपचुनाव गिरफ्तारी घोषणा चुनाव छुट्टी जनसभा जन्मदिन जयंती टीकाकरण
		दौरा धरना नामांकन परिणाम परीक्षा पुण्यतिथि पुरस्कार पूजा प्रदर्शन प्रदर्शनी प्रसारण फाइनल फैसला बैठक भूकंप
		मतगणना मतदान महापंचायत महोत्सव मुकाबला मेला मैच रिलीज रैली लॉकडाउन लॉन्च लोकार्पण वर्षगांठ विमोचन विसर्जन
		वेबिनार वैक्सीनेशन शपथ शिलान्यास शिविर शुभारंभ श्रद्धांजलि संवाद समारोह सम्मेलन सुनवाई हड़ताल हमला हादसा
		संगीत_कार्यक्रम संगीत_समारोह प्रेस_कॉन्फ्रेंस अंतिम_संस्कार`,

	Matters: []spec.Matter{{Text: "आवेदन", Signs: `आवेदन`}, {Text: "पंजीकरण", Signs: `पंजीकरण रजिस्ट्रेशन`}, {Text: "टीकाकरण", Signs: `टीकाकरण वैक्सीनेशन`}},

	Happenings: []spec.Happening{
		{Forms: `निधन देहांत`, Title: "{name} का निधन", IsOutcome: true},
		{Forms: `संबोधन संबोधित`, Title: "{name}: संबोधन"},
		{Forms: `बातचीत`, Title: "{name}: संवाद"},
		{Forms: `शुरू शुरुआत आरंभ प्रारंभ`, Title: "{name}: शुरुआत"},
		{Forms: `जीत जीता जीती`, Title: "{name} की जीत", IsOutcome: true},
		{Forms: `मनाया मनाई मनाएंगे शुभकामनाएं शुभकामनाएँ बधाई`, Title: "{name}: उत्सव", IsObserving: true},
	},
}
