package en

import "twical/internal/lang/spec"

var writing = spec.Writing{
	Script:     spec.Latin,
	OtherTags:  "eng english",
	Common:     commonWords,
	Shared:     "is in was will i we of on at for by my had",
	Foreign:    europeanWords + asianWords,
	IsStopWord: isStopWord,
}

const commonWords = `
the and of you that it for with this my your are be been being have had at on from by not but or if they we she his
their our its it's i'm im n't 's 'm 're 'll 've dont cant can could would should just get got going gonna wanna out up
about what when where who why how there here all some more one now new today tonight tomorrow yesterday next last
day night week morning time good great love like know think see make need back off after before than then
were did does very really too much thanks thank please people happy still only into because go us these those
monday tuesday wednesday thursday friday saturday sunday january february march june july october `

// Spanish, Portuguese, French, Italian, German, Dutch and Turkish.
const europeanWords = `
de la el los las que y en un una unos por para con del al es se su sus lo le les mi tu te como pero muy hay este esta esto ese eso
hoy ayer manana todo todos cuando donde porque tiene tengo voy vamos estoy desde hasta sobre tras entre nos gracias noche
lunes martes jueves viernes sabado domingo nuevo nueva ser fue tambien
um uma os da dos das na nas ao pra pelo pela nao voce eu ele ela meu minha seu sua mais muito hoje ontem vai foi tem isso essa esse mas
et est une des du au aux je il elle nous vous ils pas ne qui dans sur avec ce cette mais sont demain hier soir tout c'est j'ai sera
di che non gli della delle dei nel nella alla sono questo anche domani oggi ieri
der und ist nicht ich ein eine einen mit auf zu von dem wir sie auch aber wird sind heute morgen noch nach bei
het een ik niet voor zijn naar ook maar wordt vandaag
bir ve bu ile daha gibi ama `

// Indonesian, Malay and Tagalog.
const asianWords = `
yang yg dan ini itu dengan untuk tidak gak nggak aku saya kamu kita kami ada akan dari sudah udah juga bisa besok hari lagi aja mau
ang ng mga sa ako ka ikaw siya kayo tayo naman lang po ba yung ito kasi talaga walang wala bukas ngayon hindi nga `

func isStopWord(norm string) bool {
	switch norm {
	case "about", "after", "again", "ago", "all", "also", "always", "am", "amp", "an", "and",
		"another", "any", "anyone", "are", "around", "as", "at", "back", "be", "because", "been",
		"before", "being", "best", "better", "big", "both", "but", "by", "ca", "can", "cannot",
		"come", "coming", "could", "did", "do", "does", "doing", "done", "dont", "down", "each",
		"even", "ever", "every", "everyone", "few", "first", "for", "from", "get", "gets",
		"getting", "go", "goes", "going", "gon", "gonna", "good", "got", "gotta", "great", "had",
		"has", "have", "having", "he", "her", "here", "him", "his", "how", "if", "im", "in", "into",
		"is", "it", "its", "just", "know", "last", "let", "like", "ll", "lol", "look", "looking",
		"lot", "made", "make", "many", "may", "maybe", "me", "might", "more", "most", "much",
		"must", "my", "n't", "na", "need", "never", "next", "no", "not", "now", "of", "off", "oh",
		"ok", "on", "once", "one", "only", "or", "other", "our", "out", "over", "please", "really",
		"right", "rt", "said", "same", "say", "says", "see", "she", "should", "since", "so", "some",
		"someone", "something", "still", "such", "sure", "take", "than", "thank", "thanks", "that",
		"the", "their", "them", "then", "there", "these", "they", "thing", "things", "think",
		"this", "those", "though", "through", "til", "till", "time", "to", "too", "two", "until",
		"up", "ur", "us", "ve", "very", "via", "wait", "wan", "wanna", "want", "was", "way", "we",
		"well", "went", "were", "what", "when", "where", "which", "while", "who", "why", "will",
		"with", "wo", "would", "ya", "yeah", "yes", "yet", "you", "your", "today", "tomorrow",
		"tonight", "yesterday":
		return true
	}
	return false
}
