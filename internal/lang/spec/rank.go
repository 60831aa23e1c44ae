package spec

// Rank is the words of a language that bear on how an entry is ranked. Each class lists words in
// lower case, separated by white space. A class may be left out, and none may hold a name.
type Rank map[Class]string

// Class is a kind of word. A word may be of several classes, so each is one bit.
type Class uint32

// Classes of the words inside a name.
const (
	Small     Class = 1 << iota // left out of an acronym: "of"
	Greeting                    // before a name, and no part of it: "Happy"
	Honorific                   // an office or a courtesy before a person's name: "Senator"
	DayWord                     // ends the name of a yearly observance: "Day", "Month"
	Occasion                    // makes a name that of an event: "Festival"
	Scope                       // says how widely an occasion is kept: "National"
	Venue                       // makes a name that of a building or a street: "Arena"
	Region                      // makes a name that of an area: "County"
	Outlet                      // makes a name that of a publisher: "Radio"
	Slogan                      // makes a name a call or a sentence: "Save", "Our"
	Body                        // makes a name that of an organisation or a law: "Council"

	// Classes of the words in an event phrase.

	WeakVerb // tells what the author does, and not what happens: "see"
	Particle // gives a weak verb a meaning of its own: the "out" of "comes out"

	// Classes of the word just before or after a name.

	Versus     // stands between two opponents: "vs"
	PlaceMark  // marks a place: "in"
	MediumMark // marks a channel or a site: "via"
	ActorMark  // follows one who acts: "will"
	ObjectMark // comes before what people go to see: "watch"
	OwnerMark  // marks a common noun or something private: "my"
	OriginMark // comes before the day that a length of time is counted from or to: "from"
	AgentMark  // comes before the agent of a passive verb: "by"

	// Classes of the words anywhere in a post.

	Public  // hints that anyone may attend: "tickets"
	Private // hints at a private plan: "homework"
	Routine // hints at a bot or a regular report: "forecast"
	History // hints at a look back: "throwback"

	// Classes of the words that a calendar never shows.

	Obscene      // anywhere in a name or a phrase
	ObsceneAlone // only as a whole name or phrase, since real names hold the word too
	ObsceneInTag // even inside a hashtag whose words are run together
)
