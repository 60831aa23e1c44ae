package sample

import (
	"fmt"
	"strconv"
	"strings"

	"twical/shared/post"
)

// script is all that the authors of one language say. Each line of its file starts with a mark:
//
//	#  a comment
//	~  words that may open any post
//	$  words that may close any post
//	?  a passing remark on any {name}, with a {when} that is not its event's
//	=  starts a story; the rest is its title
//	@  the first and last day on which the story's posts are written, as "MM-DD MM-DD"
//	>  a wording for before the event, with {name}, {other} and {when}
//	<  a wording for after it
//	-  a wording for any time
//
// Any other line is an event of the story, "MM-DD posts name | other". With "every" for its date,
// it happens each day.
type script struct {
	openings, closings, asides []string
	stories                    []*story
}

// story is a kind of event and the ways to tell it.
type story struct {
	before, after []string
	events        []event
	from, to      post.Day // zero unless the story gives its days of writing
}

type event struct {
	day         post.Day
	daily       bool
	posts       int
	name, other string
}

func parseScript(text string) (script, error) {
	var s script
	current := new(story)
	for line := range strings.Lines(text) {
		mark, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch mark {
		case "", "#":
		case "~":
			s.openings = append(s.openings, rest)
		case "$":
			s.closings = append(s.closings, rest)
		case "?":
			s.asides = append(s.asides, rest)
		case "=":
			current = new(story)
			s.stories = append(s.stories, current)
		case "@":
			if err := current.parseDays(rest); err != nil {
				return script{}, fmt.Errorf("%q: %w", line, err)
			}
		case ">":
			current.before = append(current.before, rest)
		case "<":
			current.after = append(current.after, rest)
		case "-":
			current.before, current.after = append(current.before, rest), append(current.after, rest)
		default:
			e, err := parseEvent(mark, rest)
			if err != nil {
				return script{}, fmt.Errorf("%q: %w", line, err)
			}
			current.events = append(current.events, e)
		}
	}
	return s, nil
}

func (s *story) parseDays(days string) (err error) {
	from, to, _ := strings.Cut(days, " ")
	if s.from, err = parseDay(from); err == nil {
		s.to, err = parseDay(to)
	}
	return err
}

func parseDay(monthAndDay string) (post.Day, error) { return post.ParseDay("2026-" + monthAndDay) }

func parseEvent(date, rest string) (e event, err error) {
	posts, names, _ := strings.Cut(rest, " ")
	e.name, e.other, _ = strings.Cut(names, " | ")
	if e.posts, err = strconv.Atoi(posts); err != nil {
		return e, err
	}
	if e.daily = date == "every"; !e.daily {
		e.day, err = parseDay(date)
	}
	return e, err
}
