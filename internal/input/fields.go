package input

import "strings"

// field is a part of a post, under whatever name its format gives it.
type field uint8

const (
	noField field = iota

	// Fields with one value. Those up to deletedField help to tell a table's header from its rows.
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
	uriField // the post's address in its protocol, on Bluesky and Mastodon
	originalUserField
	aliasField
	variantField
	editedField
	typeField
	visibilityField
	warningField
	cardField
	cardBytesField
	indexedField // when Bluesky's server first saw the post
	didField
	collectionField
	rkeyField
	operationField
	accountStatusField
	plainTextField // in minet, the text before links and quoted posts are written into it
	accountURLField
	handleField
	titleField
	subredditField
	threadField

	// Fields with a list of values, kept one to a line.
	altField
	langsField
	labelsField
	authorLabelsField
	versionsField // the ids of an X post's versions, oldest first
	replacesField
	toField
	ccField

	// Fields that are true or false.
	sensitiveFlag
	indexableFlag // unlike the other flags, it matters when it is false
	adultFlag
	privateFlag
	botFlag
	closedFlag
	noticeFlag // a stream's own message, unless it has a post's text
	exportFlag // from a network or a scraper, and not in the native form
	xFlag
	mastodonFlag
	accountFlag

	fieldCount
	firstList = altField
	firstFlag = sensitiveFlag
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

	// maxListItems is more than any network allows of images, labels, languages or edits.
	maxListItems = 32
)

// fields is one post's parts as written.
type fields struct {
	value [firstFlag]string
	rank  [firstFlag]uint8 // for a list, how many items it has
	flags uint16
}

func (f *fields) has(which field) bool { return f.rank[which] > 0 }
func (f *fields) is(flag field) bool   { return f.flags&(1<<(flag-firstFlag)) != 0 }
func (f *fields) raise(flag field)     { f.flags |= 1 << (flag - firstFlag) }

// set keeps the value of the best name, and any value before an empty one. It adds to a list, and
// never lowers a flag.
func (f *fields) set(s slot, value string) {
	switch {
	case s.field < firstList:
		if f.value[s.field] == "" || value != "" && s.rank > f.rank[s.field] {
			f.value[s.field], f.rank[s.field] = value, s.rank
		}
	case value == "":
	case s.field >= firstFlag:
		if isTrue(value) != (s.field == indexableFlag) {
			f.raise(s.field)
		}
	case f.rank[s.field] == 0:
		f.value[s.field], f.rank[s.field] = value, 1
	case f.rank[s.field] < maxListItems && len(f.value[s.field]) <= MaxTextBytes:
		f.value[s.field] += "\n" + value
		f.rank[s.field]++
	}
}

// override gives a field the value that its network's rules make, unless the user named its column.
func (f *fields) override(which field, value string) {
	if f.rank[which] != chosenRank {
		f.value[which], f.rank[which] = value, max(f.rank[which], weakRank)
	}
}

func isTrue(value string) bool {
	return value == "1" || strings.EqualFold(value, "true") || strings.EqualFold(value, "yes")
}

// listItems yields the words of a list, as it is kept in a field or written in a table's cell:
// ja|en, "ja, en" or ['ja', 'en'].
func listItems(list string) func(yield func(string) bool) {
	return strings.FieldsFuncSeq(list, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`|,;[]{}()'"`, r) })
}

func listHas(list string, wanted ...string) bool {
	if list == "" {
		return false
	}
	for item := range listItems(list) {
		for _, w := range wanted {
			if item == w {
				return true
			}
		}
	}
	return false
}
