package rank

// The closed classes of words that ranking knows. None of them is a name.

func isSmallWord(word string) bool {
	switch word {
	case "a", "an", "the", "of", "for", "on", "in", "to", "at":
		return true
	}
	return false
}

func isGreeting(word string) bool { return word == "happy" || word == "merry" || word == "rip" }

// isTitle reports whether a word before a person's name gives an office or a courtesy.
func isTitle(word string) bool {
	switch word {
	case "president", "vice", "vp", "senator", "sen", "rep", "congressman", "congresswoman", "speaker",
		"governor", "gov", "mayor", "secretary", "minister", "prime", "pm", "chancellor", "chairman", "leader",
		"justice", "judge", "chief", "general", "coach", "ceo", "dr", "mr", "mrs", "ms", "sir", "rev", "former":
		return true
	}
	return false
}

// isEmptyVerb reports whether a word tells what the author does about an event, or that something
// was said, rather than what happens: light verbs, and those of perception, speech and routine.
func isEmptyVerb(word string) bool {
	switch word {
	case "see", "sees", "seeing", "seen", "saw", "watch", "watches", "watching", "watched",
		"hear", "hears", "heard", "look", "looks", "looking", "looked",
		"go", "goes", "going", "went", "gone", "goin", "come", "comes", "came", "head", "heading", "headed",
		"get", "gets", "getting", "got", "gotten", "take", "takes", "taking", "took", "taken",
		"make", "makes", "making", "made", "do", "does", "doing", "did", "done", "have", "having", "had",
		"give", "gives", "giving", "gave", "put", "puts", "set", "bring", "brings", "brought", "keep", "let",
		"use", "using", "used", "try", "trying", "tried", "find", "found", "happen", "happens", "happening", "happened",
		"say", "says", "saying", "said", "tell", "tells", "telling", "told", "ask", "asked", "talk", "talking", "talked",
		"call", "called", "tweet", "tweeted", "tweeting", "post", "posted", "liked", "check", "share", "mention",
		"think", "thinking", "thought", "realize", "realized", "learn", "learned", "forget", "forgot",
		"wait", "waiting", "miss", "missed", "missing", "stay", "spend", "spent", "join", "joined", "joining",
		"work", "working", "worked", "sleep", "wake", "woke", "eat", "eating", "wear", "wearing", "cry", "help",
		"कहा", "बोले", "बताया", "பேச்சு", "பேட்டி", "கூறினார்", "പറഞ്ഞു", "അറിയിച്ചു", "വ്യക്തമാക്കി", "നടക്കും", "നടന്നു", "നടക്കുന്ന", "നടന്ന":
		return true
	}
	return false
}

// occasionNouns are common English nouns for something that takes place.
const occasionNouns = `anniversary attack auction birthday bombing celebration ceremony concert conference crash
	deadline debate derby earnings earthquake eclipse election episode exam execution exhibition explosion festival
	fight final finale fire flood fundraiser funeral game gig graduation hearing interview keynote launch
	marathon match meeting pageant parade premiere primary protest race rally referendum release sale screening
	shooting show speech storm strike summit tour tournament transfer trial verdict vote wedding`

// isPhase reports whether a root says that something begins, resumes or ends, which tells in an
// event of any type.
func isPhase(root string) bool {
	switch root {
	case "start", "begin", "launch", "open", "debut", "return", "end", "clos":
		return true
	}
	return false
}

// isParticle reports whether a word after a light verb gives it a meaning of its own.
func isParticle(word string) bool { return word == "out" || word == "back" || word == "off" }
