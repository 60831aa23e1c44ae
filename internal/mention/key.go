package mention

import "twical/internal/namekey"

// EntityKey is namekey.Of.
func EntityKey(name string) string { return namekey.Of(name) }

// Words is namekey.Words.
func Words(name string) []string { return namekey.Words(name) }

// SplitHashtag is namekey.SplitHashtag.
func SplitHashtag(tag string) string { return namekey.SplitHashtag(tag) }
