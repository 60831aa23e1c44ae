package ta

import "twical/internal/lang/spec"

var writing = spec.Writing{
	Script:    0xB80,
	OtherTags: "tam tamil",
	Romanised: `
naan nee neenga avan avanga enna ennu enakku unakku illa illai irukku iruku irukum romba rombha nalla naalai naalaikku nalaiku
inniku innaiku indha intha andha antha oru ithu idhu adhu athu vanthu varum varuthu varudhu pannu panna padam thaan dhan semma ku kku`,
	IsStopWord: isStopWord,
}

func isStopWord(norm string) bool {
	switch norm {
	case "ஒரு", "மற்றும்", "இந்த", "அந்த", "என்று", "என":
		return true
	}
	return false
}
