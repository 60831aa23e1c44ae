package token

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

func TestIndicSpellingsShareOneNorm(t *testing.T) {
	for want, spellings := range map[string][]string{
		"फरवरी":     {"\u095Eरवरी", "फ\u093Cरवरी"},
		"पांच":      {"पाँच"},
		"केन्द्र":   {"केन्\u200dद्र", "केन्\u200cद्र"},
		"2026":      {"२०२६", "௨௦௨௬", "൨൦൨൬"},
		"15/8/26":   {"१५/८/२६"},
		".":         {"।", "॥"},
		"கோவை":      {"க\u0BC7\u0BBEவை"},
		"கௌரி":      {"க\u0BC6\u0BD7ரி"},
		"കൊച്ചിയിൽ": {"ക\u0D46\u0D3Eച്ചിയില്\u200d", "കൊച്ചിയില്\u200d\u200c"},
		"അവന്":      {"അവന്\u200c"}, // "to him", which is not അവൻ
		"അവന്റെ":    {"അവന്\u200dറെ", "അവൻറെ", "അവൻ്റെ"},
		"സൗദി":      {"സ\u0D4Cദി", "സ\u0D46\u0D57ദി"},
		"👩\u200d🚀":  {},
	} {
		for _, spelling := range append(spellings, want) {
			var tokenizer Tokenizer
			tokens := tokenizer.Split("x " + spelling)
			if len(tokens) != 2 || tokens[1].Norm != want || tokens[1].Start != 2 || int(tokens[1].End) != 2+len(spelling) {
				t.Errorf("%+q gives %+v, want one token %q", spelling, tokens[1:], want)
			}
		}
	}
}

// Unicode's own tables are the oracle: equivalent texts have one Norm, and it is composed.
func TestIndicNormAgreesWithUnicode(t *testing.T) {
	check := func(word string) {
		got := Normalize(word)
		if got != Normalize(norm.NFD.String(word)) || got != Normalize(norm.NFC.String(word)) || !norm.NFC.IsNormalString(got) {
			t.Fatalf("%+q gives %+q, and decomposed %+q", word, got, Normalize(norm.NFD.String(word)))
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for _, block := range []rune{0x900, 0xB80, 0xD00} {
		var parts []rune
		for a := block; a < block+0x80; a++ {
			for b := block; b < block+0x80; b++ {
				check(string([]rune{a, b}))
			}
			if decomposed := []rune(norm.NFD.String(string(a))); len(decomposed) > 1 {
				parts = slices.Concat(parts, decomposed, []rune{a, block + 0x4D})
			}
		}
		for range 5000 {
			word := make([]rune, 5)
			for i := range word {
				word[i] = parts[random.IntN(len(parts))]
			}
			check(string(word))
		}
	}
}

func TestIndicTextIsSplitWithoutAllocating(t *testing.T) {
	text := strings.Repeat("कल १५ फ़रवरी को। க\u0BC7\u0BBEவை കൊച്ചിയില്\u200d ", 3)
	var tokenizer Tokenizer
	if n := testing.AllocsPerRun(10, func() { tokenizer.Split(text) }); n > 0 {
		t.Errorf("%v allocations a text", n)
	}
}

func TestAHyphenPartsIndicWordsButKeepsASuffixWithItsNumber(t *testing.T) {
	var tokenizer Tokenizer
	var got []string
	for _, token := range tokenizer.Split("भारत-चीन 2-ஆம் २-३ IPL-ல்") {
		got = append(got, token.Norm)
	}
	if want := []string{"भारत", "-", "चीन", "2-ஆம்", "2-3", "ipl-ல்"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheShortCutSkipsNoWordThatFoldingWouldChange(t *testing.T) {
	skipped := 0
	for first := rune(firstIndic); first < endIndic; first++ {
		for second := rune(firstIndic); second < endIndic; second++ {
			if first>>7 != second>>7 {
				continue
			}
			for _, word := range []string{string([]rune{first, second}), string([]rune{first, second, 'റ'})} {
				if !isNormalIndic(word) {
					continue
				}
				if skipped++; Normalize(word) != word {
					t.Fatalf("%+q is taken as normal, but folds to %+q", word, Normalize(word))
				}
			}
		}
	}
	if skipped < 100_000 {
		t.Errorf("the short cut took only %d words", skipped)
	}
}
