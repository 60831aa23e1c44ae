package input

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"twical/shared/post"
)

func numberedLines(n int) string {
	var lines strings.Builder
	for i := range n {
		fmt.Fprintf(&lines, `{"id":"%d","created_at":"2026-03-10T14:00:00Z","text":"post %[1]d"}`+"\n", i)
	}
	return lines.String()
}

func TestPostsComeInOrderFromManyWorkers(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	got := readString(t, Options{}, "in", numberedLines(30_000)+"oops\n")
	for i, p := range got.posts {
		if p.ID != strconv.Itoa(i) || p.Text != "post "+p.ID {
			t.Fatalf("post %d is %+v", i, p)
		}
	}
	if got.Posts != 30_000 || !strings.HasPrefix(got.messages, "in:30001: ") {
		t.Errorf("got %+v, %q", got.Summary, got.messages)
	}
}

func TestResultDoesNotDependOnHowBytesArrive(t *testing.T) {
	inputs := []string{cleanTable, "\ufeffTitle\n" + cleanTable, gzipped(goodLine)}
	for _, c := range slices.Concat(jsonCases, networkCases) {
		inputs = append(inputs, c.in)
	}
	for _, in := range inputs {
		want := readString(t, Options{}, "in", in)
		got := readFiles(t, Options{}, File{Name: "in", Reader: iotest.OneByteReader(strings.NewReader(in))})
		if got.native() != want.native() || got.messages != want.messages {
			t.Errorf("%q gave\n%s\n%s", in, got.native(), got.messages)
		}
	}
}

func TestStrictStopsAtTheFirstBadRecord(t *testing.T) {
	files := []File{{Name: "in", Reader: strings.NewReader(numberedLines(3) + "oops\n" + numberedLines(10_000))}}
	seen := 0
	_, err := Each(t.Context(), files, Options{Strict: true}, func(*post.Post) error { seen++; return nil })
	if p, ok := errors.AsType[Problem](err); !ok || p.Line != 4 || seen != 3 {
		t.Errorf("got %v after %d posts", err, seen)
	}
}

func TestOpenPipeGivesItsPostsAndYieldsToCancel(t *testing.T) {
	for _, in := range []string{goodLine, strings.Replace(goodLine, "{", "{\n", 1), "[" + goodLine} {
		readOpenPipe(t, in)
	}
}

func readOpenPipe(t *testing.T, in string) {
	r, w := io.Pipe()
	defer w.Close()
	go func() { _, _ = io.WriteString(w, in+"\n") }()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Each(ctx, []File{{Name: "in", Reader: r}}, Options{}, func(*post.Post) error { cancel(); return nil })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCallersErrorEndsAnEndlessInput(t *testing.T) {
	full := errors.New("disk full")
	files := []File{{Name: "in", Reader: endless(goodLine + "\n")}}
	if _, err := Each(t.Context(), files, Options{}, func(*post.Post) error { return full }); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
}

// repeater repeats a block for ever.
type repeater struct {
	block string
	at    int
}

func endless(unit string) io.Reader {
	return &repeater{block: strings.Repeat(unit, 1+64<<10/len(unit))}
}

func (r *repeater) Read(p []byte) (int, error) {
	n := copy(p, r.block[r.at:])
	r.at = (r.at + n) % len(r.block)
	return n, nil
}

func TestLimits(t *testing.T) {
	withText := func(n int) string { return strings.Replace(goodLine, "fine", strings.Repeat("a", n), 1) }
	huge := withText(MaxRecordBytes)
	for name, c := range map[string]struct{ before, after, says string }{
		"a long line":          {huge + "\n", "", "in:1: " + errLongRecord.Error()},
		"a long line of words": {huge[1:] + "\n", "", "in:1: " + errLongRecord.Error()},
		"a long array item":    {"[\n" + huge + ",", "]", "in:2: " + errLongRecord.Error()},
		"a long text":          {withText(MaxTextBytes+1) + "\n", "", "in:1: " + errLongText.Error()},
		"a long id":            {strings.Replace(goodLine, "9", strings.Repeat("9", 513), 1) + "\n", "", "in:1: " + errLongName.Error()},
		"deep objects":         {strings.Repeat(`{"data":`, 20_000) + "1" + strings.Repeat("}", 20_000) + "\n", "", "in:1: " + errDeep.Error()},
		"deep arrays":          {strings.Repeat("[", 500_000) + "\n", "", "in:1: " + errDeep.Error()},
		"many posts":           {`{"data":[` + strings.Repeat("{},", maxRecordPosts) + "{}]}\n", "", "in:1: " + errManyPosts.Error()},
	} {
		got := readString(t, Options{}, "in", c.before+withText(MaxTextBytes)+c.after)
		if got.Posts != 1 || got.messages != c.says+"\n" {
			t.Errorf("%s gave %+v, %.200q", name, got.Summary, got.messages)
		}
	}
}

func TestUploadHasALowerLimitOnAPage(t *testing.T) {
	page := `{"data":[` + strings.Repeat(goodLine+",", maxUploadPosts) + goodLine + "]}\n" + goodLine
	if got := readString(t, Options{Upload: true}, "in", page); got.Posts != 1 || got.messages != "in:1: "+errUploadPosts.Error()+"\n" {
		t.Errorf("got %+v, %q", got.Summary, got.messages)
	}
}

func TestEndlessInputIsGivenUpInFlatMemory(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := readFiles(t, Options{}, File{Name: "in", Reader: io.MultiReader(strings.NewReader(goodLine+"\n"), endless("a"))})
	runtime.ReadMemStats(&after)
	if want := "in:2: " + errLongRecord.Error() + "\nin:2: " + errBytesWithoutPost.Error() + "\n"; got.Posts != 1 || got.messages != want {
		t.Errorf("an endless line gave %+v, %q", got.Summary, got.messages)
	}
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 6*MaxRecordBytes {
		t.Errorf("an endless line took %d bytes", allocated)
	}

	summary, err := Each(t.Context(), []File{{Name: "in", Reader: endless("{}\n")}}, Options{}, nil)
	if err != nil || summary.FailedFiles != 1 || summary.Skipped < maxBadRun {
		t.Errorf("endless bad records gave %+v, %v", summary, err)
	}
}

// retweetsPage is a v2 page whose posts all retweet one original, with a text of the given size.
func retweetsPage(retweets, textBytes int) string {
	retweet := `{"id":"2","text":"RT","created_at":"2026-03-10T14:00:00Z","referenced_tweets":[{"type":"retweeted","id":"1"}]}`
	return `{"data":[` + strings.Repeat(retweet+",", retweets-1) + retweet +
		`],"includes":{"tweets":[{"id":"1","text":"` + strings.Repeat("a", textBytes) + `"}]}}`
}

func TestRetweetsDoNotMultiplyAPagesText(t *testing.T) {
	page := []byte(retweetsPage(500, MaxTextBytes))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	posts, errs := new(Decoder).Append(nil, page)
	runtime.ReadMemStats(&after)
	if len(posts) != 500 || errs != nil || posts[499].Text != strings.Repeat("a", MaxTextBytes) {
		t.Fatalf("got %d posts and %v", len(posts), errs)
	}
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 100*MaxTextBytes {
		t.Errorf("a page of %d bytes took %d", len(page), allocated)
	}

	got := readString(t, Options{}, "in", goodLine+"\n"+retweetsPage(1000, MaxTextBytes)+"\n"+goodLine)
	if got.Posts != 2 || got.messages != "in:2: "+errPageText.Error()+"\n" {
		t.Errorf("a page past the limit gave %+v, %q", got.Summary, got.messages)
	}
}

func TestEndlessBlankRowsAreGivenUp(t *testing.T) {
	table := io.MultiReader(strings.NewReader("created_at,text\n2026-03-10,hello\n"), endless(",\n"))
	got := readFiles(t, Options{}, File{Name: "in", Reader: table})
	if got.Posts != 1 || got.messages != "in: "+errEmptyRun.Error()+"\n" {
		t.Errorf("got %+v, %q", got.Summary, got.messages)
	}
}
