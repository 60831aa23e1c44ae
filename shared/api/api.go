// Package api serves a calendar over HTTP: JSON routes, feeds and the web page. The same handler
// runs in `twical serve` and behind API Gateway, and it links no tagger and no store.
package api

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"slices"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"twical/shared/calendar"
	"twical/shared/post"
)

// Options set who may do what. The zero value serves a read-only calendar to whoever reaches it.
type Options struct {
	// Public leaves the text of posts out of every answer, and lets shared caches and other sites
	// read the answers.
	Public bool
	// Token, if set, is a secret that requests must carry as a bearer token or as ?token=.
	Token string
	// WriteToken, if set, is the secret that corrects entries and adds posts. It also does all that
	// Token does, and is taken only as a bearer token, which keeps it out of addresses and logs.
	WriteToken string
	// MayEdit, if set, reports whether a gateway in front has vouched that a request may correct entries.
	MayEdit func(*http.Request) bool
	// Hosts are the names, besides localhost, by which a loopback listener may be addressed.
	Hosts []string
	// MaxAge is how long a client may reuse an answer before it asks whether it has changed.
	MaxAge time.Duration

	// AddPosts, if set, serves POST /v1/posts. It returns once the posts in body are durable.
	AddPosts func(ctx context.Context, body []byte) (Receipt, error)
	// Tag, if set, serves POST /v1/tag and the page's paste box. It returns the JSON of the tagged post.
	Tag func(p *post.Post) (json.RawMessage, error)

	// Sample makes the page say that the posts are invented.
	Sample bool
	// Now is the clock, whose zone decides what "today" is. The default is time.Now.
	Now func() time.Time
	// Log gets the errors that are not the client's fault. The default is slog.Default().
	Log *slog.Logger
}

type server struct {
	Options
	load
	reader calendar.Reader
	desk   calendar.Desk // nil if the reader is not a store
}

type responder func(*http.Request) (answer, error)

// route answers the requests that match a pattern of http.ServeMux.
type route struct {
	method, path string
	params       []string // the query parameters that it takes
	answer       responder
}

func (s *server) routes() []route {
	filterParams := calendar.FilterParams()
	queryParams := slices.Concat(filterParams, []string{"top", "best", "starting", "evidence"})
	routes := []route{
		{http.MethodGet, "/v1/events", append([]string{"skip"}, queryParams...), s.inTurn(s.events)},
		{http.MethodGet, "/v1/events.ics", queryParams, s.inTurn(s.ics)},
		{http.MethodGet, "/v1/events.atom", queryParams, s.inTurn(s.atom)},
		{http.MethodGet, "/v1/events.csv", queryParams, s.inTurn(s.csv)},
		{http.MethodGet, "/v1/events/{id}", nil, s.entry},
		{http.MethodGet, "/v1/types", nil, s.types},
		{http.MethodGet, "/v1/status", nil, s.status},
		{http.MethodGet, "/openapi.json", nil, specification},
	}
	if s.desk != nil {
		routes = append(routes,
			route{http.MethodGet, "/v1/changes", append([]string{"since", "limit"}, filterParams...), s.inTurn(s.changes)},
			route{http.MethodGet, "/v1/changes.atom", append([]string{"since"}, filterParams...), s.inTurn(s.changesAtom)},
			route{http.MethodGet, "/v1/events/{id}/history", nil, s.inTurn(s.history)},
			route{http.MethodGet, "/v1/events/{id}/posts", []string{"cursor", "limit"}, s.inTurn(s.entryPosts)},
			route{http.MethodGet, "/v1/corrections", nil, s.inTurn(s.corrections)},
			route{http.MethodPatch, "/v1/events/{id}", nil, s.edit},
		)
	}
	if s.AddPosts != nil {
		routes = append(routes, route{http.MethodPost, "/v1/posts", nil, s.addPosts})
	}
	if s.Tag != nil {
		routes = append(routes, route{http.MethodPost, "/v1/tag", nil, s.tag})
	}
	return routes
}

// New returns the handler. Its links are all relative, so it works under any path prefix that the
// caller strips. It compresses answers for clients that accept it. If the reader is a calendar.Desk,
// the handler also serves changes, posts and corrections.
func New(reader calendar.Reader, options Options) http.Handler {
	if options.Now == nil {
		options.Now = time.Now
	}
	if options.Log == nil {
		options.Log = slog.Default()
	}
	s := &server{Options: options, load: newLoad(), reader: reader}
	s.desk, _ = reader.(calendar.Desk)

	byPath := map[string]methods{}
	for _, r := range s.routes() {
		if byPath[r.path] == nil {
			byPath[r.path] = methods{}
		}
		byPath[r.path][r.method] = s.authorised(withParams(r.params, r.answer))
	}
	// The page's own files hold no data, and a browser cannot add a token to a script's address.
	byPath["/assets/{file}"] = methods{http.MethodGet: asset}
	byPath["/{$}"] = methods{http.MethodGet: s.page}

	mux := http.NewServeMux()
	for path, taken := range byPath {
		mux.Handle(path, s.handle(taken))
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		s.fail(w, r, Refuse(http.StatusNotFound, "no such route; openapi.json lists the routes"))
	})
	return gzhttp.GzipHandler(mux)
}

func (s *server) today() post.Day { return post.DayOf(s.Now()) }
