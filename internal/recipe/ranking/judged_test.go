package ranking

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"twical/internal/mention"
	"twical/internal/mention/mentiontest"
	"twical/shared/post"
)

func TestTheBuiltInVerdictsKeepOutOfTheReservedCorpora(t *testing.T) {
	verdicts, err := BuiltInVerdicts()
	if err != nil || len(verdicts) < 3000 {
		t.Fatalf("%d verdicts: %v", len(verdicts), err)
	}
	languages := map[string]bool{}
	for _, v := range verdicts {
		languages[v.Lang] = true
		reservedYear := v.Corpus == "semeval-2011-2016" || strings.Contains(v.Corpus, "/2012") || strings.Contains(v.Corpus, "/2014")
		if v.Family() == "congress-2022" || v.Family() == "semeval-2011-2016" && reservedYear {
			t.Fatalf("there is a verdict on %s", v.Corpus)
		}
	}
	if len(languages) != 4 {
		t.Errorf("the verdicts' languages are %v", languages)
	}
}

func TestVerdictsFindTheirStoriesAndJudgeOtherNames(t *testing.T) {
	stream := &Stream{}
	for i, word := range strings.Fields("oak elm ash fir yew box") { // invented posts, one a day
		text := fmt.Sprintf("%s [Mira Voss] at [Amber Hall] {then|e10} %[1]ss", word)
		p := post.Post{ID: word, User: word, Text: text, CreatedAt: (mentiontest.Today + post.Day(i)).Time().Add(time.Hour)}
		r, _ := mention.FromDoc(mentiontest.Doc(p))
		stream.Records = append(stream.Records, r)
	}
	verdicts, err := parseVerdicts("# a comment\n" +
		"a/1\t2026-03-10T00:00:00Z\t2026-03-14T00:00:00Z\ten\t2026-03-20\tAmber Hall\t1\t0\tMira Voss\tspeech\tPolitics\n" +
		"b\t\t\ten\t2026-03-21\tMira Voss\t0\t0\t\t\t\n")
	if err != nil {
		t.Fatal(err)
	}
	judged, err := match(func(string) (*Stream, error) { return stream, nil }, verdicts)
	if err != nil || len(judged) != 1 || judged[0].Story.Peak.Head().Posts != 4 {
		t.Fatalf("%+v: %v", judged, err)
	}
	if j := judged[0]; j.NameIsRight("Amber Hall") || !j.NameIsRight("Senator Mira Voss") || j.NameIsRight("Voss") || !j.PhraseIsRight("speech") {
		t.Errorf("%+v judges wrongly", j.Verdict)
	}
	if training := (Training{Judged: judged}); len(training.without("a/2")) != 0 || len(training.without("b")) != 1 {
		t.Error("leaving out one file of a corpus must leave out the whole corpus, and no other")
	}
}
