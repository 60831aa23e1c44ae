package ranking

import (
	"fmt"
	"testing"

	"twical/internal/eventtype"
	"twical/internal/mention/mentiontest"
	"twical/internal/nlp/doc"
	"twical/shared/calendar"
	"twical/shared/ml/gtest"
	"twical/shared/post"
)

func TestBaselinesAreThePapers(t *testing.T) {
	var posts []post.Post
	for text, n := range map[string]int{ // invented
		"*see* [Blue Atlas] {tomorrow|r1}": 5, "[BLUE ATLAS] *concert* {tomorrow|r1}": 3, "[Blue Atlas] {Friday|w3}": 1,
		"[Varrow] {tomorrow|r1}": 2, "[Varrow] {Friday|w3}": 9, "[Varrow] undated": 4,
	} {
		for range n {
			posts = append(posts, post.Post{ID: fmt.Sprint(len(posts)), Text: text})
		}
	}
	tag := func(p *post.Post) *doc.Doc { return mentiontest.Doc(*p) }
	g2 := gtest.Table{Both: 8, Row: 9, Column: 10, Total: 20}.G2()
	has := func(entries []calendar.Detail, entity, phrase string) {
		t.Helper()
		for _, d := range entries {
			if d.Entity == entity && d.Phrase == phrase && d.Date == mentiontest.Today+1 && d.Score == g2 {
				return
			}
		}
		t.Errorf("no %q with phrase %q and G² %v in %+v", entity, phrase, g2, entries)
	}
	has(Plain(posts, tag, eventtype.Shipped(), 10), "blue atlas", "see")
	has(NGrams(posts, tag, 10), "blue atlas", "")
	has(NGrams(posts, tag, 10), "atlas", "")
}

func TestARowCountsOnlyWhatIsJudged(t *testing.T) {
	entry := func(entity, phrase string) calendar.Detail {
		return calendar.Detail{Entry: calendar.Entry{Lang: "en", Entity: entity, Phrase: phrase, Type: "Concert"}}
	}
	right, wrong := entry("Blue Atlas", "plays"), entry("Varrow", "plays")
	verdicts := ParseVerdicts("# comment\n" + KeyOf(right) + "\t+\t+phrase:plays\t-phrase:see\t+type:Concert\n" + KeyOf(wrong) + "\t-\n")
	row := verdicts.row("", 5, []calendar.Detail{right, entry("blue atlas", "see"), wrong, entry("Blue Atlas", "new"), entry("Dunmere", "plays")})
	if got := fmt.Sprint(row.Judged, row.EntityAndDate, row.Phrase, row.Type, row.All, len(row.Unjudged)); got != "3 2 1 2 1 2" {
		t.Errorf("judged, right entities, phrases, types, all and unjudged are %s", got)
	}
}
