package temporal

import (
	"slices"
	"strings"
	"testing"
	"time"

	"twical/internal/lang"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/temporal/rule"
	"twical/internal/nlp/token"
	"twical/shared/post"
)

// exampleTime is a Tuesday afternoon. All examples are invented.
const exampleTime = "2026-03-10T14:00:00-04:00"

// example reads the left side of a rule's example. It may start with @TIME, @DAY, @never (a post
// without a time) or @day-first. In its text, word/VBD tags a verb, word/NN a noun, and [brackets] mark an entity.
func example(t testing.TB, lang, line string) (*doc.Doc, Options) {
	t.Helper()
	var options Options
	p, at := &post.Post{}, exampleTime
	if rest, ok := strings.CutPrefix(line, "@"); ok {
		var setting string
		setting, line, _ = strings.Cut(rest, " ")
		switch {
		case setting == "day-first":
			options.DayFirst = true
		case len(setting) == len(time.DateOnly):
			at = setting + exampleTime[len(time.DateOnly):]
		default:
			at = setting
		}
	}
	if at != "never" {
		setTime(t, p, at)
	}
	d := &doc.Doc{Post: p, Lang: lang}
	var tokenizer token.Tokenizer
	var first int32
	for word := range strings.FieldsSeq(line) {
		tag := ""
		if i := max(strings.LastIndex(word, "/V"), strings.LastIndex(word, "/NN")); i > 0 {
			word, tag = word[:i], word[i+1:]
		}
		if strings.HasPrefix(word, "[") {
			first = int32(len(d.POS))
		}
		p.Text += strings.Trim(word, "[]") + " "
		for len(d.POS) < len(tokenizer.Split(p.Text)) {
			d.POS = append(d.POS, tag)
		}
		if strings.HasSuffix(word, "]") {
			d.Entities = append(d.Entities, doc.Span{First: first, End: int32(len(d.POS))})
		}
	}
	d.Tokens = tokenizer.Split(p.Text)
	return d, options
}

func setTime(t testing.TB, p *post.Post, at string) {
	t.Helper()
	var err error
	if p.CreatedAt, err = time.Parse(time.RFC3339, at); err != nil {
		t.Fatal(err)
	}
	_, offset := p.CreatedAt.Zone()
	p.UTCOffset, p.HasOffset = int32(offset), offset != 0
}

func days(d *doc.Doc) []string {
	var found []string
	for _, date := range d.Dates {
		found = append(found, date.Day.String())
	}
	return found
}

// languageOf tells an example's language by its script, since the Indic languages share their rules.
func languageOf(text string) string {
	for _, r := range text {
		switch r &^ 0x7F {
		case 0x900:
			return "hi"
		case 0xB80:
			return "ta"
		case 0xD00:
			return "ml"
		}
	}
	return "en"
}

// eachExample visits every rule's examples. A day without its year is in 2026.
func eachExample(visit func(lang string, r rule.Rule, text string, want []string)) {
	for _, l := range lang.All {
		for _, r := range l.Dates.Rules().Rules {
			for line := range strings.Lines(r.Examples) {
				text, answer, ok := strings.Cut(strings.TrimSpace(line), " =>")
				if !ok || languageOf(text) != l.Tag {
					continue
				}
				want := strings.Fields(answer)
				for i, day := range want {
					if len(day) < len(time.DateOnly) {
						want[i] = "2026-" + day
					}
				}
				visit(l.Tag, r, text, want)
			}
		}
	}
}

func TestExamples(t *testing.T) {
	eachExample(func(lang string, r rule.Rule, text string, want []string) {
		d, options := example(t, lang, text)
		resolver := NewResolver(options)
		resolver.Resolve(d)
		if got := days(d); !slices.Equal(got, want) {
			t.Errorf("%s: %q gives %v, want %v", r.Name, text, got, want)
		}
		if len(want) > 0 && !resolver.MayHaveDate(untagged(d)) {
			t.Errorf("%s: MayHaveDate misses %q", r.Name, text)
		}
	})
}

func TestEveryRuleHasExamples(t *testing.T) {
	for _, l := range lang.All {
		for _, r := range l.Dates.Rules().Rules {
			if !strings.Contains(r.Examples, " =>") {
				t.Errorf("%s: rule %q has no example", l.Tag, r.Name)
			}
		}
	}
}
