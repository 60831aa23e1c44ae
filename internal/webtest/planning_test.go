//go:build browser

package webtest

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"twical/shared/api"
	"twical/shared/calendar"
)

const concert = "Blue Atlas concert at Harbor Hall"

func TestCardsSayWhatWhenWhereAndWhetherItIsOn(t *testing.T) {
	atBothWidths(t, func(_ *testing.T, b *tab) {
		openDesk(b, "", api.Options{})
		b.see(`[data-date="2026-03-13"] .card`, concert+"20:00 UTC−4 · Harbor Hall")
		b.see(".card", "Corvid Derby", "Cancelled")
		b.see(".card", "Hallowell Trial", "Postponed")
		b.see(".card", "Quill Awards", "Moved from 10 Mar")

		b.check("!" + shows(".card", "Rumour Mill"))
		b.click(".switch", "Less certain")
		b.see(".card", "Rumour Mill", "Less certain")
	})
}

func TestThePageOpensOnWhatIsComing(t *testing.T) {
	atBothWidths(t, func(_ *testing.T, b *tab) {
		openDesk(b, "", api.Options{})
		b.see("h1", "12 – 18 March 2026")
		b.check("!document.querySelector('.day.past')")
		b.click("#earlier", "")
		b.see(".day.past", "Past", "Salt Almanac")

		b.click("#latest", "")
		b.click("#tabs a", "Next 30 days")
		b.see(".ranked li:nth-child(1)", "Starfall Harbor", "Mon 6 Apr")
		b.see(".ranked li:nth-child(2)", "Larkspur Fair", "until 16 Mar")
		b.check("!" + shows(".card", "Salt Almanac"))
	})
}

func TestAnEventShowsOnEachOfItsDays(t *testing.T) {
	atBothWidths(t, func(_ *testing.T, b *tab) {
		openDesk(b, "", api.Options{})
		b.see(`[data-date="2026-03-14"] li:first-child`, "Larkspur Fair", "Day 1 of 3")
		b.see(`[data-date="2026-03-16"] li:first-child`, "Larkspur Fair", "Day 3 of 3")
		b.check("!" + shows(`[data-date="2026-03-17"] .card`, "Larkspur Fair"))
		b.visit("view=day&date=2026-03-15")
		b.see(".single li:first-child", "Larkspur Fair", "Day 2 of 3")
	})
}

func TestChangesSinceTheLastVisit(t *testing.T) {
	atBothWidths(t, func(_ *testing.T, b *tab) {
		d := openDesk(b, "", api.Options{})
		// A page of another site would run in another process. The old page could then go on noting the
		// visit for a while, and the new one could read the storage before it had been cleared.
		b.do(chromedp.Navigate(d.address + blankPath))
		b.run("sessionStorage.clear()") // as closing the tab does
		b.check("localStorage.length === 1")
		d.entry(concert).Status = calendar.Cancelled
		d.publish(invented(5, "Velvet Harbor", "Velvet Harbor signing", "Exhibit", 45))

		b.do(chromedp.Navigate(d.address))
		b.see("#tabs .unread")
		b.click("#tabs a", "Changes")
		b.see(".group-of-rows", "Cancelled, postponed or moved", concert)
		b.see(".group-of-rows", "New", "Velvet Harbor")
		b.check("document.querySelectorAll('.card').length === 2")
		b.click("button", "Mark as read")
		b.see(".notice", "Nothing has changed")
		b.until("!document.querySelector('.unread')")
	})
}

func TestAnEntryExplainsItself(t *testing.T) {
	atBothWidths(t, func(_ *testing.T, b *tab) {
		openDesk(b, "", api.Options{})
		b.click(".card", concert)
		b.see(".figures div", "Confidence", "90% that the name and the date are right")
		b.see(".figures div", "Posts", "43 name it with this date")
		b.see(".figures div", "Authors", "Unknown")
		b.see(".summary", "96% sure of this type")
		b.see("#entry section", "How many posts use each phrase", "said 50 uses")
		b.see(".reasons li", "Against", "Some name another day")
		b.see(".history li", "Added")
		b.see(".chart tr", "Thu 12 Mar", "3")
		b.see("#entry blockquote", "Blue Atlas & friends")

		b.see("#entry h3", "5 of its 43 posts")
		b.click("#entry button", "Show all posts")
		b.see("#entry h3", "Its 43 posts")
		b.check("document.querySelectorAll('.evidence li').length === 43")

		b.see(".others", "2 Dec 2025", "25 Jul 2027")
		b.click(".others a", "farewell")
		b.see("#entry-title", "farewell")
		b.click("#entry .close", "")
		b.until(noDialog + " && location.hash === ''")
	})
}

func TestAnEditorCorrectsAndUndoes(t *testing.T) {
	atBothWidths(t, func(t *testing.T, b *tab) {
		b.expected = regexp.MustCompile("status of 40[049]")
		d := openDesk(b, "?token=for-readers", api.Options{Token: "for-readers", WriteToken: "for-editors"})
		b.click(".card", concert)
		b.click("#entry button", "Correct")
		b.fill(".token input", "for-readers")
		b.press(kb.Enter)
		b.see(".token", "refused")
		b.fill(".token input", "for-editors")
		b.press(kb.Enter)

		b.fill("[name=time]", "soon")
		b.click("button", "Save")
		b.see(".problem", "Nothing was saved")
		b.fill("[name=time]", "21:30")
		b.fill("[name=title]", "Blue Atlas, one night only")
		_, err := d.calendar.Edit(t.Context(), d.entry(concert).ID, calendar.Edit{Place: new("Larkspur Arena")})
		must(t, err)
		b.click("button", "Save")
		b.see(".problem", "changed meanwhile")
		b.see(".summary", "Larkspur Arena")
		b.click("button", "Save")
		b.see(".history", "→ 21:30")
		b.see(".card", "one night only", "21:30")
		b.click("button", "Undo corrections")
		b.see("#entry-title", concert)

		b.click("#entry button", "Correct")
		b.click("button", "Hide")
		b.until(noDialog + " && !" + shows(".card", concert))
		b.click(".toast button", "Undo")
		b.click(".card", concert)
		b.click("#entry button", "Correct")
		b.choose("[name=merge]", d.entry("Larkspur Fair opens").ID)
		b.click("button", "Merge")
		b.until(noDialog + " && !" + shows(".card", concert))
		b.click("#tabs a", "Changes")
		b.click(".corrections button", "Undo")
		b.see(".toast", "undone")
		b.click("#tabs a", "Week")
		b.see(".card", concert)

		b.click("#subscribe", "")
		b.until("document.querySelector('#feeds input')?.value.endsWith('?token=for-readers')")
	})
}

func TestTheWatchList(t *testing.T) {
	atBothWidths(t, func(_ *testing.T, b *tab) {
		openDesk(b, "#view=watch", api.Options{})
		b.fill("#watched input", "blue atlas, #CorvidDerby")
		b.press(kb.Enter)
		b.see(".card", "Corvid Derby race", "★ #CorvidDerby")
		b.see(".past .card", "winter show")
		b.check("document.querySelectorAll('.card').length === 3")

		b.do(chromedp.Reload())
		b.see("#tabs a", "Watch list2")
		b.click("button", "Clear the list")
		b.see(".notice", "No names yet")
		b.click(".toast button", "Undo")
		b.click("#tabs a", "Week")
		b.see(".week .card", concert, "★")
	})
}

func TestATypeListsItsEvents(t *testing.T) {
	atBothWidths(t, func(_ *testing.T, b *tab) {
		openDesk(b, "#view=types", api.Options{})
		b.click(".types a", "Movie")
		b.see(".card", "Starfall Harbor")
		b.check("document.querySelectorAll('.card').length === 1")
	})
}

func TestSearchFindsTitlesAndOffersAWiderRange(t *testing.T) {
	atBothWidths(t, func(_ *testing.T, b *tab) {
		openDesk(b, "", api.Options{})
		b.fill("#search", "concert")
		b.see(".rows .card", concert)
		b.choose("#type", "Movie")
		b.click(".notice a", "Clear the filters")
		b.see(".rows .card", concert)
		b.check("location.hash === '#q=concert' && search.value === 'concert'")

		b.fill("#search", "juniper")
		b.click(".notice a", "Look in all dates")
		b.see(".card", "Juniper Tide tour")
	})
}

func TestDownloadGivesWhatIsShown(t *testing.T) {
	atBothWidths(t, func(t *testing.T, b *tab) {
		d := openDesk(b, "", api.Options{})
		folder := b.downloadFolder()
		download := func(label, pattern string) string {
			b.click("#feeds button", label)
			return takeFile(t, filepath.Join(folder, pattern))
		}
		for _, hash := range []string{"date=2026-03-12", "q=blue+atlas&range=all"} {
			b.visit(hash)
			b.click("#subscribe", "")
			shown := evaluate[[]string](b, "[...new Set([...document.querySelectorAll('.card .title')].map((title) => title.textContent))]")
			ics, csv := download("iCalendar", "*.ics"), download("CSV", "*.csv")
			if strings.Count(ics, "BEGIN:VEVENT") != len(shown) || strings.Count(ics, ":VCALENDAR") != 2 || strings.Count(strings.TrimSpace(csv), "\n") < len(shown) {
				t.Errorf("%s shows %d entries, and the files are\n%s\n%s", hash, len(shown), ics, csv)
			}
			for _, title := range shown {
				if !strings.Contains(ics, title) || strings.Count(csv, title) != 1 {
					t.Errorf("a file of %s lacks %q", hash, title)
				}
			}
			b.press(kb.Escape)
		}
		b.click("#subscribe", "")
		b.see("#feeds .shown", "3 entries")
		b.see("#feeds .feed", "1 entry, 5 March 2026 – 13 March 2027")
		if feed := string(get(t, evaluate[string](b, "document.querySelector('#feeds input').value"))); strings.Count(feed, "BEGIN:VEVENT") != 1 {
			t.Errorf("the feed of %s is\n%s", d.address, feed)
		}
	})
}
