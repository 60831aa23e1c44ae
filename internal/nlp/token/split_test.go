package token

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
)

func texts(text string, tokens []Token) []string {
	var words []string
	for _, t := range tokens {
		words = append(words, text[t.Start:t.End])
	}
	return words
}

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"Blue Atlas releases Paper Moons on Friday!!":  "Blue Atlas releases Paper Moons on Friday !!",
		"I can't go, it's O'Neil's turn":               "I ca n't go , it 's O'Neil 's turn",
		"tonight’s show won’t sell out":                "tonight ’s show wo n’t sell out",
		"see (https://example.com/a?b=1).":             "see ( https://example.com/a?b=1 ) .",
		"www.example.de or example.com, a@example.org": "www.example.de or example.com , a@example.org",
		"late.again ex.am/ple":                         "late . again ex.am/ple",
		"RT @blue_atlas: #PaperMoons is #1 $MOON $5":   "RT @blue_atlas : #PaperMoons is # 1 $MOON $ 5",
		"@a@example.social hi @b.bsky.social.":         "@a@example.social hi @b.bsky.social .",
		"yes:) no :-(( <3 ^_^ time:3pm":                "yes :) no :-(( <3 ^_^ time : 3pm",
		"out🎶🔥tomorrow":                                "out 🎶 🔥 tomorrow",
		"👩🏽‍🚀🇮🇳🇧🇷❤️":                                   "👩🏽‍🚀 🇮🇳 🇧🇷 ❤️",
		"salt &amp; AT&T &nope;":                       "salt &amp; AT&T & nope ;",
		"3/4, 10:30pm, 1,000 on March 3,2026":          "3/4 , 10:30pm , 1,000 on March 3 , 2026",
		"Mr. Vale of the U.S. at 11 a.m.-4 p.m.":       "Mr. Vale of the U.S. at 11 a.m. - 4 p.m.",
		"pre-order now--or and/or w/ b/c":              "pre-order now -- or and / or w/ b/c",
		"कल मेला लगा था। #मेला":                        "कल मेला लगा था । #मेला",
		"புதிய படம் நாளை":                              "புதிய படம் நாளை",
		"അവന്\u200d വന്നു":                             "അവന്\u200d വന്നു",
		"\ufeff a\u00a0b \xff":                         "a b \xff",
	} {
		var tokenizer Tokenizer
		if got := strings.Join(texts(text, tokenizer.Split(text)), " "); got != want {
			t.Errorf("Split(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestDescribesEachToken(t *testing.T) {
	for text, want := range map[string]Token{
		"album":        {Norm: "album", Kind: Word, Case: Lower},
		"Émile":        {Norm: "émile", Kind: Word, Case: Title},
		"OUT":          {Norm: "out", Kind: Word, Case: Upper},
		"iMoon":        {Norm: "imoon", Kind: Word, Case: Mixed},
		"’S":           {Norm: "'s", Kind: Word, Case: Title},
		"21st":         {Norm: "21st", Kind: Word, Case: Lower},
		"2026-03-13":   {Norm: "2026-03-13", Kind: Number},
		"&lt;":         {Norm: "<", Kind: Punct},
		"http://a.b/c": {Norm: "http://a.b/c", Kind: URL, Case: Lower},
		"@Vale":        {Norm: "@vale", Kind: Mention, Case: Title},
		"#PaperMoons":  {Norm: "#papermoons", Kind: Hashtag, Case: Mixed},
		"$MOON":        {Norm: "$moon", Kind: Cashtag, Case: Upper},
		";-)":          {Norm: ";-)", Kind: Emoticon},
		"🔥":            {Norm: "🔥", Kind: Emoji},
	} {
		want.Key, want.End = KeyOf(want.Norm), int32(len(text))
		var tokenizer Tokenizer
		if got := tokenizer.Split(text); !slices.Equal(got, []Token{want}) {
			t.Errorf("Split(%q) = %+v, want %+v", text, got, want)
		}
	}
}

func TestGivenKeepsTheCorpusTokens(t *testing.T) {
	words := []string{"Don't", "@Vale:", "...", "(live)"}
	var tokenizer Tokenizer
	text, tokens := tokenizer.Given(words)
	if got := texts(text, tokens); !slices.Equal(got, words) {
		t.Fatalf("got %q, want %q", got, words)
	}
	for i, want := range []Kind{Word, Mention, Punct, Word} {
		if tokens[i].Kind != want {
			t.Errorf("%q has kind %d, want %d", words[i], tokens[i].Kind, want)
		}
	}
}

// checkCovers fails unless the tokens are in order and only blanks lie between them.
func checkCovers(t *testing.T, text string) {
	t.Helper()
	visible := func(r rune) bool {
		return r > ' ' && !unicode.IsSpace(r) && !unicode.In(r, unicode.Cf, unicode.Variation_Selector)
	}
	var tokenizer Tokenizer
	end := int32(0)
	for _, token := range tokenizer.Split(text) {
		if token.Start < end || token.End <= token.Start || strings.ContainsFunc(text[end:token.Start], visible) {
			t.Fatalf("Split(%q): token %+v after byte %d", text, token, end)
		}
		end = token.End
	}
	if strings.ContainsFunc(text[end:], visible) {
		t.Fatalf("Split(%q) stops at byte %d", text, end)
	}
}

func TestTokensCoverAnyText(t *testing.T) {
	pieces := strings.Split("a|N|n|t|s|1|23| |'|’|.|,|-|/|:|@|#|$|&|amp;|_|)|<|^|http://|com|www|é|🔥|\u200d|\ufe0f|क|ि|।|\xff|𝗕|２|：|\u20e3|🔟", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		var text strings.Builder
		for range random.IntN(9) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkCovers(t, text.String())
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("RT @a: it's out🔥 3/4 http://example.com #x &amp; :) कल")
	f.Fuzz(checkCovers)
}

func TestShortCutsAgreeWithTheGeneralRules(t *testing.T) {
	pieces := strings.Split("a|z|w|lowercase|seventh|Prof|vs|http|com|A|Z|7| | | | |\n|\x00|'s|é|\xe1|\xfa", "|")
	random := rand.New(rand.NewPCG(3, 4))
	var quick, plain Tokenizer
	for range 50_000 {
		text := ""
		for range random.IntN(9) {
			if text += pieces[random.IntN(len(pieces))]; random.IntN(3) == 0 {
				text += string(rune(random.IntN(0x80)))
			}
		}
		plain.reset(text)
		for i := 0; i < len(text); {
			i = plain.anyToken(text, i)
		}
		if got := quick.Split(text); !slices.Equal(got, plain.tokens) {
			t.Fatalf("%q: got %+v, want %+v", text, got, plain.tokens)
		}
		for _, token := range plain.tokens {
			norm, letterCase := new(Tokenizer).foldUnicode(text[token.Start:token.End])
			if token.Norm != norm || token.Case != letterCase {
				t.Fatalf("%q: got %+v, want %q in case %d", text, token, norm, letterCase)
			}
		}
	}
}
