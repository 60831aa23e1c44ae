package train

import (
	"context"
	"slices"

	"twical/internal/accuracy"
	"twical/internal/corpus"
	"twical/internal/nlp"
	"twical/internal/recipe/places"
	"twical/internal/train/card"
)

const aboutPlaces = "A logistic regression that says whether a name in a dated English post is where the event happens. " +
	"It weighs the words around the name and in the rest of the post, the names beside it, the kind of thing that it mostly means, and how often unlabelled posts put the name after \"in\" or \"at\". " +
	"Names are stored as hashes. No test post, and no copy of one, is among the training data. " +
	"The score is F1 of a first fit that left the development posts out."

// trainPlaces fits the model of places to what the job's English taggers find, and writes it with its card.
func trainPlaces(_ context.Context, j *Job) error {
	j.Step("en: places")
	models, err := nlp.Load(j.Out)
	if err != nil {
		return err
	}
	streams, err := corpus.ReadStreams(j.Data, "en", j.HeldOut)
	if err != nil {
		return err
	}
	labelled, err := corpus.WithDetails(streams, "en.train")
	if err != nil {
		return err
	}
	dev, err := corpus.WithDetails(streams, "en.dev")
	if err != nil {
		return err
	}
	labelled = append(labelled, j.HeldOut.Drop(slices.Clone(j.Own["en"]))...)
	tagger, usages := models.NewTagger(nlp.Options{}), places.Usages(streams)
	first := nlp.Only("en", &nlp.Language{Taggers: models.Language("en").Taggers, Places: places.Fit(tagger, usages, labelled)})
	c := &card.Card{
		Title: "English places", About: aboutPlaces, Seed: j.Seed,
		Sets: []card.Set{
			{Name: "Stream posts with their places", Size: len(labelled) + len(dev), Credit: "model-labelled", Licence: "as the posts"},
			{Name: "Unlabelled stream posts: how names are used", Size: len(streams), Credit: corpus.StreamCredits, Licence: corpus.StreamLicences},
		},
		Scores: []card.Score{{Measure: "Places, development posts", Value: accuracy.Score(first.NewTagger(nlp.Options{}), dev).Places.F1()}},
	}
	return c.Write(j.Out, nlp.PlacesFile("en"), places.Fit(tagger, usages, append(labelled, dev...)))
}
