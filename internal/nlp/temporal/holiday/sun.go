package holiday

import (
	"math"
	"time"

	"twical/shared/post"
)

// The Tamil and Malayalam months begin when the sun enters a sign of the sidereal zodiac.
// These are the longitudes at which three of the signs begin.
const (
	mesha  = 0
	simha  = 120
	makara = 270
)

const (
	degree     = math.Pi / 180
	j2000      = 10957.5 // noon on 1 January 2000
	sunPerDay  = 0.98561 // degrees
	sunriseIST = 6.25 * hour
	sunsetIST  = 18.25 * hour
)

// sidereal turns a longitude from the equinox into one from the start of Mesha, by Lahiri's ayanamsa.
func sidereal(longitude, moment float64) float64 {
	return longitude - 23.857 - 3.8246e-5*(moment-j2000)
}

// sunLongitude and moonLongitude sum the largest terms of the series in Meeus's Astronomical Algorithms.
func sunLongitude(moment float64) float64 {
	days := moment - j2000
	anomaly := (357.5291 + 0.98560028*days) * degree
	return sidereal(280.4608+0.98564736*days+1.9146*math.Sin(anomaly)+0.02*math.Sin(2*anomaly), moment)
}

func moonLongitude(moment float64) float64 {
	days := moment - j2000
	anomaly := (134.9634 + 13.06499295*days) * degree
	elongation := (297.8502 + 12.19074912*days) * degree
	sun := (357.5291 + 0.98560028*days) * degree
	latitude := (93.2721 + 13.22935024*days) * degree
	return sidereal(218.3164+13.17639648*days+6.2888*math.Sin(anomaly)+1.274*math.Sin(2*elongation-anomaly)+
		0.6583*math.Sin(2*elongation)+0.2136*math.Sin(2*anomaly)-0.1851*math.Sin(sun)-0.1143*math.Sin(2*latitude), moment)
}

// ingress returns the moment, on India's clock, at which the sun reaches a longitude in a month.
func ingress(year int, month time.Month, longitude float64) float64 {
	moment := float64(post.NewDay(year, month, 15))
	for range 3 {
		moment += math.Remainder(longitude-sunLongitude(moment), 360) / sunPerDay
	}
	return moment + india
}

// pongal is the first day of Thai: that of the first sunset in Makara.
func pongal(year int) post.Day { return dayOf(ingress(year, time.January, makara)-sunsetIST) + 1 }

// vishu is the day of the first dawn in Mesha.
func vishu(year int) post.Day { return dayOf(ingress(year, time.April, mesha)-sunriseIST) + 1 }

// onam is the day of Chingam on which the moon is in the star Thiruvonam in the morning. If the
// month has two such days, it is the later.
func onam(year int) post.Day {
	const thiruvonam, starWidth, morning, monthStarts = 280, 360.0 / 27, sunriseIST + 2.4*hour, 13.5 * hour
	last := dayOf(ingress(year, time.September, simha+30) - monthStarts)
	past := func(day post.Day) float64 { // degrees that the moon has gone into the star
		return math.Remainder(moonLongitude(float64(day)+morning-india)-thiruvonam, 360)
	}
	for past(last) < 0 || past(last) >= starWidth && past(last-1) >= 0 {
		last--
	}
	return last
}
