package input

import (
	"strconv"
	"strings"
	"time"

	"github.com/go-faster/jx"

	"twical/shared/post"
)

// AppendNative appends a post as one JSON object in the native form, with no line end.
// Decoding it gives the same post, except that one with a shared id and no Variant gets one.
func AppendNative(buf []byte, p *post.Post) []byte {
	w := jx.Writer{Buf: buf}
	text := func(key, value string) {
		if value != "" {
			w.RawStr(key)
			w.Str(value)
		}
	}
	moment := func(key string, t time.Time) {
		if !t.IsZero() {
			w.RawStr(key)
			w.Buf = append(t.UTC().AppendFormat(append(w.Buf, '"'), time.RFC3339Nano), '"')
		}
	}
	w.RawStr(`{"id":`)
	w.Str(p.ID)
	if p.Source != post.SourceX {
		text(`,"source":`, p.Source)
	}
	if p.AccountClosed {
		text(`,"user":`, p.User)
		w.RawStr(`,"account_closed":true`)
	}
	if p.Withheld {
		w.RawStr(`,"not_public":true`)
	}
	if p.Deleted {
		return append(w.Buf, `,"deleted":true}`...)
	}
	moment(`,"created_at":`, p.CreatedAt)
	if p.HasOffset {
		w.RawStr(`,"utc_offset":`)
		w.Int32(p.UTCOffset)
	}
	text(`,"user":`, p.User)
	text(`,"lang":`, p.Lang)
	text(`,"url":`, p.URL)
	text(`,"retweet_of":`, p.RetweetOf)
	text(`,"original_user":`, p.OriginalUser)
	moment(`,"original_created_at":`, p.OriginalCreatedAt)
	text(`,"alias_id":`, p.Alias)
	if p.Variant != 0 {
		w.RawStr(`,"id_variant":"`)
		w.Buf = append(strconv.AppendUint(w.Buf, p.Variant, 16), '"')
	}
	moment(`,"edited_at":`, p.EditedAt)
	if len(p.Replaces) > 0 {
		for i, id := range p.Replaces {
			if i == 0 {
				w.RawStr(`,"replaces":[`)
			} else {
				w.Comma()
			}
			w.Str(id)
		}
		w.ArrEnd()
	}
	if p.CardBytes > 0 {
		w.RawStr(`,"card_bytes":`)
		w.Int(p.CardBytes)
	}
	if p.Unquotable {
		w.RawStr(`,"unquotable":true`)
	}
	if p.Bot {
		w.RawStr(`,"bot":true`)
	}
	w.RawStr(`,"text":`)
	if decodeEntities(p.Text) == p.Text {
		w.Str(p.Text)
	} else { // the author wrote an entity, which the next reader must not decode
		w.Str(strings.ReplaceAll(p.Text, "&", "&amp;"))
	}
	return append(w.Buf, '}')
}
