package english

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"twical/internal/corpus"
	"twical/internal/nlp/tagger"
)

// NewLexicon learns the words of the posts, and marks those that Evita lists as event nouns.
func NewLexicon(data string, posts []corpus.Example, seed uint64) (*tagger.Lexicon, error) {
	eventWords, err := readEventWords(filepath.Join(data, "english", "evita-event-words"))
	if err != nil {
		return nil, err
	}
	// Retweets and bots repeat a text, which would make its wording look like the language's.
	var texts []string
	for _, e := range corpus.Distinct(slices.Clone(posts)) {
		texts = append(texts, e.Text)
	}
	lexicon := tagger.NewLexicon(texts, tagger.LexiconOptions{
		MaxWords: 100_000, MinCount: 3, FrequentWords: 2000, Classes: []int{24, 80, 200, 400, 800}, Seed: seed,
	})
	for w := range lexicon.Words {
		word := &lexicon.Words[w]
		traits := eventWords[word.Spelling]
		if traits == nil {
			traits = eventWords[strings.TrimSuffix(word.Spelling, "s")]
		}
		word.Traits = append(word.Traits, traits...)
	}
	return lexicon, nil
}

// EventWordLists are the files of Evita that name event nouns.
var EventWordLists = []string{"wnAllSensesAreEvents", "wnPrimSenseIsEvent", "wnSomeSensesAreEvents", "semcorNomEvent"}

// readEventWords returns the dictionaries that each noun is in, as traits.
func readEventWords(dir string) (map[string][]string, error) {
	traits := map[string][]string{}
	for _, list := range EventWordLists {
		err := corpus.EachLine(filepath.Join(dir, list+".txt"), func(line string) error {
			fields := strings.Fields(strings.ToLower(line))
			if len(fields) == 0 || strings.HasPrefix(line, "#") {
				return nil
			}
			trait := list
			if len(fields) == 3 { // SemCor's list counts a word's uses as a non-event and as an event
				other, _ := strconv.Atoi(fields[1])
				event, _ := strconv.Atoi(fields[2])
				trait += strconv.FormatBool(event > other)
			}
			traits[fields[0]] = append(traits[fields[0]], trait)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return traits, nil
}
