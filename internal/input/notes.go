package input

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"path"
	"path/filepath"
	"strings"
	"time"

	"twical/shared/post"
)

// notesFile holds the whole texts of an account archive's long posts, which its other files have
// cut short. It comes before them in name order.
const notesFile = "note-tweet.js"

const (
	maxNotesBytes = 64 << 20
	// noteSlack is how many seconds a note's time may be from its post's.
	noteSlack = 2
	// maxNotesASecond allows for a thread that is posted at once, and bounds the search for a note.
	maxNotesASecond = 100
)

var errNotes = errors.New("it is damaged or larger than the limit of 64 MB, so the archive's long posts stay cut")

// notes are the texts of one notesFile. A note lacks its post's id, so they are filed by time.
type notes struct {
	folder   string
	bySecond map[int64][]string
}

func (m member) split() (folder, base string) { return path.Split(filepath.ToSlash(m.name)) }

func readNotes(folder string, file io.Reader) (*notes, error) {
	r := bufio.NewReader(io.LimitReader(file, maxNotesBytes))
	if _, err := r.ReadSlice('='); err != nil {
		return nil, errNotes
	}
	list := json.NewDecoder(r)
	if opening, _ := list.Token(); opening != json.Delim('[') {
		return nil, errNotes
	}
	n := &notes{folder, map[int64][]string{}}
	for list.More() {
		var item struct {
			NoteTweet struct {
				CreatedAt time.Time
				Core      struct{ Text string }
			}
		}
		if list.Decode(&item) != nil {
			return nil, errNotes
		}
		if second := item.NoteTweet.CreatedAt.Unix(); len(n.bySecond[second]) < maxNotesASecond {
			n.bySecond[second] = append(n.bySecond[second], decodeEntities(item.NoteTweet.Core.Text))
		}
	}
	if closing, _ := list.Token(); closing != json.Delim(']') {
		return nil, errNotes
	}
	return n, nil
}

// complete gives a post that was cut short the text of the note that has its time and its opening.
func (n *notes) complete(p *post.Post) {
	// The note lacks the @names that the post starts with, and its links are shortened differently.
	// So only the words between the names and the first link are compared.
	body := withoutMentions(p.Text)
	mentions := strings.TrimSuffix(p.Text, body)
	opening, _, _ := strings.Cut(body, "https://t.co/")
	opening = strings.TrimRight(opening, "… \n")
	for second := p.CreatedAt.Unix() - noteSlack; second <= p.CreatedAt.Unix()+noteSlack; second++ {
		for _, note := range n.bySecond[second] {
			note = withoutMentions(note)
			if opening != "" && strings.HasPrefix(note, opening) && len(mentions)+len(note) <= MaxTextBytes {
				p.Text = mentions + note
				return
			}
		}
	}
}

func withoutMentions(text string) string {
	for strings.HasPrefix(text, "@") {
		_, text, _ = strings.Cut(text, " ")
	}
	return text
}
