package api

import (
	"errors"
	"io"
	"net/http"
	"strings"
)

const (
	// MaxPostsBytes limits the body of POST /v1/posts. It is twice the largest record.
	MaxPostsBytes = 32 << 20
	// maxUploads bounds the memory that bodies take. Further requests wait their turn.
	maxUploads = 4
)

// Receipt says what became of the records in a request to POST /v1/posts.
type Receipt struct {
	Accepted int `json:"accepted"` // posts and deletes, duplicates included
	Skipped  int `json:"skipped"`
	// Problems gives the line and cause for the first records that were skipped.
	Problems []string `json:"problems"`
}

func (s *server) addPosts(r *http.Request) (answer, error) {
	select {
	case s.uploads <- struct{}{}:
		defer func() { <-s.uploads }()
	case <-r.Context().Done():
		return answer{}, r.Context().Err()
	}
	body, err := readBody(r, MaxPostsBytes)
	if err != nil {
		return answer{}, err
	}
	receipt, err := s.AddPosts(r.Context(), body)
	if err != nil {
		return answer{}, err
	}
	if receipt.Accepted == 0 {
		return answer{}, badParam("body", "%s", strings.Join(append([]string{"no post was read"}, receipt.Problems...), "; "))
	}
	receipt.Problems = orEmpty(receipt.Problems)
	return jsonAnswer(receipt)
}

// readBody reads a whole body before any of it is used, so that a refused request changes nothing.
func readBody(r *http.Request, limit int64) ([]byte, error) {
	tooLarge := Refuse(http.StatusRequestEntityTooLarge, "larger than %d KB", limit>>10).about("body")
	if r.ContentLength > limit {
		return nil, tooLarge
	}
	body, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, limit))
	if errors.As(err, new(*http.MaxBytesError)) {
		return nil, tooLarge
	} else if err != nil {
		return nil, badParam("body", "%v", err)
	}
	return body, nil
}
