package api

import (
	"net/http"
	"strings"
)

// MaxPostsBytes limits the body of POST /v1/posts. It is twice the largest record.
const MaxPostsBytes = 32 << 20

// Receipt says what became of the records in a request to POST /v1/posts.
type Receipt struct {
	Accepted int `json:"accepted"` // posts and deletes, duplicates included
	Skipped  int `json:"skipped"`
	// Problems gives the line and cause for the first records that were skipped.
	Problems []string `json:"problems"`
}

func (s *server) addPosts(r *http.Request) (answer, error) {
	body, err := readBody(r, MaxPostsBytes)
	if err != nil {
		return answer{}, err
	}
	receipt, err := takeTurn(r.Context(), s.uploads, func() (Receipt, error) { return s.AddPosts(r.Context(), body) })
	if err != nil {
		return answer{}, err
	}
	if receipt.Accepted == 0 {
		return answer{}, badParam("body", "%s", strings.Join(append([]string{"no post was read"}, receipt.Problems...), "; "))
	}
	receipt.Problems = orEmpty(receipt.Problems)
	return jsonAnswer(receipt)
}
