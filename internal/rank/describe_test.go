package rank

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"twical/internal/mention"
	"twical/internal/mention/mentiontest"
	"twical/internal/nlp/doc"
	"twical/shared/calendar"
	"twical/shared/post"
)

func TestAWellKnownActIsShownForItsRareVenue(t *testing.T) {
	w := newWorld().say(3, 8, "[Blue Atlas] at [Amber Hall] {then|e10}")
	for day := 20; day < 120; day++ {
		w.say(1, day, fmt.Sprintf("[Blue Atlas] {today|r%d}", day))
	}
	w.want(t, "Blue Atlas 10 +Amber Hall")
}

func TestAHolidaysPhraseIsNotItsPostsChatter(t *testing.T) {
	w := newWorld().say(9, 8, "*bought* socks for {Happy Kite Day|h10}")
	if d := w.want(t, "Kite Day 10")[0]; d.Phrase != "holiday" {
		t.Errorf("the phrase is %q", d.Phrase)
	}
	if d := w.say(3, 8, "*celebrate* {Happy Kite Day|h10}").want(t, "Kite Day 10")[0]; d.Phrase != "celebrate" {
		t.Errorf("the phrase is %q", d.Phrase)
	}
}

func TestAnActHeadsItsVenue(t *testing.T) {
	newWorld().say(10, 8, "[Blue Atlas] at [Amber Hall] {then|e10}").say(2, 8, "at [Amber Hall] {then|e10}").want(t, "Blue Atlas 10 +Amber Hall")
}

func TestNamesAreShownWhole(t *testing.T) {
	for text, want := range map[string]string{
		"[കോഴിമലയിലെ] {then|e10}":                     "കോഴിമല 10",
		"[Varrow Public] Library Festival {then|e10}": "Varrow Public Library Festival 10",
		"President [Voss] {then|e10}":                 "Voss 10",
		"#NationalKiteDay {then|e10}":                 "National Kite Day 10",
		"kite fans, #nationalkiteday {then|e10}":      "National Kite Day 10",
		"kite fans, #kiteholiday {then|e10}":          "Kite Holiday 10",
		"#RVKnews {then|e10}":                         "RVK news 10",
		"#RVKSnow {then|e10}":                         "RVK Snow 10",
		"#varrowgate {then|e10}":                      "varrowgate 10",
		"{Happy Kite Day|h10}":                        "Kite Day 10",
	} {
		w := newWorld().say(6, 8, text)
		w.hidden = []string{w.want(t, want)[0].Entity}
		w.want(t)
	}
}

func TestThePhraseTells(t *testing.T) {
	for want, others := range map[string][]string{
		"concert":  {"*concert*"},
		"released": {"*released*", "*released*", "*releases*", "*tripped*", "*tripped*"},
		"auction":  {"auction catalogue", "auction catalogue", "auction lots"},
	} {
		w := newWorld().say(10, 8, "*see* [Blue Atlas] {then|e10}").say(5, 8, "*watching* [Blue Atlas] {then|e10}")
		for _, text := range others {
			w.say(2, 8, "[Blue Atlas] "+text+" {then|e10}")
		}
		if d := w.want(t, "Blue Atlas 10")[0]; d.Phrase != want || d.Phrases[0] != (calendar.PhraseCount{Phrase: "see", Posts: 10}) {
			t.Errorf("phrase %q of %v, want %q", d.Phrase, d.Phrases, want)
		}
	}
}

func TestEvidencePutsIndependentPostsFirst(t *testing.T) {
	w := newWorld().say(2, 8, "[Blue Atlas] {then|e10}")
	independent := []string{w.records[len(w.records)-1].ID, w.records[len(w.records)-2].ID}
	for range 6 {
		w.add(8, post.Post{User: w.word(), Text: "RT @a: [Blue Atlas] {then|e10}"})
	}
	d := w.want(t, "Blue Atlas 10")[0]
	gone := d.Evidence[0].ID
	FillEvidence(&d, func(key mention.PostKey) (string, string, bool) { return "text", "", key != mention.KeyOf("", gone) })
	if first := d.Evidence[0]; len(d.Evidence) != 2 || first.ID == gone || first.Text != "text" ||
		!slices.Contains(independent, gone) || !slices.Contains(independent, first.ID) {
		t.Errorf("evidence is %+v after deleting %s", d.Evidence, gone)
	}
}

func TestARareLongerNameDoesNotStandForAHoliday(t *testing.T) {
	w := newWorld().say(20, 8, "{Lanternmas|h10}").say(4, 8, "[Lanternmas Egg Race] {then|e10}")
	if got := w.entries()[0].Entity; got != "Lanternmas" {
		t.Errorf("the entity is %q", got)
	}
}

func TestTitles(t *testing.T) {
	for _, c := range []struct {
		text, want string
		marks      []func(*doc.Doc)
	}{
		{"[Harbor Rovers] vs [Kestrel United] *match* {then|e10}", "Harbor Rovers v Kestrel United", nil},
		{"[Blue Atlas] will *release* [Paper Moons] {then|e10}", "Blue Atlas releases Paper Moons", nil},
		{"[Ida Brenn] *passed away* {then|e8}", "Ida Brenn dies", nil},
		{"*see* [Blue Atlas] {then|e10} tickets *gig*", "Blue Atlas concert", nil},
		{"[Mira Voss] and [Anton Kell] *debate* {then|e10}", "Anton Kell v Mira Voss debate", nil},
		{"[Varrow Kite Festival] *festival* {then|e10}", "Varrow Kite Festival", nil},
		{"*received* [Harbor Survey] {then|e10}", "Deadline: Harbor Survey", []func(*doc.Doc){withSense(doc.Deadline)}},
		{"register to vote [Dunmere] {then|e10}", "Deadline: Dunmere voter registration", []func(*doc.Doc){withSense(doc.Deadline)}},
		{"register to vote [Dunmere Election] {then|e10}", "Deadline: Dunmere Election voter registration", []func(*doc.Doc){withSense(doc.Deadline)}},
		{"come on [Harbor Rovers], *win* in the league {then|e10}, score a goal", "Harbor Rovers game", nil},
		{"[Harbor Rovers] *beat* them in the league {then|e8}, what a goal", "Harbor Rovers game", nil},
		{"[Varrow Bank] *beat* the forecast {then|e8}, profit and revenue rose, shares and stock up", "Varrow Bank: beat", nil},
		{"[Blue Atlas] *performs* {then|e10}, tour tickets, band", "Blue Atlas performance", nil},
		{"[Mira Voss] levies: tariffs *take effect* {then|e10}", "Mira Voss tariffs in effect", nil},
		{"[Dunmere Grant] applications *open* {then|e10}", "Start of Dunmere Grant applications", nil},
		{"[Blue Atlas] *release* a new single {then|e10}", "Blue Atlas single release", nil},
		{"[Blue Atlas] *release* a new album {then|e10}", "Blue Atlas album release", nil},
		{"[Harbor Rovers] *scored* {then|e8} in the league, what a goal", "Harbor Rovers game", []func(*doc.Doc){phrasesAreVerbs}},
		{"come on [Anton Kell], *win* at the tennis {then|e10}, what an athlete", "Anton Kell in action", nil},
		{"who *wins* at the [Golden Quill Awards] {then|e10}", "Golden Quill Awards", nil},
		{"[Varrow Kite Week] *opens* {then|e10}", "Varrow Kite Week opens", nil},
		{"*vote* [Dunmere] {then|e10}, register to vote", "Deadline: Dunmere voter registration", []func(*doc.Doc){withSense(doc.Deadline)}},
		{"[Dunmere Bridge] *attack* {then|e10}", "Anniversary: Dunmere Bridge", []func(*doc.Doc){withSense(doc.Anniversary)}},
		{"[Ida Brenn] *born* birthday {then|e10}", "Ida Brenn birthday", []func(*doc.Doc){withSense(doc.Anniversary)}},
		{"[देवेश राठौड़] {कल|r9} *रैली करेंगे*", "देवेश राठौड़: रैली", []func(*doc.Doc){inLanguage("hi")}},
		{"[கதிர் வேலன்] {நாளை|r9} *மாநாடு*", "கதிர் வேலன்: மாநாடு", []func(*doc.Doc){inLanguage("ta")}},
		{"[മാധവ മേനോൻ] {ഇന്ന്|r8} *അന്തരിച്ചു*", "മാധവ മേനോൻ അന്തരിച്ചു", []func(*doc.Doc){inLanguage("ml")}},
		{"[" + strings.Repeat("Varrow ", 19) + "Dunmere] *concert* {then|e10}", strings.Repeat("Varrow ", 14) + "V…", nil},
	} {
		if got := newWorld().say(6, 8, c.text, c.marks...).entries(); len(got) != 1 {
			t.Errorf("%s gives %d entries", c.text, len(got))
		} else if got[0].Title != c.want {
			t.Errorf("the title is %q, want %q", got[0].Title, c.want)
		}
	}
}

func TestOnePostsWordIsNoTitle(t *testing.T) {
	w := newWorld().say(8, 8, "[Blue Atlas] {then|e10}").say(1, 8, "[Blue Atlas] *sneezes* {then|e10}")
	if title := w.entries()[0].Title; strings.Contains(title, "sneez") {
		t.Errorf("the title is %q", title)
	}
}

func TestATimeNeedsAgreement(t *testing.T) {
	const text = "[Blue Atlas] *concert* {then|e10}"
	for want, clocks := range map[string][]func(*doc.Doc){
		"20:00 -04:00": {at(20, -4), at(20, -4), at(17, -7), at(20), at(19)},
		"19:00 ":       {at(19), at(19), at(21)},
		" ":            {at(19), at(19), at(21), at(21)},
	} {
		w := newWorld().say(3, 8, text)
		for _, clock := range clocks {
			w.say(1, 8, text, clock)
		}
		if d := w.entries()[0]; d.Time+" "+d.Offset != want {
			t.Errorf("the time is %q %q, want %q", d.Time, d.Offset, want)
		}
	}
	if d := newWorld().say(5, 8, text).say(1, 8, text, at(20)).entries()[0]; d.Time != "" {
		t.Errorf("one post gave the time %s", d.Time)
	}
}

func TestAPlaceNeedsAgreement(t *testing.T) {
	w := newWorld().say(8, 8, "[Blue Atlas] *concert* {then|e10}")
	for _, step := range [][2]string{{"Amber Hall", ""}, {"Amber Hall", "Amber Hall"}, {"Dunmere Park", "Amber Hall"}, {"Dunmere Park", ""}} {
		if d := w.say(1, 8, "[Blue Atlas] {then|e10} at ["+step[0]+"]", lastNameIsPlace).entries()[0]; d.Place != step[1] {
			t.Errorf("the place is %q, want %q", d.Place, step[1])
		}
	}
}

func TestNoObscenityIsShown(t *testing.T) {
	for _, name := range []string{"[Shit]", "[Fucking Varrow]", "#fuckvarrow", "[Dick]", "[हरामी]"} {
		newWorld().say(6, 8, name+" *concert* {then|e10}").want(t)
	}
	for _, name := range []string{"Dick Varrow", "Scunthorpe Kite Club", "Shitake Fair"} {
		newWorld().say(6, 8, "["+name+"] *concert* {then|e10}").want(t, name+" 10")
	}
	d := newWorld().say(6, 8, "Fucking [Blue Atlas] *fucks* {then|e10} at [Shit Hall]", lastNameIsPlace).want(t, "Blue Atlas 10")[0]
	if shown := fmt.Sprint(d.Title, d.Phrase, d.Phrases, d.Place, d.Aliases); strings.Contains(shown, "uck") || strings.Contains(shown, "hit") {
		t.Errorf("the entry shows %s", shown)
	}
}

func TestAnEverydayNameDoesNotLeadWhatItIsNamedWith(t *testing.T) {
	w := newWorld().say(8, 8, "[Mira Voss] and the [Varrow] *vote* {then|e10}").say(4, 8, "[Varrow] *vote* {then|e10}").say(10, 8, "[Mira Voss] will {then|e10}")
	for day := range 38 {
		w.say(6, day, fmt.Sprintf("[Mira Voss] {today|r%d}", day+11))
	}
	if d := w.entries()[0]; d.Date != mentiontest.Today+10 || d.Entity != "Varrow" || !slices.Contains(d.Related, "Mira Voss") {
		t.Errorf("the best entry is %s on %s, with %v", d.Entity, d.Date, d.Related)
	}
}

func TestAFewPostsDoNotGiveAHolidayTheirType(t *testing.T) {
	entries := newWorld().say(3, 8, "got tickets for the *concert* on {Lanternmas|h26}").want(t, "Lanternmas 26")
	if got := entries[0].Type; got != "Holiday" {
		t.Errorf("the type is %s", got)
	}
}

func TestAWordMayBeWrittenAsTwoOfItsLetters(t *testing.T) {
	newWorld().say(5, 8, "[World Kitesurfing Day] is {then|e12}").say(3, 8, "[World KS Day] is {then|e12}").want(t, "World Kitesurfing Day 12 +World KS Day")
}

func TestAnOccasionsNameGivesItsPhrase(t *testing.T) {
	w := newWorld().say(9, 8, "[Golden Quill Awards] {then|e12} on tv").say(4, 8, "[Golden Quill Awards] *show* {then|e12} on tv")
	if d := w.want(t, "Golden Quill Awards 12")[0]; d.Phrase != "awards" || d.Title != d.Entity {
		t.Errorf("the phrase is %q, and the title %q", d.Phrase, d.Title)
	}
}

func TestAChannelIsNoPlace(t *testing.T) {
	if d := newWorld().say(6, 8, "[Anton Kell] *debate* {then|e12} at [Quillon TV]", lastNameIsPlace).entries()[0]; d.Place != "" {
		t.Errorf("the place is %q", d.Place)
	}
}

func TestAListedWordFromOnePostsAsideIsNoPhrase(t *testing.T) {
	w := newWorld().say(5, 8, "watching [Hollow Creek] {then|e8} on tv")
	w.say(1, 8, "that other series had its *finale* , but anyway , here we are , watching [Hollow Creek] {then|e8} on tv")
	if d := w.entries()[0]; d.Phrase != "episode" {
		t.Errorf("the phrase is %q", d.Phrase)
	}
}

func TestAPersonDoesNotBegin(t *testing.T) {
	for name, begins := range map[string]bool{"Anton Kell": false, "Varrow Kite Week": true} {
		if d := newWorld().say(6, 8, "["+name+"] *starts* {then|e10}").entries()[0]; strings.HasSuffix(d.Title, "begins") != begins {
			t.Errorf("the title is %q", d.Title)
		}
	}
}

func TestAWordOfANameIsNoPhrase(t *testing.T) {
	for name, word := range map[string]string{"Varrow Open": "open", "Air Dunmere": "air", "Jennifer Storm": "storm"} {
		if d := newWorld().say(6, 8, "["+name+"] {then|e10}").entries()[0]; strings.HasPrefix(d.Phrase, word) {
			t.Errorf("the phrase of %s is %q", name, d.Phrase)
		}
	}
}

func TestAPhraseMustSuitItsName(t *testing.T) {
	for _, c := range []struct{ suits, clashes, phrase string }{
		{"Anton Kell", "Dunmere Harbors Act", "speaks"},
		{"Dunmere County", "Jennifer Kell", "flood"},
	} {
		for name, want := range map[string]bool{c.suits: true, c.clashes: false} {
			if d := newWorld().say(6, 8, "["+name+"] *"+c.phrase+"* {then|e10}").entries()[0]; strings.HasSuffix(d.Title, c.phrase) != want {
				t.Errorf("the title is %q", d.Title)
			}
		}
	}
}

func TestAFilmsOnlyPlaceIsAVenue(t *testing.T) {
	for name, want := range map[string]string{"Starfall Harbor": "", "Orchard Theatre": "Orchard Theatre"} {
		d := newWorld().say(6, 8, "[Lena Okoro] movie {then|e12} in ["+name+"]", lastNameIsPlace).entries()[0]
		if d.Type != "Movie" || d.Place != want {
			t.Errorf("the place of a %s is %q, want %q", d.Type, d.Place, want)
		}
	}
}

func TestAChannelIsNotNamedInATitle(t *testing.T) {
	if d := newWorld().say(12, 8, "[Quillon TV] *debate* {then|e12} : [Anton Kell] will").entries()[0]; d.Title != "Anton Kell debate" {
		t.Errorf("the title is %q", d.Title)
	}
}

func TestANameJoinsALargerEventOfItsKindThroughAMinorName(t *testing.T) {
	w := newWorld().say(30, 8, "[Mira Voss] *debate* {then|e10}").say(14, 8, "[Mira Voss] and [Anton Kell] *debate* {then|e10}")
	w.say(6, 8, "[Ida Brenn] *debate* {then|e10}").say(1, 8, "[Ida Brenn] asks [Anton Kell] *debate* {then|e10}")
	w.say(6, 8, "[Lena Okoro] *debate* {then|e10}").want(t, "Mira Voss 10 +Anton Kell +Ida Brenn", "Lena Okoro 10")
}

func TestAnEntryThatSaysNothingRanksLowerThanItsConfidence(t *testing.T) {
	perConfidence := func(text string) float64 {
		d := newWorld().say(20, 8, text).entries()[0]
		return d.Score / (d.Confidence * d.Confidence * d.Confidence)
	}
	if told, untold := perConfidence("[Anton Kell] *concert* {then|e10}"), perConfidence("[Anton Kell] {then|e10}"); untold > told/2 {
		t.Errorf("apart from confidence, the scores are %.1f with a phrase and %.1f without", told, untold)
	}
}
