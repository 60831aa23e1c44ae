package input

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"twical/shared/post"
)

const at = `"2026-03-10T14:00:00Z"`

func jetstream(operation, record string) string {
	return `{"did":"d","time_us":1773151200000000,"kind":"commit","commit":{"operation":"` + operation +
		`","collection":"app.bsky.feed.post","rkey":"k","record":{` + record + `}}}`
}

func blueskyPost(rest string) string {
	return `{"id":"d/k","source":"bluesky","created_at":` + at + `,"user":"d","url":"https://bsky.app/profile/d/post/k",` + rest + `}`
}

func status(keys, accountKeys string) string {
	return `{"id":"5","uri":"https://a.example/s/9","created_at":` + at + `,"account":{"id":"7","username":"Ann","url":"https://a.example/@Ann"` + accountKeys + `},` + keys + `}`
}

func mastodonPost(rest string) string {
	return `{"id":"https://a.example/s/9","source":"mastodon","created_at":` + at + `,"user":"ann@a.example","url":"https://a.example/s/9",` + rest + `}`
}

func activity(to, cc string) string {
	return `{"type":"Create","actor":"https://a.example/users/Ann","object":{"id":"https://a.example/s/9","published":` + at +
		`,"to":["` + to + `"],"cc":["` + cc + `"],"content":"<p>hi</p>"}}`
}

func chat(kind, messages string) string {
	return "{\n" + `"name":"a \"messages\": [", "type":"` + kind + `","id":7,"messages":[` + messages + "]}"
}

const (
	everyone = "https://www.w3.org/ns/activitystreams#Public"
	message  = `{"id":1,"type":"message","date":"2026-03-10T09:00:00","date_unixtime":"1773151200","from":"Ann","from_id":"user3","text":["Gig ",{"type":"bold","text":"on"}," Friday"]}`
	chatPost = `{"id":"7/1","source":"telegram","created_at":` + at + `,"user":"user3","url":"https://t.me/c/7/1","text":"Gig on Friday"}`
)

var networkCases = []struct{ name, in, want string }{
	{
		"a Bluesky record cannot set who wrote it or what it is",
		jetstream("create", `"text":"hi","did":"e","rkey":"j","operation":"delete","deleted":true,"collection":"x","uri":"at://e/app.bsky.feed.post/j",`+
			`"delete":{},"commit":{"rkey":"j"},"account":{"status":"deleted"},"user_id":"e","time":"2020-01-01T00:00:00Z","retweet_of":"e/j","replaces":["e/j"],"data":[{}]`),
		blueskyPost(`"text":"hi"`),
	},
	{
		"the name of an app on X is no source",
		`{"id_str":"` + laterID + `","source":"Bluesky","text":"hi"}`,
		`{"id":"` + laterID + `","created_at":"2021-04-08T19:34:16.403Z","text":"hi"}`,
	},
	{
		"nor is it in a table",
		"id,source,text\n" + laterID + ",Mastodon,hi",
		`{"id":"` + laterID + `","created_at":"2021-04-08T19:34:16.403Z","text":"hi"}`,
	},
	{
		"an old createdAt is the post's own",
		jetstream("create", `"text":"hi","createdAt":"2019-03-10T14:00:00Z"`),
		strings.Replace(blueskyPost(`"text":"hi"`), "2026", "2019", 1),
	},
	{"a Bluesky edit", jetstream("update", `"text":"hi"`), blueskyPost(`"edited_at":` + at + `,"text":"hi"`)},
	{
		"Bluesky's alt texts and card",
		jetstream("create", `"text":"","embed":{"media":{"external":{"title":"Gig\n today"},"images":[{"alt":"one"},{"alt":""},{"alt":"two"}]},"record":{"text":"quoted"}}`),
		blueskyPost(`"card_bytes":9,"text":"one\ntwo\nGig today"`),
	},
	{
		"an adult post is withheld, and so is an edit into one",
		jetstream("create", `"text":"hi","labels":{"values":[{"val":"porn"}]}`) + "\n" + jetstream("update", `"text":"hi","labels":{"values":[{"val":"sexual"}]}`),
		`{"id":"d/k","source":"bluesky","not_public":true,"deleted":true}` + "\n" + `{"id":"d/k","source":"bluesky","not_public":true,"deleted":true}`,
	},
	{
		"a view of a post by a bot that hides from visitors",
		`[{"post":{"uri":"at://d/app.bsky.feed.post/k","author":{"did":"d","labels":[{"val":"bot"},{"val":"!no-unauthenticated"}]},"record":{"text":"hi"},"indexedAt":` + at + `},` +
			`"reply":{"parent":{"uri":"at://e/app.bsky.feed.post/j"}}}]`,
		blueskyPost(`"unquotable":true,"bot":true,"text":"hi"`),
	},
	{
		"closed accounts",
		`{"did":"d","time_us":1,"kind":"account","account":{"active":false,"did":"d","status":"deleted"}}` + "\n" +
			`{"did":"e","time_us":1,"kind":"account","account":{"active":false,"did":"e","status":"deactivated"}}` + "\n" +
			`{"$type":"message","payload":{"$type":"network.bsky.jetstream.subscribeEvents#account","seq":1,"did":"f","account":{"active":false,"status":"takendown"}}}` + "\n" +
			`{"data":{"user_delete":{"user":{"id":"7"},"event_at":` + at + `}}}`,
		`{"id":"","source":"bluesky","user":"d","account_closed":true,"deleted":true}` + "\n" +
			`{"id":"","source":"bluesky","user":"f","account_closed":true,"deleted":true}` + "\n" + `{"id":"","user":"7","account_closed":true,"deleted":true}`,
	},
	{
		"a status from two servers",
		status(`"content":"hi"`, "") + "\n" + strings.NewReplacer(`"5"`, `"6"`, `"7"`, `"8"`).Replace(status(`"content":"hi"`, "")),
		mastodonPost(`"alias_id":"5","text":"hi"`) + "\n" + mastodonPost(`"alias_id":"6","text":"hi"`),
	},
	{
		"all of an edited status",
		status(`"edited_at":`+at+`,"spoiler_text":"news","content":"<p class=\"quote-inline\">RE: <a href=\"x\">link</a></p><p>hi</p>",`+
			`"media_attachments":[{"description":"poster"}],"card":{"title":"Gig"}`, `,"bot":true`),
		mastodonPost(`"alias_id":"5","edited_at":` + at + `,"card_bytes":3,"unquotable":true,"bot":true,"text":"hi\nnews\nposter\nGig"`),
	},
	{
		"statuses that are not to be quoted",
		status(`"content":"hi","sensitive":true`, "") + status(`"content":"hi","visibility":"unlisted"`, "") +
			status(`"content":"hi"`, `,"noindex":true`) + status(`"content":"hi"`, `,"indexable":false`) + status(`"content":"hi","sensitive":false`, `,"indexable":true,"noindex":null`),
		strings.Repeat(mastodonPost(`"alias_id":"5","unquotable":true,"text":"hi"`)+"\n", 4) + mastodonPost(`"alias_id":"5","text":"hi"`),
	},
	{
		"a boost names its original's uri, and keeps its limits",
		status(`"content":"","reblog":`+strings.Replace(status(`"content":"hi","sensitive":true`, ""), "s/9", "s/1", 1), ""),
		mastodonPost(`"retweet_of":"https://a.example/s/1","original_user":"ann@a.example","original_created_at":` + at + `,"alias_id":"5","unquotable":true,"text":"hi"`),
	},
	{
		"an outbox",
		`{"@context":["a",{"b":"c"}],"type":"OrderedCollection","orderedItems":[` + activity(everyone, "f") + "," + activity("f", everyone) + "," + activity("f", "g") +
			`,{"type":"Announce","actor":"https://a.example/users/Ann","object":"https://b.example/s/1"}]}`,
		mastodonPost(`"alias_id":"9","text":"hi"`) + "\n" + mastodonPost(`"alias_id":"9","unquotable":true,"text":"hi"`) + "\n" +
			`{"id":"https://a.example/s/9","source":"mastodon","not_public":true,"deleted":true}`,
	},
	{"a Telegram chat", chat("public_channel", `{"id":2,"type":"service","text":""},`+message), chatPost},
	{
		"a Telegram account",
		`{"about":"a","contacts":{"list":[{"text":"no"}]},"chats":{"list":[` + chat("personal_chat", message) + "," + chat("public_supergroup", message) + "," + chat("private_group", message) + `]}}`,
		chatPost,
	},
	{
		"Reddit",
		`{"id":"ab","name":"t3_ab","subreddit":"music","author":"[deleted]","created_utc":1773151200.0,"edited":false,"title":"Gig &amp; more","selftext":"[removed]","url":"https://shop.example","permalink":"/r/music/comments/ab/gig/"}` + "\n" +
			`{"id":"ab","subreddit":"music","author":"ann","created_utc":"1773151200","edited":1773151200,"body":"hi","link_id":"t3_cd"}` + "\n" +
			`{"id":"ef","subreddit":"music","author":"ann","created_utc":1773151200,"body":"[deleted]","link_id":"t3_cd"}` + "\n" +
			`{"id":"gh","subreddit":"music","author":"ann","created_utc":1773151200,"title":"no","over_18":true}`,
		`{"id":"t3_ab","source":"reddit","created_at":` + at + `,"url":"https://www.reddit.com/r/music/comments/ab/gig/","text":"Gig & more"}` + "\n" +
			`{"id":"t1_ab","source":"reddit","created_at":` + at + `,"user":"ann","url":"https://www.reddit.com/comments/cd/_/ab","edited_at":` + at + `,"text":"hi"}` + "\n" +
			`{"id":"t3_gh","source":"reddit","not_public":true,"deleted":true}`,
	},
	{
		"a retweet of a long, sensitive post in Zeeschuimer",
		`{"id":1,"data":{"rest_id":"5","legacy":{"created_at":` + at + `,"user_id_str":"7","full_text":"RT cu…","retweeted_status_result":{"result":{"tweet":{"rest_id":"3",` +
			`"note_tweet":{"note_tweet_results":{"result":{"text":"whole"}}},"legacy":{"created_at":` + at + `,"user_id_str":"8","full_text":"cut","possibly_sensitive":true}}}}}}}` + "\n" +
			`{"id_str":"6","created_at":` + at + `,"text":"no","user":{"id":7,"protected":true}}`,
		`{"id":"5","created_at":` + at + `,"user":"7","retweet_of":"3","original_user":"8","original_created_at":` + at + `,"unquotable":true,"text":"whole"}`,
	},
}

func TestNetworks(t *testing.T) {
	for _, c := range networkCases {
		t.Run(c.name, func(t *testing.T) {
			got := readString(t, Options{}, "in", c.in)
			if got.native() != c.want || got.messages != "" {
				t.Errorf("got\n%s\nwant\n%s\n%s", got.native(), c.want, got.messages)
			}
			for _, p := range got.posts {
				checkPost(t, p)
			}
		})
	}
}

func TestDocumentMayBeLargerThanARecord(t *testing.T) {
	n := MaxRecordBytes/len(message) + 100
	whole := chat("public_channel", strings.Repeat(message+",", n-1)+message)
	if got := readString(t, Options{}, "in", whole); got.Posts != n || got.messages != "" {
		t.Errorf("got %+v, want %d posts\n%s", got.Summary, n, got.messages)
	}
	if got := readString(t, Options{}, "in", strings.TrimSuffix(chat("public_channel", message), "]}")); got.Posts != 1 || !strings.Contains(got.messages, "cut off") {
		t.Errorf("a cut file gave %+v, %q", got.Summary, got.messages)
	}
	if got := readString(t, Options{}, "in", `{"messages":[`+message+`],"type":"personal_chat"}`); got.Posts != 0 || !strings.Contains(got.messages, "may be private") {
		t.Errorf("a chat with sorted keys gave %+v, %q", got.Summary, got.messages)
	}
	if got := readString(t, Options{}, "in", chat("personal_chat", message)); got.Withheld != 1 || !strings.Contains(got.messages, "private") {
		t.Errorf("a private chat gave %+v, %q", got.Summary, got.messages)
	}
}

func TestMastodonArchiveGivesOnlyItsOutbox(t *testing.T) {
	for _, path := range packings(t, map[string]string{
		"outbox.json": `{"orderedItems":[` + activity(everyone, "") + `]}`,
		"likes.json":  `{"orderedItems":["https://b.example/s/1"]}`,
		"actor.json":  `{"type":"Person","summary":"hi"}`,
	}) {
		if got := readFiles(t, Options{}, File{Name: path}); got.Posts != 1 || got.messages != "" {
			t.Errorf("%s gave %+v\n%s", path, got.Summary, got.messages)
		}
	}
}

func TestSharedIDsGetVariants(t *testing.T) {
	for _, id := range []string{"1", "0", "-"} {
		row := id + ",2026-03-10 14:00,"
		p := readString(t, Options{}, "in", "id,date,text\n"+row+"one\n"+row+"two\n"+row+"one\n").posts
		if p[0].ID != id || p[1].ID != id || p[0].Variant == p[1].Variant || p[0].Variant != p[2].Variant {
			t.Errorf("got %+v", p)
		}
	}
	for _, in := range []string{`{"id":"` + laterID + `","text":"hi"}`, jetstream("create", `"text":"hi"`), status(`"content":"hi"`, ""), chat("public_channel", message)} {
		if p := readString(t, Options{}, "in", in).posts[0]; p.Variant != 0 {
			t.Errorf("a network's own id has a variant: %+v", p)
		}
	}
}

func TestIdentityDoesNotDependOnTheZone(t *testing.T) {
	const in = "id,date,text\n,2026-03-10 14:00,one\n2,2026-03-10 14:00,two\n"
	plain, zoned := readString(t, Options{}, "in", in).posts, readString(t, Options{Zone: time.FixedZone("", 3*hour)}, "in", in).posts
	for i := range plain {
		if plain[i].ID != zoned[i].ID || plain[i].Variant != zoned[i].Variant || plain[i].CreatedAt.Equal(zoned[i].CreatedAt) {
			t.Errorf("got %+v and %+v", plain[i], zoned[i])
		}
	}
	if inUTC := readString(t, Options{}, "in", "date,text\n2026-03-10 11:00Z,one\n").posts[0]; zoned[0].Alias != inUTC.ID {
		t.Errorf("the alias is %q, and the id in version 1 was %q", zoned[0].Alias, inUTC.ID)
	}
}

func TestStandInsForAnAuthorAreUnknown(t *testing.T) {
	for written, want := range map[string]string{"[deleted]": "", "[Removed]": "", "Deleted Account": "", "-": "", "handle.invalid": "", "@ann": "ann", "[ann]": "[ann]", "deleted_scenes": "deleted_scenes"} {
		if got := readString(t, Options{}, "in", `{"created_at":`+at+`,"text":"hi","user":"`+written+`"}`).posts[0].User; got != want {
			t.Errorf("%q gave %q", written, got)
		}
	}
}

func TestFuturePostIsSkippedWithItsCause(t *testing.T) {
	in := func(lead time.Duration) string {
		return string(AppendNative(nil, &post.Post{ID: "1", Text: "hi", CreatedAt: time.Now().Add(lead)})) + "\n"
	}
	if got := readString(t, Options{}, "in", in(23*time.Hour)+in(25*time.Hour)); got.Posts != 1 || !strings.HasPrefix(got.messages, "in:2: the post is dated more than a day ahead") {
		t.Errorf("got %+v, %q", got.Summary, got.messages)
	}
	if got := readString(t, Options{TimeOptional: true}, "in", in(1000*time.Hour)); got.Posts != 1 {
		t.Errorf("where times do not matter, got %q", got.messages)
	}
}

func TestChosenPaths(t *testing.T) {
	const item = `{"n":1,"entry":{"says":{"words":"hi"},"at":` + at + `,"by":{"nick":"ann"}}}`
	for in, prefix := range map[string]string{item: "", `{"data":[` + item + `]}`: "", `{"hits":[` + item + `]}`: "hits."} {
		columns := Columns{Text: prefix + "entry.says.words", Time: prefix + "entry.at", User: prefix + "entry.by.nick", ID: "n"}
		if got := readString(t, Options{Columns: columns}, "in", in); got.native() != `{"id":"1","created_at":`+at+`,"user":"ann","text":"hi"}` || got.messages != "" {
			t.Errorf("%s gave %s\n%s", in, got.native(), got.messages)
		}
	}
}

func TestColumnThatIsNotRecognisedIsNamed(t *testing.T) {
	for in, says := range map[string]string{
		"text,date,likes,Posted By\nhi,2026-03-10,3,ann":                        `read "text" as the text, "date" as the time; found no author, so one account may count as many: it may be "Posted By", so add --user-column "Posted By"`,
		"text,date,Verfasser\nhi,2026-03-10,ann":                                `if it is one of "Verfasser", name it with --user-column`,
		"text,user,Zeit\nhi,ann,2026-03-10 14:00":                               `found no time: it may be "Zeit"`,
		`{"text":"hi","date":"2026-03-10","meta2":{"sender":"ann"}}`:            `--user-column "meta2.sender"`,
		`[{"text":"hi","user":"ann","stamp":"2026-03-10"}]`:                     `--time-column "stamp"`,
		`{"text":"hi","date":"2026-03-10","in_reply_to_user_id":"7","likes":3}`: "",
	} {
		got := readString(t, Options{TimeOptional: true, Strict: true}, "in", in)
		if got.Posts != 1 || got.Skipped != 0 || !strings.Contains(got.messages, says) || says == "" && got.messages != "" {
			t.Errorf("%s gave %+v, %q", in, got.Summary, got.messages)
		}
	}
}

func TestAMistypedColumnFlagIsNamedInJSON(t *testing.T) {
	const in = `{"text":"hi","user":"ann","date":"2026-03-10","meta":{"Sent By" : "bo"}}`
	for flag, says := range map[string]string{"meta.sent_by": "", "meta.snet_by": `--user-column names "meta.snet_by"`} {
		got := readString(t, Options{Columns: Columns{User: flag}}, "in", in)
		if got.Posts != 1 || !strings.Contains(got.messages, says) || says == "" && got.messages != "" {
			t.Errorf("%s gave %+v, %q", flag, got.Summary, got.messages)
		}
	}
}

func TestZstdWindowFollowsWhereTheInputIsFrom(t *testing.T) {
	frame := func(windowLog int) string { // one raw block, which is the last
		size := len(goodLine)<<3 | 1
		return "\x28\xb5\x2f\xfd\x00" + string([]byte{byte(windowLog-10) << 3, byte(size), byte(size >> 8), 0}) + goodLine
	}
	for _, c := range []struct {
		upload    bool
		windowLog int
		says      string
	}{{true, 23, ""}, {true, 24, "limit of 8 MB"}, {false, 28, ""}, {false, 29, "limit of 256 MB"}} {
		if got := readString(t, Options{Upload: c.upload}, "in", frame(c.windowLog)); !strings.Contains(got.messages, c.says) || (got.Posts == 1) != (c.says == "") {
			t.Errorf("%+v gave %+v, %q", c, got.Summary, got.messages)
		}
	}
	folder := packings(t, map[string]string{"RC.zst": frame(31)})[0]
	if got := readFiles(t, Options{}, File{Name: fmt.Sprint(folder, "/RC.zst")}); got.Posts != 1 {
		t.Errorf("a file with Reddit's window gave %q", got.messages)
	}
}
