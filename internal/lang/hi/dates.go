package hi

import (
	"slices"
	"time"

	"twical/internal/lang/indic"
	"twical/internal/nlp/temporal/holiday"
	. "twical/internal/nlp/temporal/rule"
)

func dateRules() Bundle {
	words := slices.Concat(
		Series(Month, 1, "जनवरी", "फरवरी फर", "मार्च", "अप्रैल अप्रेल", "मई", "जून", "जुलाई", "अगस्त", "सितंबर सितम्बर सितं",
			"अक्टूबर अक्तूबर अक्टुबर अक्टू अक्तू", "नवंबर नवम्बर नवं", "दिसंबर दिसम्बर दिसं"),
		Series(Weekday, 0, "रविवार इतवार संडे", "सोमवार मंडे", "मंगलवार", "बुधवार", "गुरुवार गुरूवार बृहस्पतिवार वीरवार",
			"शुक्रवार", "शनिवार शनिचर"),
		Series(Number|Spelled, 1, "एक पहली", "दो", "तीन", "चार", "पांच", "छह छः छ", "सात", "आठ", "नौ", "दस", "ग्यारह", "बारह",
			"तेरह", "चौदह", "पंद्रह पन्द्रह", "सोलह", "सत्रह", "अठारह", "उन्नीस", "बीस", "इक्कीस", "बाईस", "तेईस", "चौबीस",
			"पच्चीस", "छब्बीस", "सत्ताईस", "अट्ठाईस", "उनतीस", "तीस", "इकतीस इकत्तीस"),
		[]Words{
			{Class: Relative, Spellings: "आज"},
			{Class: Relative | indic.ByTense, Value: 1, Spellings: "कल"},
			{Class: Relative | indic.ByTense, Value: 2, Spellings: "परसों परसो"},
			{Class: Relative | indic.ByTense, Value: 3, Spellings: "नरसों तरसों"},
			{Class: Relative, Value: -1, Spellings: "बीती_रात पिछली_रात गत_रात्रि बीती_शाम"},
			{Class: Spent, Spellings: `आज_कल आज-कल आज_तक कल_कारखा* कल-कारखा* कल_पुर्ज* कल-पुर्ज* कल-कल आज_के_दौर आज_के_समय आज_के_युग
				आज_के_जमाने आज_के_युवा* आज_की_पीढी आज_की_दुनिया आज_भी आज_काल आज_का_नया आज_का_वक्त आज_का_युवा आज_नहीं_तो_कल बेहतर_कल सुनहरे_कल`},
			{Class: indic.Nation, Spellings: "देश भारत विश्व दुनिया समाज पूरा_देश पूरा_विश्व पूरी_दुनिया हमारा_देश"},
			{Class: indic.Postposition, Spellings: "में मे ने का पर भर बंद"},
			{Class: Daypart, Spellings: "सुबह सवेरे तडके दोपहर शाम रात"},
			{Class: Unit, Value: Days, Spellings: "दिन दिनों"},
			{Class: Unit, Value: Weeks, Spellings: "हफ्ते हफ्ता हफ्तों सप्ताह"},
			{Class: Counted, Spellings: "बजे लोग लोगों लाख करोड हजार रुपये फीसदी प्रतिशत साल वर्ष महीने घंटे मिनट किलो रन विकेट"},
			{Class: Ending | Ordinal, Spellings: "वीं वें वां"},
			{Class: indic.DayMark, Spellings: "तारीख"},
			{Class: indic.CaseMark, Spellings: "को"},
			{Class: indic.Of, Spellings: "की के"},
			{Class: Ordinal, Spellings: "पहले दूसरे तीसरे चौथे आखिरी अंतिम"},
			{Class: This | indic.DayMark, Spellings: "इस_महीने_की इसी_महीने_की इस_माह_की"},
			{Class: Next | indic.DayMark, Spellings: "अगले_महीने_की अगले_माह_की"},
			{Class: Last | indic.DayMark, Spellings: "पिछले_महीने_की पिछले_माह_की"},
			{Class: indic.From | To, Spellings: "से से_लेकर"},
			{Class: indic.Until, Spellings: "तक"},
			{Class: And, Spellings: "और व एवं तथा या"},
			{Class: indic.Ago, Spellings: "पहले पूर्व"},
			{Class: indic.Later, Spellings: "बाद के_बाद"},
			{Class: This, Spellings: "इस इसी"},
			{Class: Next, Spellings: "अगले अगला अगली"},
			{Class: indic.Coming, Spellings: "आगामी आने_वाले आने_वाला आने_वाली"},
			{Class: Last, Spellings: "पिछले पिछला पिछली बीते बीता गत बीते_हुए गुजरे"},
			{Class: indic.Greeting | Daypart, Spellings: `दिवस_की_शुभकाम* दिवस_की_हार्दिक दिवस_की_बधाई दिवस_के_अवसर_पर दिवस_पर दिवस_की_सभी दिवस_की_अनंत जयंती_पर जयन्ती_पर जयंती_के_अवसर_पर
				जयंती_की_हार्दिक जयंती_की_शुभकाम* पुण्यतिथि_पर जन्मदिन_की_हार्दिक जन्मदिन_की_बधाई जन्मदिन_की_शुभकाम* जन्मदिवस_की_हार्दिक`},
			{Class: Stop, Spellings: "कि लेकिन"},
			{Class: Habit, Spellings: "हर प्रत्येक प्रति हरेक"},
			{Class: Past, Spellings: "था थे थी थीं गया गए गये गई गयी गईं"},
			{Class: Past | Weak, Spellings: `हुआ हुए हुई हुईं किया किए किये दिया दिए दी लिया ली कहा बताया आया आए आई आयी आये
				मिला मिले मिली पहुंचे पहुंचा पहुंची देखा देखी सुनाया लगा लगी हराया जीता बोले ने`},
			{Class: Future, Spellings: "होगा होगी होंगे होंगी देगा देगी देंगे लेगा लेगी लेंगे होना होनी होने_वाली होने_वाला होने_वाले सकता सकती सकते जाना आना करना स्थगित"},
			{Class: Holiday, Value: int(holiday.Pongal), Spellings: "पोंगल"},
			{Class: Holiday, Value: int(holiday.Onam), Spellings: "ओणम"},
			{Class: Holiday, Value: int(holiday.Holi), Spellings: "होली"},
			{Class: Holiday, Value: int(holiday.Fixed(time.September, 5)), Spellings: "शिक्षक_दिवस"},
			{Class: Holiday, Value: int(holiday.Fixed(time.September, 14)), Spellings: "हिंदी_दिवस हिन्दी_दिवस"},
			{Class: Holiday, Value: int(holiday.Fixed(time.May, 1)), Spellings: "मजदूर_दिवस श्रमिक_दिवस मई_दिवस"},
			{Class: Holiday, Value: int(holiday.Fixed(time.June, 21)), Spellings: "योग_दिवस"},
		},
		indic.NationalHolidays{
			RepublicDay:     "गणतंत्र_दिवस",
			IndependenceDay: "स्वतंत्रता_दिवस",
			GandhiJayanti:   "गांधी_जयंती",
			Diwali:          "दिवाली दीवाली दीपावली",
			Christmas:       "क्रिसमस",
		}.Words(),
	)
	return indic.DateRules(words, indic.Verbs{
		Future:   indic.Endings("ेगा ेगी ेंगे ेंगी एगा एगी एंगे एंगी ूंगा ूंगी ऊंगा ऊंगी ोगे ोगी ओगे ओगी"),
		Past:     indic.Endings("ाया ाये"),
		Final:    indic.Endings("ा े ी ीं"),
		AreShort: true,
		Neither:  indic.Endings("योगी रोगी भोगी मनरेगा मेगा किराया बकाया छाया माया"),
	})
}
