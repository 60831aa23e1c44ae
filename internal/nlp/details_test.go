package nlp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"twical/internal/nlp"
	"twical/internal/nlp/doc"
	"twical/shared/post"
)

// The posts are invented, and written on the afternoon of Tuesday 10 March 2026.
func tuesdayPost(text string) *post.Post {
	return &post.Post{Text: text, CreatedAt: time.Date(2026, time.March, 10, 18, 0, 0, 0, time.UTC), UTCOffset: -4 * 3600, HasOffset: true}
}

// checkDates runs lines of "text => dates" through the shipped taggers. A date is its month and day, and what describe adds.
func checkDates(t *testing.T, lines string, describe func(doc.Date) string) {
	t.Helper()
	tagger := nlp.Shipped().NewTagger(nlp.Options{})
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		text, want, _ := strings.Cut(strings.TrimSpace(line), " =>")
		var got []string
		for _, date := range tagger.TagDated(tuesdayPost(text)).Dates {
			got = append(got, date.Day.String()[len("2026-"):]+describe(date))
		}
		if got := strings.Join(got, ", "); got != strings.TrimSpace(want) {
			t.Errorf("%q gives %q, want %q", text, got, strings.TrimSpace(want))
		}
	}
}

func timeAndStatus(date doc.Date) (s string) {
	if c := date.Clock; c.HasTime {
		s = fmt.Sprintf(" %02d:%02d", c.Minute/60, c.Minute%60)
	}
	if c := date.Clock; c.HasOffset {
		s += fmt.Sprintf(" %+g", float64(c.Offset)/60)
	}
	return s + [...]string{doc.Cancelled: " cancelled", doc.Postponed: " postponed", doc.Rescheduled: " new"}[date.Status]
}

func TestTimesOfDay(t *testing.T) {
	checkDates(t, `
		live on Friday at 8pm ET => 03-13 20:00 -4
		live on January 9, 2027 at 8 p.m. EDT => 01-09 20:00 -5
		live on July 9 at 8pm EST => 07-09 20:00 -4
		the talk is on March 20 at 19:30 CET => 03-20 19:30 +1
		new episode tonight at 8/7c => 03-10 20:00 -4
		tomorrow 9pm ET/6pm PT => 03-11 21:00 -4
		see you tonight at 8 => 03-10 20:00
		see you tomorrow morning at 7:15 => 03-11 07:15
		the vote is at noon tomorrow => 03-11 12:00
		entries close at midnight tonight => 03-10 23:59
		the fair is on Saturday, 11-2pm => 03-14 11:00
		May 2, 7-9pm => 05-02 19:00
		Friday: doors 7pm, show 8pm => 03-13 20:00
		Friday: 7pm doors/8pm show => 03-13 20:00
		Doors open Friday at 7pm, show at 8pm => 03-13 20:00
		live at 6pm PT, 9pm ET tonight => 03-10 18:00 -7
		live at 9pm ET / 6pm PT / 2am GMT tomorrow => 03-11 21:00 -4
		Rally at 10am, march at 2pm tomorrow => 03-11 10:00
		today's meeting is postponed until 3pm => 03-10 15:00
		the match is rescheduled for 5pm today => 03-10 17:00
		today's 1pm game has been moved to 4pm => 03-10 16:00
		vote until 5pm Friday => 03-13 17:00
		the launch took place at 3pm yesterday => 03-09 15:00
		Friday: doors at 7:30 => 03-13 19:30
		Friday at 6pm and Sunday at 2pm => 03-13 18:00, 03-15 14:00
		Friday and Saturday at 830pm => 03-13 20:30, 03-14 20:30
		the jam runs March 20 at 6pm to March 21 at 9pm => 03-20 18:00, 03-21
		the shop is open until 9pm tomorrow => 03-11
		the vigil is at 7 p.m. => 03-10
		you have until 5pm today to vote => 03-10 17:00
		hand it in before 8 PM today => 03-10 20:00
		the flight is delayed until 9:35pm tonight => 03-10 21:35
		Good morning! The panel is today at 3:30 => 03-10 15:30
		The quiz is on Friday in the big hall upstairs. See you at 8! => 03-13 20:00
		live tonight, 5PT/8ET => 03-10 17:00 -7
		see you tomorrow at half past ten => 03-11 10:30
		open house Saturday 10-2 => 03-14 10:00
		we won Saturday 10-2 => 03-07
		drinks tomorrow from 6 to 8 => 03-11 18:00
		live tonight 8pmEST => 03-10 20:00 -4
		my exam is at 8 tomorrow => 03-11 08:00
		the new episode is on Thursday at 9 => 03-12 21:00
		tonight's game moved from 7pm to 8pm => 03-10 20:00
		who naps at 10:45am on a Tuesday => 03-10
		Bridge shut by floods March 11, 2026 at 01:54AM => 03-11
		I woke up at 7 today => 03-10
		the repeat is on Saturday at 9 p ET => 03-14 21:00 -4
		Tue 11am: cloudy, with showers => 03-10
		check back Friday @noon => 03-13 12:00
		polls open at 7am and close at 8pm tomorrow => 03-11 07:00
		tonight's game starts 7:05 => 03-10 19:05
		kick-off Saturday 15.00 => 03-14 15:00
		drinks at 6.30ish tonight => 03-10 18:30
		road work beginning at 1:58 pm on March 10, 2026 => 03-10 13:58
		Flood advisory issued March 2 at 11:50AM CST => 03-02
		we are playing midnight football with the lads tonight => 03-10
		I am on the radio tomorrow just after 7am => 03-11 07:00
		the form is open until 11:59pm on March 20 => 03-20 23:59
		A benefit night tomorrow with lots of friends and family. Starts at 6 #music => 03-11 18:00
		My exam is today! It is at 13.30 => 03-10 13:30
		Harbor Quiz 6:00 tonight => 03-10 18:00
		(14 March) The last films of the day are two old westerns. Both start 8pm sharp. => 03-14 20:00
		our podcast is back on Monday at 9 ET => 03-16 21:00 -4
		off to bed, I must leave by 6:30 tomorrow => 03-11 06:30
		the probe landed on March 9 at 2:54am ET => 03-09 02:54 -4
		Date: 2026-03-10 16:00 Temperature: 8C => 03-10
		join us at one of our Sunday classes => 03-15
		he bought the March 20 puts at 2.09 => 03-20
		it's nearly 9pm and I must sleep tonight => 03-10
		I give a talk at noon about the best things to cook for Easter => 04-05
		Not long until Easter. Please give what you can before midnight => 04-05
		Join us on Easter Sunday! We will be streaming live, starting at 8pm => 04-05 20:00
		open till 6pm today, 10am-6pm on Saturday => 03-10, 03-14 10:00
		I work at 5:30 on Monday => 03-16 17:30
		At 8am I want to give you two free tickets to the big show on May 8 => 05-08
		we start tomorrow at 25:70 => 03-11
		we start tomorrow at 13pm => 03-11
		we won 3:1 yesterday => 03-09
		we read John 3:16 tomorrow => 03-11
		a verse for today (Zephaniah 3:16-17) => 03-10
		The parade is tomorrow. Start time is 1pm. => 03-11 13:00
		the odds are 10:15 ratio tomorrow => 03-11
		shares closed at 9.30 percent yesterday => 03-09
		मैच कल शाम साढ़े सात बजे होगा => 03-11 19:30
		बैठक 20 मार्च को सुबह 10 बजे होगी => 03-20 10:00
		आज शाम 7 बजे तक 68 लाख टीके लगे => 03-10
		கூட்டம் நாளை மாலை 6.30 மணிக்கு நடைபெறும் => 03-11 18:30
		நாளை 18 மணி நேரம் நீர் வெட்டு => 03-11
		യോഗം നാളെ വൈകിട്ട് അഞ്ചിന് നടക്കും => 03-11 17:00
		യോഗം നാളെ രാവിലെ 10.30ന് നടക്കും => 03-11 10:30`, timeAndStatus)
}

func TestStatus(t *testing.T) {
	checkDates(t, `
		Blue Atlas at Harbor Hall is moved from Friday to May 3, 8pm ET => 03-13 postponed, 05-03 20:00 -4 new
		Friday's 8pm show is cancelled => 03-13 cancelled
		classes are canceled Thursday and Friday => 03-12 cancelled, 03-13 cancelled
		the match on Saturday has been postponed => 03-14 postponed
		the fair, originally set for April 4, will now be held on May 9 => 04-04 postponed, 05-09 new
		tomorrow's launch was cancelled and rescheduled for Friday => 03-11 cancelled, 03-13 new
		the deadline was extended to April 30 => 04-30 new
		CANCELLED! Saturday's market => 03-14 cancelled
		school is cancelled today => 03-10 cancelled
		the festival was cancelled today => 03-10
		today the mayor postponed the parade => 03-10
		is Friday's show cancelled? => 03-13
		I hope Friday's exam is cancelled => 03-13
		if it rains, Saturday's match will be postponed => 03-14
		Friday's show is not cancelled => 03-13
		Friday's show may be postponed => 03-13
		they will cancel the debt on Friday => 03-13
		tours are cancelled until April 1 => 04-01
		we moved to Leeds on Friday => 03-06
		bridge opening postponed today due to high winds => 03-10 postponed
		Friday's show should have been cancelled => 03-13
		The talk is POSTPONED. The new date is March 24. => 03-24 new
		the March 14 show is postponed and will take place on April 4 => 03-14 postponed, 04-04 new
		Today's game is postponed. Makeup game on Thursday. => 03-10 postponed, 03-12 new
		the April 28 primary is now June 2 => 04-28 postponed, 06-02 new
		we are rescheduling Saturday's match for Sunday => 03-14 postponed, 03-15 new
		all flights on Wednesday and Thursday have been cancelled => 03-11 cancelled, 03-12 cancelled
		the hearing scheduled for Thursday has been delayed => 03-12 postponed
		who has tickets for Saturdays game => 03-14
		the show has moved: 5/19 ➡️ 6/9 => 05-19 postponed, 06-09 new
		tours are suspended tomorrow => 03-11 cancelled
		he is suspended for Friday's game => 03-13
		today's start is pushed back to 3pm => 03-10 15:00
		no school Thursday or Friday => 03-12 cancelled, 03-13 cancelled
		no stream today, Friday is still on => 03-10 cancelled, 03-13
		no school tomorrow would be nice => 03-11
		We were supposed to fly out today. They cancelled it all. => 03-10 cancelled
		April 15 is normally the last day, but the deadline was extended to July 15 => 04-15 postponed, 07-15 new
		The deadline has been extended. You have until May 3. => 05-03 new
		the vote was moved from today until Friday => 03-10 postponed, 03-13 new
		20 मार्च को होने वाली परीक्षा स्थगित => 03-20 postponed
		आवेदन की तारीख 15 अप्रैल तक बढ़ाई गई => 04-15 new
		जिले में कल टीकाकरण नहीं होगा => 03-11 cancelled
		क्या कल की परीक्षा रद्द होगी? => 03-11
		நாளை நடைபெறவிருந்த போட்டி ரத்து => 03-11 cancelled
		வழக்கு ஏப்ரல் 3 வரை ஒத்திவைப்பு => 04-03 new
		നാളെ നടത്താനിരുന്ന പരീക്ഷ ഏപ്രിൽ 5ലേക്ക് മാറ്റി => 03-11 postponed, 04-05 new`, timeAndStatus)
}

func TestSenses(t *testing.T) {
	checkDates(t, `
		apply by Friday => 03-13 deadline
		the deadline is March 20, and results come on April 30 => 03-20 deadline, 04-30
		ten years ago today the bridge opened => 03-10 anniversary
		tomorrow is the 50th anniversary of the flood => 03-11 anniversary
		their first win since February 14 => 02-14 anniversary
		I'm watching it tomorrow => 03-11 private
		I'm hosting a forum tomorrow, so join us => 03-11
		the album is out on Friday and I am glad => 03-13
		Prices updated Tuesday, March 10, 2026 1:59:07 PM => 03-10 stamp
		Forecast issued at Mar 10, 1:58 PM EDT => 03-10 stamp
		saved as notes/2026-03-01/draft => 03-01 stamp
		the fair runs from March 20 to April 20 => 03-20 first, 04-20 last
		the fair runs March 20-22 => 03-20, 03-21, 03-22
		the museum is free through March 20 => 03-20 last
		the sale ends on Friday, March 20 => 03-20 last
		the tour starts today and runs until March 20 => 03-10, 03-20 last
		nine days until March 19 => 03-19
		मेला 20 मार्च से 20 अप्रैल तक चलेगा => 03-20 first, 04-20 last
		आवेदन की अंतिम तिथि 20 मार्च है => 03-20 deadline
		நான் நாளை படம் பார்ப்பேன் => 03-11 private
		നാളെ കവിയുടെ ചരമവാർഷികം => 03-11 anniversary`,
		func(date doc.Date) (s string) {
			for i, name := range []string{" deadline", " anniversary", " private", " stamp", " first", " last"} {
				if date.Sense&(1<<i) != 0 {
					s += name
				}
			}
			return s
		})
}

func TestPlaces(t *testing.T) {
	tagger := nlp.Shipped().NewTagger(nlp.Options{})
	for text, want := range map[string][]string{
		"Blue Atlas at Harbor Hall is moved from Friday to May 3, 8pm ET": {"Harbor Hall"},
		"Join us on Friday at Maple Street Library in Chicago, IL":        {"Maple Street Library", "Chicago", "IL"},
		"TONIGHT AT HARBOR HALL 7 pm, a concert of sea songs":             {"HARBOR HALL"},
		"The fair opens on Saturday in Brisbane Australia":                {"Brisbane", "Australia"},
		"Chicago beat Boston last night":                                  nil,
		"India defeated Australia yesterday":                              nil,
		"Watch the final tonight on ESPN and YouTube":                     nil,
		"Blue Atlas once played at Harbor Hall":                           nil,
		"நாளை சென்னையில் கச்சேரி நடைபெறும்":                               {"சென்னையில்"},
		"नीला बैंड कल दिल्ली में गाएगा":                                   {"दिल्ली"},
		"നാളെ കൊച്ചിയിൽ സമ്മേളനം നടക്കും":                                 {"കൊച്ചിയിൽ"},
	} {
		d := tagger.Tag(tuesdayPost(text))
		var got []string
		for _, place := range d.Places {
			got = append(got, d.Text(place))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestLinkCardGivesNoRelativeDay(t *testing.T) {
	const card = "Bridge opens tomorrow, party on April 4"
	p := tuesdayPost("Read this today\n" + card)
	p.CardBytes = len(card)
	d := nlp.Shipped().NewTagger(nlp.Options{}).Tag(p)
	if len(d.Dates) != 2 || d.Dates[0].Day.String() != "2026-03-10" || d.Dates[1].Day.String() != "2026-04-04" {
		t.Errorf("got %+v", d.Dates)
	}
}

func FuzzDetails(f *testing.F) {
	for _, text := range []string{
		"Harbor Hall is moved from Friday to May 3, 8/7c", "@8:30 tomorrow, doors 7-9pm (ET)? cancelled",
		"कल शाम साढ़े सात बजे स्थगित", "நாளை 6 மணிக்கு ரத்து", "നാളെ 10ന് മാറ്റി",
	} {
		f.Add(text, uint8(0))
	}
	tagger := nlp.Shipped().NewTagger(nlp.Options{})
	f.Fuzz(func(t *testing.T, text string, card uint8) {
		p := tuesdayPost(strings.ToValidUTF8(text, ""))
		p.CardBytes = min(int(card), len(p.Text))
		d := tagger.Tag(p)
		for _, date := range d.Dates {
			if c := date.Clock; c.Minute < 0 || c.Minute >= 24*60 || c.HasOffset && !c.HasTime {
				t.Errorf("%q gives %+v", text, c)
			}
		}
		for _, place := range d.Places {
			if d.Text(place) == "" {
				t.Errorf("%q gives an empty place", text)
			}
		}
	})
}
