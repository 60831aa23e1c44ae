package eventtype

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"twical/internal/atomicfile"
)

// The files of a folder of models.
const (
	FileName    = "types.model"
	WeightsName = "types.weights.json"
	// FitName holds an interrupted fit.
	FitName       = "types.fit"
	OverridesName = "types.labels.json"
)

//go:embed shipped/types.model
var shippedFile []byte

var shipped = sync.OnceValue(func() *Model {
	m, err := Unmarshal(shippedFile)
	if err != nil {
		panic(err) // a test reads the same bytes
	}
	return m
})

//go:embed shipped/types.weights.json
var shippedWeightsFile []byte

var shippedWeights = sync.OnceValue(func() *Weights {
	w, err := parseWeights(shippedWeightsFile)
	if err != nil {
		panic(err) // a test reads the same bytes
	}
	return w
})

// Shipped returns the model inside the binary.
func Shipped() *Model { return shipped() }

// savedOverrides is the content of the file OverridesName.
type savedOverrides struct {
	Version   int        `json:"version"`
	Overrides []Override `json:"overrides"`
}

const overridesVersion = 1

// Load returns the model in a folder of models, with the folder's weights and overrides.
// Whatever the folder lacks is built in, and so is everything if dir is empty.
func Load(dir string) (*Model, error) {
	if dir == "" {
		return Shipped(), nil
	}
	m, err := readFile(filepath.Join(dir, FileName), Shipped, Unmarshal)
	if err != nil {
		return nil, err
	}
	overrides, err := readFile(filepath.Join(dir, OverridesName), m.Overrides, parseOverrides)
	if err != nil {
		return nil, err
	}
	weights, err := readFile(filepath.Join(dir, WeightsName), shippedWeights, parseWeights)
	if err != nil {
		return nil, err
	}
	return m.WithWeights(weights).WithOverrides(overrides), nil
}

func readFile[T any](path string, missing func() T, parse func([]byte) (T, error)) (value T, err error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return missing(), nil
	}
	if err != nil {
		return value, err
	}
	if value, err = parse(data); err != nil {
		return value, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}

func parseOverrides(data []byte) ([]Override, error) {
	var saved savedOverrides
	if err := json.Unmarshal(data, &saved); err != nil {
		return nil, err
	}
	if saved.Version != overridesVersion {
		return nil, fmt.Errorf("the labels have format version %d, and this twical reads version %d", saved.Version, overridesVersion)
	}
	return saved.Overrides, nil
}

// Save writes the model, without its overrides, into a folder of models.
func (m *Model) Save(dir string) error {
	data, err := m.MarshalBinary()
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, FileName), data)
}

// CarryOverrides returns the labels for a model that will be saved in dir: those that the folder
// has, or else base's, which it writes there.
func CarryOverrides(dir string, base *Model) ([]Override, error) {
	overrides, err := readFile(filepath.Join(dir, OverridesName), base.Overrides, parseOverrides)
	if err != nil {
		return nil, err
	}
	return overrides, SaveOverrides(dir, overrides)
}

// SaveOverrides writes a user's labels into a folder of models.
func SaveOverrides(dir string, overrides []Override) error {
	data, err := json.MarshalIndent(savedOverrides{overridesVersion, append([]Override{}, overrides...)}, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, OverridesName), append(data, '\n'))
}

// Save writes an interrupted fit into a folder of models.
func (f *Fit) Save(dir string) error {
	data, err := f.MarshalBinary()
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, FitName), data)
}

// Finish writes the fit's model into a folder of models, with base's types for the languages that
// were not fitted. It removes the folder's interrupted fit.
func (f *Fit) Finish(dir string, base *Model) error {
	if err := f.Model().Over(base).Save(dir); err != nil {
		return err
	}
	_ = os.Remove(filepath.Join(dir, FitName)) // there is none unless a fit was interrupted
	return nil
}

// LoadFit reads the interrupted fit in a folder of models.
func LoadFit(dir string) (*Fit, error) {
	fit, err := readFile(filepath.Join(dir, FitName), func() *Fit { return nil }, ResumeFit)
	if fit == nil && err == nil {
		return nil, fmt.Errorf("%s holds no interrupted fit", dir)
	}
	return fit, err
}
