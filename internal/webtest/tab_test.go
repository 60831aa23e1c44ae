//go:build browser

package webtest

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

const patience = 30 * time.Second

// tab is a page in a browser of its own. Its methods end the test when they fail.
type tab struct {
	t   testing.TB
	ctx context.Context
	// expected, if set, matches the only console messages that do not fail the test.
	expected *regexp.Regexp
}

// newTab starts the browser in $CHROMIUM, or else chromium, with a desktop's window.
func newTab(t testing.TB) *tab {
	t.Helper()
	path, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	must(t, err)
	allocator, stopBrowser := chromedp.NewExecAllocator(context.Background(), append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("hide-scrollbars", true),
		// Nothing but the test's own servers can be reached.
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)...)
	ctx, closeTab := chromedp.NewContext(allocator)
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
		stopBrowser()
		listening.Wait()
		for _, message := range messages {
			if message.Type != "debug" && (b.expected == nil || !b.expected.MatchString(message.Text)) {
				t.Errorf("on the console: %s", message)
			}
		}
	})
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
			b.t.Fatalf("never true: %s\nThe page has: %s", script, evaluate[string](b, "location.href + ' ' + document.querySelector('main')?.innerText.replaceAll('\\n', ' ').slice(0, 500)"))
		}
	}
}

// shows is a script that finds a visible element that holds some text.
func shows(selector, text string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].find((e) => e.checkVisibility() && e.textContent.includes(%q))", selector, text)
}

func (b *tab) open(address string) {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
}

// click presses the mouse on an element, so it fails if another covers it.
func (b *tab) click(selector, text string) {
	b.t.Helper()
	b.until(shows(selector, text))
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

func (b *tab) choose(id, value string) {
	b.t.Helper()
	evaluate[bool](b, fmt.Sprintf("((e) => { e.value = %q; return e.dispatchEvent(new Event('change')) })(document.getElementById(%q))", value, id))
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
