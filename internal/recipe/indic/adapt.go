package indic

import (
	"math"
	"math/rand/v2"

	"twical/internal/corpus"
	"twical/internal/nlp"
	"twical/internal/nlp/detect"
)

// AdaptClassifier trains a language's classifier further on a user's messages, by stochastic gradient descent on
// the logistic loss. A message that the classifier rejects loses its event phrases, so adapting only the tagger
// would not be enough.
func AdaptClassifier(shipped *nlp.Language, messages []corpus.Example, seed uint64) detect.Model {
	const epochs, rate = 10, 0.01
	examples := Featurer{shipped.Taggers}.Examples(messages, 1)
	bias, trust, weights := shipped.Classifier.Parameters()
	random := rand.New(rand.NewPCG(seed, 0))
	for range epochs {
		for _, i := range random.Perm(len(examples)) {
			logOdds := bias
			for _, f := range examples[i].Features {
				logOdds += weights[f]
			}
			step := rate * (float64(examples[i].Class) - 1/(1+math.Exp(-logOdds)))
			for _, f := range examples[i].Features {
				weights[f] += step
			}
		}
	}
	return detect.New(bias, trust, weights)
}
