package input

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	hour      = 3600
	maxOffset = 18 * hour
	// anyZone is how far a date, with no zone and perhaps no time of day, can be from its instant.
	anyZone = 38 * time.Hour
)

var (
	errBadTime   = errors.New("is not a time such as 2026-03-10T14:00:00Z")
	errDateOrder = errors.New("could have its day or its month first: add --date-order dmy or --date-order mdy")
)

// stamp is a post's time as written.
type stamp struct {
	at     time.Time // in UTC; unless zoned, the clock as written
	zoned  bool
	offset int32
	local  bool      // whether offset may be the author's own, which UTC or an abbreviation does not show
	zone   string    // an abbreviation that is not known, or has several meanings
	order  DateOrder // that the numbers show by themselves
	// zoneShift is how far the clock as written is ahead of at, where --tz gave the zone.
	zoneShift time.Duration
}

// readTime parses a time. Where that lacks a zone or a clear order of day and month, it takes them
// from a column of offsets, from the time in the id (minted), or from --tz.
func (d *Decoder) readTime(written, zoneColumn string, minted time.Time, order DateOrder) (stamp, error) {
	s, err := parseStamp(written, order)
	if errors.Is(err, errDateOrder) {
		for _, order := range []DateOrder{MonthFirst, DayFirst} {
			if guess, _ := parseStamp(written, order); near(guess.at, minted, anyZone) {
				s, err = guess, nil
			}
		}
	}
	if err != nil {
		return s, fmt.Errorf("the time %s %w", quote(written), err)
	}
	if s.zoned {
		return s, nil
	}
	if offset, ok := parseOffset(zoneColumn); ok {
		return stamp{at: s.at.Add(-time.Duration(offset) * time.Second), zoned: true}, nil
	}
	if near(s.at, minted, anyZone) {
		return stamp{at: minted, zoned: true}, nil
	}
	if zone := d.opts.Zone; zone != nil {
		t := time.Date(s.at.Year(), s.at.Month(), s.at.Day(), s.at.Hour(), s.at.Minute(), s.at.Second(), s.at.Nanosecond(), zone)
		if name, _ := t.Zone(); s.zone == "" || s.zone == name {
			return stamp{at: t.UTC(), zoned: true, zoneShift: s.at.Sub(t)}, nil
		}
	}
	if s.zone != "" {
		return s, fmt.Errorf("the time %s is in a zone, %s, that is unknown or has several meanings: name it with --tz, as in --tz Asia/Kolkata",
			quote(written), s.zone)
	}
	// Nothing gives a zone, so take the time as written to be the author's own clock.
	s.local = true
	return s, nil
}

// parseStamp reads a time as programs, spreadsheets and people write it.
func parseStamp(written string, order DateOrder) (s stamp, err error) {
	written = strings.TrimSpace(written)
	var t time.Time
	switch {
	case isISO(written, &s):
	case len(written) == len("Mon Jan 02 15:04:05 +0000 2006") && written[19:21] == " +":
		if t, err = time.ParseInLocation(time.RubyDate, written, time.UTC); err == nil {
			s = zonedStamp(t)
			break
		}
		fallthrough
	default:
		if whole, _, _ := strings.Cut(written, "."); isDigits(whole) && strings.Count(written, ".") <= 1 && len(whole) > 4 {
			s, err = numericStamp(written, whole)
		} else {
			s, err = spelledStamp(written, order)
		}
	}
	if year := s.at.Year(); err == nil && (year < 1000 || year > 9999 || s.offset < -maxOffset || s.offset > maxOffset) {
		err = errBadTime
	}
	return s, err
}

// isISO reads into s the commonest times: RFC 3339, which may have a space for the T or lack its zone.
func isISO(written string, s *stamp) bool {
	if len(written) < len(time.DateTime) || len(written) > len(time.RFC3339Nano) || written[4] != '-' || written[10] != ' ' && written[10] != 'T' {
		return false
	}
	if strings.Contains(written[len(time.DateTime):], " ") { // failing to parse is slow
		return false
	}
	var buffer [len(time.RFC3339Nano) + 1]byte
	text := append(buffer[:0], written...)
	text[10] = 'T'
	zoned := written[len(written)-1] == 'Z' || strings.ContainsAny(written[len(time.DateTime):], "+-")
	if !zoned {
		text = append(text, 'Z')
	}
	var t time.Time
	if t.UnmarshalText(text) != nil {
		return false
	}
	*s = zonedStamp(t)
	s.zoned = zoned
	return true
}

func zonedStamp(t time.Time) stamp {
	_, offset := t.Zone()
	return stamp{at: t.UTC(), zoned: true, offset: int32(offset), local: offset != 0}
}

// numericStamp reads a number, whose length shows its unit.
func numericStamp(written, whole string) (stamp, error) {
	n, err := strconv.ParseInt(whole, 10, 64)
	value, floatErr := strconv.ParseFloat(written, 64)
	if err != nil || floatErr != nil {
		return stamp{}, errBadTime
	}
	switch len(whole) {
	case 5: // a spreadsheet's days since 1899-12-30
		if value >= 36526 && value < 73051 { // 2000 to 2099
			return stamp{at: time.Unix(int64((value-25569)*24*hour+0.5), 0).UTC()}, nil
		}
	case 8, 14:
		if t, err := time.Parse("20060102150405"[:len(whole)], whole); err == nil {
			return stamp{at: t}, nil
		}
	case 10:
		return zonedStamp(time.UnixMilli(int64(value*1000 + 0.5)).UTC()), nil
	case 13:
		return zonedStamp(time.UnixMilli(n).UTC()), nil
	case 16:
		return zonedStamp(time.UnixMicro(n).UTC()), nil
	case 19:
		return zonedStamp(time.Unix(0, n).UTC()), nil
	}
	return stamp{}, errBadTime
}

// clockPattern matches hours, minutes, seconds, their fraction, a.m. or p.m., and an offset.
var clockPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?(?:[\s\x{202f}\x{a0}]*([AP])\.?M\b\.?)?(?:\s*(?:UTC|GMT)?([+-]\d\d?(?::?\d\d)?)\b)?`)
})

// spelledStamp takes the time of day out, and reads the date from the words and numbers left.
func spelledStamp(written string, order DateOrder) (stamp, error) {
	if len(written) > 100 {
		return stamp{}, errBadTime
	}
	written = strings.ToUpper(written)
	clock := clockPattern().FindStringSubmatch(written)
	if clock == nil {
		return dateStamp(written, order)
	}
	rest := strings.Replace(written, clock[0], " ", 1)
	if clock[6] != "" {
		rest, _, _ = strings.Cut(rest, "(") // JavaScript adds the zone's long name
	}
	s, err := dateStamp(rest, order)
	hours, minutes, seconds := number(clock[1]), number(clock[2]), number(clock[3])
	if hours > 23 || minutes > 59 || seconds > 60 || clock[5] != "" && hours > 12 {
		return stamp{}, errBadTime
	}
	if clock[5] != "" {
		hours = hours%12 + 12*strings.Count(clock[5], "P")
	}
	if clock[6] != "" {
		s.at = s.at.Add(time.Duration(s.offset) * time.Second) // the number outranks an abbreviation
		if s.offset, s.zoned = parseOffset(clock[6]); !s.zoned {
			return stamp{}, errBadTime
		}
		s.at, s.local = s.at.Add(-time.Duration(s.offset)*time.Second), s.offset != 0
	}
	nanoseconds := number((clock[4] + "000000000")[:9])
	s.at = s.at.Add(time.Duration(hours*hour+minutes*60+seconds)*time.Second + time.Duration(nanoseconds))
	return s, err
}

// dateStamp reads a date and any abbreviation of a zone, in upper case, as that day's first moment.
func dateStamp(written string, order DateOrder) (s stamp, _ error) {
	var month time.Month
	numbers := strings.FieldsFunc(written, func(r rune) bool { return r < '0' || r > '9' })
	for word := range strings.FieldsFuncSeq(written, func(r rune) bool { return r < 'A' || r > 'Z' }) {
		switch offset, known := zoneOffset(word); {
		case known:
			s.offset, s.zoned = offset, true
		case monthNamed(word) != 0:
			month = monthNamed(word)
		case strings.Contains(" T AT ON OF ST ND RD TH ", " "+word+" "),
			len(word) >= 3 && strings.Contains(" MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY", " "+word):
		case len(word) >= 2 && len(word) <= 5 && s.zone == "":
			s.zone = word
		default:
			return stamp{}, errBadTime
		}
	}

	var year, day string
	switch {
	case month != 0 && len(numbers) == 2 && len(numbers[0]) == 4:
		year, day = numbers[0], numbers[1]
	case month != 0 && len(numbers) == 2:
		day, year = numbers[0], numbers[1]
	case month != 0 || len(numbers) != 3:
		return stamp{}, errBadTime
	case len(numbers[0]) == 4:
		year, month, day = numbers[0], time.Month(number(numbers[1])), numbers[2]
	default:
		first, second := number(numbers[0]), number(numbers[1])
		if first > 12 {
			s.order = DayFirst
		} else if second > 12 {
			s.order = MonthFirst
		}
		switch {
		case s.order != UnknownOrder:
			order = s.order
		case order != UnknownOrder, first == second:
		case strings.Contains(written, numbers[0]+"."+numbers[1]+"."): // nobody puts the month first with dots
			order = DayFirst
		default:
			return stamp{}, errDateOrder
		}
		if year, month, day = numbers[2], time.Month(first), numbers[1]; order == DayFirst {
			month, day = time.Month(second), numbers[0]
		}
	}
	if len(year) == 2 {
		year = "20" + year
	}
	date := time.Date(number(year), month, number(day), 0, 0, 0, 0, time.UTC)
	if len(year) != 4 || date.Month() != month || date.Day() != number(day) {
		return stamp{}, errBadTime
	}
	s.at = date.Add(-time.Duration(s.offset) * time.Second)
	return s, nil
}

// number reads digits. None, or too many, give 0.
func number(digits string) int {
	if digits == "" || len(digits) > 9 {
		return 0
	}
	n, _ := strconv.Atoi(digits)
	return n
}

func monthNamed(word string) time.Month {
	for month := time.January; month <= time.December && len(word) >= 3; month++ {
		if name := month.String(); len(word) <= len(name) && strings.EqualFold(word, name[:len(word)]) {
			return month
		}
	}
	return 0
}

// parseOffset reads +0530, -08:00 or +2 as seconds.
func parseOffset(written string) (seconds int32, ok bool) {
	if written == "" || written[0] != '+' && written[0] != '-' {
		return 0, false
	}
	digits := strings.Replace(written[1:], ":", "", 1)
	if !isDigits(digits) || len(digits) > 4 {
		return 0, false
	}
	n := number(digits)
	if len(digits) <= 2 {
		n *= 100
	}
	seconds = int32(n/100*hour + n%100*60)
	ok = seconds <= maxOffset && n%100 < 60
	if written[0] == '-' {
		seconds = -seconds
	}
	return seconds, ok
}

// zoneOffset knows the abbreviations with one meaning in wide use. IST, BST and CST have several.
func zoneOffset(abbreviation string) (seconds int32, known bool) {
	switch abbreviation {
	case "Z", "UT", "UTC", "GMT", "WET":
		return 0, true
	case "HST":
		return -10 * hour, true
	case "AKST":
		return -9 * hour, true
	case "PST", "AKDT":
		return -8 * hour, true
	case "PDT", "MST":
		return -7 * hour, true
	case "MDT":
		return -6 * hour, true
	case "CDT", "EST":
		return -5 * hour, true
	case "EDT":
		return -4 * hour, true
	case "CET", "WEST", "WAT":
		return 1 * hour, true
	case "CEST", "EET", "SAST":
		return 2 * hour, true
	case "EEST", "MSK", "EAT":
		return 3 * hour, true
	case "SGT", "HKT", "AWST":
		return 8 * hour, true
	case "JST", "KST":
		return 9 * hour, true
	case "AEST":
		return 10 * hour, true
	case "AEDT":
		return 11 * hour, true
	case "NZST":
		return 12 * hour, true
	case "NZDT":
		return 13 * hour, true
	}
	return 0, false
}
