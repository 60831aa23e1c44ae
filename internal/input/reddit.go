package input

import (
	"strings"

	"twical/shared/post"
)

// Reddit numbers comments and submissions apart, and tells them by these prefixes.
const (
	redditComment    = "t1_"
	redditSubmission = "t3_"
)

func hasRedditKind(id string) bool {
	return strings.HasPrefix(id, redditComment) || strings.HasPrefix(id, redditSubmission)
}

func isReddit(f *fields) bool { return f.value[subredditField] != "" }

// applyRedditRules reads a comment or a submission, as the API and the dumps made from it have them.
func applyRedditRules(f *fields, how *dialect) bool {
	f.value[sourceField], how.isExport, how.collectorsZone = post.SourceReddit, true, true
	id, kind, text := f.value[idField], redditComment, f.value[textField]
	removed := text == "[deleted]" || text == "[removed]"
	if title := f.value[titleField]; title != "" && !f.has(threadField) {
		if kind = redditSubmission; removed || text == "" {
			f.override(textField, title)
		} else {
			f.override(textField, title+"\n"+text)
		}
	} else if removed {
		return false
	}
	hasPermalink := f.rank[urlField] == slotsByName()["permalink"].rank
	// An id of digits alone, in a table without Reddit's links, may be a row number.
	if id != "" && !hasRedditKind(id) && (!isDigits(id) || f.has(threadField) || hasPermalink) {
		f.value[idField] = kind + id
	}
	if f.rank[userField] == weakRank { // "name" is the post's own
		f.value[userField] = ""
	}

	// The "url" of a submission is the page that it shares.
	switch link, thread := f.value[urlField], strings.TrimPrefix(f.value[threadField], redditSubmission); {
	case hasPermalink && strings.HasPrefix(link, "/"):
		f.value[urlField] = "https://www.reddit.com" + link
	case hasPermalink:
	case !hasRedditKind(f.value[idField]):
		f.value[urlField] = ""
	case thread != "":
		f.value[urlField] = "https://www.reddit.com/comments/" + thread + "/_/" + f.value[idField][len(kind):]
	case kind == redditSubmission:
		f.value[urlField] = "https://www.reddit.com/comments/" + f.value[idField][len(kind):]
	}
	if visibility := f.value[visibilityField]; visibility == "private" || visibility == "employees_only" || visibility == "gold_only" {
		f.raise(privateFlag)
	}
	return true
}
