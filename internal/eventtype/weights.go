package eventtype

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"twical/internal/keyword"
	"twical/shared/ml/linklda"
)

// Weights is the fitted part of the classifier: a multinomial logistic regression whose features
// share their weights among all labels. It knows no learned type, so it serves any Model.
type Weights struct {
	saved    savedWeights
	features [featureCount]float64
	priors   [len(labels)]float64
	terms    map[termOf][]linklda.Count
}

type termOf struct {
	lang string
	key  keyword.Hash
}

// savedWeights is the content of the file WeightsName.
type savedWeights struct {
	Version  int                `json:"version"`
	Features map[string]float64 `json:"features"`
	Priors   map[string]float64 `json:"priors"`
	// Terms corrects the seed terms. A key is a language, a term and a label, with spaces between.
	Terms map[string]float32 `json:"terms"`
}

const weightsVersion = 2

// Marshal returns the content of the file WeightsName.
func (w *Weights) Marshal() ([]byte, error) {
	data, err := json.MarshalIndent(w.saved, "", " ")
	return append(data, '\n'), err
}

func parseWeights(data []byte) (*Weights, error) {
	var saved savedWeights
	if err := json.Unmarshal(data, &saved); err != nil {
		return nil, err
	}
	if saved.Version != weightsVersion {
		return nil, fmt.Errorf("the weights have format version %d, and this twical reads version %d", saved.Version, weightsVersion)
	}
	for key := range saved.Terms {
		if parts := strings.Fields(key); len(parts) != 3 || !slices.Contains(labels[:], parts[2]) {
			return nil, fmt.Errorf("%q is not a language, a term and a label", key)
		}
	}
	return saved.compile(), nil
}

func (s savedWeights) compile() *Weights {
	const limit = 1000 // far above any fitted weight, and far below an overflow
	w := &Weights{saved: s, terms: map[termOf][]linklda.Count{}}
	for f, name := range featureNames {
		w.features[f] = max(-limit, min(s.Features[name], limit))
	}
	for i, label := range labels {
		w.priors[i] = max(-limit, min(s.Priors[label], limit))
	}
	for key, weight := range s.Terms {
		parts := strings.Fields(key)
		of := termOf{parts[0], termKey(strings.Split(parts[1], "_"))}
		w.terms[of] = addVote(w.terms[of], slices.Index(labels[:], parts[2]), weight)
	}
	return w
}

// chanceOf returns the probability of a class when there is no evidence.
func (w *Weights) chanceOf(class int) float64 {
	chances := w.priors
	softmax(chances[:])
	return chances[min(class, otherIndex)] // a user's own class was taken out of Other
}

// probabilities returns the probability of each class. The result is valid until ev is released.
func (w *Weights) probabilities(ev *evidence) []float64 {
	ev.scores = zeroed(ev.scores, len(ev.values))
	copy(ev.scores, w.priors[:])
	for class := range ev.values {
		for f, value := range &ev.values[class] {
			ev.scores[class] += float64(w.features[f] * value)
		}
	}
	for _, use := range ev.terms {
		for _, v := range w.terms[termOf{ev.Lang, use.key}] {
			ev.scores[v.Topic] += float64(float64(v.N) * use.weight)
		}
	}
	softmax(ev.scores)
	return ev.scores
}
