package input

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"twical/shared/post"
)

// Two ids that hold the times 2021-04-08T19:34:16.403Z and 2021-04-08T15:07:29.875Z.
const (
	laterID   = "1380242609389174785"
	earlierID = "1380175473144758273"
)

var jsonCases = []struct{ name, in, want string }{
	{
		"native",
		`{"id": "1", "created_at": "2026-03-10T14:00:00-04:00", "user": "a1", "lang": "en-GB", "text": "Tom &amp; Jo &amp;lt;3 ?a=1&copy=2 &notice;"}`,
		`{"id":"1","created_at":"2026-03-10T18:00:00Z","utc_offset":-14400,"user":"a1","lang":"en","text":"Tom &amp; Jo &amp;lt;3 ?a=1&amp;copy=2 &amp;notice;"}`,
	}, {
		"UTC gives no offset, and an id keeps every digit",
		`{"id": 9007199254740993, "created_at": "2026-03-10T14:00:00+00:00", "source": "my-corpus", "text": "a &lt; b &#233;"}`,
		`{"id":"9007199254740993","source":"my-corpus","created_at":"2026-03-10T14:00:00Z","text":"a < b é"}`,
	}, {
		"keys in another case",
		`{"ID": "1", "Created At": 1773151200, "Text": "hi"}`,
		`{"id":"1","created_at":"2026-03-10T14:00:00Z","text":"hi"}`,
	}, {
		"Python's NaN, and lines that end in CR",
		`{"id": "1", "created_at": 1773151200, "lang": NaN, "text": "\"NaN"}` + "\r" + `{"id": "2", "deleted": true}`,
		`{"id":"1","created_at":"2026-03-10T14:00:00Z","text":"\"NaN"}` + "\n" + `{"id":"2","deleted":true}`,
	}, {
		"time from a snowflake",
		`{"id": "` + laterID + `", "text": "hi"}`,
		`{"id":"` + laterID + `","created_at":"2021-04-08T19:34:16.403Z","text":"hi"}`,
	}, {
		"native delete", `{"id": "1", "source": "mastodon", "deleted": true}`, `{"id":"1","source":"mastodon","deleted":true}`,
	}, {
		"v1.1 long post and notices",
		`{"created_at":"Tue Mar 10 14:00:00 +0000 2026","id":5,"id_str":"5","text":"cut…","source":"foursquare","user":{"id":7,"screen_name":"a","lang":"fr","utc_offset":-18000},` +
			`"extended_tweet":{"full_text":"whole"},"quoted_status":{"text":"other"},"lang":"en"}` + "\r\n\r\n" +
			`{"limit":{"track":3}}` + "\n" + `{"delete":{"status":{"id":4,"id_str":"4","user_id":7},"timestamp_ms":"1"}}`,
		`{"id":"5","created_at":"2026-03-10T14:00:00Z","utc_offset":-18000,"user":"7","lang":"en","text":"whole"}` + "\n" + `{"id":"4","deleted":true}`,
	}, {
		"v1.1 retweet in an array",
		`[{"created_at":"Tue Mar 10 14:00:00 +0000 2026","id_str":"5","full_text":"RT @b: cu…","user":{"id_str":"7","utc_offset":3600},` +
			`"retweeted_status":{"created_at":"Mon Mar 09 14:00:00 +0000 2026","id_str":"3","full_text":"whole","user":{"id_str":"8","utc_offset":0}}}]`,
		`{"id":"5","created_at":"2026-03-10T14:00:00Z","utc_offset":0,"user":"7","retweet_of":"3","original_user":"8","original_created_at":"2026-03-09T14:00:00Z","text":"whole"}`,
	}, {
		"v2 page over many lines",
		"{\n\"data\": [\n" + `{"id":"5","created_at":"2026-03-10T14:00:00.000Z","author_id":"7","text":"RT cu…","referenced_tweets":[{"type":"quoted","id":"2"},{"type":"retweeted","id":"3"}]}` +
			"\n],\n" + `"includes":{"tweets":[{"id":"3","created_at":"2026-03-09T14:00:00.000Z","text":"cut…","note_tweet":{"text":"whole"}}]},"meta":{}}` + "\n" + `{"meta":{"result_count":0}}`,
		`{"id":"5","created_at":"2026-03-10T14:00:00Z","user":"7","retweet_of":"3","original_created_at":"2026-03-09T14:00:00Z","text":"whole"}`,
	}, {
		"v2 stream line with no times or includes",
		`{"data":{"id":"` + laterID + `","text":"RT cu…","referenced_posts":[{"type":"retweeted","id":"` + earlierID + `"}]},"matching_rules":[{"id":"1"}]}` + "\n" +
			`{"errors":[{"title":"operational-disconnect"}]}`,
		`{"id":"` + laterID + `","created_at":"2021-04-08T19:34:16.403Z","retweet_of":"` + earlierID + `","original_created_at":"2021-04-08T15:07:29.875Z","text":"RT cu…"}`,
	}, {
		"v2 edit replaces earlier versions",
		`{"data":{"id":"5","created_at":"2026-03-10T14:00:00Z","text":"cut","note_post":{"text":"whole"},"edit_history_tweet_ids":["4","5","6"]}}`,
		`{"id":"5","created_at":"2026-03-10T14:00:00Z","edited_at":"2026-03-10T14:00:00Z","replaces":["4"],"text":"whole"}`,
	}, {
		"twarc2 flattened",
		`{"id":"5","created_at":"2026-03-10T14:00:00Z","author_id":"7","author":{"id":"7","username":"a"},"text":"RT cu…",` +
			`"referenced_tweets":[{"type":"retweeted","id":"3","text":"whole","created_at":"2026-03-09T14:00:00Z"}],"__twarc":{}}`,
		`{"id":"5","created_at":"2026-03-10T14:00:00Z","user":"7","retweet_of":"3","original_created_at":"2026-03-09T14:00:00Z","text":"whole"}`,
	}, {
		"account archive",
		"window.YTD.tweets.part0 = [\n {\n  \"tweet\" : {\"id_str\":\"5\",\"created_at\":\"Tue Mar 10 14:00:00 +0000 2026\",\"full_text\":\"a } \\\" {\"}\n }\n];",
		`{"id":"5","created_at":"2026-03-10T14:00:00Z","text":"a } \" {"}`,
	}, {
		"older account archive",
		"Grailbird.data.tweets_2026_03 = \n [ {\"id\":5,\"created_at\":\"2026-03-10 14:00:00 +0000\",\"text\":\"hi\",\"user\":{\"id\":7}} ]",
		`{"id":"5","created_at":"2026-03-10T14:00:00Z","user":"7","text":"hi"}`,
	}, {
		"snscrape",
		`{"_type":"snscrape.modules.twitter.Tweet","url":"https://x.example/5","date":"2026-03-10T14:00:00+00:00","rawContent":"a <b> c","renderedContent":"no","id":5,"user":{"id":7}}`,
		`{"id":"5","created_at":"2026-03-10T14:00:00Z","user":"7","url":"https://x.example/5","text":"a <b> c"}`,
	}, {
		"Jetstream v1",
		`{"did":"d","time_us":1773151200000000,"kind":"commit","commit":{"operation":"create","collection":"app.bsky.feed.post","rkey":"k","record":{"createdAt":"2026-03-10T22:59:00+09:00","langs":["ja","en"],"text":"a &amp; b"}}}` + "\n" +
			`{"did":"d","time_us":1,"kind":"commit","commit":{"operation":"create","collection":"app.bsky.feed.like","rkey":"l","record":{}}}` + "\n" +
			`{"did":"d","time_us":1,"kind":"account","account":{"active":false}}` + "\n" +
			`{"did":"d","time_us":1,"kind":"commit","commit":{"operation":"delete","collection":"app.bsky.feed.post","rkey":"j"}}`,
		`{"id":"d/k","source":"bluesky","created_at":"2026-03-10T13:59:00Z","utc_offset":32400,"user":"d","lang":"en","url":"https://bsky.app/profile/d/post/k","text":"a &amp;amp; b"}` + "\n" +
			`{"id":"d/j","source":"bluesky","deleted":true}`,
	}, {
		"Jetstream v2 with a false createdAt",
		`{"$type":"message","payload":{"$type":"#info","name":"OutdatedCursor","message":"late"}}` + "\n" +
			`{"$type":"error","error":"ConsumerTooSlow","message":"slow"}` + "\n" +
			`{"$type":"message","payload":{"seq":1,"did":"d","time":"2026-03-10T14:00:00Z","operation":"create","collection":"app.bsky.feed.post","rkey":"k","record":{"createdAt":"2031-01-01T00:00:00Z","text":""}}}`,
		`{"id":"d/k","source":"bluesky","created_at":"2026-03-10T14:00:00Z","user":"d","url":"https://bsky.app/profile/d/post/k","text":""}`,
	}, {
		"Mastodon",
		`[{"id":"5","created_at":"2026-03-10T14:00:00.000Z","visibility":"public","language":null,"url":"javascript:x","account":{"id":"7"},"reblog":null,` +
			`"content":"<p>Jo &amp; <a href=\"h\">#<span>Al</span></a><br>on</p><p><span class=\"invisible\">https://</span>a.example &lt;b&gt;</p>"},` +
			`{"id":"6","created_at":"2026-03-10T14:00:00Z","visibility":"direct","spoiler_text":"","account":{"id":"7"},"content":"<p>secret</p>"},` +
			`{"id":"8","created_at":"2026-03-10T14:00:00Z","spoiler_text":"","account":{"id":"7"},"content":"","reblog":{"id":"2","created_at":"2026-03-09T14:00:00Z","language":"de","content":"<p>ja</p>"}}]`,
		`{"id":"5","source":"mastodon","created_at":"2026-03-10T14:00:00Z","user":"7","text":"Jo & #Al\non\n\nhttps://a.example <b>"}` + "\n" +
			`{"id":"8","source":"mastodon","created_at":"2026-03-10T14:00:00Z","user":"7","lang":"de","retweet_of":"2","original_created_at":"2026-03-09T14:00:00Z","text":"ja"}`,
	},
}

func TestJSONFormats(t *testing.T) {
	for _, c := range jsonCases {
		t.Run(c.name, func(t *testing.T) {
			if got := readString(t, Options{}, "in", c.in); got.native() != c.want || got.messages != "" {
				t.Errorf("got\n%s\nwant\n%s\n%s", got.native(), c.want, got.messages)
			}
		})
	}
}

const goodLine = `{"id":"9","created_at":"2026-03-10T14:00:00Z","text":"fine"}`

func TestBadRecordIsNamedAndTheRestCount(t *testing.T) {
	for bad, cause := range map[string]string{
		`{"id":"1","te`:                  "cut off",
		`{"id":"1",`:                     "cut off",
		`{"id":"1" "text":"a"}`:          "not valid JSON",
		goodLine + ` x`:                  "not valid JSON",
		`some words`:                     "not a JSON object",
		`42`:                             "not a JSON object",
		`[1]`:                            "no text",
		`{"id":"1467810369","text":"a"}`: "no created_at",
		`{"id":"9223372036854775807","text":"a"}`:             "no created_at",
		`{"created_at":"soon","text":"a"}`:                    `"soon" is not a time`,
		`{"created_at":"3/4/2026","text":"a"}`:                "--date-order",
		`{"created_at":"2026-03-10"}`:                         "no text",
		`{"created_at":"2026-03-10","text":null}`:             "no text",
		`{"deleted":true}`:                                    "no id",
		`{"date":"2026-03-10","text":"caf` + "\xe9" + `"}`:    "not valid UTF-8",
		`{"date":"2026-03-10","text":"a","utc_offset":99999}`: "utc_offset",
		`{"data":[{"text":"a"},{"id":"1","deleted":true}]}`:   "post 1 of the page",
	} {
		for at, in := range map[string]string{"in:1: ": bad + "\n" + goodLine + "\n" + goodLine, "in:3: ": goodLine + "\n\n" + bad + "\n" + goodLine} {
			got := readString(t, Options{}, "in", in)
			if got.Posts != 2 || got.Skipped != 1 || !strings.HasPrefix(got.messages, at) || !strings.Contains(got.messages, cause) {
				t.Errorf("%s at %s gave %+v and %q, want %q", bad, at, got.Summary, got.messages, cause)
			}
		}
	}
}

func TestArrayFaults(t *testing.T) {
	for in, want := range map[string]string{
		"[\n" + goodLine + ",\n{\"id\":\"1\",\"te\n" + goodLine + "]": "in:3: the JSON is cut off before its end\n",
		"[" + goodLine + ",\nnull," + goodLine + "]":                  "in:2: the record is not a JSON object\n",
		"[" + goodLine + "," + goodLine + ",":                         "in:1: the file is cut off before the end of its JSON array\n",
		"[" + goodLine + "," + goodLine + ",\n{\"id\":":               "in:2: the JSON is cut off before its end\n",
		goodLine + goodLine:                                           "",
		"[" + goodLine + "]\n[]\n[" + goodLine + "]":                  "",
	} {
		if got := readString(t, Options{}, "in", in); got.Posts != 2 || got.messages != want {
			t.Errorf("%s gave %+v and %q, want %q", in, got.Summary, got.messages, want)
		}
	}
}

func TestChosenKeys(t *testing.T) {
	got := readString(t, Options{Columns: Columns{Text: "Says", Time: "when"}}, "in", `{"id":"1","text":"no","says":"yes","when":"2026-03-10T14:00:00Z"}`)
	if want := `{"id":"1","created_at":"2026-03-10T14:00:00Z","text":"yes"}`; got.native() != want {
		t.Errorf("got %s\n%s", got.native(), got.messages)
	}
}

func TestDerivedIDsFollowTheContent(t *testing.T) {
	got := readString(t, Options{}, "in", `{"created_at":"2026-03-10T14:00:00Z","user":"a","text":"hi"}
{"text":"hi","user":"a","created_at":"2026-03-10T10:00:00-04:00","id":5.7e17}
{"created_at":"2026-03-10T14:00:00Z","user":"b","text":"hi"}
{"created_at":"2026-03-10T14:00:01Z","user":"a","text":"hi"}
{"created_at":"2026-03-10T14:00:00Z","user":"a","text":"ho"}`)
	ids := map[string]bool{}
	for _, p := range got.posts {
		ids[p.ID] = true
	}
	// Stores hold these ids, so the way to derive them must never change.
	if len(ids) != 4 || got.posts[0].ID != got.posts[1].ID || got.posts[0].ID != "h8c8e497c512a48a0" {
		t.Errorf("got\n%s", got.native())
	}
}

func TestAppendLines(t *testing.T) {
	var d Decoder
	if posts, errs := d.AppendLines(nil, []byte(goodLine+"\n{\n"+goodLine+"\n")); len(posts) != 2 || len(errs) != 1 {
		t.Errorf("three lines gave %v, %v", posts, errs)
	}
	if posts, errs := d.AppendLines(nil, []byte(strings.ReplaceAll(goodLine, ",", ",\n"))); len(posts) != 1 || errs != nil {
		t.Errorf("one object over several lines gave %v, %v", posts, errs)
	}
}

func TestNativeFormRoundTrips(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{"&", "amp", ";", "lt", "#", "39", "x", " ", "\"", "\\", "\n", "\x00", "é", "🎉", "<b>"}))
	rapid.Check(t, func(t *rapid.T) {
		want := post.Post{
			ID:        rapid.StringMatching(`[a-d0-9/:]{1,12}`).Draw(t, "id"),
			Source:    rapid.SampledFrom([]string{"x", "bluesky", "mastodon", "forum"}).Draw(t, "source"),
			User:      rapid.StringMatching(`[a-d&;]{0,5}`).Draw(t, "user"),
			Text:      strings.Join(pieces.Draw(t, "text"), ""),
			CreatedAt: time.UnixMicro(rapid.Int64Range(0, 1.7e15).Draw(t, "time")).UTC(),
		}
		want.Variant, want.Alias = rapid.Uint64Min(1).Draw(t, "variant"), rapid.StringMatching(`\d{0,3}`).Draw(t, "alias")
		if isUniqueID(want.Source, want.ID) {
			want.Variant = 0
		}
		want.Unquotable, want.Bot = rapid.Bool().Draw(t, "unquotable"), rapid.Bool().Draw(t, "bot")
		if rapid.Bool().Draw(t, "edited") {
			want.EditedAt, want.Replaces = want.CreatedAt.Add(time.Minute), []string{"e1", "e2"}
		}
		if rapid.Bool().Draw(t, "card") {
			want.Text, want.CardBytes = want.Text+"\nA &amp; B", len("A &amp; B")
		}
		if rapid.Bool().Draw(t, "closed") {
			want = post.Post{Source: want.Source, User: "ann", Deleted: true, AccountClosed: true}
		} else if want.HasOffset = rapid.Bool().Draw(t, "has offset"); want.HasOffset {
			want.UTCOffset = rapid.Int32Range(-maxOffset, maxOffset).Draw(t, "offset")
		}
		if got, errs := new(Decoder).Append(nil, AppendNative(nil, &want)); len(got) != 1 || !reflect.DeepEqual(got[0], want) {
			t.Fatalf("got %+v, %v, want %+v", got, errs, want)
		}
	})
}

func TestMatch(t *testing.T) {
	m, err := NewMatcher([]string{"NASA", "blue  atlas", "#gig", "मोदी"})
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{
		"nasal, then NASA's turn": true, "#nasa": true, "Blue\nAtlas": true, "a #gig!": true, "श्री मोदी आए": true,
		"nasal": false, "blue atlases": false, "a gig": false, "मोदीं": false, "": false,
	} {
		if got := len(m.Filter([]post.Post{{Text: text}, {Deleted: true}})) == 2; got != want {
			t.Errorf("%q: matched is %v", text, got)
		}
	}
	if _, err := NewMatcher([]string{" "}); err == nil {
		t.Error("an empty word was accepted")
	}
}

// The parser guesses each key from the records before, which must never change what it reads.
func TestARecordReadsTheSameAfterAnyOthers(t *testing.T) {
	var records []string
	for _, c := range slices.Concat(jsonCases, networkCases) {
		records = slices.AppendSeq(records, strings.Lines(c.in))
	}
	for i := range maxKeptKeys + 50 {
		records = append(records, fmt.Sprintf(`{"k%d":1,"user":{"text":"no","id":7},"te\u0078t" : "yes","id":%d}`, i, i))
	}
	random := rand.New(rand.NewPCG(1, 1))
	options := Options{TimeOptional: true}
	used := NewDecoder(options)
	for range 12_000 {
		record := []byte(records[random.IntN([]int{len(records) - maxKeptKeys, len(records), len(records)}[random.IntN(3)])])
		got, gotErrs := used.Append(nil, record)
		want, wantErrs := NewDecoder(options).Append(nil, record)
		if !reflect.DeepEqual(got, want) || fmt.Sprint(gotErrs) != fmt.Sprint(wantErrs) {
			t.Fatalf("%s gave %+v and %v, want %+v and %v", record, got, gotErrs, want, wantErrs)
		}
	}
}
