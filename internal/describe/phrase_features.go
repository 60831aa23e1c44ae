package describe

import (
	"math"
	"slices"
	"strings"

	"twical/internal/count"
	"twical/internal/eventtype"
	"twical/internal/merge"
	"twical/internal/ml/logistic"
	"twical/internal/namekey"
	"twical/internal/namekind"
)

func (d *Describer) phraseFeatures(desc *Description, o *PhraseOption, all []PhraseOption) logistic.Vector {
	var most count.Weight
	for i := range all {
		most = max(most, all[i].own)
	}
	posts, tagged := float64(max(len(desc.Posts), 1)), float64(max(o.tagged, 1))
	language, head, kind := desc.Peak.Day.Lang, desc.Peak.Head(), namekind.Names[desc.Lead.Kinds.Likeliest()]
	typical := d.typical(language, desc.Type, o.Text)
	v := make(logistic.Vector, 0, 28)

	v.Add("voices", logVoices(o.own)/2)
	v.Add("share of the voices", math.Sqrt(min(merge.Share(o.own, head.Voices), 1)))
	v.Add("share of the best phrase's voices", min(merge.Share(o.own, most), 1))
	v.Add("share of the posts", math.Sqrt(float64(o.written)/posts))
	v.Add("voices of other names", logVoices(o.related)/2)
	v.Add("options", math.Log(float64(len(all)))/2)
	v.Add("posts of the entry", math.Log1p(posts)/2)
	v.Flag("in one post at most", o.written <= 1)
	v.Flag("in four posts or more", o.written >= 4)
	v.Flag("never tagged", o.own == 0)

	v.Add("beside the name", float64(o.beside)/tagged)
	v.Add("beside the date", float64(o.atDate)/tagged)
	v.Add("nearest to the date", float64(o.nearest)/tagged)
	v.Add("distance from the date", o.distance/tagged)
	v.Add("nearer to another date", float64(o.otherDate)/tagged)
	v.Add("verb", float64(o.verbs)/tagged)
	v.Flag("in the name", slices.Contains(namekey.Words(desc.Lead.Text), o.Text))
	v.Flag("what the name ends in", desc.nameEndsIn(o))

	v.Flag("several words", strings.Contains(o.Text, " "))
	v.Flag("listed noun", o.Kind != nil && o.Kind.IsNoun)
	v.Flag("listed happening", o.Kind != nil && !o.Kind.IsNoun)
	v.Flag("outcome", o.Kind != nil && o.Kind.IsOutcome)
	if o.Kind != nil && o.Kind.IsOutcome {
		v.Add("outcome that is only hoped for", float64(o.ahead)/tagged)
	}
	v.Flag("noun of a day that is a deadline", o.key == desc.wording().DeadlineNoun && desc.deadlineShare() >= someSense)
	v.Add("typical of the type", typical)
	v.Add("typical of a sure type", typical*desc.TypeProbability)
	v.Flag("typical of another type", typical == 0 && eventtype.IsPublic(language, o.Text))
	if o.isTypeNoun {
		v.Flag("the type's own noun", true)
		v.Add("the noun of a sure type", desc.TypeProbability)
		v.AddCase("the noun of the type", desc.Type, desc.TypeProbability)
		v.AddCase("the noun of the type, by kind", desc.Type+" "+kind, desc.TypeProbability)
	}
	v.Flag("in no post", o.written == 0 && o.own == 0)
	v.Add("in public posts", o.public/float64(max(o.written, 1)))
	// Most posts that name a holiday are about something else, and so are their phrases.
	v.Flag("untypical of an observance", typical == 0 && desc.Lead.Name.IsObservance())
	// Only listed words and verbs are features, so that no name can become one.
	if o.Kind != nil || 2*o.verbs > o.tagged && !strings.Contains(o.key, " ") {
		v.AddCase("word", o.key, 1)
	}
	if o.Kind != nil {
		v.AddCase("word, by type", o.key+" "+desc.Type, desc.TypeProbability)
	}
	return v
}

func (d *Describer) typical(language, label, phrase string) float64 {
	key := [3]string{language, label, phrase}
	weight, known := d.typicality[key]
	if !known {
		if d.typicality == nil {
			d.typicality = map[[3]string]float64{}
		}
		weight = d.Types.Typical(language, label, phrase)
		d.typicality[key] = weight
	}
	return weight
}
