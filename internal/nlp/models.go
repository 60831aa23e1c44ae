// Package nlp tags posts in every supported language, with the models that are built in or those of a folder.
package nlp

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"twical/internal/hugepage"
	"twical/internal/lang"
	"twical/internal/nlp/detect"
	"twical/internal/nlp/place"
	"twical/internal/nlp/tagger"
)

// Each model is a variable of its own, since embed.FS would copy it. Only the pages that tagging
// touches are ever read from the binary.
var (
	//go:embed models/en.tagger
	englishTagger []byte
	//go:embed models/en.places
	englishPlaces []byte
	//go:embed models/hi.tagger
	hindiTagger []byte
	//go:embed models/hi.classifier
	hindiClassifier []byte
	//go:embed models/ta.tagger
	tamilTagger []byte
	//go:embed models/ta.classifier
	tamilClassifier []byte
	//go:embed models/ml.tagger
	malayalamTagger []byte
	//go:embed models/ml.classifier
	malayalamClassifier []byte
)

// Models holds each language's models. It is safe for many goroutines.
type Models struct{ languages map[string]*Language }

// Language is the models of one language.
type Language struct {
	Taggers *tagger.Model
	// Classifier tells event messages from others. Without one, they are the posts with an event phrase.
	Classifier detect.Model
	// Places finds where events happen. Without it, that is left to the language's rules.
	Places place.Model

	// warmed returns Taggers in huge pages, which tag 4% faster but take some milliseconds to fill. It may be nil.
	warmed func() *tagger.Model
}

// TaggerFile is the name of a language's taggers in a folder of models.
func TaggerFile(lang string) string { return lang + ".tagger" }

// ClassifierFile is the name of a language's classifier in a folder of models.
func ClassifierFile(lang string) string { return lang + ".classifier" }

// PlacesFile is the name of a language's model of places in a folder of models.
func PlacesFile(lang string) string { return lang + ".places" }

// files is the files of one language.
type files struct{ taggers, classifier, places []byte }

func shippedFiles() map[string]files {
	return map[string]files{
		"en": {englishTagger, nil, englishPlaces},
		"hi": {hindiTagger, hindiClassifier, nil},
		"ta": {tamilTagger, tamilClassifier, nil},
		"ml": {malayalamTagger, malayalamClassifier, nil},
	}
}

// Shipped returns the models that are built in. It is no package variable, since the linker would then
// keep the models in programs that never tag.
func Shipped() *Models {
	models, err := Load("")
	if err != nil {
		panic(err) // a test loads them, so no build that passed it gets here
	}
	return models
}

// Load returns the models of a folder, and the built-in ones for what it lacks. With an empty
// name, they are all built in.
func Load(dir string) (*Models, error) {
	m := &Models{languages: map[string]*Language{}}
	shipped := shippedFiles()
	for _, tag := range lang.Tags() {
		if _, err := os.Stat(filepath.Join(dir, TaggerFile(tag))); shipped[tag].taggers == nil && (dir == "" || err != nil) {
			continue // a language whose taggers are not trained yet
		}
		var err error
		if m.languages[tag], err = loadLanguage(dir, tag, shipped[tag]); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func loadLanguage(dir, lang string, shipped files) (*Language, error) {
	file, err := readModel(dir, TaggerFile(lang), shipped.taggers, tagger.Verify)
	if err != nil {
		return nil, err
	}
	l := new(Language)
	if shipped.places != nil {
		if l.Places, err = readModel(dir, PlacesFile(lang), shipped.places, place.Verify); err != nil {
			return nil, err
		}
	}
	if l.Taggers, err = tagger.Parse(file); err != nil {
		return nil, err
	}
	l.warmed = sync.OnceValue(func() *tagger.Model {
		m, _ := tagger.Parse(hugepage.Copy(file)) // the same bytes have just been parsed
		return m
	})
	classifier, err := readModel(dir, ClassifierFile(lang), shipped.classifier, detect.Verify)
	if err != nil || classifier == nil {
		return l, err
	}
	l.Classifier, err = detect.Parse(classifier)
	return l, err
}

// readModel returns the file of that name in dir, once verify has passed it, or else shipped.
func readModel(dir, name string, shipped []byte, verify func([]byte) error) ([]byte, error) {
	if dir == "" {
		return shipped, nil
	}
	path := filepath.Join(dir, name)
	file, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return shipped, nil
	} else if err != nil {
		return nil, err
	}
	if err := verify(file); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

// Language returns a language's models, or nil.
func (m *Models) Language(lang string) *Language { return m.languages[lang] }

// Only returns the models of one language, as a trainer has them. Other languages are unsupported.
func Only(lang string, models *Language) *Models { return &Models{map[string]*Language{lang: models}} }

// Versions returns each language's version, by the name of its file.
func (m *Models) Versions() map[string]string {
	versions := map[string]string{}
	for lang, l := range m.languages {
		versions[TaggerFile(lang)] = l.Taggers.Version()
		if l.Places != nil {
			versions[PlacesFile(lang)] = l.Places.Version()
		}
		if l.Classifier != nil {
			versions[ClassifierFile(lang)] = l.Classifier.Version()
		}
	}
	return versions
}
