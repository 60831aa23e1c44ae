package rule

import (
	"math/rand/v2"
	"strings"
	"testing"

	"twical/internal/nlp/token"
)

// The oracle tries every word, stem and phrase at every token, and keeps the longest.
func TestLexAgainstAScanOfTheWords(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string { return []string{"b", "c", "bc", "cb", "bcb", "cbc", "bcbc"}[random.IntN(7)] }
	for range 3000 {
		var words []Words
		values := map[string]int{}
		for value := 1; value <= 5; value++ {
			spelling := []string{word(), word() + "*", word() + "_" + word()}[random.IntN(3)]
			if key := strings.TrimSuffix(spelling, "*"); values[key]+values[key+"*"] == 0 {
				values[spelling] = value
				words = append(words, Words{Class: Month, Value: value, Spellings: spelling})
			}
		}
		text := []string{word(), word()}
		want := values[text[0]+"_"+text[1]]
		if want == 0 {
			want = values[text[0]]
		}
		for end := len(text[0]); end > 0 && want == 0; end-- {
			want = values[text[0][:end]+"*"]
		}
		var m Match
		m.lex(newLexicon(words), new(token.Tokenizer).Split(strings.Join(text, " ")))
		if got := m.pieces[0].Value; got != want {
			t.Fatalf("%q with %v: got value %d, want %d", text, values, got, want)
		}
	}
}

func TestCompounds(t *testing.T) {
	l := newLexicon([]Words{
		{Class: Month, Value: 1, Spellings: "jan"},
		{Class: Ending | Ordinal, Spellings: "rd th"},
		{Class: Ending | Clock, Spellings: "pm"},
	})
	for text, want := range map[string][]Class{
		"jan21":       {Month, Day},
		"3rd-5th":     {Ordinal, Dash, Ordinal},
		"08-jan-2026": {Day, Dash, Month, Dash, Year},
		"7 pm":        {Clock},
		"10:30-11:00": {Clock, Dash, Clock},
		"3/4-3/6":     {Numeric, Dash, Numeric},
		"9.30":        {Decimal},
		"5k":          {0},
		"janitor":     {0},
		"1,000":       {0},
		"1.2.3.4":     {0},
		"12345678901": {0},
	} {
		var m Match
		m.lex(l, new(token.Tokenizer).Split(text))
		if len(m.pieces) != len(want) {
			t.Errorf("%q gives %d pieces, want %d", text, len(m.pieces), len(want))
			continue
		}
		for i, p := range m.pieces {
			if p.Class&want[i] != want[i] || want[i] == 0 && p.Class != 0 {
				t.Errorf("%q: piece %d has classes %b, want %b", text, i, p.Class, want[i])
			}
		}
	}
}

func TestFindAgreesWithAWalk(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	word := func() string {
		letters := make([]byte, 1+random.IntN(11))
		for i := range letters {
			letters[i] = "ab"[random.IntN(2)]
		}
		return string(letters)
	}
	var words []Words
	for value := range 400 {
		words = append(words, Words{Class: Month, Value: value + 1, Spellings: word() + " " + word() + "_" + word() + " abababab" + word() + "*"})
	}
	l := newLexicon(words)
	for range 20_000 {
		w := word() + []string{"", word()}[random.IntN(2)]
		at, read := l.find(w, token.KeyOf(w))
		wantAt, wantRead := l.walk(0, w)
		if got, want := l.word(at, read == len(w)), l.word(wantAt, wantRead == len(w)); got != want {
			t.Fatalf("%q: got %+v, want %+v", w, got, want)
		}
	}
}
