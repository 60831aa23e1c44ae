package oneshot

import (
	"errors"
	"fmt"
	"os"
)

// spool is a growing run of bytes. It holds up to limit of them in memory, and the rest in a temporary file.
type spool struct {
	limit int

	file    *os.File
	written int64  // to the file
	tail    []byte // what follows them
	named   bool   // the file is still in its folder
}

// extent is where some bytes are in a spool.
type extent struct{ start, length int64 }

func (s *spool) append(b []byte) (extent, error) {
	at := extent{s.written + int64(len(s.tail)), int64(len(b))}
	if len(s.tail)+len(b) <= s.limit {
		if len(s.tail) > s.limit/16 && cap(s.tail) < s.limit { // the input is large, so copy it for the last time
			s.tail = append(make([]byte, 0, s.limit), s.tail...)
		}
		s.tail = appendDoubling(s.tail, b)
		return at, nil
	}
	if err := s.spill(s.tail, b); err != nil {
		return at, fmt.Errorf("the posts do not fit in memory, and a temporary file failed (set TMPDIR to a folder with room): %w", err)
	}
	s.tail = s.tail[:0]
	return at, nil
}

// appendDoubling copies a large slice less often than append, which grows it by a quarter.
func appendDoubling(to, b []byte) []byte {
	if len(to)+len(b) > cap(to) {
		to = append(make([]byte, 0, 2*len(to)+len(b)), to...)
	}
	return append(to, b...)
}

func (s *spool) spill(parts ...[]byte) (err error) {
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "twical-*.spill"); err != nil {
			return err
		}
		// Without a name the file goes with the process, however that ends. Windows does not allow this.
		s.named = os.Remove(s.file.Name()) != nil
	}
	for _, part := range parts {
		if _, err := s.file.Write(part); err != nil {
			return err
		}
		s.written += int64(len(part))
	}
	return nil
}

// read returns what one call of append was given. The bytes are valid until the next append.
func (s *spool) read(at extent) ([]byte, error) {
	if at.start >= s.written {
		return s.tail[at.start-s.written:][:at.length], nil
	}
	b := make([]byte, at.length)
	if _, err := s.file.ReadAt(b, at.start); err != nil {
		return nil, fmt.Errorf("reading back the temporary file: %w", err)
	}
	return b, nil
}

func (s *spool) close() error {
	if s.file == nil {
		return nil
	}
	err := s.file.Close()
	if s.named {
		err = errors.Join(err, os.Remove(s.file.Name()))
	}
	return err
}
