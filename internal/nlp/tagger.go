package nlp

import (
	"twical/internal/nlp/detect"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/language"
	"twical/internal/nlp/place"
	"twical/internal/nlp/tagger"
	"twical/internal/nlp/temporal"
	"twical/internal/nlp/token"
	"twical/shared/post"
)

// Options says how to read dates.
type Options = temporal.Options

// Tagger runs every stage on a post. It serves one goroutine.
type Tagger struct {
	tokenizer token.Tokenizer
	taggers   map[string]*languageTagger
	current   *languageTagger // of the post in doc
	features  []uint32
	resolver  *temporal.Resolver
	doc       doc.Doc
}

type languageTagger struct {
	*tagger.Tagger
	classifier detect.Model
	places     *place.Finder
}

// NewTagger returns a tagger for one goroutine.
func (m *Models) NewTagger(o Options) *Tagger {
	t := &Tagger{taggers: map[string]*languageTagger{}, resolver: temporal.NewResolver(o)}
	for lang, l := range m.languages {
		t.taggers[lang] = &languageTagger{Tagger: l.Taggers.NewTagger(), classifier: l.Classifier}
		if l.Places != nil {
			t.taggers[lang].places = l.Places.NewFinder()
		}
	}
	return t
}

// Tag returns all that is found in a post. The Doc is valid until the next call.
func (t *Tagger) Tag(p *post.Post) *doc.Doc {
	if t.split(p); t.doc.Supported {
		t.annotate(t.resolver.Resolve)
	}
	return &t.doc
}

// TagDated is Tag for a caller that wants only posts with a date. It gives the same dates, but
// leaves a post that cannot have one with only its tokens.
func (t *Tagger) TagDated(p *post.Post) *doc.Doc {
	if t.split(p); t.doc.Supported && t.resolver.MayHaveDate(t.doc.Lang, t.doc.Tokens) {
		t.annotate(t.resolver.ResolveScreened)
	}
	return &t.doc
}

// split starts a new Doc with the post's tokens and language.
func (t *Tagger) split(p *post.Post) {
	d := &t.doc
	*d = doc.Doc{Post: p, Tokens: t.tokenizer.Split(p.Text), POS: d.POS[:0], Entities: d.Entities[:0], Events: d.Events[:0], Dates: d.Dates[:0], Places: d.Places[:0]}
	d.Lang, d.Supported = language.Of(p.Lang, d.Tokens)
	if t.current = t.taggers[d.Lang]; t.current == nil || !d.Supported {
		d.Supported, d.Tokens = false, nil
	}
}

func (t *Tagger) annotate(resolveDates func(*doc.Doc)) {
	d := &t.doc
	t.current.Tag(d)
	if t.current.classifier == nil {
		d.IsEvent = len(d.Events) > 0
	} else {
		t.classify()
	}
	if resolveDates(d); len(d.Dates) > 0 && t.current.places != nil {
		t.current.places.Find(d)
	}
}

// classify gives the classifier's verdict, and makes the phrases agree with it: an event message
// has at least its likeliest one, and any other message has none.
func (t *Tagger) classify() {
	d := &t.doc
	likeliest, margin := t.current.LikeliestEvent()
	t.features = detect.AppendFeatures(t.features[:0], d)
	d.IsEvent = likeliest.End > 0 && t.current.classifier.LogOdds(t.features, margin) > 0
	if !d.IsEvent {
		d.Events = d.Events[:0]
	} else if len(d.Events) == 0 {
		d.Events = append(d.Events, likeliest)
	}
}
