package cue

// isStopWord reports whether a word is used with events of every type.
func isStopWord(norm string) bool {
	switch norm {
	case "about", "after", "again", "ago", "all", "also", "always", "am", "amp", "an", "and",
		"another", "any", "anyone", "are", "around", "as", "at", "back", "be", "because", "been",
		"before", "being", "best", "better", "big", "both", "but", "by", "ca", "can", "cannot",
		"come", "coming", "could", "did", "do", "does", "doing", "done", "dont", "down", "each",
		"even", "ever", "every", "everyone", "few", "first", "for", "from", "get", "gets",
		"getting", "go", "goes", "going", "gon", "gonna", "good", "got", "gotta", "great", "had",
		"has", "have", "having", "he", "her", "here", "him", "his", "how", "if", "im", "in", "into",
		"is", "it", "its", "just", "know", "last", "let", "like", "ll", "lol", "look", "looking",
		"lot", "made", "make", "many", "may", "maybe", "me", "might", "more", "most", "much",
		"must", "my", "n't", "na", "need", "never", "next", "no", "not", "now", "of", "off", "oh",
		"ok", "on", "once", "one", "only", "or", "other", "our", "out", "over", "please", "really",
		"right", "rt", "said", "same", "say", "says", "see", "she", "should", "since", "so", "some",
		"someone", "something", "still", "such", "sure", "take", "than", "thank", "thanks", "that",
		"the", "their", "them", "then", "there", "these", "they", "thing", "things", "think",
		"this", "those", "though", "through", "til", "till", "time", "to", "too", "two", "until",
		"up", "ur", "us", "ve", "very", "via", "wait", "wan", "wanna", "want", "was", "way", "we",
		"well", "went", "were", "what", "when", "where", "which", "while", "who", "why", "will",
		"with", "wo", "would", "ya", "yeah", "yes", "yet", "you", "your", "today", "tomorrow",
		"tonight", "yesterday",
		"का", "के", "की", "को", "में", "से", "पर", "ने", "है", "हैं", "था", "थे", "थी", "और", "भी",
		"तो", "ही", "यह", "वह", "इस", "उस", "कि", "एक", "लिए", "नहीं", "हो", "कर", "गया", "गई",
		"गए", "किया", "रहा", "रहे", "रही", "साथ", "बाद",
		"ஒரு", "மற்றும்", "இந்த", "அந்த", "என்று", "என", "ഒരു", "ഈ", "എന്ന":
		return true
	}
	return false
}
