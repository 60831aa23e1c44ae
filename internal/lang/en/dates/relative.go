package dates

import (
	"twical/internal/nlp/doc"
	. "twical/internal/nlp/temporal/rule"
	"twical/shared/post"
)

//nolint:misspell // These are the spellings that people use.
var relativeWords = []Words{
	{Class: bedtime, Spellings: "bed sleep asleep goodnight good_night good_nite awake wake insomnia"},
	{Class: Relative, Spellings: `today todays 2day tday tdy 2dy 2dai todai todaii todae taday toady tody t0day to-day
		thismorning this_day this_very_day this_whole_day this_am this_a.m.`},
	{Class: Relative | Daypart, Spellings: `tonight tonights tonite tonites 2nite 2nites 2night 2nights 2nyt 2nyte 2nit 2nte tnite
		tnight tonyt tonyte tonigh tonigt toniht tonght tonigth toniqht tanite tunite to-night`},
	{Class: Relative, Value: 1, Spellings: `tomorrow tomorrows tomorow tommorow tommorrow tommorows tommorrows tomorro tomoro
		tommoro tomarrow tomarow tommarow tomarro tomaro tomrrow tomrow tommrow tomorrw tomorw tomrw tomro tomorra tomolo tomor
		tomo tomoz tomm tomoro tmrw tmrws tmr tmw tmrw tmrrw tmmrw tmro tmrow tmoro tmorrow tmoz trmw tmwr to-morrow
		2morrow 2morrows 2morow 2morro 2moro 2morra 2mora 2marrow 2marow 2maro 2mrw 2mrrw 2mrow 2mro 2mor 2morw 2moz 2mr`},
	{Class: Relative, Value: -1, Spellings: `yesterday yesterdays yesturday yesteday yestrday yesterdy yestarday yestaday
		yday y'day yest ystrday ystrdy ystdy ystday ytday lastnight lastnite lasnite last_nights last_nites`},
	{Class: Relative, Value: -2, Spellings: "night_before_last two_nights_ago 2_nights_ago"},
	{Class: Relative, Value: 2, Spellings: "overmorrow"},
}

// idioms hold a date word, and give no date.
var idioms = []Words{{Class: Spent, Spellings: `
	no_tomorrow a_better_tomorrow a_brighter_tomorrow born_yesterday ,_like_yesterday it_like_yesterday feels_like_yesterday seems_like_yesterday like_it_was_yesterday like_just_yesterday
	today_show usa_today india_today russia_today psychology_today the_tonight_show tonight_show_starring
	today_'s_world today_'s_society today_'s_youth today_'s_economy today_'s_generation today_'s_kids today_'s_day_and_age
	today_'s_standards today_'s_dollars todays_world todays_society todays_youth todays_generation youth_today
	it_is_today we_are_today i_am_today you_are_today he_is_today she_is_today they_are_today know_it_today
	relevant_today true_today exists_today exist_today to_this_day
	tomorrow_'s_leaders tomorrow_'s_world tomorrow_'s_workforce tomorrow_'s_jobs tomorrow_never
	saturday_night_live saturday_night_fever friday_night_lights monday_night_football monday_night_raw
	thursday_night_football sunday_night_football sunday_night_baseball friday_night_smackdown bloody_sunday follow_friday tfi_friday
	sunday_times sunday_telegraph sunday_mirror mail_on_sunday sunday_league sunday_best sunday_roast
	the_sun midnight_sun midday_sun in_this_sun enjoy_this_sun enjoying_this_sun love_this_sun loving_this_sun come_on_sun
	sun_block sun_cream sun_screen sun_light sun_shine sun_tan sun_burn
	sun_is sun_was sun_will sun_has sat_down sat_on sat_through sat_there sat_here sat_next sat_back sat_by
	night_and_day day_and_night father_christmas all_night night_night nighty_night night_nite nite_nite it_a_night it_a_nite same_night one_night
	over_night good_morning good_mornin good_afternoon good_evening good_night good_nite gd_morning
	christmas_island easter_island`}}

// Until bedtimeHour in the morning, an author may still be counting days from the evening before.
const bedtimeHour = 5

var relativeRules = []Rule{{
	Name:    "last night",
	Pattern: []Class{Last, Daypart},
	Build: func(m *Match) Result {
		switch word := m.Word(m.Final()); {
		case word != "night" && word != "nite" && word != "nyt" && word != "evening":
			return Result{}
		case m.Before(1).Is(the|owner|Ordinal|Number) && !isPossessive(m) && m.After(1).Is(of|in|at), isName(m):
			return Swallow
		}
		return On(m.Today-1, doc.Relative, 0)
	},
	Examples: `
		what a game last night => 03-09
		last nite's show and last nights party => 03-09 03-09
		@2026-01-01T01:00:00-05:00 last night was loud => 2025-12-31
		our last night in Lisbon =>
		now playing [Last Night on Mars] =>`,
}, {
	Name:    "this evening",
	Pattern: []Class{This, Daypart},
	Build: func(m *Match) Result {
		if m.Final().Is(Relative | Habit) {
			return Result{}
		}
		if isName(m) {
			return Swallow
		}
		return On(m.Today, doc.Relative, 0)
	},
	Examples: `
		it snowed this morning => 03-10
		I love this tonight => 03-10
		this time it snowed =>`,
}, {
	Name:    "today, tomorrow, yesterday",
	Pattern: []Class{Relative, Daypart | Optional},
	Build: func(m *Match) Result {
		word := m.Head()
		if m.Final().Is(Relative) {
			m.EndAt(Relative)
		}
		if isFigurative(m) || isName(m) || isAnniversary(m) {
			return Swallow
		}
		day := m.Today + post.Day(word.Value)
		if m.Hour < bedtimeHour && countsFromEvening(m, word) {
			day--
		}
		return On(day, doc.Relative, 0)
	},
	Examples: `
		out today => 03-10
		who has a seat for tonights derby => 03-10
		exam 2moro, party tmrw night => 03-11 03-11
		TOMORROWWW => 03-11
		yday was long => 03-09
		tomororw, or Saturady => 03-11 03-14
		the night before last => 03-08
		@2026-12-31 see you tomorrow => 2027-01-01
		@2028-02-28 see you tomorrow => 2028-02-29
		@2026-03-10T01:30:00-04:00 tonight was the best => 03-09
		@2026-03-10T01:30:00-04:00 the album drops tonight => 03-10
		@2026-03-10T01:30:00-04:00 off to bed, exam tomorrow => 03-10
		@2026-03-10T01:30:00-04:00 the vote is tomorrow => 03-11
		@2026-03-10T07:30:00Z off to bed, exam tomorrow => 03-11
		ahead of tomorrow's vote => 03-11
		seeing [Blue Atlas tomorrow] => 03-11
		shopping like there's no tomorrow =>
		training the leaders of tomorrow =>
		manners in today's world =>
		Today in rail history (March 10, 1967): the line opens => 1967-03-10
		on this day, March 10, 2012, they met => 2012-03-10
		now playing [Remember Tomorrow] =>
		@never out tomorrow =>`,
}}

// isFigurative reports a relative day that stands for an age: "the cars of tomorrow", "a new tomorrow".
func isFigurative(m *Match) bool {
	if m.Head().Value != 1 || isPossessive(m) || m.Final().Exists() {
		return false
	}
	switch m.Word(m.Before(2)) {
	case "leaders", "world", "jobs", "stars", "cars", "cities", "city", "technology", "workforce", "scientists", "edge", "legends":
		return m.Before(1).Is(of)
	}
	return false
}

// isAnniversary reports the "today" of "today in history", which stands for the dated day that follows.
func isAnniversary(m *Match) bool {
	const reach = 6
	for n := 1; n <= reach && m.Head().Value == 0; n++ {
		if p := m.After(n); p.Is(Date) {
			return m.Date(p).Has(HasYear) && m.Date(p).Day < m.Today-Years/2 && (m.After(1).Is(in) || m.Word(m.Head()) == "this")
		}
	}
	return false
}

// countsFromEvening reports whether someone who is up in the small hours has not yet begun the new day.
func countsFromEvening(m *Match, word Piece) bool {
	if word.Is(Daypart) {
		return m.Tense() <= -Clear
	}
	return word.Value == 1 && m.ZoneKnown && (m.Seen&bedtime != 0 || m.Word(m.Final()) == "morning")
}
