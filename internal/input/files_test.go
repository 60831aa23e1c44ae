package input

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"
)

func gzipped(content string) string {
	var out strings.Builder
	z, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = io.WriteString(z, content)
	z.Close()
	return out.String()
}

func zstded(content string) string {
	z, _ := zstd.NewWriter(nil)
	return string(z.EncodeAll([]byte(content), nil))
}

// bzipped is goodLine, from the bzip2 program, since Go has no compressor.
const bzipped = "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\x8e\xbd\xb0\x16\x00\x00\x1d\x1b\x80\x10\x06\x7d\x30\x04\x10\xaf\x21\x14\x4a\x20\x00\x54" +
	"\x53\x46\x80\x34\x00\xd0\x1a\xa6\xc9\x94\xc9\xb5\x3d\x08\x31\x13\x6a\x0c\x5e\x0a\x7a\x2e\xe4\x2a\xea\x1d\xb9\x78\x15\xa4\x62\x28" +
	"\x60\x5a\x3b\x3d\xd9\x3d\x2c\x67\xa0\x83\x2a\x67\xd0\x64\x3c\xaf\x8b\xb9\x22\x9c\x28\x48\x47\x5e\xd8\x0b\x00"

func folder(files map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, content := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(content), Mode: 0o644}
	}
	return fsys
}

// packings saves some files as a folder and as a zip.
func packings(t *testing.T, files map[string]string) []string {
	t.Helper()
	dir, zipPath := t.TempDir(), filepath.Join(t.TempDir(), "all.zip")
	var zipped bytes.Buffer
	z := zip.NewWriter(&zipped)
	for _, err := range []error{os.CopyFS(dir, folder(files)), z.AddFS(folder(files)), z.Close(), os.WriteFile(zipPath, zipped.Bytes(), 0o600)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	return []string{dir, zipPath}
}

func tarred(t *testing.T, files map[string]string) string {
	var out strings.Builder
	w := tar.NewWriter(&out)
	if err := w.AddFS(folder(files)); err != nil {
		t.Fatal(err)
	}
	w.Close()
	return out.String()
}

func TestFoldersAndCompression(t *testing.T) {
	line := func(id string) string { return strings.Replace(goodLine, "9", id, 1) + "\n" }
	files := map[string]string{
		"a.jsonl.gz":     gzipped(line("1")) + gzipped(line("2")),
		"b/c.zst":        zstded(line("3")),
		"b/part-0000":    line("4"),
		"d.CSV.gz":       gzipped("id,date,text\n5,2026-03-10T14:00:00Z,fine\n"),
		"e.tgz":          gzipped(tarred(t, map[string]string{"1.json.gz": gzipped(line("6")), "2.json.bz2": bzipped, "notes.md": "# Notes"})),
		"README.md":      "| id | text |\n",
		"LICENSE.txt":    "Some words.\n",
		"picture.png":    "\x89PNG\x00\x00",
		".hidden/x.json": line("0"),
		"._a.jsonl":      "\x00",
	}
	want := strings.TrimSpace(line("1") + line("2") + line("3") + line("4") + line("5") + line("6") + line("9"))
	for _, path := range packings(t, files) {
		if got := readFiles(t, Options{}, File{Name: path}); got.native() != want || got.messages != "" {
			t.Errorf("%s gave\n%s\n%s", path, got.native(), got.messages)
		}
	}
}

func TestAccountArchiveGivesOnlyItsPublicPosts(t *testing.T) {
	posts := func(variable, text string) string {
		return variable + ` = [{"tweet":{"id_str":"1","created_at":"2026-03-10T14:00:00Z","full_text":"` + text + `"}}]`
	}
	for _, files := range []map[string]string{{
		"mine/data/tweets.js":          posts("window.YTD.tweets.part0", "public"),
		"mine/data/tweets-part1.js":    posts("window.YTD.tweets.part1", "public"),
		"mine/data/deleted-tweets.js":  posts("window.YTD.deleted_tweets.part0", "private"),
		"mine/data/direct-messages.js": posts("window.YTD.direct_messages.part0", "private"),
		"mine/assets/strings.json":     `{"text":"private"}`,
	}, {
		"data/js/tweets/2026_02.js": posts("Grailbird.data.tweets_2026_02", "public"),
		"data/js/tweets/2026_03.js": posts("Grailbird.data.tweets_2026_03", "public"),
		"tweets.csv":                cleanTable,
	}, {
		"tweet.js":           posts("window.YTD.tweet.part0", "public"),
		"tweet-part1.js":     posts("window.YTD.tweet.part1", "public"),
		"direct-messages.js": posts("window.YTD.direct_messages.part0", "private"),
	}} {
		for _, path := range packings(t, files) {
			if got := readFiles(t, Options{}, File{Name: path}); got.Posts != 2 || strings.Count(got.native(), "public") != 2 || got.messages != "" {
				t.Errorf("%s gave\n%s\n%s", path, got.native(), got.messages)
			}
		}
	}
}

func TestFileThatFailsSparesTheOthers(t *testing.T) {
	whole := gzipped(strings.Repeat(goodLine+"\n", 5000))
	stream := func(content string) File { return File{Name: "in", Reader: strings.NewReader(content)} }
	for _, c := range []struct {
		file File
		says string
	}{
		{File{Name: filepath.Join(t.TempDir(), "missing")}, "missing: "},
		{File{Name: t.TempDir()}, "holds no file of posts"},
		{File{Name: packings(t, map[string]string{"xl/workbook.xml": ""})[1]}, "save it as CSV"},
		{stream(""), "in: the file holds no post"},
		{stream("[]"), "in: the file holds no post"},
		{stream("id,date,text\n"), "in: the file holds no post"},
		{stream("PK\x03\x04"), "give its path"},
		{stream("%PDF\x00\x00"), "not text"},
		{stream("PAR1\x15\x00"), "Parquet"},
		{stream("\xd0\xcf\x11\xe0"), "encrypted spreadsheet"},
		{stream(whole[:len(whole)/2]), "the file is cut off"},
		{stream(whole[:5]), "the file is cut off"},
		{stream(whole[:len(whole)-8] + "12345678"), "damaged"},
		{stream(zstded(goodLine)[:30]), "the file is cut off"},
		{stream("\x28\xb5\x2f\xfd\x00\xa8" + "\x01\x00\x00"), "zstd window"},
		{stream(gzipped(gzipped(gzipped(gzipped(gzipped(goodLine)))))), "packed more than"},
	} {
		got := readFiles(t, Options{}, c.file, stream(strings.Replace(goodLine, "9", "7", 1)))
		if got.FailedFiles != 1 || got.Skipped != 0 || !strings.Contains(got.messages, c.says) || got.posts[len(got.posts)-1].ID != "7" {
			t.Errorf("got %+v and %q, want %q", got.Summary, got.messages, c.says)
		}
	}
}
