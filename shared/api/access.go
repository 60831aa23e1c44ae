package api

import (
	"cmp"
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

// checkHost prevents DNS rebinding, in which a web site points its own name at 127.0.0.1 to read a local server.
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
func (s *server) authorised(respond responder) responder {
	origins := http.NewCrossOriginProtection()
	return func(r *http.Request) (answer, error) {
		if !s.hasToken(r) {
			return answer{}, Refuse(http.StatusUnauthorized, "missing or wrong; send it as a bearer token or as ?token=").about("token")
		}
		if origins.Check(r) != nil {
			return answer{}, Refuse(http.StatusForbidden, "another site may not write here").about("Origin")
		}
		switch {
		case r.Method == http.MethodPatch && !s.mayEdit(r):
			return answer{}, Refuse(http.StatusForbidden, "correcting an entry takes the write token, as a bearer token; on a server with no token, this machine may do it")
		case r.URL.Path == "/v1/posts" && !s.mayAdd(r), r.Method == http.MethodPost && !s.mayTag(r):
			return answer{}, Refuse(http.StatusForbidden, "this takes the write token, if the server has one; with no token, only this machine may write, and only to a server that is not public or behind a proxy")
		}
		return respond(r)
	}
}

// mayEdit reports whether a request may correct entries. The read token is not enough, since every subscriber has it.
func (s *server) mayEdit(r *http.Request) bool {
	return s.hasWriteToken(r) || s.MayEdit != nil && s.MayEdit(r) || s.Token == "" && s.WriteToken == "" && s.fromThisMachine(r)
}

func (s *server) mayAdd(r *http.Request) bool {
	return s.hasWriteToken(r) || s.WriteToken == "" && s.mayTag(r)
}

// mayTag reports whether a request may use the tagger. It assumes that hasToken has passed.
func (s *server) mayTag(r *http.Request) bool {
	return s.Token != "" || s.hasWriteToken(r) || s.fromThisMachine(r)
}

// fromThisMachine reports whether the client is surely local. A reverse proxy's requests come in on
// loopback too, perhaps with a local Host, so the answer is no if there is any sign of a proxy.
func (s *server) fromThisMachine(r *http.Request) bool {
	proxied := s.Public || len(s.Hosts) > 0 || r.Header.Get("Forwarded") != "" || r.Header.Get("X-Forwarded-For") != ""
	return !proxied && onLoopback(r) && namesThisMachine(r)
}

// hasToken reports whether a request may read.
func (s *server) hasToken(r *http.Request) bool {
	return s.Token == "" || s.hasWriteToken(r) || sameSecret(cmp.Or(bearerToken(r), r.URL.Query().Get("token")), s.Token)
}

func (s *server) hasWriteToken(r *http.Request) bool {
	return s.WriteToken != "" && sameSecret(bearerToken(r), s.WriteToken)
}

func bearerToken(r *http.Request) string {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return token
	}
	return ""
}

// sameSecret compares in constant time. It compares hashes, so that the time does not reveal the secret's length either.
func sameSecret(given, secret string) bool {
	got, want := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(secret))
	return subtle.ConstantTimeCompare(got[:], want[:]) == 1
}
