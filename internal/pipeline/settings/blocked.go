package settings

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Block adds authors to those whose posts are taken back and refused.
func (s *Settings) Block(authors ...string) error {
	for _, author := range authors {
		if strings.Trim(author, "@ ") == "" || !utf8.ValidString(author) || strings.ContainsFunc(author, unicode.IsControl) {
			return fmt.Errorf("%.60q is not an author: give the name or the id that their posts have", author)
		}
		if !slices.Contains(s.Blocked, author) {
			s.Blocked = append(s.Blocked, author)
		}
	}
	return nil
}

// Unblock takes authors out of the blocked ones.
func (s *Settings) Unblock(authors ...string) {
	s.Blocked = slices.DeleteFunc(s.Blocked, func(author string) bool { return slices.Contains(authors, author) })
}
