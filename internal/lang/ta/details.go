package ta

import (
	"twical/internal/lang/indic"
	"twical/internal/nlp/temporal/detail"
	"twical/internal/nlp/temporal/rule"
)

func detailRules() detail.Bundle {
	words := append(detail.Hours("ஒரு", "இரண்டு", "மூன்று", "நான்கு", "ஐந்து", "ஆறு", "ஏழு", "எட்டு", "ஒன்பது", "பத்து", "பதினொரு", "பன்னிரண்டு"), []rule.Words{
		{Class: detail.OClock, Spellings: "மணி மணிக்க* மணியளவ* மணியில* மணியுடன் மணிமுதல்"},
		{Class: detail.FixedTime | detail.Daypart, Value: 24 * 60, Spellings: "நள்ளிரவு நள்ளிரவுடன் நள்ளிரவில்"},
		{Class: detail.Daypart, Value: detail.AM, Spellings: "காலை அதிகாலை முற்பகல்"},
		{Class: detail.Daypart, Value: detail.Midday, Spellings: "மதியம் நண்பகல் பகல்"},
		{Class: detail.Daypart, Value: detail.PM, Spellings: "மாலை பிற்பகல்"},
		{Class: detail.Daypart, Value: detail.Night, Spellings: "இரவு இன்றிரவு நேற்றிரவு"},
		{Class: detail.To | detail.From, Spellings: "முதல்"},
		{Class: detail.Until, Spellings: "வரை*"},
		{Class: detail.And, Spellings: "மற்றும்"},
		{Class: detail.Counted, Spellings: "மணி_நேர* மணிநேர* மணித்தியால* மணி_தியால* நிமிட* பேர்* கோடி* சதவீத*"},

		{Class: detail.Cancel, Spellings: "ரத்து இரத்து ரத்தான* இரத்தான* கைவிடப்பட்ட*"},
		{Class: detail.Cancel | indic.WillNot, Spellings: "நடைபெறாது இடம்பெறாது நடத்தப்படாது இயக்கப்படாது"},
		{Class: detail.Cancel | indic.OnlyIfPlanned, Spellings: "வாபஸ்"},
		{Class: detail.Postpone, Spellings: `ஒத்திவைப்பு ஒத்திவைக்கப்ப* ஒத்திவைத்த* ஒத்தி_வைப்பு ஒத்தி_வைக்கப்ப* தள்ளிவைப்பு தள்ளிவைக்கப்ப*
			தள்ளிவைத்த* தள்ளி_வைப்பு தள்ளி_வைக்கப்ப* பிற்போடப்ப* பிற்போடல்`},
		{Class: detail.Move, Spellings: "நீடிப்பு நீட்டிப்பு நீடிக்கப்ப* நீட்டிக்கப்ப* மாற்றம் மாற்றப்பட்ட*"},
		{Class: detail.Move | indic.Replaces, Spellings: "பதிலாக பதில்"},
		{Class: indic.Instead, Spellings: "புதிய_தேதி புதிய_திகதி"},
		{Class: indic.Untrue, Spellings: "தவறான* பொய்* வதந்தி*"},
		{Class: indic.WasPlanned, Spellings: "நடைபெறவிருந்த இடம்பெறவிருந்த நடக்கவிருந்த புறப்படவிருந்த இருந்த திட்டமிடப்பட்ட* இன்றைய"},
		{Class: detail.Hedge, Spellings: "கோரி* வேண்டும் செய்ய செய்யுமாறு செய்யக்கோரி வாய்ப்பு சாத்தியம் வேளை சட்டமூல* பிரேரணை*"},
		{Class: detail.Not, Spellings: "இல்லை செய்யப்படவில்லை செய்யப்படாது செய்யப்படமாட்டாது"},
		{Class: detail.NotEvent, Spellings: "உரிமம் சலுகை சட்டம் விடுமுறை* ஒப்பந்தம் கடன் வரி"},

		{Class: detail.Deadline, Spellings: "கடைசி_நாள்* கடைசி_தேதி* இறுதி_நாள்* இறுதி_திகதி* காலக்கெடு* அவகாச* விண்ணப்ப*"},
		{Class: detail.Anniversary, Spellings: "நினைவு_நாள* நினைவு_தின* நினைவேந்தல்* ஆண்டு_நிறைவ* ஆண்டுகள்_நிறைவ* பிறந்தநாள* பிறந்த_நாள* வரலாற்றில்_இன்று"},
		{Class: detail.Self, Spellings: "நான் எனக்கு என் எனது"},
	}...)
	return indic.DetailRules(words, indic.Cases{
		Goal:        indic.Endings("க்கு க்குப் க்குத் வரை"),
		Locative:    indic.Endings("ில் ிலும்"),
		Conditional: indic.Endings("ய்தால் ர்ந்தால் ிட்டால்"),
		Unstated:    indic.Endings("வில்லை ாது மா தா லாம்"),
	})
}
