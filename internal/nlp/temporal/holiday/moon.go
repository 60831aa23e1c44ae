package holiday

import (
	"math"
	"time"

	"twical/shared/post"
)

// paschalFullMoon returns the Gregorian church's first full moon of spring, as a day of March.
func paschalFullMoon(year int) int {
	golden, century := year%19+1, year/100+1
	epact := ((11*golden+20+(8*century+5)/25-5-(3*century/4-12))%30 + 30) % 30
	if epact == 24 || epact == 25 && golden > 11 {
		epact++
	}
	if epact > 23 {
		return 74 - epact
	}
	return 44 - epact
}

// roshHashanah returns the Hebrew new year that falls in a Gregorian year.
func roshHashanah(year int) post.Day {
	const epoch = -2092590 // 1 Tishri of the year 1
	elapsed := func(hebrewYear int) int {
		months := int64(235*hebrewYear-234) / 19
		days := int(29*months + (12084+13753*months)/25920)
		if 3*(days+1)%7 < 3 { // never a Sunday, Wednesday or Friday
			days++
		}
		return days
	}
	year += 3761
	days := elapsed(year)
	switch { // keep the years on both sides to a lawful length
	case elapsed(year+1)-days == 356:
		days += 2
	case days-elapsed(year-1) == 382:
		days++
	}
	return post.Day(epoch + days)
}

// Moments are days since 1970 in UTC, and lunations count new moons from that of 6 January 2000.
const (
	firstNewMoon = 10962.59766
	synodicMonth = 29.530588861
	hour         = 1.0 / 24
	india        = 5.5 * hour
	china        = 8 * hour
)

// moon returns the moment of a new moon, or of a full moon half a lunation on, to a few minutes.
// It sums the largest terms of the series in Meeus's Astronomical Algorithms.
func moon(lunation float64) float64 {
	sun := (2.5534 + 29.10535670*lunation) * degree
	anomaly := (201.5643 + 385.81693528*lunation) * degree
	latitude := (160.7108 + 390.67050284*lunation) * degree
	return firstNewMoon + synodicMonth*lunation -
		0.4072*math.Sin(anomaly) + 0.17241*math.Sin(sun) + 0.01608*math.Sin(2*anomaly) +
		0.01039*math.Sin(2*latitude) + 0.00739*math.Sin(anomaly-sun) -
		0.00514*math.Sin(anomaly+sun) + 0.00208*math.Sin(2*sun)
}

// lunationFrom returns the first new moon after a day has begun in a zone.
func lunationFrom(day post.Day, zone float64) float64 {
	lunation := math.Floor((float64(day) - firstNewMoon) / synodicMonth)
	for moon(lunation)+zone < float64(day) {
		lunation++
	}
	return lunation
}

func dayOf(moment float64) post.Day { return post.Day(math.Floor(moment)) }

func lunarNewYear(year int) post.Day {
	return dayOf(moon(lunationFrom(post.NewDay(year, time.January, 21), china)) + china)
}

// diwali is the last evening before the new moon of Kartika.
func diwali(year int) post.Day {
	return dayOf(moon(lunationFrom(post.NewDay(year, time.October, 18), india)) + india - 18.5*hour)
}

// holi follows the last evening before the full moon of Phalguna.
func holi(year int) post.Day {
	return dayOf(moon(lunationFrom(post.NewDay(year, time.February, 13), india)+0.5)+india-17*hour) + 1
}

// Months of the Islamic year, as lunations modulo 12.
const (
	shawwal    = 0
	dhulHijjah = 2
)

// nextIslamic returns a day of an Islamic month as Mecca reckons it: the month starts after the
// first sunset that the new moon outlasts. Where the moon must be sighted, it may be a day later.
func nextIslamic(start post.Day, month, day int) post.Day {
	const latestNewMoon = 14 * hour
	lunation := 12*math.Floor((float64(start)-firstNewMoon)/synodicMonth/12-1) + float64(month)
	for ; ; lunation += 12 {
		if d := dayOf(moon(lunation)-latestNewMoon) + 1 + post.Day(day); d >= start {
			return d
		}
	}
}
