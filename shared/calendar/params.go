package calendar

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"twical/shared/post"
)

// params reads typed parameters and keeps the first fault.
type params struct {
	values url.Values
	err    error
}

func (p *params) fail(name string, cause error) {
	if p.err == nil {
		p.err = &ParamError{Param: name, Reason: cause.Error()}
	}
}

func (p *params) single(name string) string {
	if len(p.values[name]) > 1 {
		p.fail(name, errors.New("given more than once"))
	}
	return strings.TrimSpace(p.values.Get(name))
}

func (p *params) date(name string, today post.Day) (day post.Day, given bool) {
	text := p.single(name)
	if text == "" {
		return 0, false
	}
	day, err := ParseDate(text, today)
	if err != nil {
		p.fail(name, err)
	}
	return day, true
}

func (p *params) count(name string, fallback int) int {
	text := p.single(name)
	if text == "" {
		return fallback
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n > maxCount {
		p.fail(name, fmt.Errorf("%.40q is not a whole number from 0 to %d", text, maxCount))
	}
	return n
}

func (p *params) list(name string) string {
	text := strings.Trim(strings.Join(p.values[name], ","), ", ")
	if len(text) > MaxFilterBytes {
		p.fail(name, fmt.Errorf("longer than %d bytes", MaxFilterBytes))
	} else if !utf8.ValidString(text) {
		p.fail(name, errors.New("not valid UTF-8"))
	}
	return text
}

func (p *params) flag(name string) bool {
	on, err := strconv.ParseBool(cmp.Or(p.single(name), "false"))
	if err != nil {
		p.fail(name, errors.New("not true or false"))
	}
	return on
}

func (p *params) probability(name string, fallback float64) float64 {
	text := p.single(name)
	if text == "" {
		return fallback
	}
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || !(value >= 0 && value <= 1) {
		p.fail(name, fmt.Errorf("%.40q is not a number from 0 to 1, such as 0.8", text))
	}
	return value
}

// NormalStatus returns statuses as EventStatus spells them: in lower case, and "cancelled" for "canceled".
func NormalStatus(typed string) string {
	return strings.ReplaceAll(strings.ToLower(typed), "canceled", string(Cancelled))
}

func (p *params) statuses(name string) string {
	list := NormalStatus(p.list(name))
	for _, status := range alternatives(list) {
		if !slices.Contains([]EventStatus{Scheduled, Cancelled, Postponed, Rescheduled}, EventStatus(status)) {
			p.fail(name, fmt.Errorf("%.40q is not scheduled, cancelled, postponed or rescheduled", status))
		}
	}
	return list
}

func (p *params) names(name string) []string {
	list := strings.Join(p.values[name], ",")
	names := alternatives(list)
	if len(names) > MaxWatched {
		p.fail(name, fmt.Errorf("more than %d names", MaxWatched))
	} else if !utf8.ValidString(list) {
		p.fail(name, errors.New("not valid UTF-8"))
	}
	return names
}
