//go:build browser

package webtest

import (
	"encoding/json"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"twical/shared/api"
	"twical/shared/post"
)

func TestATokenOutsideASCIIIsAcceptedOrRefused(t *testing.T) {
	atBothWidths(t, func(_ *testing.T, b *tab) {
		const token, prompted = "clé’secrète", "document.activeElement.matches('.token input')"
		b.expected = regexp.MustCompile("status of 401")
		openDesk(b, "?token=“wrong”", api.Options{Token: token})
		b.see(".notice", "refused")
		b.check(prompted)
		b.fill(".token input", "encore’faux")
		b.click(".token button", "Open")
		b.until(prompted)
		b.fill(".token input", token)
		b.press(kb.Enter)
		b.see(".card", concert)
		b.do(chromedp.Reload())
		b.see(".card", concert)
	})
}

func TestEachViewRecoversFromAnOutage(t *testing.T) {
	atBothWidths(t, func(_ *testing.T, b *tab) {
		b.expected = regexp.MustCompile("net::ERR_")
		d := openDesk(b, "", api.Options{Tag: func(*post.Post) (json.RawMessage, error) { return []byte(`{"tokens": []}`), nil }})
		for _, view := range []struct{ link, text, selector, recovered string }{
			{".card", concert, ".figures", "Confidence"},
			{"#tabs a", "Tag a post", ".verdict", "would not count"},
			{"#tabs a", "Types", ".types", "Movie"},
			{"#tabs a", "Month", ".month", concert},
		} {
			d.down.Store(true)
			b.click(view.link, view.text)
			b.poll()
			b.see("#freshness", "Not connected")
			d.down.Store(false)
			b.poll()
			b.see(view.selector, view.recovered)
			b.see("#freshness", "Quiet")
			b.press(kb.Escape)
			b.until(noDialog)
		}
	})
}

func TestAHungServerShows(t *testing.T) {
	atBothWidths(t, func(_ *testing.T, b *tab) {
		d := openDesk(b, "", api.Options{})
		// The page's own waits are added up, since a busy machine stretches the real time.
		b.run(`window.waits = {poll: 0, answer: 0};
			const [later, timeout, ask] = [setTimeout, AbortSignal.timeout, fetch];
			let limit;
			window.setTimeout = (job, ms) => (waits.poll ||= job.name === "pollIfVisible" && ms, later(job, ms));
			AbortSignal.timeout = (ms) => timeout.call(AbortSignal, limit = ms);
			window.fetch = (url, options) => (waits.answer ||= url.endsWith("status") && limit, ask(url, options));`)
		b.poll()
		b.until("waits.poll && waits.answer")
		b.check("waits.poll + waits.answer < 10_000")

		d.hung.Store(true)
		b.click("#tabs a", "Month")
		b.see("#freshness", "Not connected")
		d.hung.Store(false)
		b.see(".month .card", concert)
	})
}

func TestTheEmptyScreensCommandsWorkAsPasted(t *testing.T) {
	atBothWidths(t, func(t *testing.T, b *tab) {
		address := serveWith(t, []string{"TWICAL_SERVE_TOKEN=it's-$ecret"}, "--data", t.TempDir())
		defer b.do(leave)
		b.open(address + "?token=it's-$ecret")
		b.see(".notice pre", "Blue Atlas")
		b.check(fitsWindow)
		commands := evaluate[[]string](b, "[...document.querySelectorAll('pre')].map((pre) => pre.textContent)")
		post := regexp.MustCompile(`'\{.*\}'`).FindString(commands[0])
		for _, command := range []string{commands[0], "echo " + post + " > posts.jsonl; " + commands[1]} {
			shell := exec.Command("sh", "-c", command)
			shell.Dir, shell.Env = t.TempDir(), append(shell.Environ(), "no_proxy=127.0.0.1")
			if out, err := shell.Output(); err != nil || !strings.Contains(string(out), `"accepted":1`) {
				t.Errorf("%s\ngave %s, %v", command, out, err)
			}
		}
		b.see("footer", "1 post with a name and a date")
	})
}
