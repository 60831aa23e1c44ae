package twical

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"twical/internal/nlp"
)

// Tagger tags posts. It is safe for concurrent use.
type Tagger struct {
	models *nlp.Models
	idle   sync.Pool // of *nlp.Tagger, each of which serves one goroutine at a time
}

// NewTagger loads the models. The built-in ones load in no time.
func NewTagger(o Options) (*Tagger, error) {
	if err := checkModelFolder(o.Models); err != nil {
		return nil, err
	}
	models, err := nlp.Load(o.Models)
	if err != nil {
		return nil, err
	}
	t := &Tagger{models: models}
	t.idle.New = func() any { return models.NewTagger(nlp.Options{Zone: o.Zone, DayFirst: o.DayFirst}) }
	return t, nil
}

// checkModelFolder refuses a folder with no model, so that a misspelt name does not silently give the built-in ones.
func checkModelFolder(dir string) error {
	if dir == "" {
		return nil
	}
	files, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("the folder of models: %w", err)
	}
	isModel := func(file os.DirEntry) bool {
		return slices.Contains([]string{".tagger", ".classifier", ".model"}, filepath.Ext(file.Name()))
	}
	if !slices.ContainsFunc(files, isModel) {
		return fmt.Errorf("%s holds no model; 'twical train --out %[1]s' writes them", dir)
	}
	return nil
}

func (t *Tagger) borrow() *nlp.Tagger { return t.idle.Get().(*nlp.Tagger) }

// Tag returns what is found in a post. Dates such as "tomorrow" need the post's CreatedAt.
func (t *Tagger) Tag(p Post) Tagged {
	tagger := t.borrow()
	defer t.idle.Put(tagger)
	return newTagged(tagger.Tag(&p))
}
