package input

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	parquetgo "github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"

	"twical/internal/input/parquet"
	"twical/internal/input/xlsx"
)

var withConverters = Options{Converters: Converters{Parquet: parquet.WriteJSONLines, Spreadsheet: xlsx.EachSheet}}

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", "formats", name))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func saved(t testing.TB, name string, content []byte) File {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return File{Name: path}
}

func TestEachToolsExportGivesItsThreePosts(t *testing.T) {
	const (
		did     = "did:plc:inventedinventedinvent01"
		bluesky = "bluesky " + did + "/3minvented000 " + did + " https://bsky.app/profile/" + did + "/post/3minvented000"
		x       = "x 2031384580715447506 9001 "
		uri     = "https://example.com/users/invented1/statuses/116200000000000000"
	)
	for name, first := range map[string]string{
		"bluesky-author-feed.json":   bluesky,
		"bluesky-post-views.json":    bluesky,
		"bluesky-post-views.parquet": bluesky,
		"bluesky-flat-dump.jsonl":    bluesky,
		"minet-bluesky.csv":          bluesky,
		"zeeschuimer-x.ndjson":       x,
		"tags-sheet.csv":             x,
		"mastodon-outbox.json":       "mastodon " + uri + " invented1@example.com " + uri,
		"telegram-export.json":       "telegram 1/1 user9001 https://t.me/c/1/1",
		"sheet.xlsx":                 "x " + derivedID(new(Decoder).hashContent(time.Unix(1773154800, 0), "@invented1", "Blue Atlas releases Paper Moons on Friday")) + " invented1 ",
	} {
		got := readFiles(t, withConverters, File{Name: filepath.Join("testdata", "formats", name)})
		p := got.posts
		if len(p) != 3 || got.messages != "" {
			t.Errorf("%s gave\n%s\n%s", name, got.native(), got.messages)
			continue
		}
		if fmt.Sprintf("%s %s %s %s", p[0].Source, p[0].ID, p[0].User, p[0].URL) != first || p[0].Variant != 0 ||
			p[1].User != p[0].User || p[2].User == p[0].User || p[2].User == "" ||
			!p[2].CreatedAt.Equal(time.Date(2026, 3, 10, 15, 2, 0, 0, time.UTC)) || p[2].Text != "Harbor City Rovers host Kestrel United tomorrow" {
			t.Errorf("%s gave\n%s", name, got.native())
		}
	}
}

type parquetRow struct {
	ID        int64     `parquet:"id"`
	Text      string    `parquet:"text"`
	CreatedAt time.Time `parquet:"created_at,timestamp(millisecond)"`
	User      *string   `parquet:"user,optional"`
	Langs     []string  `parquet:"langs,list"`
	Picture   []byte    `parquet:"picture"`
}

func parquetFile(t testing.TB, rows []parquetRow, options ...parquetgo.WriterOption) []byte {
	t.Helper()
	var content bytes.Buffer
	if err := parquetgo.Write(&content, rows, options...); err != nil {
		t.Fatal(err)
	}
	return content.Bytes()
}

func TestParquetRowsStayTogetherAcrossPagesAndGroups(t *testing.T) {
	rows := make([]parquetRow, 3000)
	for i := range rows {
		rows[i] = parquetRow{ID: int64(i), Text: fmt.Sprintf(`{"user":"%d"}`, i), CreatedAt: time.Unix(int64(1773151200+i), 0), Langs: []string{"ja", "de", "en"}[:i%4], Picture: []byte{0xff}}
		if i%2 == 0 {
			rows[i].User = new(fmt.Sprint("u", i))
		}
	}
	for _, codec := range []parquetgo.WriterOption{parquetgo.Compression(&parquetgo.Snappy), parquetgo.Compression(&parquetgo.Zstd), parquetgo.Compression(&parquetgo.Gzip), parquetgo.Compression(&parquetgo.Brotli)} {
		got := readFiles(t, withConverters, saved(t, "in.parquet", parquetFile(t, rows, codec, parquetgo.MaxRowsPerRowGroup(1100), parquetgo.PageBufferSize(2000))))
		if got.Posts != len(rows) || got.messages != "" {
			t.Fatalf("got %+v\n%s", got.Summary, got.messages)
		}
		for i, p := range got.posts {
			if p.ID != fmt.Sprint(i) || p.Text != rows[i].Text || !p.CreatedAt.Equal(rows[i].CreatedAt) || p.Lang != []string{"", "ja", "ja", "en"}[i%4] || (p.User == fmt.Sprint("u", i)) != (i%2 == 0) {
				t.Fatalf("row %d gave %+v", i, p)
			}
		}
	}
}

func spreadsheet(t testing.TB, sheets ...[][]any) []byte {
	t.Helper()
	return spreadsheetWith(t, excelize.WorkbookPropsOptions{}, sheets...)
}

func spreadsheetWith(t testing.TB, properties excelize.WorkbookPropsOptions, sheets ...[][]any) []byte {
	t.Helper()
	book := excelize.NewFile()
	defer book.Close()
	if err := book.SetWorkbookProps(&properties); err != nil {
		t.Fatal(err)
	}
	for n, rows := range sheets {
		name := fmt.Sprint("Sheet", n+1)
		if _, err := book.NewSheet(name); err != nil {
			t.Fatal(err)
		}
		for i, row := range rows {
			if err := book.SetSheetRow(name, fmt.Sprint("A", i+1), &row); err != nil {
				t.Fatal(err)
			}
		}
	}
	content, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return content.Bytes()
}

func TestSpreadsheetGivesEachSheetOfPosts(t *testing.T) {
	when := time.Date(2026, 3, 10, 14, 0, 0, 0, time.UTC)
	got := readFiles(t, withConverters, saved(t, "in.xlsx", spreadsheet(t,
		[][]any{{"How to use this file"}},
		[][]any{{"Collected in March"}, {}, {"id", "date", "text", "user"}, {1, when, "a, \"b\"\nc"}, {2, when, "d", "ann", "a note"}},
		nil,
		[][]any{{"id", "text", "date"}, {3, "e", "2026-03-10 14:00"}},
	)))
	const times = `"created_at":` + at + `,"utc_offset":0,`
	if want := `{"id":"1",` + times + `"text":"a, \"b\"\nc"}` + "\n" + `{"id":"2",` + times + `"user":"ann","text":"d"}` + "\n" + `{"id":"3",` + times + `"text":"e"}`; got.native() != want || got.messages != "" {
		t.Errorf("got\n%s\n%s", got.native(), got.messages)
	}
}

func TestSpreadsheetTimesAreThoseOfItsCSVInEitherDateSystem(t *testing.T) {
	want := readFiles(t, withConverters, saved(t, "in.csv", []byte("id,text,date\n46091,a,2026-03-10 14:00\n2,b,2001-03-10 14:00\n"+
		"3,c,2026-03-10\n4,d,2026-03-10 14:00\n5,e,2026-03-10 14:00\n6,f,2026-03-10 14:00\n7,g,1773151200\n8,h,2026-03-10 14:00\n")))
	const twoPM = 14.0 / 24
	for from1904, day := range map[bool]float64{false: 46091, true: 44629} { // 10 March 2026
		got := readFiles(t, withConverters, saved(t, "in.xlsx", spreadsheetWith(t, excelize.WorkbookPropsOptions{Date1904: &from1904}, [][]any{
			{"id", "text", "date", "time"},
			{46091, "a", day + twoPM},
			{2, "b", day - 9131 + twoPM},
			{3, "c", day},
			{4, "d", day, twoPM},
			{5, "e", day, "14:00"},
			{6, "f", "2026-03-10", twoPM},
			{7, "g", 1773151200},
			{8, "h", nil, day + twoPM},
		})))
		if got.Posts != 8 || got.native() != want.native() {
			t.Errorf("from 1904: %v; got\n%s\n%s\nwant\n%s", from1904, got.native(), got.messages, want.native())
		}
	}
}

// withSheetXML returns the smallest spreadsheet that has this sheet.
func withSheetXML(t testing.TB, sheet string) []byte {
	t.Helper()
	const relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	relationships := func(kind, target string) string {
		return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
			`<Relationship Id="r1" Type="` + relation + "/" + kind + `" Target="` + target + `"/></Relationships>`
	}
	var content bytes.Buffer
	z := zip.NewWriter(&content)
	for _, part := range [][2]string{
		{"_rels/.rels", relationships("officeDocument", "xl/workbook.xml")},
		{"xl/_rels/workbook.xml.rels", relationships("worksheet", "worksheets/sheet1.xml")},
		{"xl/workbook.xml", `<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="` + relation + `">` +
			`<sheets><sheet name="a" sheetId="1" r:id="r1"/></sheets></workbook>`},
		{"xl/worksheets/sheet1.xml", sheet},
	} {
		header := &zip.FileHeader{Name: part[0]}
		if len(part[1]) > 1<<20 { // a compressor takes longer to start than a small sheet takes to read
			header.Method = zip.Deflate
		}
		if w, err := z.CreateHeader(header); err == nil {
			_, _ = io.WriteString(w, part[1])
		}
	}
	if err := z.Close(); err != nil {
		t.Fatal(err)
	}
	return content.Bytes()
}

func TestBadParquetAndSpreadsheetsAreRefusedWithTheirCause(t *testing.T) {
	table, sheet := fixture(t, "bluesky-post-views.parquet"), fixture(t, "sheet.xlsx")
	// The first page's header starts with its type and its unpacked size, which becomes 1 GB.
	hugePage := bytes.Clone(table)
	copy(hugePage[4:], "\x15\x04\x15\x80\x80\x80\x80\x08\x15\x02\x00")
	for _, c := range []struct {
		name    string
		content []byte
		says    string
	}{
		{"cut.parquet", table[:len(table)/2], "cut off"},
		{"locked.parquet", []byte("PARE12345678PARE"), "encrypted"},
		{"footer.parquet", []byte("PAR1\x15\x00\x00\x00\x10PAR1"), "footer is larger"},
		{"page.parquet", hugePage, "pages are larger"},
		{"cut.xlsx", sheet[:len(sheet)/2], "cut off"},
		{"locked.xlsx", []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), "encrypted"},
		{"open.xlsx", withSheetXML(t, `<worksheet><sheetData><row r="1"></row><row`), "cut off"},
		{"bomb.xlsx", withSheetXML(t, strings.Repeat("<row></row>", 1<<20)), "bomb"},
		{"other.xlsx", spreadsheet(t, [][]any{{"a", "b"}, {1, 2}}), "--text-column"},
	} {
		if got := readFiles(t, withConverters, saved(t, c.name, c.content)); got.Posts != 0 || got.FailedFiles != 1 || !strings.Contains(got.messages, c.says) {
			t.Errorf("%s gave %+v, %q", c.name, got.Summary, got.messages)
		}
	}
}
