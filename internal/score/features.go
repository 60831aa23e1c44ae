package score

import (
	"math"
	"slices"

	"twical/internal/count"
	"twical/internal/describe"
	"twical/internal/keyword"
	"twical/internal/lang/spec"
	"twical/internal/lexicon"
	"twical/internal/merge"
	"twical/internal/ml/logistic"
	"twical/internal/namekind"
	"twical/internal/nlp/doc"
	"twical/shared/calendar"
)

// Features describes an entry to the model of confidence. Each feature's name begins with its
// topic, and most values lie between 0 and 1. None says which entity the entry is about.
func Features(desc *describe.Description) logistic.Vector {
	v := make(logistic.Vector, 0, 64)
	addSupport(&v, desc)
	addBurst(&v, desc)
	addDating(&v, desc)
	addSubject(&v, desc)
	addAgreement(&v, desc)
	addPublicity(&v, desc)
	addKinds(&v, desc)
	v.AddCase("type: label", desc.Type, desc.TypeProbability)
	v.Add("type: probability", desc.TypeProbability)
	return v
}

func addSupport(v *logistic.Vector, desc *describe.Description) {
	head := desc.Peak.Head()
	voices := head.Voices.Voices()
	v.Add("support: voices", math.Log1p(voices)/2)
	v.Add("support: short of two voices", max(0, 2-voices))
	v.Add("support: short of five voices", max(0, 5-voices)/3)
	v.Add("support: posts for each voice", min(math.Log(float64(head.Posts)/max(voices, 0.25)), 4)/2)
	v.Add("support: retweets", head.PartOf(func(f *merge.Form) count.Weight { return f.Retweets }))
}

// addBurst says how far the day stands out. G² alone sees neither an entity that is in the news for
// a month nor a weekly habit.
func addBurst(v *logistic.Vector, desc *describe.Description) {
	head := desc.Peak.Head()
	own := head.Nearby[count.Week]
	others := slices.Concat(head.Nearby[:count.Week], head.Nearby[count.Week+1:])
	slices.Sort(others)
	usual, busiest := others[len(others)/2], others[len(others)-1]
	weekly := min(head.Nearby[0], head.Nearby[2*count.Week])
	v.Add("support: G²", math.Log1p(max(desc.G2(), 0))/2)
	v.Add("burst: G² for each voice", min(max(head.G2, 0)/max(head.Voices.Voices(), 1), 12)/6)
	v.Add("burst: focus on the day", head.Focus())
	v.Add("burst: voices on a usual day", merge.Share(usual, own+usual))
	v.Add("burst: voices on its busiest other day", merge.Share(busiest, own+busiest))
	v.Add("burst: voices a week before and after", merge.Share(weekly, own+weekly))
	v.Add("burst: days on which it is named", math.Log1p(float64(head.Forms[0].ActiveDays))/2)
	before, after := desc.BusiestOtherDays()
	v.Add("burst: a busier day before", max(0, 2*merge.Share(before, head.Voices+before)-1))
	v.Add("burst: a busier day after", max(0, 2*merge.Share(after, head.Voices+after)-1))
	if desc.Lead.Name.IsObservance() {
		v.Add("burst: an observance that has other days", 1-desc.Lead.Name.Focus())
	}
	alike := slices.DeleteFunc(others, func(w count.Weight) bool { return 2*w < own })
	v.Add("burst: nearby days about as busy", float64(min(len(alike), count.Week))/count.Week)
	v.Flag("burst: lasts several days", len(desc.Run) > 1)
	v.Flag("burst: has echoes", len(desc.Echoes) > 0)
}

func addDating(v *logistic.Vector, desc *describe.Description) {
	head, posts, day := desc.Peak.Head(), desc.Peak.Head().Sample(), desc.Peak.Day.Date
	dating := head.Dating
	v.Add("date: written out", head.Part(dating.Explicit))
	v.Add("date: by a weekday", head.Part(dating.Weekday))
	v.Add("date: by its number alone", head.Part(dating.DayOfMonth))
	v.Add("date: by a holiday's name", head.Part(dating.Holiday))
	if desc.Status == calendar.Scheduled {
		v.Add("date: said to be off", math.Sqrt(head.PartOf(func(f *merge.Form) count.Weight { return f.Statuses[doc.Cancelled] + f.Statuses[doc.Postponed] })))
	}
	v.Add("date: in a range", head.Part(dating.InRange))
	v.Add("date: announced", head.Part(dating.Announced))
	v.Add("date: planned", head.Part(dating.Planned))
	v.Add("date: recalled long after", head.Part(dating.Recalled))
	v.Add("date: named long before", head.Part(dating.Distant))
	v.Add("support: attested", math.Log1p(dating.Attested.Voices())/2)

	var kinds uint
	written := make([]int, len(posts))
	for i, p := range posts {
		kinds |= 1 << p.Dates[p.Date].Kind
		written[i] = int(p.Written)
	}
	slices.Sort(written)
	v.Add("support: days of writing", math.Log(float64(min(max(len(slices.Compact(written)), 1), 8))))
	v.Flag("date: given in several ways", kinds&(kinds-1) != 0)
	v.Add("date: weekday of unclear tense", describe.ShareOf(posts, func(p count.Sampled) bool { return p.Dates[p.Date].Kind == doc.GuessedWeekday }))
	v.Add("date: only implied", describe.ShareOf(posts, func(p count.Sampled) bool { return p.Dates[p.Date].Kind == doc.Implied }))
	v.Add("date: written on the day", describe.ShareOf(posts, func(p count.Sampled) bool { return p.Written == day }))
	v.Add("date: written after the day", describe.ShareOf(posts, func(p count.Sampled) bool { return p.Written > day }))
	v.Add("date: written a week or more after", describe.ShareOf(posts, func(p count.Sampled) bool { return p.Written >= day+count.Week }))
	v.Add("date: written years after", describe.ShareOf(posts, func(p count.Sampled) bool { return p.Written > day+365 }))
	v.Add("date: one of several", describe.ShareOf(posts, func(p count.Sampled) bool { return len(p.Dates) > 1 && !p.Dates[p.Date].InRange }))
	v.Add("date: with a time", describe.ShareOf(posts, func(p count.Sampled) bool { return p.Dates[p.Date].Clock.HasTime }))
	v.Add("date: closely tied to the name", merge.Share(head.Voices, count.Weight(max(head.Forms[0].Independent, 1))*count.Voice+head.Voices-head.Forms[0].Voices))
	v.Add("date: a deadline", head.PartOf(func(f *merge.Form) count.Weight { return f.Senses.Deadline }))
}

// addSubject passes on what the model of names found, and those of its features that also bear on
// whether there is an event at all.
func addSubject(v *logistic.Vector, desc *describe.Description) {
	lead := desc.Lead
	v.Add("subject: trust in the name", logistic.Sigmoid(lead.LogOdds))
	v.Flag("subject: an observance", lead.Name.IsObservance())
	v.Add("subject: other names", math.Log(float64(min(len(desc.Peak.Names), 8)))/2)
	sharedNameFeatures.pass(v, lead.Features)
}

// sharedFeatures gives this model's name for some features of another.
type sharedFeatures map[string]string

func share(prefix string, names ...string) sharedFeatures {
	shared := sharedFeatures{}
	for _, name := range names {
		shared[name] = prefix + name
	}
	return shared
}

func (shared sharedFeatures) pass(v *logistic.Vector, from logistic.Vector) {
	for _, f := range from {
		if name, ok := shared[f.Name]; ok {
			v.Add(name, f.Value)
		}
	}
}

var (
	sharedNameFeatures = share("subject: ",
		"one word", "no capitals", "capitals only", "hashtag only", "cashtag", "word for an occasion", "used as a location",
		"used as a credit", "used as a common noun", "near the date", "before a phrase", "one of many names",
		"beside a word for versus", "beside a mark of an actor", "beside a mark of an object", "beside a mark of an owner",
		"has a shorter form", "beside capitalised words", "next to another name", "word for an outlet", "hashtag that is a slogan",
		"gives the date itself", "in public posts", "opens its post", "after a listed phrase", "focus on the day", "focus on the day, log",
	)
	sharedPhraseFeatures = share("agreement: the phrase, ",
		"in one post at most", "in no post", "in the name", "in public posts", "typical of a sure type", "options",
		"share of the best phrase's voices", "voices of other names",
	)
)

// byKind are the features that mean more or less by the kind of name. A team plays every week, for
// example, but a film opens once.
var byKind = []string{
	"burst: focus on the day", "burst: a busier day before", "date: written out", "date: written on the day", "public: in the first person",
}

func addKinds(v *logistic.Vector, desc *describe.Description) {
	general := *v
	for kind, p := range desc.Lead.Kinds.Likely {
		name := namekind.Names[kind]
		v.AddCase("subject: kind", name, p)
		for _, f := range general {
			if slices.Contains(byKind, f.Name) {
				v.AddCase(f.Name+", by kind", name, p*f.Value)
			}
		}
	}
}

func addAgreement(v *logistic.Vector, desc *describe.Description) {
	head, phrase := desc.Peak.Head(), desc.Phrase
	v.Add("agreement: trust in the phrase", phrase.Trust())
	v.Add("support: voices with the phrase", math.Log1p(phrase.Voices())/2)
	v.Flag("agreement: no phrase", phrase.Text == "")
	sharedPhraseFeatures.pass(v, phrase.Features)
	if phrase.Kind != nil {
		v.Flag("agreement: a listed phrase", true)
		v.AddCase("agreement: phrase", phrase.Kind.Key, 1)
	}
	v.Add("agreement: posts with the phrase", describe.ShareOf(desc.Posts, phrase.IsIn))
	v.Add("agreement: posts with a word for a happening", describe.ShareOf(desc.Posts, func(p count.Sampled) bool {
		return slices.ContainsFunc(p.Keywords, func(w keyword.Hash) bool { return lexicon.KindOfWord(w) != nil })
	}))
	v.Add("agreement: shared words", math.Log1p(float64(min(len(head.FrequentWords()), 10)))/2)
	v.Add("agreement: posts with a shared word", describe.ShareOf(head.Forms[0].Sample, func(p count.Sampled) bool {
		return slices.ContainsFunc(p.Keywords, func(w keyword.Hash) bool { return slices.Contains(head.FrequentWords(), w) })
	}))
	var shared count.Weight
	for _, with := range head.Forms[0].With {
		if with.Posts >= 2 && !head.Has(with.Text) {
			shared = max(shared, with.Weight)
		}
	}
	v.Add("agreement: on another name", merge.Share(shared, head.Voices))
	clock, _ := desc.Time()
	v.Flag("agreement: on a time", clock != "")
	v.Flag("agreement: on a place", desc.Place() != "")
}

var wordFeatures = []struct {
	name  string
	class spec.Class
}{
	{"public: words of announcements", spec.Public}, {"public: words of private life", spec.Private},
	{"public: words of routine reports", spec.Routine}, {"public: words of history", spec.History},
}

// addPublicity says whether the posts tell of something that is of interest beyond their authors.
func addPublicity(v *logistic.Vector, desc *describe.Description) {
	head, posts := desc.Peak.Head(), desc.Posts
	var public, most float64
	for _, p := range posts {
		rated := describe.Publicity(p)
		public, most = public+rated, max(most, rated)
	}
	mean := describe.MeanOf(posts, func(p count.Sampled) float64 { return p.Dates[p.Date].Publicity.LogOdds() })
	v.Add("public: mean rating of the posts", mean/1.5)
	v.Add("public: mean rating, of many posts", mean*math.Log1p(float64(len(posts)))/3)
	v.Add("public: best rating", 2*most)
	v.Add("public: posts that are rated as public", math.Log1p(public))
	v.Add("public: private plans", head.PartOf(func(f *merge.Form) count.Weight { return f.Senses.PrivatePlan }))
	v.Add("public: anniversaries", head.PartOf(func(f *merge.Form) count.Weight { return f.Senses.Anniversary }))
	v.Add("public: time stamps", head.PartOf(func(f *merge.Form) count.Weight { return f.Senses.Stamp }))
	v.Add("public: bots", head.PartOf(func(f *merge.Form) count.Weight { return f.Bots }))
	v.Add("public: links", describe.ShareOf(posts, func(p count.Sampled) bool { return p.Shape.Links > 0 }))
	v.Add("public: in the first person", describe.ShareOf(posts, func(p count.Sampled) bool { return p.Shape.FirstPerson }))
	// People tell of going to a concert in the first person too, but that is on a day that they did not choose.
	if slices.Contains([]string{"Concert", "Sports", "Wrestling", "Holiday"}, desc.Type) {
		v.Add("public: in the first person, of a fixture", describe.ShareOf(posts, func(p count.Sampled) bool { return p.Shape.FirstPerson }))
	}
	v.Add("public: replies", describe.ShareOf(posts, func(p count.Sampled) bool { return p.Shape.Reply }))
	v.Add("public: questions", describe.ShareOf(posts, func(p count.Sampled) bool { return p.Shape.Question }))
	v.Add("public: many hashtags", describe.ShareOf(posts, func(p count.Sampled) bool { return p.Shape.Hashtags >= 3 }))
	v.Add("public: long posts", describe.ShareOf(posts, func(p count.Sampled) bool { return p.Shape.Words >= 30 }))
	for _, c := range wordFeatures {
		v.Add(c.name, describe.ShareOf(posts, func(p count.Sampled) bool {
			return slices.ContainsFunc(p.Keywords, func(w keyword.Hash) bool { return lexicon.ClassesOf(w)&c.class != 0 })
		}))
	}
}
