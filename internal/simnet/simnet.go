// Package simnet runs a test on a simulated clock and network. The clock moves only when every
// goroutine waits, so a time-out is exact and takes no real time, however busy the machine is.
package simnet

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// listeners holds the running servers by address.
var (
	listeners sync.Map
	lastPort  atomic.Int32
)

// Run runs a test in which http.DefaultTransport reaches only the servers that Serve starts.
// The clock starts on 11 March 2026, after the invented posts. The test must not run in parallel with others.
func Run(t *testing.T, test func(*testing.T)) {
	defer func(usual http.RoundTripper) { http.DefaultTransport = usual }(http.DefaultTransport)
	synctest.Test(t, func(t *testing.T) {
		http.DefaultTransport = &http.Transport{DialContext: dial, DisableKeepAlives: true}
		time.Sleep(time.Until(time.Date(2026, time.March, 11, 12, 0, 0, 0, time.UTC)))
		test(t)
	})
}

// Serve runs a server until the test ends, and returns its URL.
func Serve(t *testing.T, handler http.Handler) string {
	l := &listener{address: net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: int(lastPort.Add(1))}, dialled: make(chan net.Conn)}
	l.open, l.close = context.WithCancel(context.Background())
	listeners.Store(l.Addr().String(), l)
	server := &httptest.Server{Listener: l, Config: &http.Server{Handler: handler}} //nolint:gosec // its only client is the test
	server.Start()
	t.Cleanup(server.Close)
	return server.URL
}

func dial(_ context.Context, _, address string) (net.Conn, error) {
	if l, ok := listeners.Load(address); ok {
		client, server := net.Pipe()
		select {
		case l.(*listener).dialled <- server:
			return client, nil
		case <-l.(*listener).open.Done():
		}
	}
	return nil, errors.New("connection refused")
}

type listener struct {
	address net.TCPAddr
	dialled chan net.Conn
	open    context.Context
	close   func()
}

func (l *listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.dialled:
		return conn, nil
	case <-l.open.Done():
		return nil, net.ErrClosed
	}
}

func (l *listener) Addr() net.Addr { return &l.address }

func (l *listener) Close() error {
	l.close()
	return nil
}
