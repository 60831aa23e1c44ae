package merge

import (
	"slices"
	"strings"

	"twical/internal/count"
	"twical/internal/lexicon"
	"twical/internal/mention"
	"twical/internal/namekey"
)

// Cashtag returns the name's form that is a ticker symbol, or nil.
func (n *Name) Cashtag() *Form {
	if i := slices.IndexFunc(n.Forms, (*Form).IsCashtag); i >= 0 {
		return n.Forms[i]
	}
	return nil
}

// isTickerAndFirm reports whether the posts tie a cashtag of one name to the other name.
func isTickerAndFirm(a, b *Name) bool {
	ticker, firm := a.Cashtag(), b
	if ticker == nil {
		ticker, firm = b.Cashtag(), a
	}
	if ticker == nil || firm.Cashtag() != nil {
		return false
	}
	return slices.ContainsFunc(firm.Forms, func(f *Form) bool {
		shared := firm.With(ticker.Key)
		return shared.Posts > 0 && (abbreviates(ticker.joined, f.joined) || standsBeside(f, ticker.Key))
	})
}

// Firm returns the name that a post writes straight before a cashtag, and that the cashtag
// abbreviates, or "". It serves where too few posts give the name for it to be counted by itself.
func (f *Form) Firm() string {
	for _, p := range f.Sample {
		for _, e := range p.Entities {
			isPlain := !strings.ContainsAny(e.Text[:1], "$#@") && e.Key != f.Key[1:] && e.Before == ""
			if isPlain && follows(p, e, f.Key) && abbreviates(f.joined, e.Key) && !lexicon.IsObscene(namekey.Words(e.Text), false) {
				return strings.Join(strings.Fields(e.Text), " ")
			}
		}
	}
	return ""
}

// abbreviates reports whether a ticker has a firm's first letter, and nearly all its other letters
// are the firm's, in order. A ticker of three letters or more may have one that is not.
func abbreviates(ticker, firm string) bool {
	ticker = strings.TrimPrefix(ticker, "$")
	if ticker == "" || ticker[0] != firm[0] {
		return false
	}
	spare := min(1, len(ticker)/3)
	for i := range len(ticker) {
		if at := strings.IndexByte(firm, ticker[i]); at >= 0 {
			firm = firm[at+1:]
		} else {
			spare--
		}
	}
	return spare >= 0
}

// standsBeside reports whether most of a form's posts, and two at least, write a cashtag straight
// after it, as in "Varrow Motors ($VM)".
func standsBeside(f *Form, ticker string) bool {
	beside := 0
	for _, p := range f.Sample {
		if follows(p, p.Entities[p.Entity], ticker) {
			beside++
		}
	}
	return beside >= 2 && 2*beside > len(f.Sample)
}

// follows reports whether a post has the entity with a key straight after another.
func follows(p count.Sampled, own mention.Entity, key string) bool {
	for _, e := range p.Entities {
		if e.Key == key && e.First >= own.End && e.First-own.End <= 1 {
			return true
		}
	}
	return false
}
