package dates

import (
	"slices"
	"strings"

	. "twical/internal/nlp/temporal/rule"
)

//nolint:misspell // These are the spellings that people use.
func calendarWords() []Words {
	return slices.Concat(
		Series(Month, 1,
			"january jan janurary", "february feb febr", "march mar", "april apr", "may", "june jun",
			"july jul", "august aug agust", "september sept sep septemeber", "october oct", "november nov novemeber",
			"december dec decemeber"),
		Series(Weekday, 0,
			"sunday sun sundy", "monday mon mondy", "tuesday tues tue",
			"wednesday wed weds wensday wendsday wendesday",
			"thursday thurs thur thu thrs", "friday fri fridy",
			"saturday sat saterday saturaday"),
		Series(Habit|Daypart|pluralWeekday, 0, "sundays", "mondays", "tuesdays", "wednesdays", "thursdays", "fridays", "saturdays"), // a Daypart, to count as a date word
		[]Words{
			{Class: Weak, Spellings: "may march mar sun mon wed sat"},
			{Class: Unit, Value: Days, Spellings: "day days sleep sleeps"},
			{Class: Unit, Value: Weeks, Spellings: "week weeks wk wks"},
			{Class: Unit, Value: 2 * Weeks, Spellings: "fortnight"},
			{Class: Unit, Value: Months, Spellings: "month months"},
			{Class: Unit, Value: Years, Spellings: "year years yr yrs"},
			{Class: plural, Spellings: "days sleeps weeks wks months years yrs"},
			{Class: period, Spellings: "weekend wknd week wk month year season summer winter semester"},
			{Class: Daypart, Spellings: `morning mornin morn afternoon arvo evening evenin eve night nite nyt
				lunchtime teatime dinnertime sunrise sunset dawn dusk overnight this_hour`},
			{Class: Clock | Meridiem, Spellings: "noon midday midnight"},
			{Class: Ending | Clock | Meridiem, Spellings: "am pm a.m. p.m. a.m p.m o'clock oclock"},
			{Class: Ending | Ordinal, Spellings: "st nd rd th"},
			{Class: Habit, Spellings: `every each evry ev most every_other every_single daily weekly nightly always usually
				mornings afternoons evenings nights weekends weekdays everyday`},
			{Class: Counted, Spellings: `percent pct people ppl times x million billion thousand hundred k points pts
				hours hrs hour hr minutes mins minute min seconds secs miles mile km inch inches feet ft lbs lb pounds kg oz
				cup cups tsp tbsp stars star dollars bucks euros cents degrees odds goals wins games votes shares dead killed
				seats tickets fans students men women kids things reasons ways albums songs
				street ave avenue floor grade grader place amendment anniversary birthday bday annual edition
				century inning round quarter qtr half period district time`},
		},
	)
}

func numberWords() []Words {
	ordinals := strings.Fields(`first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
		thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`)
	cardinals := strings.Fields(`one two three four five six seven eight nine ten eleven twelve
		thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty`)
	upTo31 := func(words []string, thirty string) []string {
		for _, unit := range words[:9] {
			words = append(words, "twenty-"+unit+" twenty_"+unit)
		}
		return append(words, thirty, "thirty-"+words[0]+" thirty_"+words[0])
	}
	return slices.Concat(
		Series(Number|Spelled|Ordinal, 1, upTo31(ordinals, "thirtieth")...),
		Series(Number|Spelled, 1, upTo31(cardinals, "thirty")...),
		[]Words{
			{Class: Number | Spelled, Value: 40, Spellings: "forty"},
			{Class: Number | Spelled, Value: 50, Spellings: "fifty"},
			{Class: Number | Spelled, Value: 60, Spellings: "sixty"},
			{Class: Number | Spelled, Value: 90, Spellings: "ninety"},
		},
	)
}

//nolint:misspell // These are the spellings that people use.
var smallWords = []Words{
	{Class: the, Spellings: "the"},
	{Class: a, Spellings: "a an"},
	{Class: of, Spellings: "of"},
	{Class: in, Spellings: "in"},
	{Class: on, Spellings: "on"},
	{Class: at, Spellings: "at @"},
	{Class: This, Spellings: "this dis"},
	{Class: Next, Spellings: "next nxt"},
	{Class: Last, Spellings: "last lst"},
	{Class: nearest, Spellings: "coming upcoming comin past"},
	{Class: To, Spellings: "to thru through until till til untill"},
	{Class: until, Spellings: "until till til untill"},
	{Class: And, Spellings: "and or n"},
	{Class: from, Spellings: "from"},
	{Class: ago, Spellings: "ago"},
	{Class: after, Spellings: "after"},
	{Class: before, Spellings: "before b4"},
	{Class: away, Spellings: "away to_go from_now"},
	{Class: more, Spellings: "more"},
	{Class: cue, Spellings: "exactly happy"},
	{Class: now, Spellings: "now"},
	{Class: is, Spellings: "is 's was its"},
	{Class: owner, Spellings: "my our your ur his her their"},
	{Class: moved, Spellings: "moved moves moving move postponed rescheduled changed pushed delayed switched shifted extended postpones reschedule deferred"},
	{Class: leads, Spellings: `on by for from since until till til untill thru through before after between
		starting starts start begins beginning ends ending due out airs opens closes premieres drops returns
		dated deadline effective as_of`},
	{Class: function, Spellings: `and or but so at in on for from to with w/ by is was are were will 'll as if when then
		because cos cuz i we you u they he she it this that the a an my our too though tho via until till til thru through
		after before since lol haha please pls only already again right vs vs. against i'm im not 's where which who`},
}
