package input

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"twical/internal/input/parquet"
	"twical/internal/input/xlsx"
	"twical/shared/post"
)

// checkPost holds what later stages rely on, and that the native form loses nothing.
func checkPost(t *testing.T, p post.Post) {
	if p.ID == "" && !p.AccountClosed || p.CardBytes > len(p.Text) || p.Source == "" || len(p.Text) > MaxTextBytes || !utf8.ValidString(p.Text) {
		t.Fatalf("got the post %+v", p)
	}
	native := AppendNative(nil, &p)
	again, errs := NewDecoder(Options{TimeOptional: true}).Append(nil, native)
	if !json.Valid(native) || len(again) != 1 || !reflect.DeepEqual(again[0], p) {
		t.Fatalf("%+v came back from %s as %+v, %v", p, native, again, errs)
	}
}

func FuzzRecord(f *testing.F) {
	for _, c := range slices.Concat(jsonCases, networkCases) {
		for line := range strings.Lines(c.in) {
			f.Add([]byte(line))
		}
	}
	f.Fuzz(func(t *testing.T, record []byte) {
		posts, _ := new(Decoder).AppendLines(nil, record)
		clear(record)
		for _, p := range posts {
			checkPost(t, p)
		}
	})
}

// FuzzLexer holds the lexer to the standard library, except that it checks no escape or nested value that it skips.
func FuzzLexer(f *testing.F) {
	for _, in := range []string{goodLine, `[-1.5e3, 0, true, null, {"a\"": [[]], "": {}}]`, `"12345678\u00e9\\"`, `"\ud83d\uDD25 \ud83d\u0041 \udd25\ud83d \/\b\f\n\r\t\\\""`, `"\u00g9"`, `"\x"`, `"a\`, `truee`, `1.`, `01`, `{"a":1,}`, "\"\t\"", `[1 2]`, `-`, `nul`} {
		f.Add([]byte(in))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var l lexer
		l.reset(text)
		got, want := l.skip() == nil && l.atEnd(), json.Valid(text)
		if got != want && (want || !bytes.ContainsAny(text, `\{[`)) {
			t.Fatalf("%q is valid: got %v", text, got)
		}
		var wantString string
		if l.reset(text); l.peek() == '"' && utf8.Valid(text) {
			wantErr := json.Unmarshal(text, &wantString)
			if got, err := l.string(); (err == nil && l.atEnd()) != (wantErr == nil) || wantErr == nil && got != wantString {
				t.Fatalf("%q gave %q, %v", text, got, err)
			}
		}
	})
}

func FuzzFile(f *testing.F) {
	for _, c := range slices.Concat(jsonCases, networkCases) {
		f.Add([]byte(c.in))
	}
	for _, in := range []string{cleanTable, "\xff\xfeh\x00i\x00", gzipped(goodLine), bzipped, "Plain words\n", `"0","1","Tue Mar 10 07:00:00 PDT 2026","","a","b"`} {
		f.Add([]byte(in))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		got := readFiles(t, Options{TimeOptional: true}, File{Name: "in", Reader: bytes.NewReader(content)})
		if len(got.posts) == 0 && got.FailedFiles == 0 {
			t.Fatal("no post, and no failure")
		}
		for _, p := range got.posts {
			checkPost(t, p)
		}
	})
}

// reusedFile returns a function that gives one file new content. A fuzz run has no time to make a folder.
func reusedFile(f *testing.F) func(*testing.T, []byte) *os.File {
	file, err := os.Create(filepath.Join(f.TempDir(), "in"))
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { file.Close() })
	return func(t *testing.T, content []byte) *os.File {
		_, err := file.WriteAt(content, 0)
		if err = errors.Join(err, file.Truncate(int64(len(content)))); err != nil {
			t.Fatal(err)
		}
		return file
	}
}

// FuzzParquet and FuzzSheet check only the text that a file is turned into. FuzzFile covers the reading of any text.
func FuzzParquet(f *testing.F) {
	f.Add(fixture(f, "bluesky-post-views.parquet"))
	f.Add(parquetFile(f, []parquetRow{{Text: "hi", CreatedAt: time.Unix(1773151200, 0), Langs: []string{"ja", "en"}}}))
	save := reusedFile(f)
	f.Fuzz(func(t *testing.T, content []byte) {
		var lines bytes.Buffer
		_ = parquet.WriteJSONLines(save(t, content), func([]string) bool { return true }, &lines) // the rows before a fault count
		for line := range bytes.Lines(lines.Bytes()) {
			if !json.Valid(line) {
				t.Fatalf("a row became %q", line)
			}
		}
	})
}

// FuzzSheet varies a sheet's XML, since a change to the packed file only breaks its checksum.
func FuzzSheet(f *testing.F) {
	const seed = `<worksheet><sheetData><row r="1"><c r="A1" t="str"><v>text</v></c><c t="inlineStr"><is><t>date</t></is></c></row>` +
		`<row><c t="str"><v>hi</v></c><c r="B2" s="1"><v>46091.625</v></c></row></sheetData></worksheet>`
	f.Add(seed)
	save := reusedFile(f)
	f.Fuzz(func(t *testing.T, sheet string) {
		var table bytes.Buffer
		_ = xlsx.EachSheet(save(t, withSheetXML(t, sheet)), func(_ string, _ time.Time, writeCSV func(io.Writer) error) { _ = writeCSV(&table) })
		rows, err := csv.NewReader(&table).ReadAll()
		if err != nil || sheet == seed && len(rows) != 2 {
			t.Fatalf("got the rows %q and %v", rows, err)
		}
	})
}

func FuzzStamp(f *testing.F) {
	for _, written := range stampsOfOneMoment {
		f.Add(written)
	}
	f.Fuzz(func(t *testing.T, written string) {
		var fast stamp
		if slow, err := spelledStamp(written, DayFirst); err == nil && isISO(written, &fast) && (!fast.at.Equal(slow.at) || fast.zoned != slow.zoned) {
			t.Fatalf("%q gave %+v and %+v", written, fast, slow)
		}
		if s, err := parseStamp(written, DayFirst); err == nil {
			if _, err := s.at.MarshalText(); err != nil || s.at.IsZero() {
				t.Fatalf("%q gave %+v", written, s)
			}
		}
	})
}
