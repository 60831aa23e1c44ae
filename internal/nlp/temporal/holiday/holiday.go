// Package holiday computes the days on which holidays fall.
package holiday

import (
	"time"

	"twical/shared/post"
)

// Holiday is a day that comes round each year. Where countries differ, it is the day in the
// United States, or for Indian festivals in northern India.
type Holiday int16

// The holidays that move. Those that do not are made by Fixed.
const (
	MartinLutherKingDay Holiday = firstMovable + iota
	PresidentsDay
	MothersDay
	MemorialDay
	FathersDay
	LaborDay
	ColumbusDay
	ElectionDay
	Thanksgiving
	BlackFriday
	SmallBusinessSaturday
	CyberMonday
	GivingTuesday
	MardiGras
	AshWednesday
	MotheringSunday
	PalmSunday
	MaundyThursday
	GoodFriday
	HolySaturday
	Easter
	EasterMonday
	Pentecost
	Passover
	RoshHashanah
	YomKippur
	LunarNewYear
	Holi
	Diwali
	EidAlFitr
	EidAlAdha
	Eid // whichever of the two comes first
	LeapDay
	Pongal
	Vishu
	Onam
)

const (
	daysPerFixedMonth = 32
	firstMovable      = 13 * daysPerFixedMonth
)

// Fixed returns the holiday that has the same date each year.
func Fixed(month time.Month, day int) Holiday { return Holiday(int(month)*daysPerFixedMonth + day) }

// Next returns the first day, from start on, on which the holiday falls.
func (h Holiday) Next(start post.Day) post.Day {
	switch h {
	case EidAlFitr:
		return nextIslamic(start, shawwal, 1)
	case EidAlAdha:
		return nextIslamic(start, dhulHijjah, 10)
	case Eid:
		return min(EidAlFitr.Next(start), EidAlAdha.Next(start))
	}
	for year := start.Time().Year(); ; year++ {
		if day := h.in(year); day >= start && (h != LeapDay || day.Time().Day() == 29) {
			return day
		}
	}
}

var fromEaster = [...]post.Day{-47, -46, -21, -7, -3, -2, -1, 0, 1, 49} // MardiGras to Pentecost

var fromThanksgiving = [...]post.Day{0, 1, 2, 4, 5} // Thanksgiving to GivingTuesday

func (h Holiday) in(year int) post.Day {
	// first returns the first such weekday from a date on.
	first := func(weekday time.Weekday, month time.Month, day int) post.Day {
		d := post.NewDay(year, month, day)
		return d + post.Day(weekday-d.Weekday()+7)%7
	}
	switch h {
	case MartinLutherKingDay:
		return first(time.Monday, time.January, 15)
	case PresidentsDay:
		return first(time.Monday, time.February, 15)
	case MothersDay:
		return first(time.Sunday, time.May, 8)
	case MemorialDay:
		return first(time.Monday, time.May, 25)
	case FathersDay:
		return first(time.Sunday, time.June, 15)
	case LaborDay:
		return first(time.Monday, time.September, 1)
	case ColumbusDay:
		return first(time.Monday, time.October, 8)
	case ElectionDay:
		return first(time.Tuesday, time.November, 2)
	case Thanksgiving, BlackFriday, SmallBusinessSaturday, CyberMonday, GivingTuesday:
		return first(time.Thursday, time.November, 22) + fromThanksgiving[h-Thanksgiving]
	case MardiGras, AshWednesday, MotheringSunday, PalmSunday, MaundyThursday, GoodFriday, HolySaturday, Easter, EasterMonday, Pentecost:
		return first(time.Sunday, time.March, paschalFullMoon(year)+1) + fromEaster[h-MardiGras]
	case Passover:
		return roshHashanah(year) - 163
	case RoshHashanah:
		return roshHashanah(year)
	case YomKippur:
		return roshHashanah(year) + 9
	case LunarNewYear:
		return lunarNewYear(year)
	case Holi:
		return holi(year)
	case Diwali:
		return diwali(year)
	case Pongal:
		return pongal(year)
	case Vishu:
		return vishu(year)
	case Onam:
		return onam(year)
	case LeapDay:
		return post.NewDay(year, time.February, 29)
	}
	return post.NewDay(year, time.Month(h/daysPerFixedMonth), int(h%daysPerFixedMonth))
}
