package input

import (
	"cmp"
	"strings"
	"time"

	"twical/shared/post"
)

const (
	blueskyPosts = "app.bsky.feed.post"
	// maxClientLead is how far ahead of the server's clock a Bluesky client's may be.
	maxClientLead = 5 * time.Minute
)

func isBluesky(f *fields) bool {
	return f.has(didField) && (f.has(rkeyField) || !f.has(textField) || strings.HasPrefix(f.value[didField], "did:")) ||
		strings.HasPrefix(f.value[uriField], "at://") || strings.HasPrefix(f.value[idField], "at://")
}

// applyBlueskyRules gives a post the id DID/RKEY, from its at:// address or from Jetstream's envelope.
func applyBlueskyRules(f *fields, how *dialect) bool {
	did, collection, rkey := f.value[didField], f.value[collectionField], f.value[rkeyField]
	for _, which := range [...]field{idField, uriField} {
		if path, ok := strings.CutPrefix(f.value[which], "at://"); ok {
			did, path, _ = strings.Cut(path, "/")
			collection, rkey, _ = strings.Cut(path, "/")
		}
	}
	f.value[sourceField], how.decodeText, how.collectorsZone = post.SourceBluesky, nil, false
	f.override(userField, did)
	switch status := f.value[accountStatusField]; {
	case status == "deleted", status == "takendown": // a deactivated or suspended account may come back
		f.raise(closedFlag)
		return true
	case collection != blueskyPosts && (collection != "" || !f.has(textField)):
		return false
	case rkey != "":
		f.value[idField] = did + "/" + rkey
		f.value[urlField] = "https://bsky.app/profile/" + did + "/post/" + rkey
	}

	seen := cmp.Or(f.value[indexedField], f.value[clockField])
	switch f.value[operationField] {
	case "delete":
		f.value[deletedField] = "true"
	case "update":
		f.value[editedField] = cmp.Or(seen, f.value[timeField])
	}
	// The author's app sets createdAt. An old time is true of an import, but a future one is false.
	if server, err := parseStamp(seen, UnknownOrder); err == nil && server.zoned && f.rank[timeField] != chosenRank {
		if claimed, err := parseStamp(f.value[timeField], UnknownOrder); err != nil || !claimed.zoned || claimed.at.Sub(server.at) > maxClientLead {
			f.value[timeField] = seen
		}
		f.value[clockField] = ""
	}

	if f.has(plainTextField) { // minet
		f.override(textField, f.value[plainTextField])
		f.value[altField] = strings.ReplaceAll(f.value[altField], "|", "\n")
	} else if f.has(altField) || f.has(cardField) {
		f.override(textField, f.value[textField]) // in a table, a post with no words has a blank cell
	}
	applyBlueskyLabels(f)
	return true
}

func applyBlueskyLabels(f *fields) {
	for _, labels := range [...]string{f.value[labelsField], f.value[authorLabelsField]} {
		if listHas(labels, "porn", "sexual", "nudity") {
			f.raise(adultFlag)
		}
		if listHas(labels, "graphic-media", "gore", "!no-unauthenticated", "!warn", "!hide", "!takedown") {
			f.raise(sensitiveFlag)
		}
	}
	if listHas(f.value[authorLabelsField], "bot") {
		f.raise(botFlag)
	}
}
