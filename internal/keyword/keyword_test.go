package keyword

import (
	"slices"
	"strings"
	"testing"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
)

func TestAppend(t *testing.T) {
	for _, c := range []struct {
		text  string
		dates []doc.Date
		want  string
	}{
		{text: "RT @fan: The #Tickets and a ticket for 2nd show! https://example.com/gig", want: "ticket show"},
		{text: "big gig on Friday night", dates: []doc.Date{{Span: doc.Span{First: 3, End: 4}}}, want: "night gig"},
		{text: "aa bb cc dd ee ff gg hh ii jj kk Friday zz", dates: []doc.Date{{Span: doc.Span{First: 11, End: 12}}}, want: "kk zz jj ii hh gg ff ee dd cc"},
		{text: "her birthday", dates: []doc.Date{{Span: doc.Span{First: 1, End: 2}, Kind: doc.Implied}}, want: "birthday"},
		{text: "dinner at Easter", dates: []doc.Date{{Span: doc.Span{First: 2, End: 3}, Kind: doc.Holiday}}, want: "holiday dinner"},
		{text: "aa bb cc dd ee ff gg hh ii jj kk", want: "aa bb cc dd ee ff gg hh ii jj"},
		{text: "चुनाव की रैली", want: "चुनाव रैली"},
	} {
		want := []Hash{Of("ticket")} // an earlier post's, which must not count as a repeat
		for word := range strings.FieldsSeq(c.want) {
			want = append(want, Of(word))
		}
		d := &doc.Doc{Tokens: new(token.Tokenizer).Split(c.text), Dates: c.dates}
		if got := Append([]Hash{Of("ticket")}, d); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %s", c.text, got, c.want)
		}
	}
}

func TestInflectionsShareAWord(t *testing.T) {
	for _, pair := range [][2]string{{"concert", "concerts"}, {"चुनाव", "चुनावों"}, {"தேர்தல்", "தேர்தலில்"}, {"സമ്മേളനം", "സമ്മേളനത്തിൽ"}} {
		if Of(pair[0]) != Of(pair[1]) {
			t.Errorf("%v differ", pair)
		}
	}
	if Of("book") == Of("booked") || Of("mas") == Of("mass") {
		t.Error("different words share a stem")
	}
}

// Stores and models hold these hashes.
func TestWordsAreStable(t *testing.T) {
	if got := Of("concerts"); got != 0xfda387bf {
		t.Errorf("got %#x", got)
	}
}
