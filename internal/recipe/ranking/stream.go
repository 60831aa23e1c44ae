// Package ranking holds the model-labelled verdicts on calendar entries, and pairs them with the
// entries that the corpora give today. The ranking is fitted on these pairs, and measured by them.
package ranking

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/internal/merge"
	"twical/internal/nlp/detect"
	"twical/internal/nlp/doc"
	"twical/internal/rank"
	"twical/internal/recipe/public"
	"twical/internal/recipe/streams"
	"twical/shared/calendar"
	"twical/shared/post"
)

// Stream is the tagged posts of one corpus, from which the calendar of any stretch can be made.
type Stream struct {
	Records []mention.Record
	Texts   []mention.Text // one for each record
	// First and Last are the times of its oldest and newest posts.
	First, Last time.Time
}

// Stretch is the posts written from one time up to another. The zero value is all of them.
type Stretch struct{ From, To time.Time }

func (s Stretch) holds(t time.Time) bool {
	return !t.Before(s.From) && (s.To.IsZero() || t.Before(s.To))
}

// Corpora returns the stream with a name such as "congress-2020".
type Corpora func(name string) (*Stream, error)

// OpenCorpora returns the corpora in the streams folder of data. Each is tagged when it is first asked for.
func OpenCorpora(ctx context.Context, data string, tag func(*post.Post) *doc.Doc) Corpora {
	return remembered(func(name string) (*Stream, error) { return readStream(ctx, data, name, tag, nil) })
}

// OpenHeldOut is like OpenCorpora, but each corpus's posts are rated by a model of publicity that was fitted
// without them. The shipped model was fitted on these posts, so it would do better here than on a user's.
func OpenHeldOut(ctx context.Context, data string, tag func(*post.Post) *doc.Doc) Corpora {
	labelled := sync.OnceValues(func() ([]public.Labelled, error) { return public.Read(ctx, data, tag) })
	return remembered(func(name string) (*Stream, error) {
		posts, err := labelled()
		if err != nil {
			return nil, err
		}
		return readStream(ctx, data, name, tag, public.Fit(posts, name))
	})
}

func remembered(read Corpora) Corpora {
	known := map[string]*Stream{}
	return func(name string) (_ *Stream, err error) {
		if known[name] == nil {
			known[name], err = read(name)
		}
		return known[name], err
	}
}

// readStream tags a corpus. A rater that is not nil replaces the ratings of the shipped model of publicity.
func readStream(ctx context.Context, data, name string, tag func(*post.Post) *doc.Doc, rater detect.Model) (*Stream, error) {
	s, now := &Stream{}, time.Now()
	var batch mention.Batch
	err := streams.Each(ctx, data, name, func(p *post.Post) error {
		var tagged *doc.Doc
		before := len(batch.Records)
		batch.Add([]post.Post{*p}, mention.OneByOne(func(p *post.Post) *doc.Doc { tagged = tag(p); return tagged }), now)
		if len(batch.Records) > before && rater != nil {
			batch.Records[before].RateDates(tagged, rater)
		}
		if s.First.IsZero() || p.CreatedAt.Before(s.First) {
			s.First = p.CreatedAt
		}
		if p.CreatedAt.After(s.Last) {
			s.Last = p.CreatedAt
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	s.Records, s.Texts = batch.Records, batch.Texts
	return s, nil
}

func (s *Stream) shortlists(stretch Stretch) []count.Shortlist {
	within := slices.DeleteFunc(slices.Clone(s.Records), func(r mention.Record) bool { return !stretch.holds(r.CreatedAt) })
	return count.Shortlists(within, nil)
}

// stories returns all stories of a stretch.
func (s *Stream) stories(stretch Stretch) (stories []*merge.Story) {
	lists := s.shortlists(stretch)
	merger := merge.New(lists)
	for _, day := range count.DaysOf(lists) {
		stories = append(stories, merger.Stories(day)...)
	}
	return stories
}

// Calendar returns all entries of a stretch with their evidence, highest first.
func (s *Stream) Calendar(stretch Stretch, o rank.Options) []calendar.Detail {
	lists := s.shortlists(stretch)
	details := rank.Rank(lists, count.DaysOf(lists), o)
	texts := make(map[mention.PostKey]mention.Text, len(s.Records))
	for i := range s.Records {
		texts[s.Records[i].Key()] = s.Texts[i]
	}
	for i := range details {
		rank.FillEvidence(&details[i], func(key mention.PostKey) (text, url string, ok bool) {
			found, ok := texts[key]
			return found.Body, found.URL, ok
		})
	}
	slices.SortFunc(details, HigherFirst)
	return details
}

// HigherFirst orders entries by descending score.
func HigherFirst(a, b calendar.Detail) int {
	return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Date, b.Date), strings.Compare(a.Entity, b.Entity))
}
