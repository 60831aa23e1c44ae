package rank

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"weak"

	"twical/internal/count"
	"twical/internal/mention/mentiontest"
	"twical/internal/merge"
	"twical/internal/nlp/doc"
	"twical/shared/calendar"
	"twical/shared/post"
)

func TestAliasesMakeOneEntry(t *testing.T) {
	for _, c := range []struct{ common, other, want string }{
		{"[Voss]", "[Mira Voss]", "Mira Voss 10"},
		{"[Mira Voss]", "[Senator Voss]", "Mira Voss 10 +Senator Voss"},
		{"[Clean Rivers Act]", "[CRA]", "Clean Rivers Act 10 +CRA"},
		{"[miners day]", "[Miner's Day]", "Miner's Day 10"},
		{"#KiteFest", "[Kite Fest]", "Kite Fest 10"},
		{"[Varrowgate]", "[Varowgate]", "Varrowgate 10 +Varowgate"},
		{"[National Aviation Day]", "[National Av Day]", "National Aviation Day 10 +National Av Day"},
		{"[കോഴിമലയിൽ]", "[കോഴിമല]", "കോഴിമല 10"},
	} {
		w := newWorld().say(9, 8, c.common+" {then|e10}").say(4, 8, c.other+" {then|e10}")
		if d := w.want(t, c.want)[0]; d.Posts != 13 || d.Authors != 13 {
			t.Errorf("%s: %d posts by %d authors, want 13", c.want, d.Posts, d.Authors)
		}
	}
}

func TestARareFullNameJoinsItsShortForms(t *testing.T) {
	newWorld().say(12, 8, "[Voss] {then|e10}").say(8, 8, "[MJV] {then|e10}").say(3, 8, "[Mira Jane Voss] {then|e10}").want(t, "Mira Jane Voss 10 +MJV")
}

func TestLikeNamesStayApart(t *testing.T) {
	for _, names := range [][2]string{
		{"Mira Voss", "Mira Kell"}, {"Gravel Cup 2", "Gravel Cup 21"}, {"National Kite Day", "National Soup Day"},
		{"Varrow", "Var"}, {"Kite Festival 2025", "Kite Festival 2026"},
	} {
		newWorld().say(9, 8, "["+names[0]+"] {then|e10}").say(5, 8, "["+names[1]+"] {then|e10}").want(t, names[0]+" 10", names[1]+" 10")
	}
}

func TestAPostWithTwoFormsCountsOnce(t *testing.T) {
	w := newWorld().say(6, 8, "[Clean Rivers Act] {then|e10}").say(3, 8, "[Clean Rivers Act] or [CRA] {then|e10}").say(2, 8, "[CRA] {then|e10}")
	if d := w.want(t, "Clean Rivers Act 10 +CRA")[0]; d.Posts != 11 || d.Authors != 11 {
		t.Errorf("%d posts by %d authors, want 11", d.Posts, d.Authors)
	}
}

func TestNamesOfOneEventMakeOneEntry(t *testing.T) {
	w := newWorld().say(8, 8, "[Okoro] *fights* [Lindqvist] {then|e10}").say(6, 7, "[Okoro] {then|e10}").
		say(3, 8, "[Lindqvist] {then|e10}").say(5, 8, "[Blue Atlas] {then|e10}")
	d := w.want(t, "Okoro 10 +Lindqvist", "Blue Atlas 10")[0]
	if id := EntryID("en", "lindqvist", d.Date); !slices.Equal(d.MergedIDs, []string{id}) || d.ID != EntryID("en", "okoro", d.Date) {
		t.Errorf("id %s with %v merged", d.ID, d.MergedIDs)
	}
}

func TestNamesInTheSameWordsMakeOneEntry(t *testing.T) {
	w := newWorld().say(9, 8, "[Blue Atlas] concert tickets {then|e10}").say(8, 8, "[Neon Herons] concert tickets {then|e10}")
	for i := range 21 {
		name := []string{"[Clean Water Bill]", "[HB 12]"}[i/12]
		w.say(1, 8, fmt.Sprintf("%s protects %s rivers %[2]sa lakes %[2]sb wetlands {then|e10}", name, w.word()))
	}
	w.want(t, "Blue Atlas 10", "Neon Herons 10", "Clean Water Bill 10 +HB 12")
}

func TestAFewSharedPostsAndWordsMakeOneEntry(t *testing.T) {
	w := newWorld().say(20, 8, "[Voss] primary debate {then|e10}").say(11, 8, "[Kell] primary debate {then|e10}")
	w.want(t, "Voss 10", "Kell 10")
	w.say(1, 8, "[Voss] and [Kell] {then|e10}").want(t, "Voss 10 +Kell")
}

func TestOneAnnouncementOfAKnownNameIsAnEntry(t *testing.T) {
	known := func() *world {
		w := newWorld()
		for day := range 5 {
			w.say(1, 2*day, fmt.Sprintf("[Blue Atlas] {today|r%d}", 2*day))
		}
		return w
	}
	const announcement = "[Blue Atlas] *tour* {April 9|e30}"
	known().say(1, 20, announcement).want(t, "Blue Atlas 30")
	newWorld().say(1, 20, announcement).want(t)
	known().say(1, 31, announcement).want(t)
	for _, text := range []string{
		"[Blue Atlas] *tour* {Friday|w30}", "[Blue Atlas] *sneezes* {April 9|e30}", "RT @a: " + announcement,
		"a tribute to [Blue Atlas] *tour* {April 9|e30}", "[Blue Atlas] *tour* {April 9|e30} or {April 12|e33}",
	} {
		w := known()
		w.add(20, post.Post{Text: text})
		w.want(t)
	}
}

func TestEchoes(t *testing.T) {
	t.Run("the day after", func(t *testing.T) {
		w := newWorld().say(8, 10, "[Ida Brenn] *died* {today|r10}").say(4, 11, "[Ida Brenn] *died* {Friday|w10}").
			say(4, 12, "[Ida Brenn] *died* {March 20|e10}").say(20, 11, "sad about [Ida Brenn] {today|r11}")
		if d := w.want(t, "Ida Brenn 10")[0]; !slices.Contains(d.MergedIDs, EntryID("en", "idabrenn", d.Date+1)) {
			t.Errorf("the echo's id is not among %v", d.MergedIDs)
		}
	})
	t.Run("a week off", func(t *testing.T) {
		newWorld().say(15, 10, "[Ida Brenn] {today|r10}").say(6, 11, "[Ida Brenn] {Friday|g17}").want(t, "Ida Brenn 10")
	})
	t.Run("a week later by its date", func(t *testing.T) {
		newWorld().say(15, 10, "[Ida Brenn] {today|r10}").say(6, 11, "[Ida Brenn] {March 27|e17}").want(t, "Ida Brenn 10", "Ida Brenn 17")
	})
	t.Run("a range is a run", func(t *testing.T) {
		newWorld().say(8, 2, "[Kite Fest] {March 20-23|e10,11,12,13}").say(9, 11, "[Kite Fest] {today|r11}").want(t, "Kite Fest 10-13")
	})
	t.Run("two planned days are a run", func(t *testing.T) {
		newWorld().say(6, 7, "[Kite Fest] {Friday|w10}").say(9, 7, "[Kite Fest] {Saturday|w11}").want(t, "Kite Fest 10-11")
	})
	t.Run("a tour's nights stay apart", func(t *testing.T) {
		newWorld().say(9, 7, "[Blue Atlas] in [Varrow] {Friday|w10}").say(6, 7, "[Blue Atlas] in [Dunmere] {Saturday|w11}").
			want(t, "Blue Atlas 10 +Varrow", "Blue Atlas 11 +Dunmere")
	})
}

func TestAShortNameGoesWithItsCommonestLongOne(t *testing.T) {
	w := newWorld().say(4, 8, "[Ida Voss] {then|e10}").say(12, 8, "[Voss] {then|e10}").say(14, 8, "[Mira Voss] {then|e10}")
	for day := 14; day < 38; day++ { // so that the rare name has the highest G², and is met first
		w.say(8, day, fmt.Sprintf("[Voss] {today|r%d}", day)).say(10, day, fmt.Sprintf("[Mira Voss] {today|r%d}", day))
	}
	for _, d := range w.entries() {
		if want := map[string]int{"Ida Voss": 4, "Mira Voss": 26}[d.Entity]; d.Date == mentiontest.Today+10 && d.Posts != want {
			t.Errorf("%s has %d posts, want %d", d.Entity, d.Posts, want)
		}
	}
}

func TestSpellingsAndOrdersOfOneNameMakeOneEntry(t *testing.T) {
	for _, names := range [][2]string{{"Gravel Cup 2026", "2026 Gravel Cup"}, {"पतंग मंडल उत्सव", "पतंग मण्डल उत्सव"}} {
		if got := newWorld().say(9, 8, "["+names[0]+"] {then|e10}").say(5, 8, "["+names[1]+"] {then|e10}").entries(); len(got) != 1 || got[0].Posts != 14 {
			t.Errorf("%s and %s give %d entries", names[0], names[1], len(got))
		}
	}
}

func TestTwoSidesOfOneHappeningMakeOneEntry(t *testing.T) {
	sides := func(phrase string) []calendar.Detail {
		return newWorld().say(6, 8, "[Mira Voss] *debate* {then|e10}").say(5, 8, "[Anton Kell] *"+phrase+"* {then|e10}").
			say(1, 8, "[Mira Voss] and [Anton Kell] {then|e10}").entries()
	}
	if same, different := sides("debates"), sides("wedding"); len(same) != 1 || len(different) != 2 {
		t.Errorf("one happening gives %d entries, and two give %d", len(same), len(different))
	}
}

func TestTwoDeadlinesInTheSameWordsStayApart(t *testing.T) {
	w := newWorld()
	for i := range 24 {
		name := []string{"[Harbor Survey]", "[Wexcombe Grant]"}[i/14]
		w.say(1, 8, fmt.Sprintf("%s online %s forms %[2]sa phone %[2]sb mail {then|e10}", name, w.word()), withSense(doc.Deadline))
	}
	w.want(t, "Harbor Survey 10", "Wexcombe Grant 10")
}

func TestAnObservanceJoinsItsNameInAnotherScript(t *testing.T) {
	w := newWorld().say(9, 10, "[पतंग दिवस] {आज|r10}", inLanguage("hi")).say(4, 10, "#NationalKiteDay {आज|r10}", inLanguage("hi"))
	if got := w.entries(); len(got) != 1 {
		t.Errorf("%d entries, want 1", len(got))
	}
}

func TestACashtagJoinsItsFirmAndNoOther(t *testing.T) {
	w := newWorld().say(7, 8, "$QVM *earnings* {then|e10}").say(2, 8, "[Quorvane Motors] $QVM *earnings* {then|e10}").
		say(3, 8, "$QVM $TSB *earnings* {then|e10}").say(1, 8, "$TSB *earnings* {then|e10}")
	if d := w.want(t, "Quorvane Motors 10 +$QVM", "$TSB 10")[0]; d.Posts != 12 || !slices.Equal(d.Aliases, []string{"$QVM"}) {
		t.Errorf("%d posts, with the aliases %q", d.Posts, d.Aliases)
	}
	w.say(1, 8, "[Tessel Bank] $TSB {then|e10}").want(t, "Quorvane Motors 10 +$QVM", "Tessel Bank 10")
	newWorld().say(3, 8, "[Blue Atlas] need CA$H {then|e10}").want(t, "Blue Atlas 10")
}

func TestADaysNameStandsOnNoOtherDay(t *testing.T) {
	w := newWorld().say(40, 2, "[Kite Day] {today|r2}").say(4, 2, "[Kite Day]! [Harbor Survey] {then|e28}")
	w.want(t, "Kite Day 2", "Harbor Survey 28")
	newWorld().say(4, 2, "{two weeks|r16} from [Kite Day]").want(t)

	// The date rules know a holiday's day, so their span takes in its name.
	spansTheName := func(d *doc.Doc) { d.Dates[0].Kind, d.Dates[0].End = doc.Holiday, d.Entities[0].End }
	newWorld().say(4, 2, "{three days|r16} after [Kite Day]", spansTheName).want(t)
}

func TestThoseWhoTakePartInAGreatOccasionJoinIt(t *testing.T) {
	w := newWorld().say(60, 8, "[Harbor Election] {then|e10}").say(14, 8, "[Mira Voss] election {then|e10}").say(14, 8, "[Blue Atlas] {then|e10}").
		say(1, 8, "[Mira Voss] [Harbor Election] {then|e10}").say(1, 8, "[Blue Atlas] [Harbor Election] {then|e10}")
	w.want(t, "Harbor Election 10 +Mira Voss", "Blue Atlas 10")
}

func TestActsThatShareOnlyAVenueStayApart(t *testing.T) {
	w := newWorld()
	for _, act := range []string{"Blue Atlas", "Neon Herons", "Gravel Choir"} {
		w.say(5, 8, "["+act+"] at [Amber Hall] {then|e10}")
	}
	if got := w.entries(); len(got) != 3 {
		t.Errorf("%d entries, want one for each act", len(got))
	}
}

func TestADeathLastsOneDay(t *testing.T) {
	for phrase, want := range map[string]string{"performs": "Mira Voss 10-11", "dies": "Mira Voss 10"} {
		text := "[Mira Voss] *" + phrase + "* "
		newWorld().say(12, 8, text+"{then|e10}").say(9, 8, text+"{then|e11}").want(t, want)
	}
}

func TestAMinorNameOfAGreatEventKeepsItsOwnDay(t *testing.T) {
	w := newWorld().say(90, 8, "[Ballot Day] *vote* {then|e12}").say(6, 8, "[Ballot Day] [Wexcombe Accord] {then|e12}")
	w.say(5, 9, "we *leave* the [Wexcombe Accord] {then|e13}")
	var days []int
	for _, d := range w.entries() {
		if days = append(days, int(d.Date-mentiontest.Today)); d.Until != nil {
			t.Errorf("%s lasts until %v", d.Entity, d.Until)
		}
	}
	if !slices.Equal(days, []int{12, 13}) {
		t.Errorf("entries on the days %v", days)
	}
}

func TestTwoWordsForOneOccasionGiveOneEntry(t *testing.T) {
	newWorld().say(9, 8, "[Ballot Day] {then|e12}").say(3, 8, "[Ballot Night] {then|e12}").want(t, "Ballot Day 12 +Ballot Night")
	newWorld().say(9, 8, "[World Cup] {then|e12}").say(3, 8, "[World Summit] {then|e12}").want(t, "World Cup 12", "World Summit 12")
}

func TestAForgottenDayLeavesMemoryThoughItsEventGoesOn(t *testing.T) {
	w := &world{}
	for day := range 30 {
		w.say(5, day, fmt.Sprintf("[Varrow Kite Fair] *opens* {then|e%d}", day))
	}
	lists := count.Shortlists(w.records, nil)
	days, ranker := count.DaysOf(lists), NewRanker(Options{})
	for _, list := range lists {
		ranker.Add(merge.Group(list))
	}
	first := weak.Make(ranker.Stories(days[0])[0].Peak)
	ranker.Rank(days)
	ranker.Forget(func(day count.Day) bool { return day.Compare(days[20]) < 0 })
	if runtime.GC(); first.Value() != nil {
		t.Error("the ranker still holds the first day")
	}
	runtime.KeepAlive(ranker)
}
