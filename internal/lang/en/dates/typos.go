package dates

import (
	"strings"
	"time"

	. "twical/internal/nlp/temporal/rule"
)

// typos returns the long date words with two neighbouring letters swapped or one left out.
// Short words are spared, since their typos are other words.
func typos() []Words {
	words := []Words{
		{Class: Relative, Value: 1, Spellings: "tomorrow"},
		{Class: Relative, Value: -1, Spellings: "yesterday"},
		{Class: Relative | Daypart, Spellings: "tonight"},
	}
	for day := time.Sunday; day <= time.Saturday; day++ {
		words = append(words, Words{Class: Weekday, Value: int(day), Spellings: day.String()})
	}
	for month := time.January; month <= time.December; month++ {
		words = append(words, Words{Class: Month, Value: int(month), Spellings: month.String()})
	}
	for w := range words {
		word := words[w].Spellings
		var typos strings.Builder
		for i := 1; i < len(word)-1 && len(word) >= len("friday"); i++ {
			typos.WriteString(" " + word[:i] + word[i+1:i+2] + word[i:i+1] + word[i+2:])
			if len(word) > len("friday") {
				typos.WriteString(" " + word[:i] + word[i+1:])
			}
		}
		words[w].Spellings = typos.String()
	}
	return words
}
