package api

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"
)

// These limits bound the server's memory, however many clients call at once. Only a few requests are
// worked on at a time, and the others wait for a turn. A request has its turn only while the server
// works on it, and not while its body or answer travels, so a slow client does not block others.
const (
	readTurns, uploadTurns = 4, 2
	// maxHeldBytes is for the uploads being received, and as much again for the answers being sent.
	maxHeldBytes = 96 << 20
	// An answer or upload of at most smallBytes does not count against maxHeldBytes.
	smallBytes = 64 << 10
	// stallTimeout is how long a client may send or take nothing.
	stallTimeout = 20 * time.Second
)

type load struct {
	reads, uploads     *semaphore.Weighted // turns
	receiving, sending *semaphore.Weighted // bytes
}

func newLoad() load {
	return load{
		semaphore.NewWeighted(readTurns), semaphore.NewWeighted(uploadTurns),
		semaphore.NewWeighted(maxHeldBytes), semaphore.NewWeighted(maxHeldBytes),
	}
}

var errBusy = Refuse(http.StatusServiceUnavailable, "the server is busy with other large requests; try again in a moment")

// inTurn makes a route wait until few others are being worked on.
func (s *server) inTurn(respond responder) responder {
	return func(r *http.Request) (answer, error) {
		return takeTurn(r.Context(), s.reads, func() (answer, error) { return respond(r) })
	}
}

func takeTurn[T any](ctx context.Context, turns *semaphore.Weighted, work func() (T, error)) (none T, _ error) {
	if err := turns.Acquire(ctx, 1); err != nil {
		return none, err
	}
	defer turns.Release(1)
	return work()
}

// heldBody wraps a request's body. It counts the bytes against maxHeldBytes, and fails if the client stalls.
type heldBody struct {
	io.ReadCloser
	connection *http.ResponseController
	room       *semaphore.Weighted
	read, held int64
}

func (b *heldBody) Read(p []byte) (int, error) {
	_ = b.connection.SetReadDeadline(time.Now().Add(stallTimeout)) // this fails on Lambda, which has no connection
	n, err := b.ReadCloser.Read(p)
	if b.read += int64(n); b.read > smallBytes {
		if !b.room.TryAcquire(int64(n)) {
			return 0, errBusy
		}
		b.held += int64(n)
	}
	if errors.Is(err, io.EOF) {
		// A deadline that passed while the request waits for its turn would cancel it.
		_ = b.connection.SetReadDeadline(time.Time{})
	}
	return n, err
}

// readBody reads a whole body before any of it is used, so that a refused request changes nothing.
func readBody(r *http.Request, limit int64) ([]byte, error) {
	tooLarge := Refuse(http.StatusRequestEntityTooLarge, "larger than %d KB", limit>>10).about("body")
	if r.ContentLength > limit {
		return nil, tooLarge
	}
	body, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, limit))
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		return nil, tooLarge
	case err != nil && !errors.Is(err, errBusy):
		return nil, badParam("body", "%v", err)
	}
	return body, err
}

// writeBody sends an answer in parts, and gives up on a client that stops taking them.
func writeBody(w http.ResponseWriter, body []byte) {
	connection := http.NewResponseController(w)
	for part := range slices.Chunk(body, smallBytes) {
		_ = connection.SetWriteDeadline(time.Now().Add(stallTimeout))
		if _, err := w.Write(part); err != nil {
			return // a client that has left needs no answer
		}
	}
}
