package export

import (
	"encoding/json"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"

	"twical/shared/calendar"
)

// JSON writes the calendar on one line, in the form that the API has.
func JSON(w io.Writer, c calendar.Calendar) error {
	if c.Days == nil {
		c.Days = []calendar.Day{}
	}
	return Value(w, c)
}

// Value writes any answer of the API as JSON on one line.
func Value(w io.Writer, value any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	_, err = w.Write(append(escapeHighControls(encoded), '\n'))
	return err
}

// escapeHighControls escapes U+007F to U+009F, which JSON allows bare and some terminals obey.
func escapeHighControls(encoded []byte) []byte {
	var escaped []byte
	done := 0
	for i, c := range encoded {
		if c != 0x7f && c != 0xc2 {
			continue
		}
		if r, size := utf8.DecodeRune(encoded[i:]); unicode.IsControl(r) {
			escaped = fmt.Appendf(append(escaped, encoded[done:i]...), `\u%04x`, r)
			done = i + size
		}
	}
	if done == 0 {
		return encoded
	}
	return append(escaped, encoded[done:]...)
}
