//go:build browser

package webtest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"twical/shared/api"
)

// scrollTo puts an element in the middle of the window, and returns a script that is true at that position.
func (b *tab) scrollTo(selector, text string) (there string) {
	b.t.Helper()
	b.see(selector, text)
	b.run(shows(selector, text) + ".scrollIntoView({block: 'center'})")
	b.check("scrollY > 0")
	return fmt.Sprintf("scrollY === %v", evaluate[float64](b, "scrollY"))
}

func TestADayOpensAtItsTopAndBackReturns(t *testing.T) {
	atBothWidths(t, func(_ *testing.T, b *tab) {
		openDesk(b, "", api.Options{})
		const more = `[data-date="2026-03-15"] .more`
		there := b.scrollTo(more, "More")
		b.click(more, "More")
		b.see(".single .card", "Juneberry")
		b.check("scrollY === 0")
		b.back()
		b.see(".week")
		b.check(there + " && document.activeElement.matches('" + more + "')")
	})
}

func TestClosingAnEntryKeepsThePlaceAndFocus(t *testing.T) {
	atBothWidths(t, func(_ *testing.T, b *tab) {
		openDesk(b, "", api.Options{})
		there := b.scrollTo(".card", "Fir Herons")
		for _, closeIt := range []func(){func() { b.press(kb.Escape) }, func() { b.click("#entry .close", "") }, b.back} {
			b.click(".card", "Fir Herons")
			b.see("#entry-title", "Fir Herons")
			closeIt()
			b.until(noDialog)
			b.check(there + " && document.activeElement.matches('.card') && document.activeElement.textContent.includes('Fir Herons')")
		}
	})
}

func TestNewsWaitsWhileTheReaderHoldsThePage(t *testing.T) {
	atBothWidths(t, func(_ *testing.T, b *tab) {
		d := openDesk(b, "", api.Options{})
		d.publish(invented(0, "Velvet Harbor", "Velvet Harbor signing", "Exhibit", 200))
		b.poll()
		b.see(".card", "Velvet Harbor") // nobody has touched the page

		b.scrollTo(".card", "Fir Herons")
		b.run("window.held = " + shows(".card", "Fir Herons") + "; window.y = held.getBoundingClientRect().y; getSelection().selectAllChildren(held.querySelector('.title'))")
		d.publish(invented(3, "Marlow Quartet", "Marlow Quartet recital", "Concert", 200), invented(1, "Tallgrass Bank", "Tallgrass Bank reports", "Exhibit", 200))
		b.poll()
		b.see(".toast", "The calendar has changed")
		b.check("held.isConnected && held.getBoundingClientRect().y === y && String(getSelection()).includes('Fir Herons') && !" + shows(".card", "Marlow"))
		b.click(".toast button", "Show")
		b.see(".card", "Marlow Quartet")

		// A view that is chosen anew holds nothing back.
		b.click("#tabs a", "Next 30 days")
		b.see(".ranked")
		d.publish(invented(2, "Ember Knights", "Ember Knights release", "Movie", 200))
		b.poll()
		b.see("footer", "1,003 posts")
		b.click("#tabs a", "Week")
		b.see(".week")
		b.check(shows(".card", "Ember Knights"))
	})
}

func TestEachDeliberateMoveIsOneStep(t *testing.T) {
	atBothWidths(t, func(_ *testing.T, b *tab) {
		openDesk(b, "#view=types", api.Options{})
		b.click("#tabs a", "Week")
		for _, title := range []string{concert, "Corvid Derby", "Quill Awards"} {
			b.click(".card", title)
			b.see("#entry-title", title)
			b.press(kb.Escape)
			b.until(noDialog)
		}
		b.back()
		b.see("h1", "Event types")

		b.click("#tabs a", "Week")
		b.run("date.focus()")
		b.press("11252027")
		b.see("h1", "25 November – 1 December 2027")
		b.run("date.blur()")
		b.back()
		b.see("h1", "12 – 18 March 2026")

		b.press(strings.Repeat(kb.ArrowRight, 4))
		b.see("h1", "9 – 15 April 2026")
		b.back()
		b.see("h1", "2 – 8 April 2026")
	})
}

func TestALinkToAnEntryOpensOverItsWeek(t *testing.T) {
	atBothWidths(t, func(_ *testing.T, b *tab) {
		d := openDesk(b, "", api.Options{})
		b.open(d.address + "#entry=" + d.entry("Starfall Harbor opens in cinemas").ID)
		b.click("#entry .close", "")
		b.until(noDialog)
		b.see(".week .card", "Starfall Harbor")

		b.visit("entry=" + d.entry(concert).ID)
		b.click("#entry button", "Show all posts")
		b.see("#entry h3", "Its 43 posts")
		b.run("document.querySelector('#entry section:last-of-type').scrollIntoView()")
		b.check("document.querySelector('#entry .content').scrollTop > 1000 && document.querySelector('#entry .close').getBoundingClientRect().top >= 0")
	})
}
