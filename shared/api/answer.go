package api

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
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
	static      bool // a file of the page, which must be checked on each use to match the others
}

func jsonAnswer(value any) (answer, error) {
	body, err := json.Marshal(value)
	return answer{contentType: jsonType, body: append(body, '\n')}, err
}

// handle makes a handler of a function that answers requests of one method.
func (s *server) handle(method string, respond func(*http.Request) (answer, error)) http.HandlerFunc {
	allowed := method
	if method == http.MethodGet {
		allowed = "GET, HEAD"
	}
	return func(w http.ResponseWriter, r *http.Request) {
		if err := s.checkHost(r); err != nil {
			s.fail(w, r, err)
			return
		}
		if r.Method != method && (method != http.MethodGet || r.Method != http.MethodHead) {
			w.Header().Set("Allow", allowed)
			s.fail(w, r, Refuse(http.StatusMethodNotAllowed, "this route takes %s", allowed))
			return
		}
		a, err := respond(r)
		if err != nil {
			s.fail(w, r, err)
			return
		}
		s.send(w, r, a)
	}
}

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
	if status != http.StatusOK || r.Method == http.MethodPost {
		header.Set("Cache-Control", "no-store")
	} else {
		// The tag is weak because the compressed body shares it.
		tag := fmt.Sprintf(`"%016x"`, xxh3.Hash(a.body))
		header.Set("ETag", "W/"+tag)
		header.Set("Cache-Control", s.cacheControl(a))
		if held := r.Header.Get("If-None-Match"); held == "*" || strings.Contains(held, tag) {
			w.WriteHeader(http.StatusNotModified)
			return
		}
	}
	header.Set("Content-Type", a.contentType)
	header.Set("Content-Length", strconv.Itoa(len(a.body)))
	w.WriteHeader(status)
	if r.Method != http.MethodHead {
		_, _ = w.Write(a.body) // a client that has left needs no answer
	}
}

func (s *server) openToAll() bool { return s.Public && s.Token == "" }

func (s *server) cacheControl(a answer) string {
	audience := "private"
	if s.openToAll() {
		audience = "public"
	}
	if a.static || s.MaxAge <= 0 {
		return audience + ", no-cache"
	}
	return fmt.Sprintf("%s, max-age=%.0f", audience, s.MaxAge.Seconds())
}
