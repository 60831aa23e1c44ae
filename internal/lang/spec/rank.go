package spec

// Rank is the words of a language that bear on how an entry is ranked.
type Rank struct{}
