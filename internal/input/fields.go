package input

import (
	"strings"
	"unicode"
)

// field is a part of a post, under whatever name its format gives it.
type field uint8

const (
	noField field = iota
	textField
	timeField
	clockField // the time of day, where the date stands apart; in Jetstream, the server's time
	zoneField  // the collector's offset, in twint
	idField
	userField
	langField
	urlField
	sourceField
	offsetField
	retweetField
	originalTimeField
	deletedField
	fieldCount
)

// slot is a field and how good one name is for it: of several, the highest rank wins.
type slot struct {
	field field
	rank  uint8
}

const (
	weakRank   = 1 // a name too common to show that a line is a header
	longRank   = 8 // the whole text of a post that is also given cut short
	chosenRank = 9 // named by the user
)

// slotOf knows the usual JSON keys and column names, as written or as folded by foldName.
func slotOf(name string) slot {
	switch name {
	case "full_text", "fulltext", "rawContent", "rawcontent", "extendedtweetfulltext", "notetweettext":
		return slot{textField, 5}
	case "text", "tweet_text", "tweettext":
		return slot{textField, 4}
	case "content", "tweet", "tweetcontent", "posttext", "statustext":
		return slot{textField, 3}
	case "message", "body":
		return slot{textField, 2}
	case "post", "tweets":
		return slot{textField, weakRank}
	case "created_at", "createdAt", "createdat", "tweet_created", "tweetcreated", "tweetcreatedat", "tweettime":
		return slot{timeField, 5}
	case "datetime", "timestamp", "timestamp_ms", "timestampms", "created", "createdtime", "createdutc",
		"postedat", "postedtime", "publishedat", "datecreated":
		return slot{timeField, 4}
	case "date", "tweetdate", "postdate", "posted", "published":
		return slot{timeField, 3}
	case "time", "time_us":
		return slot{clockField, 2}
	case "timezone":
		return slot{zoneField, weakRank}
	case "id_str", "idstr", "tweet_id", "tweetid", "status_id", "statusid", "post_id", "postid":
		return slot{idField, 4}
	case "id", "ids":
		return slot{idField, 3}
	case "author_id", "authorid", "user_id", "userid", "user_id_str", "useridstr":
		return slot{userField, 5}
	case "user", "author", "username", "screen_name", "screenname", "userscreenname", "authorusername", "handle":
		return slot{userField, 3}
	case "name":
		return slot{userField, weakRank}
	case "lang", "language", "tweetlanguage":
		return slot{langField, 2}
	case "url", "permalink", "tweeturl", "statusurl":
		return slot{urlField, 2}
	case "link", "uri":
		return slot{urlField, weakRank}
	case "source":
		return slot{sourceField, weakRank}
	case "utc_offset", "utcoffset", "userutcoffset":
		return slot{offsetField, 2}
	case "retweet_of", "retweetof", "retweetedstatusid", "referencedtweetsretweetedid":
		return slot{retweetField, 2}
	case "original_created_at", "originalcreatedat":
		return slot{originalTimeField, 2}
	case "deleted":
		return slot{deletedField, weakRank}
	}
	return slot{}
}

// foldName makes "Created At", "created_at" and "CREATED-AT" one name.
func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune(`_-."`, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// chosenColumn is a name that the user gave for a field.
type chosenColumn struct {
	name, flag string
	field      field
}

func (c Columns) chosen() (chosen []chosenColumn) {
	for _, column := range []chosenColumn{
		{c.Text, "--text-column", textField}, {c.Time, "--time-column", timeField}, {c.ID, "--id-column", idField},
		{c.User, "--user-column", userField}, {c.Lang, "--lang-column", langField},
	} {
		if column.name != "" {
			column.name = foldName(column.name)
			chosen = append(chosen, column)
		}
	}
	return chosen
}

// foldedSlot finds the slot of a name in any spelling.
func foldedSlot(name string, chosen []chosenColumn) slot {
	name = foldName(name)
	for _, c := range chosen {
		if c.name == name && !isDigits(name) {
			return slot{c.field, chosenRank}
		}
	}
	return slotOf(name)
}

// fields is one post's parts as written.
type fields struct {
	value [fieldCount]string
	rank  [fieldCount]uint8
}

func (f *fields) has(which field) bool { return f.rank[which] > 0 }

// set keeps the value of the best name, and any value before an empty one.
func (f *fields) set(s slot, value string) {
	held := f.value[s.field]
	if held == "" || value != "" && s.rank > f.rank[s.field] {
		f.value[s.field], f.rank[s.field] = value, s.rank
	}
}
