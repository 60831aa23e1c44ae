package spec

// Places holds the words that a language's model of places needs as it runs.
type Places struct {
	// Contests stand between two teams, which may bear the names of places: "Chicago beat Boston".
	Contests []string
}
