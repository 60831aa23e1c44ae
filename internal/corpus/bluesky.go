package corpus

import _ "embed"

// blueskyTest labels 300 random posts of bluesky-firehose-2025 that have a date word. It is
// model-labelled, and for scoring only.
//
//go:embed bluesky.test.jsonl
var blueskyTest []byte

// ReadBlueskyTest reads the test set of recent posts, whose text is in the data folder's stream.
func ReadBlueskyTest(data string) ([]Example, error) {
	posts, err := readStreamFiles(data, "bluesky-firehose-2025")
	if err != nil {
		return nil, err
	}
	return Standoff(posts, blueskyTest)
}
