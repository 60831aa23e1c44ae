package input

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// knownNames lists the names of a table's columns, and of the keys at the top of a JSON post, as
// foldName spells them. To read another tool's flat export, add its names here.
var knownNames = []struct {
	slot
	names string
}{
	{slot{textField, 5}, "fulltext rawcontent extendedtweetfulltext notetweettext"},
	{slot{textField, 4}, "text tweettext recordtext postrecordtext"},
	{slot{textField, 3}, "content tweet tweetcontent posttext statustext"},
	{slot{textField, 2}, "message body selftext"},
	{slot{textField, weakRank}, "post tweets"},
	{slot{timeField, 5}, "createdat tweetcreated tweetcreatedat tweettime timestamputc unixtimestamp createdutc recordcreatedat postrecordcreatedat"},
	{slot{timeField, 4}, "datetime timestamp timestampms created createdtime postedat postedtime publishedat datecreated"},
	{slot{timeField, 3}, "date tweetdate postdate posted published"},
	{slot{clockField, 2}, "time timeus"},
	{slot{zoneField, weakRank}, "timezone"},
	{slot{idField, 4}, "idstr tweetid statusid postid restid"},
	{slot{idField, 3}, "id ids"},
	{slot{userField, 5}, "authorid userid useridstr fromuseridstr fromuserid userdid authordid"},
	{slot{userField, 3}, "user author username screenname userscreenname authorusername handle fromuser userhandle authorhandle"},
	{slot{userField, 2}, "accountid accountacct"},
	{slot{userField, weakRank}, "name"},
	{slot{langField, 2}, "lang language tweetlanguage"},
	{slot{langsField, 1}, "langs userlangs recordlangs"},
	{slot{urlField, 3}, "permalink"},
	{slot{urlField, 2}, "url tweeturl statusurl"},
	{slot{urlField, weakRank}, "link"},
	{slot{sourceField, weakRank}, "source"},
	{slot{offsetField, 2}, "utcoffset userutcoffset"},
	{slot{retweetField, 2}, "retweetof retweetedstatusid referencedtweetsretweetedid retweetedid"},
	{slot{originalTimeField, 2}, "originalcreatedat retweetedtimestamputc"},
	{slot{originalUserField, 1}, "originaluser retweeteduserid retweetedauthorid"},
	{slot{deletedField, weakRank}, "deleted"},
	{slot{editedField, 1}, "editedat edited"},
	{slot{typeField, 1}, "type"},
	{slot{sensitiveFlag, 1}, "unquotable sensitive possiblysensitive"},
	{slot{botFlag, 1}, "bot accountbot"},
	{slot{privateFlag, 1}, "userprotected authorprotected"},

	// The native form.
	{slot{aliasField, 1}, "aliasid"},
	{slot{variantField, 1}, "idvariant"},
	{slot{replacesField, 1}, "replaces"},
	{slot{cardBytesField, 1}, "cardbytes"},
	{slot{closedFlag, 1}, "accountclosed"},

	// X.
	{slot{versionsField, 1}, "edithistorytweetids edithistorypostids"},

	// Bluesky: Jetstream, research dumps, and minet.
	{slot{uriField, 1}, "uri posturi"},
	{slot{didField, 1}, "did"},
	{slot{collectionField, 1}, "collection"},
	{slot{rkeyField, 1}, "rkey"},
	{slot{operationField, 1}, "operation"},
	{slot{indexedField, 1}, "indexedat indexedatutc"},
	{slot{plainTextField, 1}, "originaltext"},
	{slot{cardField, 1}, "cardtitle"},
	{slot{altField, 1}, "mediaalttexts"},
	{slot{labelsField, 1}, "labels"},

	// Mastodon.
	{slot{warningField, 1}, "spoilertext"},
	{slot{visibilityField, 1}, "visibility subreddittype"},
	{slot{accountURLField, 1}, "accounturl actor"},
	{slot{handleField, 1}, "accountusername"},

	// Reddit.
	{slot{subredditField, 1}, "subreddit"},
	{slot{titleField, 1}, "title"},
	{slot{threadField, 1}, "linkid"},
	{slot{adultFlag, 1}, "over18"},
	{slot{sensitiveFlag, 1}, "quarantine spoiler"},
}

var slotsByName = sync.OnceValue(func() map[string]slot {
	slots := map[string]slot{}
	for _, known := range knownNames {
		for name := range strings.FieldsSeq(known.names) {
			slots[name] = known.slot
		}
	}
	return slots
})

// slotOf finds the slot of a name in any spelling.
func slotOf(name string) slot { return slotsByName()[foldName(name)] }

// foldName makes "Created At", "created_at" and "CREATED-AT" one name. It drops the dots of a path
// too, so that "post.text" is the same as a column and as nested keys.
func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == '.' || r == '"' || unicode.IsSpace(r) {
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

// named returns the names as they were typed.
func (c Columns) named() []chosenColumn {
	return slices.DeleteFunc([]chosenColumn{
		{c.Text, "--text-column", textField}, {c.Time, "--time-column", timeField}, {c.ID, "--id-column", idField},
		{c.User, "--user-column", userField}, {c.Lang, "--lang-column", langField},
	}, func(column chosenColumn) bool { return column.name == "" })
}

// chosen returns the names folded.
func (c Columns) chosen() []chosenColumn {
	chosen := c.named()
	for i := range chosen {
		chosen[i].name = foldName(chosen[i].name)
	}
	return chosen
}

// columnSlot is slotOf, with the user's names first.
func columnSlot(name string, chosen []chosenColumn) slot {
	name = foldName(name)
	for _, c := range chosen {
		if c.name == name && !isDigits(name) {
			return slot{c.field, chosenRank}
		}
	}
	return slotsByName()[name]
}
