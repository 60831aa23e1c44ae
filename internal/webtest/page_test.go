//go:build browser

package webtest

import (
	"flag"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var screenshotPath = flag.String("screenshot", "", "save the sample's week view to this `file`")

func TestTheSample(t *testing.T) {
	address := serve(t, "--sample")
	atBothWidths(t, func(t *testing.T, b *tab) {
		b.open(address)
		b.see(`[data-date="2026-03-13"] .card`, "Paper Moons")
		b.see("#freshness", "Invented")
		b.check("performance.getEntriesByType('resource').filter((file) => !file.name.includes('/v1/')).length === 2")
		if *screenshotPath != "" && strings.HasSuffix(t.Name(), "desktop") {
			b.resize(1440, 820)
			b.screenshot(*screenshotPath)
		}

		// By keyboard: skip to the calendar, pass the day's heading, and open the first entry.
		b.press(kb.Tab)
		b.until("document.activeElement.id === 'skip'")
		b.press(kb.Enter)
		b.until("document.activeElement.matches('main')")
		b.press(kb.Tab + kb.Tab)
		b.until("document.activeElement.matches('.card')")
		b.press(kb.Enter)
		b.see(`#entry a[href^="https://example.com/"]`, "Open the post")
		b.see(".reasons li")
		b.press(kb.Escape)
		b.until(noDialog + " && document.activeElement.matches('.card')")

		b.choose("#type", "Sports")
		b.until(shows(".card", "Harbor City Rovers") + " && !" + shows(".card", "Paper Moons"))
		b.choose("#lang", "ta")
		b.see(".notice", "Nothing matches")

		b.click("#tabs a", "Tag a post")
		b.see("#tagged dd", "May", "20:00 UTC−4 (the new date)")
		b.see("#tagged dd", "(postponed)")
		b.see(".marked .places", "Harbor Hall")
		b.fill("#pasted", "<b>wow</b> so excited for #LarkspurFair on June 3-7")
		b.see(".verdict", "would count this post for", "Larkspur", " 3 – 7 June ")
		b.see(".marked .entities", "#LarkspurFair")
		b.see(".marked", "<b>wow</b>")
		b.check("document.querySelector('.verdict').textContent.split('June').length === 2 && " + fitsWindow)
		b.fill("#pasted", "明日は東京でコンサートがあります")
		b.see(".verdict", "reads only English, Hindi, Tamil and Malayalam")
	})
}

func TestNewPostsArriveAndStayInert(t *testing.T) {
	t.Parallel()
	address := serve(t, "--data", t.TempDir())
	b := newTab(t)
	b.open(address)
	b.until(shows(".notice", "v1/posts"))

	announce(t, address, "Juniper Tide", 15, "")
	announce(t, address, "Marlow Quartet", 13, hostile)
	b.click(".card", "Marlow Quartet")
	b.until(shows("#entry blockquote", `<img src=x onerror=`))
	if !evaluate[bool](b, `!document.querySelector("dialog img, a[href^=javascript]") && document.title !== "run"`) {
		t.Error("a post's markup reached the page")
	}
}

func TestUnderAPathWithAToken(t *testing.T) {
	const token = "an-invented-secret"
	t.Parallel()
	address, err := url.Parse(serveWith(t, []string{"TWICAL_SERVE_TOKEN=" + token}, "--sample", "--public"))
	must(t, err)
	// Like API Gateway, this takes /prod, with no slash after it, for the root.
	gateway := httptest.NewServer(http.StripPrefix("/prod", httputil.NewSingleHostReverseProxy(address)))
	defer gateway.Close()

	b := newTab(t)
	// The 401s, and the files that are asked for before the slash is added.
	b.expected = regexp.MustCompile(`status of 40[14]|Refused to apply style from 'http://[^/]*/assets/`)
	b.open(gateway.URL + "/prod#view=month")
	b.until(shows(".notice", "private"))
	b.click(".notice input", "")
	b.press("wrong" + kb.Enter)
	b.until(shows(".notice", "refused"))
	b.fill(".notice input", token)
	b.press(kb.Enter)
	b.until(shows(".month .card", "Paper Moons") + " && location.href.endsWith('/prod/#view=month')")

	b.do(chromedp.Reload())
	b.click(".card", "Paper Moons")
	b.until(shows("#entry a", "Open the post") + " && !document.querySelector('blockquote')")
	b.press(kb.Escape)
	b.until(noDialog)
	b.click("button", "Subscribe")
	b.until("document.querySelector('#feeds input')")
	get(t, evaluate[string](b, "document.querySelector('#feeds input').value"))

	relayed := serveWith(t, []string{"TWICAL_API_TOKEN=" + token}, "--api", gateway.URL+"/prod")
	b.open(relayed)
	b.until(shows(".week .card", "Paper Moons"))
	b.do(leave)
}
