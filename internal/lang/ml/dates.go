package ml

import (
	"slices"
	"strings"
	"time"

	"twical/internal/lang/indic"
	"twical/internal/nlp/temporal/holiday"
	. "twical/internal/nlp/temporal/rule"
)

func dateRules() Bundle {
	words := slices.Concat(
		Series(Month, 1, "ജനുവരി ജനു", "ഫെബ്രുവരി ഫെബ്രു", "മാർച്ച് മാർച്ചു", "ഏപ്രിൽ", "മേയ് മെയ്", "ജൂൺ", "ജൂലൈ ജൂലായ്",
			"ഓഗസ്റ്റ് ആഗസ്റ്റ് ആഗസ്ത് ഓഗസ്ത്", "സെപ്റ്റംബർ സെപ്തംബർ സപ്തംബർ", "ഒക്ടോബർ", "നവംബർ", "ഡിസംബർ"),
		Series(Weekday, 0, "ഞായറാഴ്ച* ഞായർ", "തിങ്കളാഴ്ച* തിങ്കൾ", "ചൊവ്വാഴ്ച* ചൊവ്വ", "ബുധനാഴ്ച* ബുധൻ", "വ്യാഴാഴ്ച* വ്യാഴം",
			"വെള്ളിയാഴ്ച* വെള്ളി", "ശനിയാഴ്ച* ശനി"),
		malayalamNumbers(),
		[]Words{
			// The short weekdays are also the planets, and one is silver. മാർച്ച് is also a protest.
			{Class: Weak, Spellings: "ഞായർ തിങ്കൾ ചൊവ്വ ബുധൻ വ്യാഴം വെള്ളി ശനി മാർച്ച് മാർച്ചു"},
			// ഇന്ന് fuses with the word after it.
			{Class: Relative, Spellings: `ഇന്ന്* ഇന്നു* ഇന്നത്തെ ഇന്നത്തേ* ഇന്നേ ഇന്നാണ* ഇന്നാരംഭ* ഇന്നെത്ത* ഇന്നറിയ* ഇന്നിറങ്ങ*
				ഇന്നവസാനി* ഇന്നോടെ`},
			{Class: Relative, Value: 1, Spellings: "നാളെ* നാളത്തെ നാളത്തേ* നാളേക്ക*"},
			{Class: Relative, Value: 2, Spellings: "മറ്റന്നാൾ മറ്റന്നാള* മറ്റെന്നാൾ മറ്റെന്നാള*"},
			{Class: Relative, Value: -1, Spellings: "ഇന്നലെ* ഇന്നലത്തെ"},
			{Class: Relative, Value: -2, Spellings: "മിനിഞ്ഞാന്ന* മിനിയാന്ന*"},
			{Class: Spent, Spellings: `ഇന്നത്തെ_കാല* ഇന്നത്തെ_തലമുറ* ഇന്നത്തെ_സമൂഹ* നാളെയുടെ ഇന്നലെകള* ഇന്നലെകൾ
				ഞായറാഴ്ചകള* തിങ്കളാഴ്ചകള* ചൊവ്വാഴ്ചകള* ബുധനാഴ്ചകള* വ്യാഴാഴ്ചകള* വെള്ളിയാഴ്ചകള* ശനിയാഴ്ചകള*`},
			{Class: Daypart, Spellings: "പുലർച്ച* രാവിലെ ഉച്ച* വൈകിട്ട* വൈകീട്ട* വൈകുന്നേര* രാത്രി* പകൽ സന്ധ്യ*"},
			{Class: Unit, Value: Days, Spellings: "ദിവസം ദിവസത്തിന് ദിവസത്തിനു ദിവസങ്ങൾക്ക്"},
			{Class: Unit, Value: Weeks, Spellings: "ആഴ്ച"},
			{Class: Counted, Spellings: "മണി* പേർ* കോടി* ലക്ഷ* രൂപ* ശതമാന* വർഷ* വയസ* റൺസ* വിക്കറ്റ* കിലോ*"},
			{Class: Ending | Ordinal, Spellings: "ാം ആം"},
			{Class: Ending | indic.CaseMark | indic.Dative, Spellings: "ന് നു നും നാണ്* നാരംഭ* ലേക്ക* ലേയ്ക്ക* നകം നുള്ളിൽ"},
			{Class: Ending | indic.CaseMark, Spellings: "ലെ ന്റെ ൽ നുശേഷം നായിര*"},
			{Class: indic.DayMark, Spellings: "തീയതി* തിയതി* തിയ്യതി*"},
			{Class: indic.From | To | indic.MarksDay, Spellings: "മുതൽ മുതലാണ്"},
			{Class: indic.Until | indic.MarksDay, Spellings: "വരെ*"},
			{Class: indic.Ago, Spellings: "മുമ്പ് മുൻപ് മുമ്പാണ് മുൻപാണ്"},
			{Class: indic.Later, Spellings: "ശേഷം കഴിഞ്ഞ്"},
			{Class: This, Spellings: "ഈ"},
			{Class: This | indic.DayMark, Spellings: "ഈ_മാസം ഈമാസം"},
			{Class: Next, Spellings: "അടുത്ത"},
			{Class: Next | indic.DayMark, Spellings: "അടുത്ത_മാസം അടുത്തമാസം"},
			{Class: indic.Coming, Spellings: "വരുന്ന"},
			{Class: Last, Spellings: "കഴിഞ്ഞ"},
			{Class: Last | indic.DayMark, Spellings: "കഴിഞ്ഞ_മാസം കഴിഞ്ഞമാസം"},
			{Class: indic.Greeting | Daypart, Spellings: "ജന്മദിനാശംസകൾ പിറന്നാൾ_ആശംസകൾ ദിനാശംസകൾ"},
			{Class: Habit, Spellings: "എല്ലാ തോറും"},
			{Class: indic.OtherMonth, Spellings: "ചിങ്ങം കന്നി തുലാം വൃശ്ചികം ധനു മകരം കുംഭം മീനം മേടം ഇടവം മിഥുനം കർക്കടകം കർക്കിടകം"},
			{Class: Future, Spellings: "മാറ്റി* നീട്ടി* നടത്താനിരുന്ന നടക്കാനിരുന്ന ആരംഭിക്കാനിരുന്ന തുടങ്ങാനിരുന്ന"},
			{Class: Holiday, Value: int(holiday.Onam), Spellings: "ഓണം ഓണത്തിന* തിരുവോണം തിരുവോണത്തിന* തിരുവോണദിന* തിരുവോണനാള* തിരുവോണ_ദിന*"},
			{Class: Holiday, Value: int(holiday.Vishu), Spellings: "വിഷു വിഷുവിന* വിഷുദിന*"},
			{Class: Holiday, Value: int(holiday.Easter), Spellings: "ഈസ്റ്റർ"},
			{Class: Holiday, Value: int(holiday.GoodFriday), Spellings: "ദുഃഖവെള്ളി* ദുഃഖ_വെള്ളി*"},
			{Class: Holiday, Value: int(holiday.Fixed(time.November, 1)), Spellings: "കേരളപ്പിറവി*"},
		},
		indic.NationalHolidays{
			RepublicDay:     "റിപ്പബ്ലിക്_ദിന* റിപ്പബ്ലിക്ദിന*",
			IndependenceDay: "സ്വാതന്ത്ര്യദിന* സ്വാതന്ത്ര്യ_ദിന*",
			GandhiJayanti:   "ഗാന്ധിജയന്തി* ഗാന്ധി_ജയന്തി*",
			Diwali:          "ദീപാവലി*",
			Christmas:       "ക്രിസ്മസ* ക്രിസ്തുമസ*",
		}.Words(),
	)
	return indic.DateRules(words, indic.Verbs{
		Future:  indic.Endings("ക്കും ങ്ങും ത്തും യ്യും ചേരും റും ടും കും വരും ക്കുന്ന ങ്ങുന്ന ത്തുന്ന ുമെന്ന് ുമെന്നു ുമെന്നും ണം ണമെന്ന് യാം ക്കാം"),
		Past:    indic.Endings("ച്ചു ഞ്ഞു ത്തു ട്ടു യ്തു ടന്നു റന്നു വന്നു ർന്നു ിരുന്നു ച്ചത് ന്നത് യത് ത്തി ങ്ങി ക്കി ായി ണ്ടായ ടന്ന ച്ച ത്തിയ"),
		Neither: indic.Endings("ുന്നത് ക്കായി മായി നായി വിതരണം രണം ഷണം മാണം പണം ർക്കും ൾക്കും യ്ക്കും ഴ്ച്ച ാഴ്ചയും ർച്ച ശക്തി ഇടുക്കി"),
	})
}

// malayalamNumbers spells the small numbers, which newspapers write in words, with the endings
// that they take in a date.
func malayalamNumbers() []Words {
	var words []Words
	for i, stems := range numberStems {
		for stem := range strings.FieldsSeq(stems) {
			spell := func(class Class, endings string) {
				words = append(words, Words{Class: Number | Spelled | class, Value: i + 1, Spellings: withEndings(stem, endings)})
			}
			spell(0, "് ു")
			spell(Ordinal, "ാം")
			spell(indic.CaseMark|indic.Dative, "ിന് ിനു ിനും ിനാണ് ിലേക്ക് ിനകം")
			spell(indic.CaseMark, "ിലെ ുമുതൽ ുവരെ")
		}
	}
	return words
}

// numberStems are the numbers from one to twelve, without their endings.
var numberStems = []string{"ഒന്ന", "രണ്ട", "മൂന്ന", "നാല", "അഞ്ച", "ആറ", "ഏഴ", "എട്ട", "ഒമ്പത ഒൻപത", "പത്ത", "പതിനൊന്ന", "പന്ത്രണ്ട"}

func withEndings(stem, endings string) string {
	return stem + strings.Join(strings.Fields(endings), " "+stem)
}
