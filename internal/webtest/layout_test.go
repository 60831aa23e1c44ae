//go:build browser

package webtest

import (
	"fmt"
	"os"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"twical/shared/api"
)

// cutText lists the texts that overflow their boxes or the window, and the words that are split between lines.
const cutText = `(() => {
	const cut = [];
	for (const e of document.querySelectorAll(".card, .chip, .button, #tabs a, .switch, .types li, .figures div")) {
		if (e.checkVisibility() && (e.scrollWidth > e.clientWidth + 1 || e.getBoundingClientRect().right > innerWidth)) cut.push(e.textContent);
	}
	const pen = document.createElement("canvas").getContext("2d");
	for (const e of document.querySelectorAll("#filters select")) {
		const style = getComputedStyle(e);
		pen.font = style.font;
		cut.push(...[...e.options].map((option) => option.text).filter((text) => pen.measureText(text).width > e.clientWidth + 1 - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight)));
	}
	for (const e of document.querySelectorAll(".card .title, .chip, .posts")) {
		for (const word of e.checkVisibility() ? e.textContent.matchAll(/\S+/g) : []) {
			const range = new Range();
			range.setStart(e.firstChild, word.index);
			range.setEnd(e.firstChild, word.index + word[0].length);
			if (range.getClientRects().length > 1) cut.push(word[0]);
		}
	}
	return cut;
})()`

func TestNothingIsCutAtAnyWidth(t *testing.T) {
	t.Parallel()
	b := newTab(t)
	d := openDesk(b, "", api.Options{})
	for _, hash := range []string{"type=", "view=month", "view=best", "view=types", "view=watch", "entry=" + d.entry(concert).ID} {
		b.visit(hash)
		for _, width := range []int64{320, 720, 900, 1024, 1240, 1366, 1400} {
			b.resize(width, 700)
			b.until(fmt.Sprint("innerWidth === ", width))
			if cut := evaluate[[]string](b, cutText); len(cut) > 0 || !evaluate[bool](b, fitsWindow) {
				t.Errorf("%s does not fit %d px: %q", hash, width, cut)
			}
		}
	}
}

func TestAMonthNamesItsTypesOrSaysThatItIsEmpty(t *testing.T) {
	atBothWidths(t, func(_ *testing.T, b *tab) {
		openDesk(b, "#view=month", api.Options{})
		b.see(".month .chip", "Video game release")
		b.visit("view=month&date=2026-10-01") // the last days of September have an entry
		b.see(".notice", "No events on these days")
	})
}

// TestAxeFindsNoSeriousFault needs the path of axe.min.js in $AXE.
func TestAxeFindsNoSeriousFault(t *testing.T) {
	axe, err := os.ReadFile(os.Getenv("AXE"))
	must(t, err)
	atBothWidths(t, func(t *testing.T, b *tab) {
		openDesk(b, "#unsure=1", api.Options{})
		b.run(string(axe))
		audit := func(name string) {
			b.until(loaded + " && document.getAnimations().length === 0") // a fade would lower the contrast
			// Only contrast depends on the theme.
			for scheme, options := range map[string]string{"light": "{}", "dark": "{runOnly: ['color-contrast', 'link-in-text-block']}"} {
				b.preferScheme(scheme)
				faults := evaluate[[]string](b, `axe.run({exclude: [".coming ~ .coming ~ .coming", ".rows li:nth-child(n+8)"]}, {preload: false, resultTypes: ["violations"], ...`+options+`}).then((result) => result.violations
					.filter((v) => ["serious", "critical"].includes(v.impact)).map((v) => v.id + ": " + v.nodes[0].html + v.nodes[0].failureSummary))`)
				if len(faults) > 0 {
					t.Errorf("%s, %s: %q", name, scheme, faults)
				}
			}
		}
		audit("the week")
		b.click(".card", concert)
		b.click("#entry button", "Correct")
		b.see(".history")
		audit("an entry")
		b.click("#entry button", "Watch")
		b.press(kb.Escape)
		b.until(noDialog)
		b.click("#subscribe", "")
		audit("the feeds")
		b.press(kb.Escape)
		for _, view := range []string{"month", "changes", "watch", "types"} {
			b.visit("view=" + view)
			audit(view)
		}
	})
}
