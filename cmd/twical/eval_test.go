package main

import (
	"strings"
	"testing"
)

func TestEvalScoresLabelledPostsOrNamesTheFault(t *testing.T) {
	const post = `{"lang": "en-US", "text": "We saw Odessa Finchley in concert", "entities": [[7, 22]]}`
	eval := func(status int, content string) string {
		out, said := storeCommand(t, status, "", "eval", savedAs(t, "labelled.jsonl", content))
		return out + said
	}
	wantSaid(t, eval(0, post), "| 1.000 | 1.000 | 1.000 |")
	wantSaid(t, eval(exitFailure, strings.Replace(post, "en-US", "fr", 1)), `"fr", a language without models`)
	wantSaid(t, eval(exitFailure, post[:30]), "labelled.jsonl:1: each record must be a post such as")
}
