package sample

import (
	"fmt"
	"time"

	"twical/shared/post"
)

// language is where a language's authors live and how they name a day.
type language struct {
	tag, fullStop              string
	offset                     time.Duration
	yesterday, today, tomorrow []string
	weekdays                   [7]string // from Sunday
	march, april               []string  // formats that take the day of the month
}

func languages() []language {
	const india = 5*time.Hour + 30*time.Minute
	return []language{{
		tag: "en", fullStop: ".", offset: -5 * time.Hour,
		yesterday: []string{"yesterday", "last night"}, today: []string{"today", "tonight"},
		tomorrow: []string{"tomorrow", "tomorrow", "tomorrow night", "tmrw"},
		weekdays: [7]string{"on Sunday", "on Monday", "on Tuesday", "on Wednesday", "on Thursday", "on Friday", "on Saturday"},
		march:    []string{"on March %d", "on March %d", "on Mar %d", "on %d March", "on 3/%d"},
		april:    []string{"on April %d", "on Apr %d", "on %d April"},
	}, {
		tag: "hi", fullStop: "।", offset: india, yesterday: []string{"कल"}, today: []string{"आज"}, tomorrow: []string{"कल"},
		weekdays: [7]string{"रविवार को", "सोमवार को", "मंगलवार को", "बुधवार को", "गुरुवार को", "शुक्रवार को", "शनिवार को"},
		march:    []string{"%d मार्च को"},
	}, {
		tag: "ta", fullStop: ".", offset: india, yesterday: []string{"நேற்று"}, today: []string{"இன்று"}, tomorrow: []string{"நாளை"},
		weekdays: [7]string{"ஞாயிற்றுக்கிழமை", "திங்கட்கிழமை", "செவ்வாய்க்கிழமை", "புதன்கிழமை", "வியாழக்கிழமை", "வெள்ளிக்கிழமை", "சனிக்கிழமை"},
		march:    []string{"மார்ச் %d அன்று", "மார்ச் %dஆம் தேதி"},
	}, {
		tag: "ml", fullStop: ".", offset: india, yesterday: []string{"ഇന്നലെ"}, today: []string{"ഇന്ന്"}, tomorrow: []string{"നാളെ"},
		weekdays: [7]string{"ഞായറാഴ്ച", "തിങ്കളാഴ്ച", "ചൊവ്വാഴ്ച", "ബുധനാഴ്ച", "വ്യാഴാഴ്ച", "വെള്ളിയാഴ്ച", "ശനിയാഴ്ച"},
		march:    []string{"മാർച്ച് %dന്"},
	}}
}

// ways returns how an author who writes on one day might name another.
func (l *language) ways(written, day post.Day) []string {
	switch day - written {
	case -1:
		return l.yesterday
	case 0:
		return l.today
	case 1:
		return l.tomorrow
	}
	formats := l.march
	if day.Time().Month() == time.April {
		formats = l.april
	}
	var ways []string
	for _, format := range formats {
		ways = append(ways, fmt.Sprintf(format, day.Time().Day()))
		if max(day-written, written-day) < 6 {
			ways = append(ways, l.weekdays[day.Weekday()])
		}
	}
	return ways
}
