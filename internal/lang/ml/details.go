package ml

import (
	"strings"

	"twical/internal/lang/indic"
	"twical/internal/nlp/temporal/detail"
	"twical/internal/nlp/temporal/rule"
)

func detailRules() detail.Bundle {
	words := append(spelledHours(), []rule.Words{
		{Class: detail.OClock, Spellings: "മണി*"},
		{Class: detail.FixedTime, Value: 24 * 60, Spellings: "അർധരാത്രി* അർദ്ധരാത്രി*"},
		{Class: detail.Daypart, Value: detail.AM, Spellings: "രാവിലെ പുലർച്ച* വെളുപ്പിന*"},
		{Class: detail.Daypart, Value: detail.Midday, Spellings: "ഉച്ചയ്ക്ക* ഉച്ചക്ക* ഉച്ചകഴിഞ്ഞ* ഉച്ചതിരിഞ്ഞ* ഉച്ച_കഴിഞ്ഞ* ഉച്ച_തിരിഞ്ഞ* ഉച്ചയ്ക്ക്_ശേഷം പകൽ"},
		{Class: detail.Daypart, Value: detail.PM, Spellings: "വൈകിട്ട* വൈകീട്ട* വൈകുന്നേര* സന്ധ്യ*"},
		{Class: detail.Daypart, Value: detail.Night, Spellings: "രാത്രി*"},
		{Class: detail.To | detail.From, Spellings: "മുതൽ മുതലാണ്"},
		{Class: detail.Until, Spellings: "വരെ* ലേക്ക* ലേയ്ക്ക*"},
		{Class: detail.Counted, Spellings: "മണിക്കൂ* മിനിറ്റ* പേർ* കോടി* ലക്ഷ* ശതമാന*"},

		{Class: detail.Cancel, Spellings: "റദ്ദാക്കി റദ്ദാക്കിയതാ* റദ്ദാക്കിയിട്ടുണ്ട* റദ്ദാക്കും റദ്ദാക്കിയിരി* റദ്ദ്_ചെയ്തു റദ്ദുചെയ്തു"},
		{Class: detail.Cancel | indic.WillNot, Spellings: "ഉണ്ടാകില്ല ഉണ്ടായിരിക്കില്ല ഉണ്ടായിരിക്കുന്നതല്ല നടത്തുന്നതല്ല"},
		{Class: detail.Cancel | indic.WillNot | indic.OnlyIfHeld, Spellings: "നടക്കില്ല നടത്തില്ല"},
		{Class: indic.Held, Spellings: "പരീക്ഷ* യോഗം മത്സരം ക്ലാസ* സർവീസ* അഭിമുഖം അദാലത്ത് ക്യാമ്പ് വാക്സിനേഷൻ വിതരണം"},
		{Class: detail.Cancel | indic.OnlyIfPlanned, Spellings: "പിൻവലിച്ചു പിൻവലിച്ചതാ* ഉപേക്ഷിച്ചു ഉപേക്ഷിച്ചതാ*"},
		{Class: detail.Postpone, Spellings: `മാറ്റിവച്ചു മാറ്റിവെച്ചു മാറ്റിവച്ചതാ* മാറ്റിവെച്ചതാ* മാറ്റിവച്ചി* മാറ്റിവെച്ചി* മാറ്റി_വച്ച* മാറ്റി_വെച്ച*
			നീട്ടിവച്ച* നീട്ടിവെച്ച*`},
		{Class: detail.Move, Spellings: "മാറ്റി മാറ്റിയതാ* മാറ്റിയിരി* നീട്ടി നീട്ടിയതാ* നീട്ടിയിരി* ദീർഘിപ്പിച്ചു"},
		{Class: indic.WasPlanned, Spellings: `നടത്താനിരുന്ന നടക്കാനിരുന്ന ആരംഭിക്കാനിരുന്ന തുടങ്ങാനിരുന്ന ചേരാനിരുന്ന നടക്കേണ്ട നടക്കേണ്ടി* നിശ്ചയിച്ചിരുന്ന
			പ്രഖ്യാപിച്ചിരുന്ന പ്രഖ്യാപിച്ച തീരുമാനിച്ചിരുന്ന ഇന്നത്തെ നാളത്തെ`},
		{Class: detail.Move | indic.Replaces, Spellings: "പകരം"},
		{Class: indic.Instead, Spellings: "പുതുക്കിയ_തീയതി പുതിയ_തീയതി"},
		{Class: indic.Untrue, Spellings: "വ്യാജ* തെറ്റാ* അടിസ്ഥാനരഹിത*"},
		{Class: detail.Hedge, Spellings: "സാധ്യത* ആവശ്യ* എങ്കിൽ നിർത്ത*"},
		{Class: detail.NotEvent, Spellings: "ലൈസൻസ* ഉത്തരവ* ജാമ്യം കരാർ നിയമന* അനുമതി കേസിൽ"},

		{Class: detail.Deadline, Spellings: "അവസാന_തീയതി* അവസാന_തിയതി* അവസാന_ദിവസ* സമയപരിധി* അപേക്ഷിക്ക*"},
		{Class: detail.Anniversary, Spellings: "വാർഷിക* ചരമവാർഷിക* ചരമദിന* ജന്മദിന* ജയന്തി* അനുസ്മരണ*"},
		{Class: detail.Self, Spellings: "ഞാൻ എനിക്ക് എന്റെ"},
	}...)
	return indic.DetailRules(words, indic.Cases{
		Goal:        indic.Endings("േക്ക് േയ്ക്ക് േക്കു േയ്ക്കു വരെ"),
		Locative:    indic.Endings("ിൽ ത്ത് ട്ട് ിലും ിലാണ് ത്താണ്"),
		Conditional: indic.Endings("ർന്നാൽ യ്താൽ ച്ചാൽ"),
		Unstated:    indic.Endings("ില്ല ോ"),
	})
}

// spelledHours spells each hour with the endings that it takes in a time of day.
func spelledHours() []rule.Words {
	words := []rule.Words{{Class: detail.Hour, Value: 60, Spellings: "ഒരു"}, {Class: detail.Hour | detail.OClock, Value: 60, Spellings: "ഒരുമണിക്ക്"}}
	for i, stems := range numberStems {
		for stem := range strings.FieldsSeq(stems) {
			spell := func(class detail.Class, minutes int, endings string) {
				words = append(words, rule.Words{Class: detail.Hour | class, Value: (i+1)*60 + minutes, Spellings: withEndings(stem, endings)})
			}
			spell(0, 0, "് ു")
			spell(detail.At, 0, "ിന് ിനു ിനാണ് ിനും ോടെ* ുമുതൽ")
			spell(detail.OClock, 0, "ുമണിക്ക് ുമണിക്കാണ് ുമണിയോടെ* ുമണി")
			spell(detail.At, 30, "ര രയ്ക്ക* രക്ക* രയോടെ*")
			spell(detail.OClock, 30, "രമണിക്ക് രമണിയോടെ*")
		}
	}
	return words
}
