package alert

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"twical/shared/calendar"
	"twical/shared/calendar/export"
)

// The types of message.
const (
	TypeChanges = "calendar.changed"
	TypeGap     = "alert.gap" // some changes can no longer be delivered
	TypeTest    = "alert.test"
)

// Message is what a receiver gets, in the form that Standard Webhooks recommends.
type Message struct {
	// ID stays the same when a message is sent again.
	ID        string    `json:"id"`
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	// Text is for people. It is what Slack shows, and the body of an email.
	Text string `json:"text"`
	Data Data   `json:"data"`
}

// Data is the part of a message that is for programs.
type Data struct {
	Alert   string            `json:"alert"`
	Changes []calendar.Change `json:"changes"`
}

func newMessage(s saved, kind string, at time.Time, text string, identity ...string) *Message {
	sum := sha256.Sum256([]byte(s.ID + kind + strings.Join(identity, " ")))
	return &Message{fmt.Sprintf("msg_%x", sum[:16]), kind, at.UTC(), "twical alert " + s.Name + ": " + text, Data{s.Name, []calendar.Change{}}}
}

func changesMessage(s saved, changes []calendar.Change) *Message {
	text := "1 change"
	if len(changes) > 1 {
		text = fmt.Sprint(len(changes), " changes")
	}
	var cursors []string
	for i := range changes {
		text += "\n" + inert(export.ChangeLine(&changes[i]))
		cursors = append(cursors, changes[i].Cursor)
	}
	m := newMessage(s, TypeChanges, changes[len(changes)-1].At, text, cursors...)
	m.Data.Changes = changes
	return m
}

func gapMessage(s saved, cursor string, now time.Time) *Message {
	return newMessage(s, TypeGap, now, "some changes are no longer kept and were not sent, so read the calendar again", cursor)
}

func testMessage(s saved, now time.Time) *Message {
	return newMessage(s, TypeTest, now, "this is a test", rand.Text())
}

var (
	// Chat and mail programs find links and mentions by these marks, and a space after one ends both.
	// A dot or a colon inside a number is left alone, as is a dot before other punctuation.
	linkMarks = regexp.MustCompile(`[@#]\S|\]\(|[.。．｡][^\s\d[:punct:]]|:[^\s\d]|\D:\d`)
	// Slack writes its mentions and links between angle brackets, and others write code between backticks.
	markup = strings.NewReplacer("<", "‹", ">", "›", "`", "'")
)

// inert returns words that came from posts in a form that can neither ping anyone nor become a link.
func inert(words string) string {
	words = markup.Replace(words)
	var out strings.Builder
	for {
		found := linkMarks.FindStringIndex(words)
		if found == nil {
			return out.String() + words
		}
		_, following := utf8.DecodeLastRuneInString(words[:found[1]])
		out.WriteString(words[:found[1]-following] + " ")
		words = words[found[1]-following:]
	}
}
