package language

import (
	"strings"
	"sync"

	"twical/internal/nlp/token"
)

// commonWords says of each listed word whether it is English or Hindi. A word that two languages
// share ("a", "no", "me", "to", "die", "main") is on no list.
var commonWords = sync.OnceValue(func() map[string]bool {
	isOwn := map[string]bool{}
	for word := range strings.FieldsSeq(token.Normalize(english + hindi)) {
		isOwn[word] = true
	}
	for word := range strings.FieldsSeq(token.Normalize(romanised + european + asian + marathiAndNepali)) {
		isOwn[word] = false
	}
	return isOwn
})

const english = `
the and of you that it for with this my your are be been being have had at on from by not but or if they we she his
their our its it's i'm im n't 's 'm 're 'll 've dont cant can could would should just get got going gonna wanna out up
about what when where who why how there here all some more one now new today tonight tomorrow yesterday next last
day night week morning time good great love like know think see make need back off after before than then
were did does very really too much thanks thank please people happy still only into because go us these those
monday tuesday wednesday thursday friday saturday sunday is in was will i `

const hindi = `है हैं में से के और ने पर नहीं था थी थे गया गई लिए किया भी यह इस रहा रही रहे हुआ हुई होगा होगी `

const marathiAndNepali = `
आहे आहेत आणि नाही मध्ये यांनी यांच्या यांचे यांची त्यांनी आम्ही तुम्ही मला काय पण झाले झाली झाला केले केली होणार उद्या साठी च्या
छ छन् छैन छु हुन्छ हुने हुनेछ गर्न गर्ने गरेको भएको लागि पनि भोलि हिजो थियो भने तथापि यो मलाई हामी गर्दै भयो `

// Hindi, Tamil and Malayalam in Latin letters.
const romanised = `
hai hain hoga hogi honge hoon hun tha thi ka ki ke ko se mein aur nahi nahin nhi kya kyu kyun kyon kaise kab kahan
yeh woh wo bhi toh kal aaj parso abhi phir bahut bohot bahot kuch koi sab mera meri mere tera teri tere tum aap apna apni
apne hum hamara humein mujhe tujhe unka uska iska kar karo karna karne karenge karega karegi kiya raha rahi rahe gaya gayi
gaye wala wali wale liye saath baad pehle lekin yaar bhai accha acha dekho dekhne chalo jayega jayenge aayega aayegi aa ho hua hui
naan nee neenga avan avanga enna ennu enakku unakku illa illai irukku iruku irukum romba rombha nalla naalai naalaikku nalaiku
inniku innaiku indha intha andha antha oru ithu idhu adhu athu vanthu varum varuthu varudhu pannu panna padam thaan dhan semma ku kku
njan njangal ningal ente ninte avante aanu anu alle aano undu und illaa ith ath enthu entha ennal naale nale innu innale
aayi ayi aanu aakum varunnu cheyyum kollam adipoli pakshe pinne ellam valare ippo `

// Spanish, Portuguese, French, Italian, German, Dutch and Turkish.
const european = `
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
const asian = `
yang yg dan ini itu dengan untuk tidak gak nggak aku saya kamu kita kami ada akan dari sudah udah juga bisa besok hari lagi aja mau
ang ng mga sa ako ka ikaw siya kayo tayo naman lang po ba yung ito kasi talaga walang wala bukas ngayon hindi nga `
