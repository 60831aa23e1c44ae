package hi

import (
	"twical/internal/lang/indic"
	"twical/internal/nlp/temporal/detail"
	"twical/internal/nlp/temporal/rule"
)

func detailRules() detail.Bundle {
	words := append(detail.Hours("एक", "दो", "तीन", "चार", "पांच", "छह छः छ", "सात", "आठ", "नौ", "दस", "ग्यारह", "बारह"), []rule.Words{
		{Class: detail.Hour, Value: 90, Spellings: "डेढ"},
		{Class: detail.Hour, Value: 150, Spellings: "ढाई"},
		{Class: detail.Fraction, Value: 30, Spellings: "साढे"},
		{Class: detail.Fraction, Value: 15, Spellings: "सवा"},
		{Class: detail.Fraction, Value: -15, Spellings: "पौने"},
		{Class: detail.OClock, Spellings: "बजे बजें"},
		{Class: detail.FixedTime, Value: 24 * 60, Spellings: "आधी_रात मध्यरात्रि"},
		{Class: detail.Daypart, Value: detail.AM, Spellings: "सुबह सवेरे तडके प्रात* पूर्वाह्न पूर्वान्ह"},
		{Class: detail.Daypart, Value: detail.Midday, Spellings: "दोपहर"},
		{Class: detail.Daypart, Value: detail.PM, Spellings: "शाम सायं* सांय* अपराह्न अपरान्ह संध्या"},
		{Class: detail.Daypart, Value: detail.Night, Spellings: "रात रात्रि"},
		{Class: detail.To | detail.From, Spellings: "से"},
		{Class: detail.Until, Spellings: "तक के_लिए"},
		{Class: detail.And, Spellings: "और व एवं तथा"},
		{Class: detail.Counted, Spellings: "घंटे घंटा मिनट लाख करोड हजार प्रतिशत फीसदी"},

		{Class: detail.Cancel, Spellings: "रद्द रद्द् रद निरस्त कैंसिल कैंसल"},
		{Class: detail.Cancel | detail.Not | indic.WillNot, Spellings: "नहीं_होगा नहीं_होगी नहीं_होंगे नहीं_होंगी नहीं_लगेगा नहीं_लगेगी नहीं_लगेंगे नहीं_लगेंगी"},
		{Class: detail.Cancel | detail.Not | indic.WillNot | indic.OnlyIfHeld, Spellings: `नहीं_चलेग* नहीं_चलेंग* नहीं_हो_सकेग* नहीं_हो_पाएग*
			नहीं_की_जाएग* नहीं_की_जायेग* नहीं_किया_जाएग* नहीं_किया_जायेग* नहीं_किए_जाएंग* नहीं_खेला_जाएग* नहीं_निकलेग* नहीं_निकाली_जाएग*
			नहीं_लगाया_जाएग* नहीं_लगाया_जायेग* नहीं_लगाई_जाएग* नहीं_लगाई_जायेग* नहीं_लगाए_जाएंग* नहीं_दी_जाएग* नहीं_दी_जायेग* नहीं_दिया_जाएग* नहीं_दिया_जायेग*`},
		{Class: detail.Cancel | indic.WillNot | indic.OnlyIfHeld, Spellings: "बंद_रहेग* बंद_रहेंग* बन्द_रहेग* बन्द_रहेंग* ठप_रहेग*"},
		{Class: detail.Cancel | indic.WillNot | indic.OnlyIfHeld | indic.OnlyIfLast, Spellings: "बंद बन्द ठप बंद_है"},
		{Class: detail.Cancel | indic.OnlyIfPlanned, Spellings: "वापस_ले वापस_लिया वापस_ली"},
		{Class: indic.Held, Spellings: `आयोजन आयोजित कार्यक्रम समारोह बैठक सभा सम्मेलन रैली जुलूस यात्रा शोभायात्रा मेला शिविर परीक्षा* कक्षा* सुनवाई जनसुनवाई
			मतदान मैच मुकाबला आरती वितरण संचालन ट्रेन* मेट्रो बसें उडान* कैंप कैम्प सत्र
			टीकाकरण लसीकरण वैक्सीनेशन वैक्सिनेशन वेक्सीनेशन वेक्सिनेशन टीका टीके वैक्सीन`},
		{Class: detail.Postpone, Spellings: "स्थगित टली टला टले टल टाली टाला टाल पोस्टपोन मुल्तवी"},
		{Class: detail.Move, Spellings: "बढी बढा बढाई बढाया बढायी बढाये बढाए बदली बदला"},
		{Class: detail.Move | indic.Instead, Spellings: "बढाकर बढा_कर बदलकर नई_तारीख नई_तिथि"},
		{Class: detail.Move | indic.Instead | indic.Replaces, Spellings: "की_जगह के_बजाय की_बजाय के_बदले के_स्थान_पर"},
		{Class: detail.Move | indic.Instead | indic.Replaces | indic.OnlyIfPlanned, Spellings: "अब"},
		{Class: indic.WasPlanned, Spellings: "होने_वाली होने_वाला होने_वाले प्रस्तावित निर्धारित होनी होना आज_का आज_की आज_के"},
		{Class: detail.Hedge, Spellings: "सकता सकती सकते चाहिए करो करें करे करने कीजिए जाए जाये संभावना आशंका"},
		{Class: indic.If, Spellings: "अगर यदि क्या हुई_तो हुआ_तो हुए_तो रही_तो रहा_तो रहे_तो"},
		{Class: indic.Untrue, Spellings: "मांग अपील आग्रह अनुरोध याचिका अफवाह* फर्जी झूठी भ्रामक खंडन"},
		{Class: detail.Not, Spellings: "नहीं न मत बारिश_नहीं वर्षा_नहीं"},
		{Class: detail.NotEvent, Spellings: "लाइसेंस मान्यता कानून जमानत टिकट पंजीकरण सदस्यता आदेश कर्ज कुछ कोई"},
		{Class: indic.In, Spellings: "में मे स्थित"},

		{Class: detail.Deadline, Spellings: "अंतिम_तिथि अंतिम_तारीख आखिरी_तारीख आखिरी_दिन अंतिम_दिन समय_सीमा समयसीमा डेडलाइन आवेदन"},
		{Class: detail.Anniversary, Spellings: "जयंती जयन्ती पुण्यतिथि वर्षगांठ बरसी सालगिरह आज_ही_के_दिन साल_पहले स्थापना_दिवस"},
		{Class: detail.Self, Spellings: "मैं मैंने मैने मुझे मेरा मेरी मेरे"},
		{Class: detail.Public, Spellings: "जुडें जुडिए देखें देखिए लाइव संबोधित उद्घाटन लोकार्पण संवाद"},
	}...)
	return indic.DetailRules(words, indic.Cases{})
}
