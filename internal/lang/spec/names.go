package spec

// Names is what a language knows about names and the words around them.
type Names struct{}
