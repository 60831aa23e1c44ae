package input

import (
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"twical/shared/post"
)

const cleanTable = "id,created_at,user,text\n" +
	"1,2026-03-10T14:00:00Z,ann,\"Café, \"\"live\"\"\non Friday\"\n" +
	"2,2026-03-14T15:00:00Z,bo,Tom &amp; Jo\n"

func TestTableAsPeopleSaveIt(t *testing.T) {
	want := `{"id":"1","created_at":"2026-03-10T14:00:00Z","user":"ann","text":"Café, \"live\"\non Friday"}` + "\n" +
		`{"id":"2","created_at":"2026-03-14T15:00:00Z","user":"bo","text":"Tom & Jo"}`
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanTable) }
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(replace(", ", ", ", ",", "\t", "\n", "\r\n"))
	for name, in := range map[string]string{
		"clean":                cleanTable,
		"BOM":                  "\ufeff" + cleanTable,
		"UTF-16 TSV":           utf16,
		"CRLF":                 replace("\n", "\r\n"),
		"CR":                   replace("\n", "\r"),
		"CR, and LF in a cell": replace("\non", "\non", "\n", "\r"),
		"semicolons":           "sep=;\n" + replace(", ", ", ", ",", ";", "Tom &amp; Jo", `"Tom &amp; Jo"`),
		"pipes":                replace(", ", ", ", ",", "|"),
		"spaces":               replace(", ", ", ", ",", ", "),
		"other names":          replace("id,created_at,user,text", "Tweet ID, Created At ,Screen Name,TWEET"),
		"blank rows":           "\n,,,\n" + replace("\n2", "\n\n,,,\n2") + ",,,\n\n",
		"title":                "Tweet,,,\nExported 2026-03-15, by \"Ann\n\n" + cleanTable,
		"joined files":         replace("\n2", "\nid,created_at,user,text\n2"),
		"text ids":             replace("\n1,", "\n'1,", "\n2,", "\n2.0,"),
		"month first":          replace("2026-03-10T14:00:00Z", "3/10/2026 2:00 PM UTC", "2026-03-14T15:00:00Z", "3/14/2026 3:00 PM UTC"),
		"day first":            replace("2026-03-10T14:00:00Z", "10/03/26 14:00Z", "2026-03-14T15:00:00Z", "14/03/26 15:00Z"),
		"split time":           replace("created_at", "date,time", "T14", ",14", "T15", ",15"),
	} {
		if got := readString(t, Options{}, "in", in); got.native() != want || got.messages != "" {
			t.Errorf("%s gave\n%s\n%s", name, got.native(), got.messages)
		}
	}
	if got := readString(t, Options{Encoding: charmap.Windows1252}, "in", replace("é", "\xe9")); got.native() != want {
		t.Errorf("Windows-1252 gave\n%s\n%s", got.native(), got.messages)
	}
}

func TestTables(t *testing.T) {
	kolkata, err := time.LoadLocation("Asia/Kolkata")
	if err != nil {
		t.Fatal(err)
	}
	const plainPost = `{"id":"1","created_at":"2026-03-10T14:00:00Z","text":"hi"}`
	for name, c := range map[string]struct {
		opts           Options
		in, want, says string
	}{
		"Sentiment140": {
			in:   `"0","1","Tue Mar 10 07:00:00 PDT 2026","NO_QUERY","ann","hi"`,
			want: `{"id":"1","created_at":"2026-03-10T14:00:00Z","user":"ann","text":"hi"}`,
		},
		"Sentiment140 with a flaw in its first row": {
			in:   ",,1,Tue Mar 10 07:00:00 PDT 2026,NO_QUERY,ann,hi\n,0,2,Tue Mar 10 07:00:00 PDT 2026,NO_QUERY,bo,ho",
			want: `{"id":"1","created_at":"2026-03-10T14:00:00Z","user":"ann","text":"hi"}` + "\n" + `{"id":"2","created_at":"2026-03-10T14:00:00Z","user":"bo","text":"ho"}`,
		},
		"twint": {
			in:   "id,created_at,date,time,timezone,user_id,username,name,tweet\n1,2026-03-10 19:30:00 IST,2026-03-10,19:30:00,+0530,7,ann,Ann,hi",
			want: `{"id":"1","created_at":"2026-03-10T14:00:00Z","user":"7","text":"hi"}`,
		},
		"the collector's offset": {in: "tweet_id,text,tweet_created\n1,hi,2026-03-10 06:00:00 -0800", want: plainPost},
		"an offset on an X post": {
			in:   "id,text,date\n" + laterID + ",hi,2021-04-08 21:34:16+02:00",
			want: `{"id":"` + laterID + `","created_at":"2021-04-08T19:34:16Z","text":"hi"}`,
		},
		"the author's app": {in: "id,text,date,source\n1,hi,2026-03-10T14:00:00Z,foursquare", want: plainPost},
		"the author's offset": {
			in:   "id,text,created_at\n1,hi,2026-03-10T10:00:00-04:00",
			want: `{"id":"1","created_at":"2026-03-10T14:00:00Z","utc_offset":-14400,"text":"hi"}`,
		},
		"no zone": {
			in:   "id,text,date\n1,hi,2026-03-10 14:00",
			want: `{"id":"1","created_at":"2026-03-10T14:00:00Z","utc_offset":0,"text":"hi"}`,
		},
		"no zone, with --tz":  {opts: Options{Zone: kolkata}, in: "id,text,date\n1,hi,2026-03-10 19:30", want: plainPost},
		"IST, with --tz":      {opts: Options{Zone: kolkata}, in: "id,text,date\n1,hi,2026-03-10 19:30 IST", want: plainPost},
		"IST":                 {in: "id,text,date\n1,hi,2026-03-10 19:30 IST", says: "in:2: the time \"2026-03-10 19:30 IST\" is in a zone, IST,"},
		"open order":          {in: "id,text,date\n1,hi,10/03/2026 14:00Z", says: "--date-order dmy"},
		"order from the flag": {opts: Options{DateOrder: DayFirst}, in: "id,text,date\n1,hi,10/03/2026 14:00Z", want: plainPost},
		"order from the id": {
			in:   "id,text,date\n" + laterID + ",hi,8/4/2021 21:34",
			want: `{"id":"` + laterID + `","created_at":"2021-04-08T19:34:16.403Z","text":"hi"}`,
		},
		"named columns":       {opts: Options{Columns: Columns{Text: "says", Time: "When", ID: "n"}}, in: "n;when;text;Says\n1;2026-03-10T14:00:00Z;no;hi", want: plainPost},
		"numbered columns":    {opts: Options{Columns: Columns{Text: "3", Time: "2", ID: "1"}}, in: "1\t2026-03-10T14:00:00Z\thi", want: plainPost},
		"one numbered column": {opts: Options{Columns: Columns{Text: "3"}}, in: "id,date,says\n1,2026-03-10T14:00:00Z,hi", want: plainPost},
		"no text column":      {in: "id,date,says\n1,2026-03-10,hi", says: `--text-column (its columns are "id", "date", "says")`},
		"no time column":      {in: "when,text\n2026-03-10,hi", says: "--time-column"},
		"a wrong name":        {opts: Options{Columns: Columns{Text: "nope"}}, in: cleanTable, says: "--text-column names no column"},
		"a quote left open": {
			in: "id,date,text\n2,2026-03-10,\"oops\n1,2026-03-10T14:00:00Z,hi\n", want: plainPost, says: "in:2: the row has a quote that is never closed",
		},
		"a ragged row": {
			in: "id,date,text\n2,2026-03-10,a, b\n1,2026-03-10T14:00:00Z,hi\n", want: plainPost, says: "in:2: the row has 4 columns, and the table has 3",
		},
		"TSV that quotes nothing": {
			in:   "id\ttext\tdate\n1\t\"Go\" he said, 5\"\t2026-03-10T14:00:00Z\n",
			want: `{"id":"1","created_at":"2026-03-10T14:00:00Z","text":"\"Go\" he said, 5\""}`,
		},
		"plain text, where a time is needed": {in: "Hello there\n", says: "only 'twical tag' reads them"},
	} {
		got := readString(t, c.opts, "in", c.in)
		if got.native() != c.want || !strings.Contains(got.messages, c.says) || c.says == "" && got.messages != "" {
			t.Errorf("%s gave\n%s\n%s", name, got.native(), got.messages)
		}
	}
}

func TestRoundedIDsDoNotMergePosts(t *testing.T) {
	for _, id := range []string{"5.7E+17", `"5,70306E+17"`, "5.703061336777605e+17", "570306133677760000", "570306133677760512.0"} {
		got := readString(t, Options{}, "in", "id,date,text\n"+id+",2015-02-24,one\n"+id+",2015-02-24,two\n")
		if got.Posts != 2 || got.posts[0].ID == got.posts[1].ID {
			t.Errorf("%s gave\n%s\n%s", id, got.native(), got.messages)
		}
	}
}

func TestPlainLines(t *testing.T) {
	for _, first := range []string{"[Video] Blue Atlas, live", "Hello, message me", "text me, please"} {
		lines := []string{first, "text", `"Paper Moons" is out`}
		got := readString(t, Options{TimeOptional: true}, "in", strings.Join(lines, "\r\n\r\n"))
		if got.Posts != len(lines) {
			t.Errorf("%q gave %+v\n%s", first, got.Summary, got.messages)
			continue
		}
		for i, p := range got.posts {
			if p.Text != lines[i] || !p.CreatedAt.IsZero() {
				t.Errorf("got %+v, want the text %q", p, lines[i])
			}
		}
	}
}

func TestQuotesInATSVThatQuotesNothingJoinNoRows(t *testing.T) {
	const header, at = "created_at\ttext\n", "2026-03-24 10:00\t"
	for content, want := range map[string][]string{
		at + "\"Great show\n" + at + "middle\n" + at + "a nail of 9\"\n": {`"Great show`, "middle", `a nail of 9"`},
		at + "\"Line-up:\nBlue Atlas\t9 pm\"\n":                          {"Line-up:\nBlue Atlas\t9 pm"},
	} {
		got := readString(t, Options{}, "in.tsv", header+content)
		if !slices.EqualFunc(got.posts, want, func(p post.Post, text string) bool { return p.Text == text }) {
			t.Errorf("%q gave\n%s\n%s", content, got.native(), got.messages)
		}
	}
}
