package rank

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"twical/internal/describe"
	"twical/internal/eventtype"
	"twical/internal/ml/logistic"
	"twical/internal/namekind"
	"twical/internal/score"
)

// FileName is the name of the ranking's models in a folder of models.
const FileName = "ranking.model"

const formatVersion = 1

// Models are the three fitted models of the ranking. Their file is JSON, with each weight by its feature's name.
type Models struct {
	Version int `json:"version"`
	// Names tells whether a name is right for its entry, and Phrases whether a phrase is.
	Names   logistic.Model `json:"names"`
	Phrases logistic.Model `json:"phrases"`
	// Events tells whether there is an event on an entry's day at all.
	Events score.Model `json:"events"`
	// Kinds tells the kinds of names. It has a file of its own.
	Kinds namekind.Model `json:"-"`
}

//go:embed shipped/ranking.model
var shippedFile []byte

// Shipped returns the models inside the binary.
var Shipped = sync.OnceValue(func() *Models {
	m, err := Unmarshal(shippedFile)
	if err != nil {
		panic(err) // every test of this package reads the same bytes
	}
	return m
})

// Load returns the models in a folder of models, or the shipped ones if dir is empty or has none.
func Load(dir string) (*Models, error) {
	if dir == "" {
		return Shipped(), nil
	}
	path := filepath.Join(dir, FileName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Shipped(), nil
	}
	if err != nil {
		return nil, err
	}
	m, err := Unmarshal(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// Unmarshal reads what Marshal wrote.
func Unmarshal(data []byte) (*Models, error) {
	m := Models{Kinds: namekind.Shipped}
	if err := json.Unmarshal(data, &m); err != nil {
		return nil, fmt.Errorf("not a ranking model: %w", err)
	}
	if m.Version != formatVersion {
		return nil, fmt.Errorf("the ranking model has format version %d, and this twical reads version %d", m.Version, formatVersion)
	}
	return &m, nil
}

// Marshal returns the content of the models' file.
func (m *Models) Marshal() ([]byte, error) {
	data, err := json.MarshalIndent(m, "", " ")
	return append(data, '\n'), err
}

// Describer returns a describer that chooses names and phrases by these models.
func (m *Models) Describer(types *eventtype.Model) *describe.Describer {
	return &describe.Describer{NameModel: &m.Names, PhraseModel: &m.Phrases, Kinds: m.Kinds, Types: types}
}
