//go:build browser

package webtest

import (
	"flag"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var screenshotPath = flag.String("screenshot", "", "save the sample's week view to this `file`")

const (
	drawerClosed = "!document.querySelector('dialog[open]')"
	fitsWindow   = "document.documentElement.scrollWidth <= innerWidth"
)

func TestTheSample(t *testing.T) {
	address := serve(t, "--sample")
	b := newTab(t)
	step := func(name string, test func()) {
		t.Run(name, func(t *testing.T) {
			b.t = t
			b.open(address)
			b.until(shows(`[data-date="2026-03-13"] .card`, "Paper Moons"))
			test()
		})
	}

	step("opens on the days around the newest post", func() {
		b.until(shows("h1", "10 – 16 March 2026"))
		b.until(shows("#freshness", "invented"))
		if *screenshotPath != "" {
			b.resize(1440, 820)
			b.screenshot(*screenshotPath)
		}
	})
	step("filters, and goes back", func() {
		b.choose("type", "Sports")
		b.until(shows(".card", "Harbor City Rovers") + " && !" + shows(".card", "Paper Moons"))
		b.choose("lang", "ta")
		b.until(shows(".notice", "Nothing matches"))
		b.back()
		b.until(shows(".card", "Harbor City Rovers"))
		b.back()
		b.until(shows(".card", "Paper Moons") + " && document.getElementById('type').value === ''")
	})
	step("searches, and offers the search as a feed", func() {
		b.click("#search", "")
		b.press("blue atlas")
		b.until(shows("h1", "blue atlas") + " && " + shows(".card", "Paper Moons") + " && !" + shows(".card", "Harbor City"))
		b.click("button", "Subscribe")
		b.until("document.querySelector('#feeds input')?.value.endsWith('/v1/events.ics?q=blue+atlas')")
		b.press(kb.Escape)
		b.back()
		b.until(shows(".card", "Harbor City") + " && document.getElementById('search').value === ''")
	})
	step("opens an entry, which has an address", func() {
		b.click(".card", "Paper Moons")
		b.until(shows("#entry blockquote", "Paper Moons") + " && " + shows("#entry .words a", "Blue Atlas"))
		b.until("document.querySelector('.bars .own[data-posts]') && " + shows(`#entry a[href^="https://example.com/"]`, "Open"))
		entry := evaluate[string](b, "location.href")
		b.back()
		b.until(drawerClosed)
		b.open(entry)
		b.click("#entry .words a", "Blue Atlas")
		b.until(drawerClosed + " && " + shows("h1", "Results for “Blue Atlas”"))
	})
	step("works by keyboard", func() {
		b.press(kb.Tab + kb.Enter + kb.Tab + kb.Tab + kb.Enter)
		b.until(shows("#entry-title", ""))
		b.press(kb.Escape)
		b.until(drawerClosed + " && document.activeElement.matches('.card') && !location.hash.includes('entry')")
		b.press(kb.ArrowRight)
		b.until(shows("h1", "17 – 23 March 2026"))
	})
	step("shows the month, a day and the types", func() {
		b.click("#tabs a", "Month")
		b.click(`.month [data-date="2026-03-22"] h2 a`, "22")
		b.until(shows("h1", "Sunday 22 March 2026") + " && " + shows(".card", "Golden Quill"))
		b.click("#tabs a", "Types")
		b.until(shows(".types li", "%") + " && " + shows(".types dt", "Entities"))
		b.click(".types a", "Sports")
		b.until("document.getElementById('type').value === 'Sports' && " + shows(".chip", "Sports"))
	})
	step("tags a pasted post", func() {
		b.click("#tabs a", "Tag a post")
		b.until(shows(".marked .entities", "Blue Atlas"))
		evaluate[bool](b, "document.getElementById('pasted').select(), true")
		b.press("<b>wow</b> we will see Odessa Finchley tomorrow")
		b.until(shows(".marked .dates", "tomorrow") + " && " + shows(".marked .entities", "Odessa") + " && " + shows(".marked", "<b>wow</b>"))
	})
	step("fits a phone, and follows a dark theme", func() {
		const background = "getComputedStyle(document.body).backgroundColor"
		light := evaluate[string](b, background)
		b.preferScheme("dark")
		b.until(background + " !== '" + light + "'")
		b.resize(360, 740)
		b.until(fitsWindow + " && document.querySelector('.card').offsetWidth > 240")
		for _, name := range []string{"Month", "Types", "Tag a post"} {
			b.click("#tabs a", name)
			b.until(shows("#tabs [aria-current]", name) + " && " + fitsWindow)
		}
	})
}

func TestNewPostsArriveAndStayInert(t *testing.T) {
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
	b.press(kb.Escape)
	announce(t, address, "Velvet Harbor", 14, "")
	b.until(shows(`[data-date="2026-03-14"] .card`, "Velvet Harbor") + " && " + shows("#freshness", "Quiet"))
}

func TestUnderAPathWithAToken(t *testing.T) {
	const token = "an-invented-secret"
	t.Setenv("TWICAL_SERVE_TOKEN", token)
	address, err := url.Parse(serve(t, "--sample", "--public"))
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
	b.click(".notice input", "")
	b.press(token + kb.Enter)
	b.until(shows(".month .card", "Paper Moons") + " && location.href.endsWith('/prod/#view=month')")

	b.do(chromedp.Reload())
	b.click(".card", "Paper Moons")
	b.until(shows("#entry a", "Open the post") + " && !document.querySelector('blockquote')")
	b.press(kb.Escape)
	b.click("button", "Subscribe")
	b.until("document.querySelector('#feeds input')")
	get(t, evaluate[string](b, "document.querySelector('#feeds input').value"))

	t.Setenv("TWICAL_SERVE_TOKEN", "")
	t.Setenv("TWICAL_API_TOKEN", token)
	relayed := serve(t, "--api", gateway.URL+"/prod")
	b.open(relayed)
	b.until(shows(".week .card", "Paper Moons"))
	b.open("about:blank")
}
