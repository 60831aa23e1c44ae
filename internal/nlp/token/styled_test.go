package token

import (
	"slices"
	"strings"
	"testing"
)

func TestStyledTextReadsAsPlainText(t *testing.T) {
	for _, c := range []struct{ styled, plain, pieces string }{
		{"𝗕𝗹𝘂𝗲 𝗔𝘁𝗹𝗮𝘀's on 𝗔𝗽𝗿𝗶𝗹 𝟭𝟳!", "Blue Atlas's on April 17!", "𝗕𝗹𝘂𝗲|𝗔𝘁𝗹𝗮𝘀|'s|on|𝗔𝗽𝗿𝗶𝗹|𝟭𝟳|!"},
		{"Ｍａｒｃｈ\u3000２０，１９：３０", "March 20,19:30", "Ｍａｒｃｈ|２０|，|１９：３０"},
		{"April 1️⃣8️⃣🔥 3\u20e3 or 🔟 days", "April 18🔥 3 or 10 days", "April|1️⃣8️⃣|🔥|3\u20e3|or|🔟|days"},
		{"𝑇ℎ𝑢 Ⓕⓡⓘ 🅢🅐🅣 🅂🅄🄽 #𝐌𝐨𝐨𝐧 कल", "Thu Fri SAT SUN #Moon कल", "𝑇ℎ𝑢|Ⓕⓡⓘ|🅢🅐🅣|🅂🅄🄽|#𝐌𝐨𝐨𝐧|कल"},
		{"Moon™ Ⓜ️ ℃", "Moon™ Ⓜ️ ℃", "Moon|™|Ⓜ|℃"},
	} {
		got, want := new(Tokenizer).Split(c.styled), new(Tokenizer).Split(c.plain)
		if !slices.EqualFunc(got, want, func(a, b Token) bool { return a.Norm == b.Norm && a.Kind == b.Kind && a.Case == b.Case }) {
			t.Errorf("Split(%q) = %+v, want %+v", c.styled, got, want)
		}
		if pieces := strings.Join(texts(c.styled, got), "|"); pieces != c.pieces {
			t.Errorf("the offsets in %q give %q, want %q", c.styled, pieces, c.pieces)
		}
	}
}

func TestPlainKeepsCase(t *testing.T) {
	if got := Plain("𝗕𝗹𝘂𝗲 Ａtlas 2️⃣"); got != "Blue Atlas 2" {
		t.Errorf("got %q", got)
	}
}
