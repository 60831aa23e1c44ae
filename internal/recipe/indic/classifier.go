package indic

import (
	"twical/internal/corpus"
	"twical/internal/ml/classify"
	"twical/internal/nlp/detect"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/tagger"
	"twical/internal/nlp/token"
)

// Method is a way to train the classifier of event messages.
type Method string

// The paper's three methods, and a blend of the first two.
const (
	NaiveBayes   Method = "Naive Bayes"
	MaxEnt       Method = "MaxEnt"
	NaiveBayesEM Method = "NB-EM"
	BayesMaxEnt  Method = "NB-weighted MaxEnt"
)

// ClassifierSettings are the choices in training a classifier.
type ClassifierSettings struct {
	Method Method
	L2     float64 // for both kinds of MaxEnt
	// A message's score is the classifier's log-odds, plus Trust times the event tagger's margin (see
	// tagger.LikeliestEvent), plus Bias.
	Trust, Bias float64
}

const (
	smoothing = 0.5
	// For BayesMaxEnt. Our messages have a weight of 2, so a smoothing of 2 is add-one smoothing.
	blendSmoothing, bayesShare = 2, 0.05
)

// Featurer computes messages' features. They include parts of speech if POS is not nil.
type Featurer struct {
	POS *tagger.Model
}

// Examples returns, as examples of the given weight, the messages whose event phrases are labelled. That includes
// those labelled as having none.
func (f Featurer) Examples(messages []corpus.Example, weight float32) []classify.Example {
	var examples []classify.Example
	for i, features := range f.Features(messages) {
		if events := messages[i].Events; events != nil {
			examples = append(examples, classify.Example{Features: features, Class: min(len(events), 1), Weight: float64(weight)})
		}
	}
	return examples
}

// Features returns each message's features.
func (f Featurer) Features(messages []corpus.Example) [][]uint32 {
	tag := func(*doc.Doc) {}
	if f.POS != nil {
		tag = f.POS.NewTagger().Tag
	}
	var tokenizer token.Tokenizer
	var d doc.Doc
	features := make([][]uint32, len(messages))
	for i := range messages {
		d.Tokens = messages[i].Tokens(&tokenizer)
		tag(&d)
		features[i] = detect.AppendFeatures(nil, &d)
	}
	return features
}

// TrainClassifier trains a classifier. Only NB-EM reads the unlabelled messages.
func TrainClassifier(examples []classify.Example, unlabelled [][]uint32, s ClassifierSettings) detect.Model {
	shape := classify.Shape{Features: detect.Buckets, Classes: 2}
	var m *classify.Model
	switch s.Method {
	case NaiveBayes:
		m = classify.NaiveBayes(examples, shape, smoothing)
	case NaiveBayesEM:
		// All the unlabelled messages together count as much as the labelled ones.
		var labelled float64
		for _, e := range examples {
			labelled += e.Weight
		}
		weight := min(labelled/float64(len(unlabelled)), 1)
		m = classify.NaiveBayesEM(examples, unlabelled, shape, classify.EM{Smoothing: smoothing, Weight: weight, Rounds: 3})
	case MaxEnt:
		m = classify.MaxEnt(examples, shape, s.L2)
	case BayesMaxEnt:
		m = classify.BayesMaxEnt(examples, shape, classify.Blend{Smoothing: blendSmoothing, L2: s.L2, Share: bayesShare})
	}
	bias, weights := m.LogOdds()
	return detect.New(bias+s.Bias, s.Trust, weights)
}
