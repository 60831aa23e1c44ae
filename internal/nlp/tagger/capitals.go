package tagger

import "twical/internal/nlp/token"

// A name of many words reaches beyond a token's window: in "Clean Water and Rivers Act", only the
// last word shows that "Clean" starts one. These features describe whole runs of capitalised words,
// and the short words that link two runs. Which links and last words make a name is learnt.

// runKeys are a token's keys for the templates that describe runs. They are 0 where they do not apply.
type runKeys struct {
	head   uint32 // for a token in a run: the run's last word, and whether the token is first or last
	beyond uint32 // for a link, and the run before it: the link, and the last word of the run after it
	link   uint64 // for a link's first token: its words, and how the words on each side are usually written
}

const (
	maxLinkTokens = 2
	maxLinkBytes  = 4 // of each token
)

func (f *facts) capitalised() bool { return f.kind == token.Word && f.letterCase > token.Lower }

// describeRuns sets the runKeys of a post's tokens, and reports whether any token has some.
func describeRuns(tokens []token.Token, all []facts) (found bool) {
	var nextFirst, nextEnd int // the run after the present one
	for end := len(all); end > 0; end-- {
		if !all[end-1].capitalised() {
			continue
		}
		first := end - 1
		for first > 0 && all[first-1].capitalised() {
			first--
		}
		for i := first; i < end && end-first > 1; i++ {
			found = true
			all[i].head = uint32(all[end-1].role)<<3 | 1<<2 | bit(i == first)<<1 | bit(i == end-1)
		}
		if nextEnd > 0 && isLink(tokens[end:nextFirst]) {
			for i := first; i < nextFirst; i++ {
				all[i].beyond = uint32(all[end].role)<<17 | uint32(all[nextEnd-1].role)<<1 | bit(i >= end)
			}
			found = true
			all[end].link = uint64(all[end].role)<<48 | uint64(all[nextFirst-1].role)<<32 |
				uint64(all[end-1].look)<<16 | uint64(all[nextFirst].look)<<4 | uint64(bit(end-first > 1)<<1|bit(nextEnd-nextFirst > 1))
		}
		nextFirst, nextEnd, end = first, end, first+1
	}
	return found
}

func isLink(between []token.Token) bool {
	if len(between) > maxLinkTokens {
		return false
	}
	for i := range between {
		if t := &between[i]; t.Kind > token.Punct || len(t.Norm) > maxLinkBytes || t.Norm == "." {
			return false
		}
	}
	return true
}

func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
