package api

import (
	"crypto/sha256"
	"crypto/subtle"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// onLoopback reports whether the request came in on a loopback address.
func onLoopback(r *http.Request) bool {
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ok && local.IP.IsLoopback()
}

// checkHost stops a web site from reading a local calendar by pointing its own name at 127.0.0.1.
func (s *server) checkHost(r *http.Request) error {
	if !onLoopback(r) || namesThisMachine(r) ||
		slices.ContainsFunc(s.Hosts, func(host string) bool { return strings.EqualFold(host, hostOf(r)) }) {
		return nil
	}
	return Refuse(http.StatusForbidden, "%.80q is not this server's name; use localhost, or serve with --allow-host", r.Host).about("Host")
}

func hostOf(r *http.Request) string { return (&url.URL{Host: r.Host}).Hostname() }

func namesThisMachine(r *http.Request) bool {
	ip := net.ParseIP(hostOf(r))
	return strings.EqualFold(hostOf(r), "localhost") || ip.IsLoopback() || ip.IsUnspecified()
}

// authorised puts the checks of token and origin before a route.
func (s *server) authorised(respond func(*http.Request) (answer, error)) func(*http.Request) (answer, error) {
	origins := http.NewCrossOriginProtection()
	return func(r *http.Request) (answer, error) {
		if !s.hasToken(r) {
			return answer{}, Refuse(http.StatusUnauthorized, "missing or wrong; send it as a bearer token or as ?token=").about("token")
		}
		if origins.Check(r) != nil {
			return answer{}, Refuse(http.StatusForbidden, "another site may not write here").about("Origin")
		}
		if r.Method == http.MethodPost && !s.mayWrite(r) {
			return answer{}, Refuse(http.StatusForbidden, "without a token, only this machine may write, and only to a server that is not public or behind a proxy")
		}
		return respond(r)
	}
}

func (s *server) mayWrite(r *http.Request) bool { return s.Token != "" || s.fromThisMachine(r) }

// fromThisMachine reports whether the client is surely local. A reverse proxy's requests come in on
// loopback too, perhaps with a local Host, so any sign of one counts against it.
func (s *server) fromThisMachine(r *http.Request) bool {
	proxied := s.Public || len(s.Hosts) > 0 || r.Header.Get("Forwarded") != "" || r.Header.Get("X-Forwarded-For") != ""
	return !proxied && onLoopback(r) && namesThisMachine(r)
}

func (s *server) hasToken(r *http.Request) bool {
	if s.Token == "" {
		return true
	}
	given := r.URL.Query().Get("token")
	if scheme, bearer, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		given = bearer
	}
	// Hashes are of one length, so the time taken does not tell the token's.
	got, want := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(s.Token))
	return subtle.ConstantTimeCompare(got[:], want[:]) == 1
}
