package count

import (
	"math"

	"twical/internal/nlp/doc"
)

// Dating is the weight of a pair's posts by how they give its day. The parts overlap.
type Dating struct {
	Explicit   Weight // by its date
	DayOfMonth Weight // by its number alone
	Holiday    Weight // by the entity's own name
	InRange    Weight // as part of a range
	Weekday    Weight // by a weekday, which may be a week off
	// Announced is the posts that say beforehand what will happen, and write out the date.
	Announced Weight
	// Planned is the posts that name the day beforehand by its date or its weekday. "Tomorrow" is
	// left out: a wrong zone shifts it, and people also say it of the morning after an event.
	Planned Weight
	// Recalled is the posts written over a month after the day, and Distant those written over three months before it.
	Recalled, Distant Weight
	// Attested sums, over the days on which the posts were written, the square root of each day's voices. Posts
	// that were written on different days and agree on a date are better evidence than as many that all say
	// "tomorrow" on one evening.
	Attested Weight
}

const (
	recalledAfterDays = 31
	distantDays       = 92
)

func (c *DayCounts) datingOf(rows []row) Dating {
	date := c.day.Date
	var d Dating
	var byWritingDay [32]Weight
	for i := range rows {
		r, written := &rows[i], c.posts[rows[i].post].written
		switch {
		case r.inRange:
			d.InRange += r.weight
		case r.tie == named:
			d.Holiday += r.weight
		case r.kind == doc.Explicit:
			d.Explicit += r.weight
		case r.kind == doc.DayOfMonth:
			d.DayOfMonth += r.weight
		case isWeekday(r.kind):
			d.Weekday += r.weight
		}
		if r.tie == announces {
			d.Announced += r.weight
		}
		byNumber := r.kind == doc.Explicit || r.kind == doc.DayOfMonth
		if (byNumber || isWeekday(r.kind)) && written < date {
			d.Planned += r.weight
		} else if written > date+recalledAfterDays {
			d.Recalled += r.weight
		}
		if written < date-distantDays {
			d.Distant += r.weight
		}
		attests := r.weight
		if byNumber {
			attests *= 2
		}
		byWritingDay[uint(written)%uint(len(byWritingDay))] += attests
	}
	for _, w := range byWritingDay {
		d.Attested += min(w, Weight(math.Sqrt(float64(w)*float64(Voice))))
	}
	return d
}

// Add adds the posts of another pair of the same day.
func (d *Dating) Add(o Dating) {
	d.Explicit += o.Explicit
	d.DayOfMonth += o.DayOfMonth
	d.Holiday += o.Holiday
	d.InRange += o.InRange
	d.Weekday += o.Weekday
	d.Announced += o.Announced
	d.Planned += o.Planned
	d.Recalled += o.Recalled
	d.Distant += o.Distant
	d.Attested = Weight(math.Hypot(float64(d.Attested), float64(o.Attested)))
}
