package language

import (
	"testing"

	"twical/internal/nlp/token"
)

// The posts are invented.
var cases = []struct {
	tag, text, lang string
	readable        bool
}{
	{"", "Blue Atlas releases Paper Moons on Friday", "en", true},
	{"", "lol ya bruh 2moro", "en", true},
	{"", "Los Angeles Kings vs Las Vegas, then La Liga", "en", true},
	{"", "cinco de mayo @ el rancho tomorrow with my crew", "en", true},
	{"", "na na na na hey", "en", true},
	{"", "café time", "en", true},
	{"", `¯\_(ツ)_/¯ ok`, "en", true},
	{"", "", "en", true},
	{"und", "#PaperMoons https://example.com 🎉", "en", true},
	{"en-gb", "Gig moved", "en", true},
	{"de", "The new album is out on Friday and we are going", "en", true},
	{"de", "New album out tomorrow", "en", true},
	{"de", "Blue Atlas concert on March 13", "en", true},
	{"ja", "Blue Atlas plays in Osaka on Friday", "en", true},
	{"hi", "The concert is tomorrow", "en", true},
	{"es", "We are playing the fiesta de verano on Friday, and you can come", "en", true},
	{"de", "Was spielt Blue Atlas in Berlin", "de", false},
	{"nl", "Blue Atlas is in Gent", "nl", false},
	{"en", "Wishing you all a happy दिवाली tomorrow", "en", true},

	{"hi", "Blue Atlas का नया album कल आएगा #PaperMoons", "hi", true},
	{"hi", "Blue Atlas Paper Moons 13 मार्च को", "hi", true},
	{"", "नीला बैंड कल दिल्ली में गाएगा", "hi", true},
	{"en", "नीला बैंड कल दिल्ली में गाएगा", "hi", true},
	{"hi", "நாளை சென்னையில் Blue Atlas கச்சேரி", "ta", true},
	{"", "നാളെ കൊച്ചിയിൽ 2 കച്ചേരികൾ @blue_atlas", "ml", true},

	{"mr", "उद्या पुण्यात मोठा कार्यक्रम", "mr", false},
	{"ne", "भोलि काठमाडौंमा कार्यक्रम", "ne", false},
	{"", "उद्या पुण्यात मोठा कार्यक्रम होणार आहे", Unknown, false},
	{"hi", "Blue Atlas Friday", "hi", false},
	{"", "Blue Atlas ka concert kal Delhi mein hoga", Unknown, false},
	{"en", "Blue Atlas ka concert Friday ko Delhi mein hai", Unknown, false},
	{"", "naalaikku Chennai la oru concert irukku", Unknown, false},
	{"", "naale Kochiyil Blue Atlas show undu", Unknown, false},
	{"", "Mañana Blue Atlas toca en Madrid", Unknown, false},
	{"es", "Blue Atlas 13/3", "es", false},
	{"pt-br", "Show do Blue Atlas", "pt", false},
	{"", "明日はBlue Atlasのライブがあります", Unknown, false},
	{"en", "Завтра концерт группы Blue Atlas в Москве", Unknown, false},
	{"bn", "আগামীকাল কলকাতায় গান", "bn", false},
}

func TestOf(t *testing.T) {
	var tokenizer token.Tokenizer
	for _, c := range cases {
		if lang, readable := Of(c.tag, tokenizer.Split(c.text)); lang != c.lang || readable != c.readable {
			t.Errorf("%q tagged %q is %s, %v; want %s, %v", c.text, c.tag, lang, readable, c.lang, c.readable)
		}
	}
}

func BenchmarkOf(b *testing.B) {
	var tokenizer token.Tokenizer
	tokens := tokenizer.Split("RT @fan: Blue Atlas releases Paper Moons on Friday, tickets already selling fast across town https://example.com")
	for b.Loop() {
		Of("", tokens)
	}
}
