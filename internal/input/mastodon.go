package input

import (
	"path"
	"strings"

	"twical/shared/post"
)

// mastodonArchiveExtras are the files of an account archive that hold no posts.
var mastodonArchiveExtras = []string{"actor.json", "likes.json", "bookmarks.json"}

func isMastodon(f *fields) bool {
	return f.is(mastodonFlag) || f.is(accountFlag) && f.rank[textField] == slotsByName()["content"].rank
}

// applyMastodonRules names a status and its author as every server does. The numbers in "id" and
// "account.id" are those of the one server that was asked.
func applyMastodonRules(f *fields, how *dialect) {
	f.raise(mastodonFlag)
	f.value[sourceField], how.decodeText, how.collectorsZone = post.SourceMastodon, htmlToText, true
	if uri := f.value[uriField]; uri != "" && f.rank[idField] != chosenRank {
		f.value[aliasField], f.value[idField] = exactID(f.value[idField], how.roundedIDs), uri
	}
	if host, _ := splitURL(f.value[accountURLField]); host != "" && f.value[handleField] != "" {
		f.override(userField, strings.ToLower(f.value[handleField]+"@"+host))
	} else if !f.has(userField) {
		f.override(userField, f.value[handleField])
	}
	switch f.value[visibilityField] {
	case "", "public":
	case "unlisted", "local":
		f.raise(sensitiveFlag)
	default:
		f.raise(privateFlag)
	}
}

// splitURL returns the host and the rest of a web address, or nothing.
func splitURL(address string) (host, rest string) {
	_, address, _ = strings.Cut(address, "://")
	host, rest, _ = strings.Cut(address, "/")
	return host, rest
}

// isActivity reports whether an object is an item of an ActivityPub outbox.
func isActivity(o *object) bool {
	return o.has(accountURLField) && o.has(typeField) && !o.has(textField)
}

// createdNote returns an activity's post with the fields of a status. It returns nil for any other
// activity, such as a boost, of which an archive keeps only the address.
func createdNote(activity *object) *object {
	note := activity.note
	if note == nil || activity.value[typeField] != "Create" {
		return nil
	}
	note.raise(mastodonFlag)
	if number := path.Base(note.value[uriField]); isDigits(number) {
		note.value[idField] = number
	}
	// The address of a newer account holds only its number, but its posts' links hold its name.
	note.value[accountURLField], note.value[handleField] = activity.value[accountURLField], path.Base(activity.value[accountURLField])
	if _, link := splitURL(note.value[urlField]); strings.HasPrefix(link, "@") && isDigits(note.value[handleField]) {
		note.value[handleField], _, _ = strings.Cut(link[1:], "/")
	}
	everyone := []string{"https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public"}
	switch {
	case listHas(note.value[toField], everyone...):
	case listHas(note.value[ccField], everyone...):
		note.value[visibilityField] = "unlisted"
	default:
		note.value[visibilityField] = "private"
	}
	return note
}
