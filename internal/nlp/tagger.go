package nlp

import (
	"iter"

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

// Tagger runs every stage on posts. It serves one goroutine.
type Tagger struct {
	models   *Models
	options  Options
	taggers  map[string]*languageTagger // made on first use
	last     *languageTagger            // the latest of them to be used
	features []uint32
	// group holds the posts that are being tagged, and beyond its length the spare jobs.
	group []*job
}

// groupSize is how many posts go through a stage before the next one starts. The code and tables of
// all the stages do not fit the processor's fastest caches, and those of one stage do.
const groupSize = 16

// longText is the length in bytes past which a post is tagged alone, so that only one job's buffers grow large.
const longText = 4 << 10

// job is one post on its way through the stages.
type job struct {
	doc       doc.Doc
	tokenizer token.Tokenizer
	resolver  *temporal.Resolver
	tagger    *languageTagger // nil if the post is not to be tagged
}

type languageTagger struct {
	*tagger.Tagger
	lang   string
	models *Language
	places *place.Finder
	tagged int // posts
}

// warmAfter is how many posts show that an input is long enough to repay Language.warmed.
const warmAfter = 5000

func (l *languageTagger) tag(d *doc.Doc) {
	if l.tagged++; l.tagged == warmAfter && l.models.warmed != nil {
		l.Tagger = l.models.warmed().NewTagger()
	}
	l.Tag(d)
}

// NewTagger returns a tagger for one goroutine.
func (m *Models) NewTagger(o Options) *Tagger {
	return &Tagger{models: m, options: o, taggers: map[string]*languageTagger{}}
}

// Tag returns all that is found in a post. The Doc is valid until the next call.
func (t *Tagger) Tag(p *post.Post) *doc.Doc { return t.tagOne(p, false) }

// TagDated is Tag for a caller that wants only posts with a date. It gives the same dates, but
// leaves a post that cannot have one with only its tokens.
func (t *Tagger) TagDated(p *post.Post) *doc.Doc { return t.tagOne(p, true) }

// TagAll is Tag for many posts, and faster. It visits their Docs in order, each valid during the call.
// It reads a few posts ahead, so they must stay as they are until it returns.
func (t *Tagger) TagAll(posts iter.Seq[*post.Post], visit func(*doc.Doc)) {
	t.tagAll(posts, visit, false)
}

// TagAllDated is TagAll with TagDated's economy. A post that is left with only its tokens may be visited before its turn.
func (t *Tagger) TagAllDated(posts iter.Seq[*post.Post], visit func(*doc.Doc)) {
	t.tagAll(posts, visit, true)
}

func (t *Tagger) tagOne(p *post.Post, onlyDated bool) *doc.Doc {
	j := t.start(p, onlyDated)
	t.group = append(t.group, j)
	t.finishGroup(func(*doc.Doc) {}, onlyDated)
	return &j.doc
}

func (t *Tagger) tagAll(posts iter.Seq[*post.Post], visit func(*doc.Doc), onlyDated bool) {
	for p := range posts {
		if len(t.group) == groupSize || len(p.Text) > longText {
			t.finishGroup(visit, onlyDated)
		}
		if j := t.start(p, onlyDated); onlyDated && j.tagger == nil {
			visit(&j.doc)
		} else {
			t.group = append(t.group, j)
		}
	}
	t.finishGroup(visit, onlyDated)
}

// start gives the first spare job a post, with its tokens and language.
func (t *Tagger) start(p *post.Post, onlyDated bool) *job {
	if t.group == nil {
		t.group = make([]*job, 0, groupSize)
	}
	spare := &t.group[:len(t.group)+1][len(t.group)]
	if *spare == nil {
		*spare = &job{resolver: temporal.NewResolver(t.options)}
	}
	j := *spare
	d := &j.doc
	*d = doc.Doc{Post: p, Tokens: j.tokenizer.Split(p.Text), POS: d.POS[:0], Entities: d.Entities[:0], Events: d.Events[:0], Dates: d.Dates[:0], Places: d.Places[:0]}
	d.Lang, d.Supported = language.Of(p.Lang, d.Tokens)
	if j.tagger = t.taggerOf(d.Lang); j.tagger == nil || !d.Supported {
		j.tagger, d.Supported, d.Tokens = nil, false, nil
	} else if onlyDated && !j.resolver.MayHaveDate(d) {
		j.tagger = nil
	}
	return j
}

// taggerOf returns nil for a language without models.
func (t *Tagger) taggerOf(lang string) *languageTagger {
	if t.last != nil && t.last.lang == lang {
		return t.last
	}
	l := t.models.languages[lang]
	if l == nil {
		return nil
	}
	if t.last = t.taggers[lang]; t.last == nil {
		t.last = &languageTagger{lang: lang, Tagger: l.Taggers.NewTagger(), models: l}
		if t.taggers[lang] = t.last; l.Places != nil {
			t.last.places = l.Places.NewFinder()
		}
	}
	return t.last
}

// finishGroup takes the group through the other stages, and empties it.
func (t *Tagger) finishGroup(visit func(*doc.Doc), screened bool) {
	group := t.group
	t.group = group[:0]
	for _, j := range group {
		if j.tagger != nil {
			j.tagger.tag(&j.doc)
			t.classify(j.tagger, &j.doc)
		}
	}
	for _, j := range group {
		if j.tagger != nil && screened {
			j.resolver.ResolveScreened(&j.doc)
		} else if j.tagger != nil {
			j.resolver.Resolve(&j.doc)
		}
	}
	for _, j := range group {
		if len(j.doc.Dates) > 0 && j.tagger.places != nil {
			j.tagger.places.Find(&j.doc)
		}
	}
	for _, j := range group {
		visit(&j.doc)
	}
}

// classify says whether the post that was just tagged is an event message. With a classifier, it makes the
// phrases agree with the verdict: an event message has at least its likeliest one, and any other message has none.
func (t *Tagger) classify(l *languageTagger, d *doc.Doc) {
	if l.models.Classifier == nil {
		d.IsEvent = len(d.Events) > 0
		return
	}
	likeliest, margin := l.LikeliestEvent()
	t.features = detect.AppendFeatures(t.features[:0], d)
	d.IsEvent = likeliest.End > 0 && l.models.Classifier.LogOdds(t.features, margin) > 0
	if !d.IsEvent {
		d.Events = d.Events[:0]
	} else if len(d.Events) == 0 {
		d.Events = append(d.Events, likeliest)
	}
}
