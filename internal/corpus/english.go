package corpus

import (
	"slices"
	"strings"
)

// ReadEntities reads English entities from two columns, dropping their types. An @mention or a
// hashtag is no entity here, whatever the set says.
func ReadEntities(path string) ([]Example, error) {
	examples, err := ReadEntitiesAsLabelled(path)
	for i := range examples {
		e := &examples[i]
		e.Entities = slices.DeleteFunc(e.Entities, func(r Range) bool {
			return strings.ContainsAny(e.Text[r[0]:r[0]+1], "@#")
		})
	}
	return examples, err
}

// ReadEntitiesAsLabelled reads English entities from two columns, dropping only their types.
func ReadEntitiesAsLabelled(path string) ([]Example, error) {
	sentences, err := ReadColumns(path, 2)
	examples := make([]Example, len(sentences))
	for i, s := range sentences {
		examples[i].Lang = "en"
		examples[i].Text, examples[i].Entities = JoinBIO(s.Column(0), s.Column(1))
	}
	return examples, err
}

// ReadTweetPOS reads Ritter's tweets, whose second column is a Penn tag or USR, HT, URL or RT.
func ReadTweetPOS(path string) ([]Example, error) {
	sentences, err := ReadColumns(path, 2)
	examples := make([]Example, len(sentences))
	for i, s := range sentences {
		examples[i] = tagged(s.Column(0), s.Column(1))
	}
	return examples, err
}

// ReadWebPOS reads the English Web Treebank, with its tags and hyphens made like those of Ritter's tweets.
func ReadWebPOS(path string) ([]Example, error) {
	const id, form, pennTag, misc = 0, 1, 4, 9
	sentences, err := ReadColumns(path, 10)
	examples := make([]Example, len(sentences))
	for i, s := range sentences {
		var words, tags []string
		spaced, hyphenated := true, false
		for _, row := range s {
			if strings.ContainsAny(row[id], "-.") {
				continue
			}
			tight := strings.Contains(row[misc], "SpaceAfter=No")
			joining := row[pennTag] == "HYPH" && row[form] == "-" && !spaced && tight
			switch last := len(words) - 1; {
			case joining:
				words[last] += "-"
			case hyphenated:
				words[last] += row[form]
				tags[last] = compoundTag(row[pennTag])
			default:
				words, tags = append(words, row[form]), append(tags, tweetTag(row[form], row[pennTag]))
			}
			spaced, hyphenated = !tight, joining
		}
		examples[i] = tagged(words, tags)
	}
	return examples, err
}

func tagged(words, tags []string) Example {
	return Example{Lang: "en", Text: strings.Join(words, " "), Words: words, POS: tags}
}

// compoundTag is the tag of a hyphenated word whose last part has that tag.
func compoundTag(last string) string {
	if strings.HasPrefix(last, "NN") || last == "CD" {
		return last
	}
	return "JJ"
}

func tweetTag(word, tag string) string {
	if strings.EqualFold(word, "to") && tag == "IN" {
		return "TO"
	}
	switch tag {
	case "-LRB-":
		return "("
	case "-RRB-":
		return ")"
	case "``":
		return "''"
	case "ADD":
		return "URL"
	case "AFX", "GW":
		return "NN"
	case "$":
		return "SYM"
	case "WP$":
		return "WP"
	case "HYPH", "NFP", ",", ".", ":":
		return punctuationTag(word, tag)
	}
	return tag
}

func punctuationTag(word, tag string) string {
	switch {
	case word == ",":
		return ","
	case tag == "NFP" && strings.ContainsAny(word, "()DP"):
		return "UH" // an emoticon
	case word == "." || strings.ContainsAny(word, "!?"):
		return "."
	}
	return ":"
}
