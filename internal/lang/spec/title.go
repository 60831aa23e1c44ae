package spec

// Title is what a language needs to write an entry's title. In a pattern, {name} stands for the
// entry's entity, {other} for a second name and {phrase} for its event phrase.
// Lists are separated by white space, and "_" joins the words of one phrase.
type Title struct {
	Noun        string // the pattern for one of Nouns or TypeNouns
	Phrase      string // the pattern for a phrase that is not listed here
	Deadline    string
	Anniversary string
	FirstDay    string // the pattern for the first day of a long period
	LastDay     string
	Versus      string
	Athlete     string // the pattern for a person's game, if the posts give no better word for it
	// Contests are those of Nouns that have two sides. Their title puts the noun after Versus.
	Contests string

	// These are the phrases of a deadline, of an anniversary, and of a holiday whose posts give no better one.
	DeadlineNoun, AnniversaryNoun, HolidayNoun string
	// EndPhrase is the phrase of a period's last day, if the posts have no noun for the period.
	EndPhrase string
	// Anniversaries are those of Nouns that say which kind of anniversary a day is.
	Anniversaries string
	// CaseEndings pairs the endings that a name takes in a sentence with those of its plain form.
	// The first that fits is used.
	CaseEndings [][2]string
	// TypeNouns gives an event type's plain noun, for an entry that has no trustworthy phrase.
	TypeNouns map[string]string
	// Nouns are nouns for something that takes place.
	Nouns string
	// Calamities are those of Nouns that strike a place or a thing, and so are never said of a person.
	Calamities string
	Happenings []Happening
	// Matters are what may be due, begin or end. The more specific come first.
	Matters []Matter
}

// Happening is the phrases that tell one kind of event, and how a title tells it.
type Happening struct {
	Forms string
	Title string
	// WithObject is the pattern to use if the posts put the phrase between two names.
	WithObject string
	// ByType replaces Title for some event types.
	ByType map[string]string
	// IsOutcome marks what can only be told afterwards, such as a win.
	IsOutcome bool
	// WithMatter is the pattern to use if the posts agree on a matter, which {other} then stands for. It is for
	// what tells little without one, such as a beginning.
	WithMatter string
	// NeedsMatter marks what a person, a body or a place does not do itself: a fair begins, but a firm does not.
	NeedsMatter bool
	// NeedsPerson marks what a law, a place or an occasion cannot do, such as speak.
	NeedsPerson bool
	// Matters, if set, replaces the language's list of matters.
	Matters []Matter
	// IsObserving marks what people do on a holiday.
	IsObserving bool
}

// Matter is something that a title can add to a name, as in "Deadline: Dunmere voter registration".
type Matter struct {
	Text string
	// Signs lists the words by which a post speaks of it. Words joined by "_" must all be in the post.
	Signs string
}
