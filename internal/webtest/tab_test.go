//go:build browser

package webtest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

const patience = 2 * time.Minute

// chromium is the one browser in which all tests open their tabs.
var chromium context.Context

// startChromium starts the browser in $CHROMIUM, or else chromium.
func startChromium() (stop func()) {
	path, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil {
		panic(err)
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("hide-scrollbars", true),
		chromedp.Env("TZ=UTC", "LANGUAGE=en_US"), // the tests type a date month first
		// Each of these would start one more process for every window.
		chromedp.Flag("disable-features", "Translate,SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup"),
		// Nothing but the test's own servers can be reached.
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("disable-smooth-scrolling", true),
	)...)
	browser, closeBrowser := chromedp.NewContext(allocator)
	if err := chromedp.Do(browser, chromedp.Navigate("about:blank")); err != nil {
		panic(err)
	}
	chromium = browser
	return func() { closeBrowser(); stopAllocator() }
}

// tab is a page with a window and storage of its own. Its methods end the test when they fail.
type tab struct {
	t   testing.TB
	ctx context.Context
	// expected, if set, matches the only console messages that do not fail the test.
	expected *regexp.Regexp
}

// atBothWidths runs a test in a desktop's window, and in a phone's.
func atBothWidths(t *testing.T, test func(t *testing.T, b *tab)) {
	t.Parallel()
	for name, size := range map[string][2]int64{"desktop": {1440, 700}, "phone": {375, 667}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := newTab(t)
			b.resize(size[0], size[1])
			test(t, b)
		})
	}
}

// countRequests keeps in window.unanswered how many of the page's requests have yet to be drawn, apart
// from its checks of the status. An answer can move what a test is about to click.
const countRequests = `window.unanswered = 0;
window.fetch = ((ask) => async (url, options) => {
	const counted = Number(!url.endsWith("status"));
	unanswered += counted;
	try {
		const response = await ask(url, options);
		const text = await response.text();
		return Object.assign(response, {text: async () => text});
	} finally {
		setTimeout(() => unanswered -= counted);
	}
})(fetch)`

func newTab(t testing.TB) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(chromium, chromedp.WithNewBrowserContext())
	b := &tab{t: t, ctx: ctx}

	var messages []chromedp.ConsoleMessage
	var listening sync.WaitGroup
	console := chromedp.Console(ctx)
	listening.Go(func() {
		for message, err := range console {
			if err != nil {
				return
			}
			messages = append(messages, message)
		}
	})
	t.Cleanup(func() {
		closeTab()
		listening.Wait()
		for _, message := range messages {
			if message.Type != "debug" && (b.expected == nil || !b.expected.MatchString(message.Text)) {
				t.Errorf("on the console: %s", message)
			}
		}
	})
	_, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	must(t, err)
	_, err = chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: countRequests})
	must(t, err)
	b.resize(1440, 900)
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	must(b.t, chromedp.Do(ctx, steps...))
}

func evaluate[T any](b *tab, script string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	must(b.t, err)
	return value
}

// until waits for a script to be true, across navigations too.
func (b *tab) until(script string) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(25 * time.Millisecond) {
		if ok, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("Boolean("+script+")")); ok {
			return
		}
		if time.Now().After(deadline) {
			b.t.Fatalf("never true: %s\nThe page has: %s", script, evaluate[string](b, "location.href + ' ' + document.querySelector('dialog')?.innerText.replaceAll('\\n', ' ').slice(0, 900) + ' | ' + document.querySelector('main')?.innerText.replaceAll('\\n', ' ').slice(0, 500)"))
		}
	}
}

// shows is a script that finds a visible element that holds some text.
func shows(selector, text string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].find((e) => e.checkVisibility() && e.textContent.includes(%q))", selector, text)
}

const (
	loaded     = "document.querySelector('main[aria-busy=false]') && !unanswered"
	noDialog   = "!document.querySelector('dialog')"
	fitsWindow = "document.documentElement.scrollWidth <= innerWidth"
)

// see waits for a visible element with all the texts.
func (b *tab) see(selector string, texts ...string) {
	b.t.Helper()
	wanted, err := json.Marshal(append([]string{}, texts...))
	must(b.t, err)
	b.until(fmt.Sprintf("[...document.querySelectorAll(%q)].some((e) => e.checkVisibility() && %s.every((text) => e.textContent.includes(text)))", selector, wanted))
}

// check fails unless a script is true now.
func (b *tab) check(script string) {
	b.t.Helper()
	if !evaluate[bool](b, "Boolean("+script+")") {
		b.t.Fatalf("not true at %s: %s", evaluate[string](b, "location.hash"), script)
	}
}

func (b *tab) run(script string) {
	b.t.Helper()
	evaluate[bool](b, "{"+script+"}; true")
}

// visit moves to another place of the page that is open, and waits for its view.
func (b *tab) visit(hash string) {
	b.t.Helper()
	b.run(fmt.Sprintf("location.hash = %q", hash))
	b.until(loaded)
}

// poll has the page ask for the status now, as it does when its tab is shown again.
func (b *tab) poll() { b.run("document.dispatchEvent(new Event('visibilitychange'))") }

// fill types over what a box holds.
func (b *tab) fill(selector, text string) {
	b.t.Helper()
	b.click(selector, "")
	b.run("document.activeElement.select()")
	_, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text})
	must(b.t, err)
}

func (b *tab) open(address string) {
	b.t.Helper()
	if evaluate[bool](b, "location.href !== 'about:blank'") { // an address that differs only after "#" would not load
		b.do(leave)
	}
	b.do(chromedp.Navigate(address))
}

// click presses the mouse on an element, so it fails if another covers it.
func (b *tab) click(selector, text string) {
	b.t.Helper()
	b.until(shows(selector, text) + " && " + loaded)
	// A page takes no input before it has been painted.
	evaluate[float64](b, "new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)))")
	at := evaluate[[]float64](b, "((e) => { e.scrollIntoView({block: 'nearest'}); const r = e.getBoundingClientRect(); "+
		"return [r.x + r.width / 2, r.y + r.height / 2] })("+shows(selector, text)+")")
	b.do(chromedp.MouseClickXY(at[0], at[1]))
}

func (b *tab) press(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
}

func (b *tab) choose(selector, value string) {
	b.t.Helper()
	b.until(fmt.Sprintf("[...document.querySelector(%q).options].some((option) => option.value === %q)", selector, value))
	b.run(fmt.Sprintf("const e = document.querySelector(%q); e.value = %q; for (const kind of ['input', 'change']) e.dispatchEvent(new Event(kind))", selector, value))
}

func (b *tab) back() { evaluate[bool](b, "history.back(), true") }

func (b *tab) resize(width, height int64) { b.do(chromedp.EmulateViewport(width, height)) }

func (b *tab) preferScheme(scheme string) {
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	must(b.t, err)
}

func (b *tab) screenshot(path string) {
	image, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	must(b.t, err)
	must(b.t, os.WriteFile(path, image, 0o644))
}

// leave ends the page's polling, as a test must before it stops a server.
var leave = chromedp.Navigate("about:blank")
