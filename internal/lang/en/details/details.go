// Package details holds the English words and rules for times of day, cancellations and kinds of day.
package details

import (
	"slices"

	. "twical/internal/nlp/temporal/detail"
	"twical/internal/nlp/temporal/rule"
)

// Rules returns the English words and rules.
func Rules() Bundle {
	return Bundle{Words: slices.Concat(clockWords(), statusWords, senseWords), Status: status}
}

func clockWords() []rule.Words {
	return append(
		Hours("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
		[]rule.Words{
			{Class: OClock, Spellings: "o'clock oclock ish"},
			{Class: FixedTime, Value: 12 * 60, Spellings: "noon midday @noon"},
			{Class: FixedTime, Value: 24 * 60, Spellings: "midnight"},
			{Class: Fraction, Value: 30, Spellings: "half_past"},
			{Class: Fraction, Value: 15, Spellings: "quarter_past quarter_after"},
			{Class: Fraction, Value: -15, Spellings: "quarter_to"},
			{Class: UsualHalf, Value: AM, Spellings: "school exam exams work working shift church mass service be_up being_up alarm bed dentist appointment appt brunch"},
			{Class: UsualHalf, Value: PM, Spellings: "episode episodes premiere premieres finale airs concert gig party dj cinema movie comedy"},
			{Class: Daypart, Value: AM, Spellings: "morning mornin morn breakfast wake woke waking get_up getting_up"},
			{Class: Daypart, Value: PM, Spellings: "afternoon evening eve dinner"},
			{Class: Daypart, Value: Night, Spellings: "night nite tonight tonite 2nite 2night"},
			{Class: At, Spellings: `at around about approximately just_after shortly_after
				start_time start_time_is kickoff kickoff_is ko tipoff tipoff_is first_pitch first_pitch_is`},
			{Class: To, Spellings: "to until till til thru through"},
			{Class: Until, Spellings: "until till til thru through since after"},
			{Class: Starts, Spellings: "start starts starting begin begins beginning valid effective scheduled started began opened happened supposed took_place was_held kicked_off"},
			{Class: Closes, Spellings: "close closes closing end ends ending finishes"},
			{Class: Issued, Spellings: "issued issues updated posted published tweeted received recorded update report as_of currently"},
			{Class: filler, Spellings: "good_morning good_afternoon good_evening"},
			{Class: On, Spellings: "on"},
			{Class: On | AnyWeek, Spellings: "on_a"},
			{Class: From, Spellings: "from"},
			{Class: And, Spellings: "and or"},
			{Class: Habit, Spellings: "daily nightly every everyday weekdays weeknights mondays tuesdays wednesdays thursdays fridays saturdays sundays"},
			{Class: Now, Spellings: "its it_'s tis not_even it_'s_only its_only it_'s_almost its_almost it_'s_past it_'s_after it_'s_already it_is_now it_is_only already_at"},
			{Class: Doors, Spellings: "doors doors_open gates gates_open"},
			{Class: Counted, Spellings: "percent hours minutes mins seconds left remaining mark ratio odds scale points pts million billion years of"},
		}...)
}

var senseWords = []rule.Words{
	{Class: Due, Spellings: "by before due due_on due_by no_later_than have_until has_until have_till have_til vote_until apply_until register_until enter_until"},
	{Class: Deadline, Spellings: `deadline* last_day_to last_day_for last_chance final_day_to expires expire cutoff cut-off
		applications_close entries_close submissions_close registration_closes nominations_close voting_closes voting_ends`},
	{Class: Through, Spellings: "through thru ends ending"},
	{Class: Lasts, Spellings: "run runs running open valid available continue continues lasts"},
	{Class: Anniversary, Spellings: `anniversary anniv on_this_day on_this_date this_day_in years_ago year_ago yrs_ago years_since
		today_in_history otd #otd #onthisday #tdih #todayinhistory #tbt throwback`},
	{Class: Self, Spellings: "i im ima imma my"},
	{Class: Public, Spellings: `join joining rsvp register tune host hosting hosted livestream webinar invited announce announced
		come_see come_out get_tickets get_your on_sale town_hall`},
}
