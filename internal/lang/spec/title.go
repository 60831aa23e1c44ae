package spec

// Title is what a language needs to write an entry's title.
type Title struct{}
