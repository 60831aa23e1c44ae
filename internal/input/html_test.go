package input

import (
	"strings"
	"testing"

	xhtml "golang.org/x/net/html"
	"pgregory.net/rapid"
)

// tokenizedText is htmlToText by a full tokenizer, for HTML without quotes.
func tokenizedText(content string) string {
	var out strings.Builder
	for z := xhtml.NewTokenizer(strings.NewReader(content)); ; {
		switch kind := z.Next(); kind {
		case xhtml.ErrorToken:
			return strings.TrimSpace(out.String())
		case xhtml.TextToken:
			out.Write(z.Text())
		default:
			if name, _ := z.TagName(); string(name) == "br" {
				out.WriteByte('\n')
			} else if isBlock(string(name)) && kind == xhtml.StartTagToken && !strings.HasSuffix(out.String(), "\n\n") {
				out.WriteString("\n\n")
			}
		}
	}
}

func TestHTMLReadsAsByAFullTokenizer(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{
		"<p>", "</p>", "<P>", "<br>", "<br />", `<a href="a>b" title='c>"'>`, "</a>", `<span class="invisible">`, "<li\n>", "<!-- c -->",
		"word", " ", "&amp;", "&lt;p&gt;", "&#39;", "<3", "< ", ">", "é", `"`,
	}))
	rapid.Check(t, func(t *rapid.T) {
		content := strings.Join(pieces.Draw(t, "pieces"), "")
		if got, want := htmlToText(content), tokenizedText(content); got != want {
			t.Fatalf("%q gave %q, want %q", content, got, want)
		}
	})
}

func TestInlineQuoteLinkIsDropped(t *testing.T) {
	const in = `hi<span class="x quote-inline"><br>RE: <span>a</span>b</span> <a href="/quote-inline">there</a>`
	if got := htmlToText(in); got != "hi there" {
		t.Errorf("got %q", got)
	}
}
