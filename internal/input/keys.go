package input

import (
	"strings"
	"sync"
)

// role says what a nested JSON value is to the post that holds it.
type role uint8

const (
	partRole      role = iota // it holds more of the post, under the keys listed for it
	wrapperRole               // it holds the post itself
	originalRole              // the post that was retweeted or boosted
	referenceRole             // a post that may be the original, by its type
	pageRole                  // a list of posts
	includedRole              // the originals of a page's retweets
	noteRole                  // the post that an ActivityPub activity creates
	keysRole                  // an object whose keys are the values
	piecesRole                // a text in pieces, each a string or an object with a text
)

// key says how to read the value of one JSON key.
type key struct {
	slot   // of a string, number or boolean
	role   role
	raises field           // a flag that the key raises by being there
	keys   map[string]*key // of a nested object
}

// keyRule gives the meaning of some paths. Paths are separated by spaces, and the keys of a path by
// dots. A bar separates keys that mean the same. A path passes through arrays.
type keyRule struct {
	paths string
	key
}

func into(f field, rank uint8) key { return key{slot: slot{f, rank}} }

// postRules are the nested keys of every format. One pass over a record reads them all, and the
// fields that it fills show the network. Keys that are not listed here or in knownNames are
// skipped, so what an author can write, such as a Bluesky record, gives only the fields named for it.
var postRules = []keyRule{
	{"data|statuses|tweets|posts|results|feed|records|items|children|orderedItems", key{role: pageRole}},
	{"tweet|post|payload|commit|legacy", key{role: wrapperRole}},
	{"$type|limit|scrub_geo|status_withheld|user_withheld|disconnect|warning|errors|meta", key{raises: noticeFlag}},
	{"user|author|account", key{raises: exportFlag}},
	// An author's id is preferred to the handle, which can change.
	{"user|author|account.id_str|did", into(userField, 7)},
	{"user|author|account.id", into(userField, 6)},
	{"user|author.screen_name|username|handle", into(userField, 3)},
	{"user|author.utc_offset", into(offsetField, 2)},

	// X's v1.1 and v2, snscrape, and the web API that Zeeschuimer captures.
	{"id_str|author_id|conversation_id|_type|truncated|rest_id", key{raises: xFlag}},
	{"extended_tweet|note_tweet|note_post.full_text|text note_tweet.note_tweet_results.result.text", into(textField, longRank)},
	{"retweeted_status|retweetedTweet retweeted_status_result.result", key{role: originalRole}},
	{"referenced_tweets|referenced_posts", key{role: referenceRole}},
	{"includes.tweets|posts", key{role: includedRole}},
	{"delete", into(deletedField, weakRank)},
	{"delete.status|tweet", key{role: wrapperRole}},
	{"user_delete", key{raises: closedFlag}},
	{"user_delete.user.id core.user_results.result.rest_id", into(userField, 6)},
	{"not_public user|author.protected core.user_results.result.legacy|privacy.protected", into(privateFlag, 1)},
	{"trusted_friends_info_result.owner_results", key{raises: privateFlag}},
	{"edit_history.edit_tweet_ids edit_control.edit_tweet_ids edit_control.edit_control_initial.edit_tweet_ids " +
		"edit_info.edit.editControlInitial.editTweetIds edit_info.initial.editTweetIds", into(versionsField, 1)},

	// Bluesky: Jetstream, the app's views of a post, and a repository's records.
	{"record|value.text", into(textField, 4)},
	{"record|value.createdAt|created_at", into(timeField, 5)},
	{"record|value.langs", into(langsField, 1)},
	{"record|value.labels.values.val labels.val labels.values.val", into(labelsField, 1)},
	{"author.labels.val", into(authorLabelsField, 1)},
	{"record|value.embed.external.title record|value.embed.media.external.title embed.external.title", into(cardField, 1)},
	{"record|value.embed.images|items|media.alt record|value.embed.media.images|items.alt record|value.embed.alt embed.images.alt", into(altField, 1)},
	{"account.status", into(accountStatusField, 1)},

	// Mastodon's API, and its account archives.
	{"spoiler_text", key{raises: mastodonFlag}},
	{"account", key{raises: accountFlag}},
	{"reblog", key{role: originalRole}},
	{"account.url", into(accountURLField, 1)},
	{"account.username", into(handleField, 1)},
	{"account.bot", into(botFlag, 1)},
	{"account.noindex", into(sensitiveFlag, 1)},
	{"account.indexable", into(indexableFlag, 1)},
	{"card.title", into(cardField, 1)},
	{"media_attachments.description", into(altField, 1)},
	{"object", key{role: noteRole}},
}

// noteRules are the keys of an ActivityPub note.
var noteRules = []keyRule{
	{"id", into(uriField, 1)},
	{"url", into(urlField, 1)},
	{"published", into(timeField, 1)},
	{"updated", into(editedField, 1)},
	{"content", into(textField, 1)},
	{"contentMap", key{slot: slot{langsField, 1}, role: keysRole}},
	{"summary", into(warningField, 1)},
	{"sensitive", into(sensitiveFlag, 1)},
	{"attachment.name", into(altField, 1)},
	{"to", into(toField, 1)},
	{"cc", into(ccField, 1)},
}

// telegramRules are the keys of a message in Telegram Desktop's export.
var telegramRules = []keyRule{
	{"id", into(idField, 1)},
	{"type", into(typeField, 1)},
	{"date_unixtime", into(timeField, 2)},
	{"date", into(timeField, 1)}, // on the exporter's clock; older exports have no other
	{"edited_unixtime", into(editedField, 1)},
	{"from_id", into(userField, 2)},
	{"from", into(userField, 1)},
	{"text", key{slot: slot{textField, 1}, role: piecesRole}},
}

var (
	postKeys = sync.OnceValue(func() *key {
		root := keyTree(postRules)
		for name, k := range root.keys {
			if k.field == noField {
				k.slot = slotOf(name)
			}
		}
		return root
	})
	noteKeys     = sync.OnceValue(func() *key { return keyTree(noteRules) })
	telegramKeys = sync.OnceValue(func() *key { return keyTree(telegramRules) })
)

func keyTree(rules []keyRule) *key {
	root := new(key)
	for _, rule := range rules {
		for path := range strings.FieldsSeq(rule.paths) {
			root.add(path, rule.key)
		}
	}
	return root
}

// add gives a path its meaning, beside any that earlier rules gave it.
func (k *key) add(path string, meaning key) {
	if path == "" {
		if meaning.field != noField {
			k.slot = meaning.slot
		}
		k.role, k.raises = max(k.role, meaning.role), max(k.raises, meaning.raises)
		return
	}
	if k.keys == nil {
		k.keys = map[string]*key{}
	}
	names, rest, _ := strings.Cut(path, ".")
	for name := range strings.SplitSeq(names, "|") {
		if k.keys[name] == nil {
			k.keys[name] = new(key)
		}
		k.keys[name].add(rest, meaning)
	}
}
