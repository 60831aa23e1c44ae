package dates

import (
	"strings"
	"time"

	"twical/internal/nlp/temporal/holiday"
	. "twical/internal/nlp/temporal/rule"
	"twical/internal/nlp/token"
)

func holidayWords() []Words {
	names := map[holiday.Holiday]string{
		holiday.Fixed(time.January, 1):   "new_year_'s_day new_years_day new_year_day",
		holiday.Fixed(time.January, 26):  "australia_day republic_day",
		holiday.Fixed(time.February, 2):  "groundhog_day",
		holiday.Fixed(time.February, 14): "valentine_'s_day valentines_day valentine_day valentine_'s valentines",
		holiday.Fixed(time.March, 8):     "international_women_'s_day international_womens_day",
		holiday.Fixed(time.March, 14):    "pi_day",
		holiday.Fixed(time.March, 17):    "St._patrick_'s_day st_._patrick_'s_day st_patrick_'s_day st_patricks_day St._patricks_day saint_patrick_'s_day st_paddy_'s_day St._paddy_'s_day",
		holiday.Fixed(time.April, 1):     "april_fool_'s_day april_fools_day april_fools_'_day april_fools",
		holiday.Fixed(time.April, 22):    "earth_day",
		holiday.Fixed(time.April, 25):    "anzac_day",
		holiday.Fixed(time.May, 1):       "may_day",
		holiday.Fixed(time.May, 5):       "cinco_de_mayo",
		holiday.Fixed(time.June, 19):     "juneteenth",
		holiday.Fixed(time.July, 1):      "canada_day",
		holiday.Fixed(time.July, 4):      "independence_day",
		holiday.Fixed(time.July, 14):     "bastille_day",
		holiday.Fixed(time.October, 31):  "halloween hallowe'en",
		holiday.Fixed(time.November, 5):  "bonfire_night guy_fawkes_night guy_fawkes_day",
		holiday.Fixed(time.November, 11): "veterans_day veteran_'s_day veterans_'_day remembrance_day armistice_day",
		holiday.Fixed(time.December, 24): "christmas_eve xmas_eve",
		holiday.Fixed(time.December, 25): "christmas xmas x-mas christmas_day xmas_day",
		holiday.Fixed(time.December, 26): "boxing_day",
		holiday.Fixed(time.December, 31): "new_year_'s_eve new_years_eve new_year_eve hogmanay",
		holiday.LeapDay:                  "leap_day",
		holiday.MartinLutherKingDay:      "mlk_day martin_luther_king_day martin_luther_king_Jr._day",
		holiday.PresidentsDay:            "presidents_day president_'s_day presidents_'_day",
		holiday.MothersDay:               "mother_'s_day mothers_day mothers_'_day",
		holiday.MemorialDay:              "memorial_day",
		holiday.FathersDay:               "father_'s_day fathers_day fathers_'_day",
		holiday.LaborDay:                 "labor_day",
		holiday.ColumbusDay:              "columbus_day indigenous_peoples_day indigenous_peoples_'_day",
		holiday.ElectionDay:              "election_day election_night",
		holiday.Thanksgiving:             "thanksgiving thanksgiving_day",
		holiday.BlackFriday:              "black_friday",
		holiday.SmallBusinessSaturday:    "small_business_saturday small_biz_saturday",
		holiday.CyberMonday:              "cyber_monday",
		holiday.GivingTuesday:            "giving_tuesday",
		holiday.MardiGras:                "mardi_gras shrove_tuesday fat_tuesday pancake_day",
		holiday.AshWednesday:             "ash_wednesday",
		holiday.MotheringSunday:          "mothering_sunday",
		holiday.PalmSunday:               "palm_sunday",
		holiday.MaundyThursday:           "maundy_thursday holy_thursday",
		holiday.GoodFriday:               "good_friday",
		holiday.HolySaturday:             "holy_saturday easter_saturday",
		holiday.Easter:                   "easter easter_sunday easter_day",
		holiday.EasterMonday:             "easter_monday",
		holiday.Pentecost:                "pentecost whit_sunday",
		holiday.Passover:                 "passover",
		holiday.RoshHashanah:             "rosh_hashanah rosh_hashana",
		holiday.YomKippur:                "yom_kippur",
		holiday.LunarNewYear:             "lunar_new_year chinese_new_year",
		holiday.Pongal:                   "pongal",
		holiday.Onam:                     "onam thiruvonam",
		holiday.Vishu:                    "vishu",
		holiday.Holi:                     "holi",
		holiday.Diwali:                   "diwali deepavali",
		holiday.EidAlFitr:                "eid_al-fitr eid_ul-fitr eid_al_fitr eid_ul_fitr eid-ul-fitr eid-al-fitr",
		holiday.EidAlAdha:                "eid_al-adha eid_ul-adha eid_al_adha eid_ul_adha eid-ul-adha eid-al-adha",
		holiday.Eid:                      "eid",
	}
	words := make([]Words, 0, len(names))
	for h, spellings := range names {
		words = append(words, Words{Class: Holiday, Value: int(h), Spellings: spellings})
	}
	return words
}

// A holiday that is named far from its date is a topic, a title, or another country's day.
const seasonBefore, seasonAfter = 75, 7

var holidayRules = []Rule{{
	Name:    "holiday of a year",
	Pattern: []Class{Holiday, of | in | Comma | Optional, Year},
	Build:   func(m *Match) Result { return m.NamedHoliday(0) },
	Examples: `
		Thanksgiving 2027 => 2027-11-25
		on Father's Day of 2025 => 2025-06-15
		@never Easter 2027 and Diwali => 2027-03-28`,
}, {
	Name:    "holiday",
	Pattern: []Class{Holiday},
	Build: func(m *Match) Result {
		before, after := m.Before(1), m.After(1)
		switch {
		case before.Is(Next):
			return m.NamedHoliday(-1)
		case before.Is(Last):
			return m.NamedHoliday(Years)
		case before.Is(Habit), after.Is(period), isTitle(m), opensName(m), describesThing(m), isCutShort(m):
			return Swallow
		case before.Is(is) && m.Before(2).Is(Date), after.Is(is) && m.After(2).Is(Date):
			return Swallow // "Sunday is Mother's Day": the date that the post gives takes precedence
		}
		r := m.NamedHoliday(seasonAfter)
		led := before.Is(on|until|This) || before.Is(leads) && closes(after)
		switch ahead := int(r.Day - m.Today); {
		case m.Head().Value == int(holiday.Eid) && !led && ahead != 0 && ahead != -1:
			// Eid lasts for days, and starts on different ones in different countries.
		case ahead <= seasonBefore && (led || closes(after) || m.Seen&(Date|Weekday) == 0 || ahead <= 1):
			return r
		case m.Head().Value == int(holiday.GoodFriday) && m.Token(m.Head()).Case == token.Lower && int(m.Today.Weekday()) == int(time.Friday):
			return On(m.Today, r.Kind, 0)
		case led && ahead > Years-2*Months:
			if m.Tense() < 2*Clear {
				return m.NamedHoliday(2 * Months)
			}
		case led && m.Tense() >= 0 && !isLocal(m.Head()):
			return r
		}
		return Swallow
	},
	Examples: `
		@2024-11-12 on sale on [Black Friday] => 2024-11-29
		@2026-12-20 Merry Christmas => 12-25
		@2027-01-02 what a New Year's Eve => 2026-12-31
		@2026-10-30 vote on #ElectionDay => 11-03
		closed on Good Friday and Easter Monday => 04-03 04-06
		it will be ready by Christmas => 12-25
		@2026-12-10 the best deals are on Black Friday => 11-27
		last Halloween => 2025-10-31
		@2026-03-15 today is Mother's Day => 03-15
		@2026-12-14 our Christmas party is on Friday => 12-18
		@2026-11-20 listening to Black Friday by the Paper Moons =>
		@2026-12-20 that Black Friday verse is the best =>
		watching Independence Day again =>
		she praised the Good Friday Agreement =>
		@2026-12-10 they sang with the Christmas Valley Choir =>
		@2026-10-20 my Halloween costume came =>
		@2026-08-20 the film is out on Onam => 08-26
		@2026-09-01 over Labor Day weekend =>`,
}}

// isTitle reports whether a holiday's name is used as that of a song or a film.
func isTitle(m *Match) bool {
	switch m.Word(m.After(1)) {
	case "by", "verse", "remix", "freestyle", "lyrics", "track", "ft", "feat", "trailer":
		return true
	}
	name, ok := m.Name()
	return ok && name.First < m.Span().First && name.End > m.Span().End
}

// opensName reports a holiday that is the first part of another name: "the Good Friday Agreement".
// A capitalised word goes on from it, in a sentence that is not all in capitals, and that word is
// not one for a celebration, as in "the Christmas Parade".
func opensName(m *Match) bool {
	next := m.After(1)
	if next.Class != 0 || m.Token(next).Case != token.Title || m.Token(m.Head()).Case != token.Title || m.Head().Is(Hashtag) || isWish(m) {
		return false
	}
	switch m.Word(next) {
	case "parade", "party", "sale", "sales", "deals", "service", "mass", "dinner", "brunch", "concert", "special", "celebration", "ceremony", "event", "holiday":
		return false
	}
	name, ok := m.Name()
	return m.Token(m.Before(1)).Case == token.Lower && m.Before(1).Is(the|a|owner) || ok && name.End > m.Span().End
}

// describesThing reports a holiday that only says what kind a thing is: "a Halloween costume".
func describesThing(m *Match) bool {
	switch strings.TrimSuffix(m.Word(m.After(1)), "s") {
	case "costume", "candy", "decoration", "tree", "song", "music", "album", "movie", "card", "light", "gift", "present", "sweater", "cookie", "ornament", "egg", "list", "shopping":
		return true
	}
	return false
}

// isCutShort reports a word that a feed may have cut, as "holiday" to "holi...".
func isCutShort(m *Match) bool {
	word := m.Word(m.After(1))
	return m.Token(m.Head()).Case == token.Lower && (word == "..." || word == "…") && m.Token(m.After(2)).Kind == token.URL
}

// isLocal reports a holiday whose name many countries give to different days.
func isLocal(p Piece) bool {
	switch holiday.Holiday(p.Value) {
	case holiday.ElectionDay, holiday.Fixed(time.July, 4), holiday.Fixed(time.January, 26):
		return true
	}
	return false
}
