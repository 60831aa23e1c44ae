package ranking

import (
	"bytes"
	"embed"
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"twical/shared/calendar"
	"twical/shared/post"
)

//go:embed known/*.jsonl
var knownFiles embed.FS

// Key is a model-labelled list of real events that a corpus speaks of. It is not complete.
type Key struct{ Name, Corpus string }

// Keys lists the built-in keys.
var Keys = []Key{
	{"semeval-2015", semEval2015}, {"sentiment140-2009", "sentiment140-2009"}, {"congress-2020", "congress-2020"},
	{"bluesky-firehose-2025", "bluesky-firehose-2025"}, {"hindi-tweets-2021", "hindi-tweets-2021"},
}

const semEval2015 = "semeval-2011-2016/2015.jsonl.gz"

// KnownEvent is one event of a key, with the answers that are accepted for it.
type KnownEvent struct {
	Date                  post.Day
	Until                 *post.Day
	Names, Phrases, Types []string
}

// Events returns the key's events.
func (k Key) Events() (events []KnownEvent, err error) {
	data, err := knownFiles.ReadFile("known/" + k.Name + ".jsonl")
	for decoder := json.NewDecoder(bytes.NewReader(data)); err == nil && decoder.More(); {
		var e KnownEvent
		err = decoder.Decode(&e)
		events = append(events, e)
	}
	return events, err
}

func (e *KnownEvent) isOn(day post.Day) bool {
	return day == e.Date || e.Until != nil && e.Date <= day && day <= *e.Until
}

// KnownScores is how well a calendar shows the events of a key.
type KnownScores struct {
	// Of the 100 highest entries, Known are events of the key, Repeats are one of them again, and
	// Echoes are one of them a day or a week off.
	Known, Repeats, Echoes int
	// Recall is the share of the key in the 500 highest entries. Phrase and Type are the shares of those that are right.
	Recall, Phrase, Type float64
	// Kept is the share of the events found at any rank that the default filters show.
	Kept float64
}

// emptyPhrases never count as right, although a key may list them as what its posts say.
var emptyPhrases = strings.Fields("see seeing saw watch watching watched heard go going get")

// ScoreKnown scores all entries of a calendar, highest first, against a key.
func ScoreKnown(key []KnownEvent, entries []calendar.Detail) (s KnownScores) {
	const top, deep = 100, 500
	found, kept, shown := map[int]bool{}, map[int]bool{}, isShown(entries)
	var recalled, phrases, types float64
	for place, d := range entries {
		var hits []int
		echo := false
		for n := range key {
			apart := max(d.Date-key[n].Date, key[n].Date-d.Date)
			if on, near := key[n].isOn(d.Date), apart == 1 || apart == 7; (on || near) && holdsOneOf(d.Entity, key[n].Names, 6) {
				echo = echo || near
				if on {
					hits = append(hits, n)
					kept[n] = kept[n] || shown[d.ID]
				}
			}
		}
		i := slices.IndexFunc(hits, func(n int) bool { return !found[n] })
		if i >= 0 {
			found[hits[i]] = true
		}
		if i >= 0 && place < deep {
			event := key[hits[i]]
			telling := slices.DeleteFunc(slices.Clone(event.Phrases), func(p string) bool { return slices.Contains(emptyPhrases, p) })
			recalled++
			phrases += one(holdsOneOf(d.Phrase, telling, 3))
			types += one(slices.Contains(event.Types, d.Type))
		}
		switch {
		case place >= top:
		case i >= 0:
			s.Known++
		case len(hits) > 0:
			s.Repeats++
		case echo:
			s.Echoes++
		}
	}
	for n := range found {
		s.Kept += one(kept[n])
	}
	s.Kept /= float64(max(len(found), 1))
	s.Recall, s.Phrase, s.Type = recalled/float64(len(key)), phrases/max(recalled, 1), types/max(recalled, 1)
	return s
}

func one(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// holdsOneOf reports whether a text of at most so many words holds one of the answers as whole words.
func holdsOneOf(text string, answers []string, mostWords int) bool {
	var words []string
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '/' || r == '-' }) {
		if word = squash(word); word != "" {
			words = append(words, word)
		}
	}
	for i := 0; i < len(words) && len(words) <= mostWords; i++ {
		for j := i + 1; j <= len(words); j++ {
			run := strings.Join(words[i:j], "")
			if slices.ContainsFunc(answers, func(answer string) bool { return squash(answer) == run }) {
				return true
			}
		}
	}
	return false
}

// squash keeps a text's letters, marks and digits, in lower case.
func squash(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.M, unicode.N) {
			return r
		}
		return -1
	}, strings.ToLower(norm.NFC.String(text)))
}
