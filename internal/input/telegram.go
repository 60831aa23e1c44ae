package input

import (
	"errors"
	"strings"

	"twical/shared/post"
)

var errChatType = errors.New(`the chat's "type" does not stand before its messages, so it may be private: keep the keys in Telegram's order`)

// telegramChat is what Telegram Desktop's export says of a chat before it lists the messages.
type telegramChat struct{ id, kind string }

// decode reads one message. Its id is CHAT/NUMBER, since each chat counts from 1.
func (c telegramChat) decode(d *Decoder, posts []post.Post, record []byte) ([]post.Post, []error) {
	if c.kind == "" {
		return listError(posts, errChatType)
	}
	if !strings.HasPrefix(c.kind, "public_") {
		d.withheld++
		return posts, nil
	}
	o, err := d.parse(record, telegramKeys())
	if err != nil || o.value[typeField] == "service" || o.has(textField) && o.value[textField] == "" {
		return listError(posts, err)
	}
	o.value[sourceField] = post.SourceTelegram
	if number := o.value[idField]; number != "" && c.id != "" {
		o.value[idField] = c.id + "/" + number
		o.value[urlField] = "https://t.me/c/" + c.id + "/" + number // the export lacks the chat's public name
	}
	return listError(d.appendPost(posts, &o.fields, dialect{isExport: true}))
}
