package api

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"
)

const jsonType = "application/json"

// answer is a whole response. It is built before anything is sent, so an error never follows a 200.
type answer struct {
	status      int // 200 if zero
	contentType string
	body        []byte
	static      bool // it changes only with a new release, and a cache must revalidate it on each use
	immutable   bool // its address holds its hash, and it holds no data
	personal    bool // it depends on the client's rights, so no cache may keep it
}

func jsonAnswer(value any) (answer, error) {
	body, err := json.Marshal(value)
	return answer{contentType: jsonType, body: append(body, '\n')}, err
}

// methods holds what answers each method of one path.
type methods map[string]responder

func (m methods) String() string {
	return strings.Replace(strings.Join(slices.Sorted(maps.Keys(m)), ", "), "GET", "GET, HEAD", 1)
}

func (s *server) handle(taken methods) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := s.checkHost(r); err != nil {
			s.fail(w, r, err)
			return
		}
		respond := taken[r.Method]
		if r.Method == http.MethodHead {
			respond = taken[http.MethodGet]
		}
		if respond == nil {
			w.Header().Set("Allow", taken.String())
			s.fail(w, r, Refuse(http.StatusMethodNotAllowed, "this route takes %s", taken))
			return
		}
		body := &heldBody{ReadCloser: r.Body, connection: http.NewResponseController(w), room: s.receiving}
		r.Body = body
		defer func() { s.receiving.Release(body.held) }()

		a, err := respond(r)
		if size := int64(cap(a.body)); err == nil && size > smallBytes {
			if err = errBusy; s.sending.TryAcquire(size) {
				err = nil
				defer s.sending.Release(size)
			}
		}
		if err != nil {
			s.fail(w, r, err)
			return
		}
		s.send(w, r, a)
	}
}

func isRead(r *http.Request) bool { return r.Method == http.MethodGet || r.Method == http.MethodHead }

func (s *server) send(w http.ResponseWriter, r *http.Request, a answer) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentSecurityPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	if s.openToAll() {
		header.Set("Access-Control-Allow-Origin", "*")
	}

	status := cmp.Or(a.status, http.StatusOK)
	if status == http.StatusUnauthorized {
		header.Set("WWW-Authenticate", `Bearer realm="twical"`)
	}
	if status == http.StatusServiceUnavailable {
		header.Set("Retry-After", "2")
	}
	if status != http.StatusOK || !isRead(r) || a.personal {
		header.Set("Cache-Control", "no-store")
	} else {
		// The ETag is weak, because the plain body and the compressed one both have it.
		tag := fmt.Sprintf(`"%016x"`, xxh3.Hash(a.body))
		header.Set("ETag", "W/"+tag)
		header.Set("Cache-Control", s.cacheControl(a))
		if s.WriteToken != "" {
			header.Add("Vary", "Authorization") // the status tells each client its rights
		}
		if held := r.Header.Get("If-None-Match"); held == "*" || strings.Contains(held, tag) {
			w.WriteHeader(http.StatusNotModified)
			return
		}
	}
	header.Set("Content-Type", a.contentType)
	header.Set("Content-Length", strconv.Itoa(len(a.body)))
	w.WriteHeader(status)
	if r.Method != http.MethodHead {
		writeBody(w, a.body)
	}
}

func (s *server) openToAll() bool { return s.Public && s.Token == "" }

func (s *server) cacheControl(a answer) string {
	if a.immutable {
		return "public, max-age=31536000, immutable"
	}
	audience := "private"
	if s.openToAll() {
		audience = "public"
	}
	if a.static || s.MaxAge <= 0 {
		return audience + ", no-cache"
	}
	return fmt.Sprintf("%s, max-age=%.0f", audience, s.MaxAge.Seconds())
}
