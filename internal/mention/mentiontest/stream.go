package mentiontest

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"twical/internal/mention"
	"twical/shared/post"
)

// Stream returns an endless supply of invented, marked-up posts about a number of names over a
// number of days. The names are skewed in frequency and overlap in words, and the posts include
// hashtags, ranges, retweets, copies, unknown authors and a second language.
func Stream(seed uint64, names, days int) func() post.Post {
	random := rand.New(rand.NewPCG(seed, 0))
	zipf := rand.NewZipf(random, 1.1, 4, uint64(names-1))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	name := func(n int) string {
		first, last := "Ka"+letters(n), "Mor"+letters(n/2)
		return pick("["+first+" "+last+"]", "["+first+" "+last+"]", "["+last+"]", "#"+first+last)
	}
	id := 0
	return func() post.Post {
		n, day := int(zipf.Uint64()), random.IntN(days)
		if random.IntN(2) == 0 { // each name has a day of its own
			day = n*7%days + random.IntN(5)/4
		}
		text := fmt.Sprintf("%s %s *%s* {then|%s%d}", letters(random.IntN(400)), name(n),
			pick("see", "concert", "wins", "released", "watching", "comes out"), pick("e", "r", "w", "g"), day)
		text += pick("", "", "", " with "+name(n+1), " in "+name(int(zipf.Uint64())), fmt.Sprintf(" or {later|e%d,%d}", day+1, day+2))
		id++
		p := post.Post{
			ID: strconv.Itoa(id), Text: pick("", "", "", "RT @a: ") + text, Lang: pick("en", "en", "en", "hi"),
			User:      pick("", letters(random.IntN(50)), letters(random.IntN(50_000))),
			CreatedAt: (Today + post.Day(day-random.IntN(4))).Time().Add(time.Duration(random.IntN(86400)) * time.Second),
		}
		return p
	}
}

// letters spells a number as a word.
func letters(n int) string {
	word := []byte{'a' + byte(n%26)}
	for n /= 26; n > 0; n /= 26 {
		word = append(word, 'a'+byte(n%26))
	}
	return string(word) + "o"
}

// Records returns the records of the next n posts of a stream.
func Records(next func() post.Post, n int) []mention.Record {
	records := make([]mention.Record, n)
	for i := range records {
		records[i], _ = mention.FromDoc(Doc(next())) // every post of a Stream has a name and a date
	}
	return records
}
