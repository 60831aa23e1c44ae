package input

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func archiveWithNotes(notes string, texts ...string) map[string]string {
	var tweets []string
	for i, text := range texts {
		tweets = append(tweets, fmt.Sprintf(`{"tweet":{"id_str":"%d","created_at":"Tue Mar 10 14:00:01 +0000 2026","full_text":%q}}`, i+1, text))
	}
	return map[string]string{
		"data/note-tweet.js": "window.YTD.note_tweet.part0 = " + notes,
		"data/tweets.js":     "window.YTD.tweets.part0 = [" + strings.Join(tweets, ",") + "]",
	}
}

func TestAccountArchiveGivesLongPostsWhole(t *testing.T) {
	note := func(clock, text string) string {
		return fmt.Sprintf(`{"noteTweet":{"noteTweetId":"77","createdAt":"2026-03-10T%s.000Z","core":{"text":%q}}}`, clock, text)
	}
	files := archiveWithNotes("["+strings.Join([]string{
		note("14:00:00", "Blue Atlas & friends play on Friday"),
		note("14:00:01", "Tickets at https://t.co/b go on sale on Friday"),
		note("15:00:00", "Doors open on Friday"),
	}, ",")+"]",
		"Blue Atlas &amp; friends… https://t.co/more", "@ann @bo Tickets at https://t.co/a go on…", "Doors open…", "https://t.co/picture",
	)
	want := []string{
		"Blue Atlas & friends play on Friday", "@ann @bo Tickets at https://t.co/b go on sale on Friday", "Doors open…", "https://t.co/picture",
	}
	friday, _ := NewMatcher([]string{"friday"})
	for _, path := range packings(t, files) {
		got := readFiles(t, Options{}, File{Name: path})
		var texts []string
		for _, p := range got.posts {
			texts = append(texts, p.Text)
		}
		if !slices.Equal(texts, want) || got.messages != "" {
			t.Errorf("%s gave %q\n%s", path, texts, got.messages)
		}
		if got := readFiles(t, Options{Match: friday}, File{Name: path}); got.Posts != 2 {
			t.Errorf("%d posts match in their whole text, want 2", got.Posts)
		}
	}
}

func TestDamagedNotesSpareThePosts(t *testing.T) {
	for _, notes := range []string{"", "{}", `[{"noteTweet":{}}`, `[{"noteTweet":{"core"`} {
		got := readFiles(t, Options{}, File{Name: packings(t, archiveWithNotes(notes, "Doors open…"))[0]})
		if got.Posts != 1 || got.FailedFiles != 1 || !strings.Contains(got.messages, "long posts stay cut") {
			t.Errorf("%q gave %+v\n%s", notes, got.Summary, got.messages)
		}
	}
}
