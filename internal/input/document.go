package input

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-faster/jx"
)

// A document is one JSON object that holds a whole archive, and so may be of any size: a Mastodon
// outbox, or Telegram's export of one chat or of all.

// documentHeadBytes is how far into a file the key that shows it to be a document may stand.
const documentHeadBytes = 64 << 10

// isDocument looks at the keys of the first object, as far as they have been read.
func isDocument(start []byte) (is bool) {
	start, hasType := start[:min(len(start), documentHeadBytes)], false
	_ = jx.DecodeBytes(start).ObjBytes(func(d *jx.Decoder, name []byte) error {
		switch next := d.Next(); string(name) {
		case "type":
			hasType = true
		case "orderedItems":
			is = next == jx.Array
		case "messages":
			is = next == jx.Array && (hasType || bytes.Contains(start, []byte(`"from_id"`)))
		case "chats", "left_chats", "personal_information":
			is = next == jx.Object
		}
		if is || slotOf(string(name)).field == textField {
			return io.EOF
		}
		return d.Skip()
	})
	return is
}

// frameDocument walks a document without holding it, and hands on the items of its lists of posts.
func frameDocument(w *window) {
	var (
		depth, listDepth int // listDepth is 0 outside a list of posts
		name             string
		chat             telegramChat
	)
	for w.skipAny(whiteSpace + ",:") {
		switch c := w.unread()[0]; {
		case c == '{' && listDepth > 0:
			if !frameObject(w) {
				return
			}
			continue
		case c == '{':
			chat = telegramChat{}
			depth++
		case c == '[':
			if depth++; listDepth == 0 && (name == "orderedItems" || name == "messages") {
				w.out.flush()
				if listDepth, w.out.format = depth, (*Decoder).Append; name == "messages" {
					w.out.format = chat.decode
				}
			}
		case c == '}', c == ']':
			if depth--; depth < listDepth {
				listDepth = 0
			}
		default:
			switch token := nextScalar(w); {
			case w.skipAny(whiteSpace) && w.unread()[0] == ':':
				name = token
			case name == "id":
				chat.id = token
			case name == "type":
				chat.kind = token
			}
			continue
		}
		name = ""
		w.advance(1)
	}
	if depth > 0 && errors.Is(w.err, io.EOF) {
		w.out.skip(w.line, errCutJSON)
	}
}

// nextScalar moves past a string or a bare word. It returns it without quotes, if it is short.
func nextScalar(w *window) string {
	const short = 64
	quoted, escaped := w.unread()[0] == '"', false
	token := append(make([]byte, 0, short), w.unread()[0])
	w.advance(1)
	for {
		for i, c := range w.unread() {
			if quoted && !escaped && c == '"' {
				w.advance(i + 1)
				return string(token[1:])
			} else if !quoted && bytes.IndexByte([]byte(whiteSpace+`,:{}[]"`), c) >= 0 {
				w.advance(i)
				return string(token)
			}
			if escaped = !escaped && c == '\\'; len(token) < short {
				token = append(token, c)
			}
		}
		if w.advance(len(w.unread())); !w.fill() {
			return ""
		}
	}
}
