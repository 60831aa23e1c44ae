package ta

import (
	"slices"
	"time"

	"twical/internal/lang/indic"
	"twical/internal/nlp/temporal/holiday"
	. "twical/internal/nlp/temporal/rule"
)

func dateRules() Bundle {
	words := slices.Concat(
		Series(Month, 1, "ஜனவரி சனவரி ஜன", "பிப்ரவரி பெப்ரவரி பிப்", "மார்ச் மார்", "ஏப்ரல் ஏப்", "மே", "ஜூன் ஜுன்", "ஜூலை ஜுலை",
			"ஆகஸ்ட் ஓகஸ்ட் ஆகஸ்டு ஆகஸ்ட்டு ஆக", "செப்டம்பர் செப்டெம்பர் செப்", "அக்டோபர் ஒக்டோபர் அக்", "நவம்பர் நவ", "டிசம்பர் டிசெம்பர் டிச டிசெ"),
		Series(Weekday, 0,
			"ஞாயிற்றுக்கிழமை* ஞாயிற்றுகிழமை* ஞாயிற்றுக்_கிழமை* ஞாயிற்று_கிழமை* ஞாயிறன்று ஞாயிறு",
			"திங்கட்கிழமை* திங்கள்கிழமை* திங்கள்_கிழமை* திங்கட்_கிழமை* திங்களன்று திங்கள்",
			"செவ்வாய்க்கிழமை* செவ்வாய்கிழமை* செவ்வாய்_கிழமை* செவ்வாய்க்_கிழமை* செவ்வாயன்று செவ்வாய்",
			"புதன்கிழமை* புதன்_கிழமை* புதனன்று புதன்",
			"வியாழக்கிழமை* வியாழன்_கிழமை* வியாழக்_கிழமை* வியாழனன்று வியாழன்",
			"வெள்ளிக்கிழமை* வெள்ளி_கிழமை* வெள்ளிக்_கிழமை* வெள்ளியன்று வெள்ளி",
			"சனிக்கிழமை* சனி_கிழமை* சனிக்_கிழமை* சனியன்று சனி"),
		Series(Number|Spelled, 1, "ஒரு ஒன்றாம் முதலாம்", "இரண்டு இரு இரண்டாம்", "மூன்று மூன்றாம்", "நான்கு நான்காம்", "ஐந்து ஐந்தாம்",
			"ஆறு ஆறாம்", "ஏழு ஏழாம்", "எட்டு எட்டாம்", "ஒன்பது ஒன்பதாம்", "பத்து பத்தாம்"),
		[]Words{
			// The short weekdays are also the planets, and one is silver.
			{Class: Weak, Spellings: "திங்கள் செவ்வாய் புதன் வியாழன் வெள்ளி சனி ஆக மார் நவ ஜன"},
			{Class: Relative, Spellings: "இன்று* இன்றே இன்றைய இன்றோடு இன்றைக்கு* இன்றிரவு இன்றிலிருந்து இன்னைக்கு* இன்னிக்கு*"},
			{Class: Relative, Value: 1, Spellings: "நாளை நாளைய நாளையே நாளையும் நாளைக்க* நாளையுடன் நாளையோடு நாளையிலிருந்து நாளைமுதல்"},
			{Class: Relative, Value: 2, Spellings: "நாளை_மறுநாள* நாளைமறுநாள* நாளை_மறுதின* நாளன்னைக்கு"},
			{Class: Relative, Value: -1, Spellings: "நேற்று* நேற்றே நேற்றைய நேற்றிரவு நேற்றோடு நேத்து"},
			{Class: Relative, Value: -2, Spellings: "நேற்று_முன்தின* நேற்றுமுன்தின* நேற்று_முன்_தினம் முந்தாநாள* முந்தாநேத்து"},
			// நாளை is also "the day", as an object.
			{Class: Spent, Spellings: `பிறந்த_நாளை* நினைவு_நாளை* இந்த_நாளை* அந்த_நாளை* திருமண_நாளை* சில_நாளை* கொஞ்ச_நாளை* ரொம்ப_நாளை*
				எத்தனை_நாளை* இன்றைய_இளைஞ* இன்றைய_தலைமுறை* இன்றைய_கால* இன்றைய_சூழ* நாளைய_தலைமுறை* நாளைய_முதல்வ* இன்று_நேற்று_நாளை`},
			{Class: Daypart, Spellings: "அதிகாலை காலை மதியம் பிற்பகல் மாலை இரவு நள்ளிரவு"},
			{Class: Unit, Value: Days, Spellings: "நாள் நாட்கள் நாள்கள் நாட்களுக்கு நாள்களுக்கு நாளுக்கு தினங்களுக்கு"},
			{Class: Unit | indic.Later, Value: Days, Spellings: "நாட்களில் நாள்களில் நாளில் தினங்களில்"},
			{Class: Unit, Value: Weeks, Spellings: "வாரம் வார"},
			{Class: Counted, Spellings: "மணி* பேர்* கோடி* லட்சம் ஆயிரம் ரூபாய்* சதவீத* ஆண்டுக* வயது* ரன்* விக்கெட்*"},
			{Class: Ending | Ordinal, Spellings: "ஆம் ம் வது ஆவது"},
			{Class: Ending | indic.CaseMark, Spellings: "ல் இல் க்கு க்குள்"},
			{Class: Ending | indic.DayMark, Spellings: "ந்தேதி* ம்தேதி* ஆம்தேதி*"},
			{Class: indic.DayMark, Spellings: "தேதி* திகதி*"},
			{Class: indic.CaseMark, Spellings: "அன்று"},
			{Class: indic.From | To, Spellings: "முதல்"},
			{Class: indic.Until, Spellings: "வரை வரையில் வரைக்கும்"},
			{Class: And, Spellings: "மற்றும்"},
			{Class: indic.Ago, Spellings: "முன் முன்பு முன்னர்"},
			{Class: indic.Later, Spellings: "பின் பின்னர் பிறகு கழித்து"},
			{Class: This, Spellings: "இந்த"},
			{Class: Next, Spellings: "அடுத்த"},
			{Class: indic.Coming, Spellings: "வரும் வருகிற வருகின்ற எதிர்வரும் இன்னும்"},
			{Class: Last, Spellings: "கடந்த சென்ற போன"},
			{Class: indic.Greeting | Daypart, Spellings: "பிறந்தநாள்_வாழ்த்து* பிறந்தநாள்_நல்வாழ்த்து* தின_வாழ்த்து* தின_நல்வாழ்த்து*"},
			{Class: Habit, Spellings: "ஒவ்வொரு தோறும் வாரந்தோறும்"},
			{Class: Spent, Spellings: "ஞாயிற்றுக்கிழமைகள* திங்கட்கிழமைகள* செவ்வாய்க்கிழமைகள* புதன்கிழமைகள* வியாழக்கிழமைகள* வெள்ளிக்கிழமைகள* சனிக்கிழமைகள*"},
			{Class: indic.OtherMonth, Spellings: "சித்திரை வைகாசி ஆனி ஆடி ஆவணி புரட்டாசி ஐப்பசி கார்த்திகை மார்கழி தை மாசி பங்குனி"},
			{Class: Future, Spellings: "நடைபெறும் நடக்கும் வெளியாகும் தொடங்கும் உள்ளது ஒத்திவை* பிற்போட* தள்ளிவை* நீடிக்க* நீட்டிக்க* நடைபெறவிருந்த இடம்பெறவிருந்த"},
			{Class: Holiday, Value: int(holiday.Pongal), Spellings: "பொங்கல் பொங்கலுக்க* பொங்கலன்று தைப்பொங்கல* தை_பொங்கல* தைப்_பொங்கல*"},
			{Class: Spent, Spellings: "சர்க்கரை_பொங்கல* வெண்_பொங்கல* பொங்கல்_பரிச* பொங்கல்_தொகுப்ப* மாட்டுப்_பொங்கல* காணும்_பொங்கல*"},
			{Class: Holiday, Value: int(holiday.Diwali), Spellings: "தீபாவளி*"},
			{Class: Holiday, Value: int(holiday.Fixed(time.January, 26)), Spellings: "குடியரசு_தின*"},
			{Class: Holiday, Value: int(holiday.Fixed(time.April, 14)), Spellings: "தமிழ்_புத்தாண்ட* தமிழ்ப்_புத்தாண்ட*"},
			{Class: Holiday, Value: int(holiday.Fixed(time.August, 15)), Spellings: "சுதந்திர_தின*"},
			{Class: Holiday, Value: int(holiday.Fixed(time.October, 2)), Spellings: "காந்தி_ஜெயந்தி*"},
			{Class: Holiday, Value: int(holiday.Fixed(time.December, 25)), Spellings: "கிறிஸ்துமஸ* கிறிஸ்மஸ*"},
		},
	)
	return indic.DateRules(words, indic.Verbs{
		Future:  indic.Endings("கிறது கிறார் கின்றன கின்றனர் கிறார்கள் கிறேன் கிறோம் ப்படும் வுள்ளது வுள்ளார் வார் ப்பார் வோம் வேன் லாம்"),
		Past:    indic.Endings("ந்தது த்தது ட்டது ற்றது ன்றது ியது ானது ய்தது ந்தார் த்தார் ட்டார் ற்றார் ன்றார் ினார் ானார் ய்தார் தனர் டனர் றனர் ினர் ந்தேன் த்தேன் ந்த ற்ற"),
		Neither: indic.Endings("உறுப்பினர் யினர் சியினர் எல்லாம் இஸ்லாம் கலாம் குற்ற மன்ற மற்ற சொந்த எந்த அந்த"),
	})
}
