package nlp_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/unicode/norm"

	"twical/internal/nlp"
	"twical/internal/nlp/doc"
	"twical/shared/post"
)

func tagIndic(t *nlp.Tagger, lang, text string) *doc.Doc {
	return t.Tag(&post.Post{Lang: lang, Text: text, CreatedAt: time.Date(2026, time.March, 10, 6, 0, 0, 0, time.UTC)})
}

func spanTexts(d *doc.Doc, spans []doc.Span) (texts []string) {
	for _, s := range spans {
		texts = append(texts, d.Text(s))
	}
	return texts
}

// All the posts here are invented.
func TestTagsIndicPostsHoweverTheyAreTyped(t *testing.T) {
	tagger := nlp.Shipped().NewTagger(nlp.Options{})
	oldChillus := strings.NewReplacer("ൽ", "ല്\u200d", "ർ", "ര്\u200d").Replace
	for _, c := range []struct{ lang, text, entity, event string }{
		{"hi", "जयपुर में कल नई मेट्रो लाइन का उद्घाटन करेंगे मुख्यमंत्री #Metro", "जयपुर", "उद्घाटन करेंगे"},
		{"ta", "கோவையில் நாளை ஆட்டோ ஓட்டுநர்கள் போராட்டம்", "கோவையில்", "போராட்டம்"},
		{"ml", "കൊച്ചിയിൽ നാളെ വ്യാപാരികളുടെ ഹർത്താൽ", "കൊച്ചിയിൽ", "ഹർത്താൽ"},
	} {
		for _, typed := range []func(string) string{norm.NFC.String, norm.NFD.String, oldChillus} {
			d := tagIndic(tagger, "", typed(c.text))
			entities, events := spanTexts(d, d.Entities), spanTexts(d, d.Events)
			if d.Lang != c.lang || !d.IsEvent || len(d.POS) != len(d.Tokens) || len(d.Dates) != 1 || d.Dates[0].Day.String() != "2026-03-11" ||
				!slices.Contains(entities, typed(c.entity)) || !slices.Contains(events, typed(c.event)) {
				t.Errorf("%q: language %s, entities %q, events %q, dates %v", d.Post.Text, d.Lang, entities, events, d.Dates)
			}
		}
	}
}

func TestChatterIsNoEventMessage(t *testing.T) {
	tagger := nlp.Shipped().NewTagger(nlp.Options{})
	for _, text := range []string{"आप सभी को सुप्रभात, खुश रहिए", "என் அன்பு நண்பனுக்கு நன்றி ❤️", "എന്റെ ഏട്ടൻ സൂപ്പർ ആണ്...", "#भारत", "ं"} {
		if d := tagIndic(tagger, "hi", text); d.IsEvent || len(d.Events) > 0 {
			t.Errorf("%q is an event message: %q", text, spanTexts(d, d.Events))
		}
	}
}

func TestUnsupportedPostsHaveNothingToCount(t *testing.T) {
	tagger := nlp.Shipped().NewTagger(nlp.Options{})
	for _, c := range [][2]string{
		{"mr", "मुंबईत 13 मार्च रोजी मोठा कार्यक्रम"},
		{"", "Blue Atlas ka concert Friday ko Delhi mein hoga"},
		{"", "Blue Atlas toca en Madrid el 13/3"},
	} {
		tagIndic(tagger, "en", "Blue Atlas opens in Madrid on Friday")
		if d := tagIndic(tagger, c[0], c[1]); d.Supported || d.IsEvent || len(d.Tokens)+len(d.Entities)+len(d.Events)+len(d.Dates) > 0 {
			t.Errorf("%q gives %+v", c[1], d)
		}
	}
}

// English stands in for a language that has just been added, since neither has a built-in classifier.
func TestAFolderCanGiveALanguageItsFirstClassifier(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, nlp.ClassifierFile("en")), nlp.Shipped().Language("hi").Classifier, 0o600); err != nil {
		t.Fatal(err)
	}
	if models, err := nlp.Load(dir); err != nil || models.Language("en").Classifier == nil {
		t.Errorf("the folder's classifier was not loaded: %v", err)
	}
}

func TestADamagedClassifierIsNamed(t *testing.T) {
	dir := t.TempDir()
	file := nlp.Shipped().Language("ta").Classifier
	if err := os.WriteFile(filepath.Join(dir, nlp.ClassifierFile("ta")), file[:len(file)/2], 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := nlp.Load(dir); err == nil || !strings.Contains(err.Error(), "ta.classifier: the classifier is cut short") {
		t.Errorf("got %v", err)
	}
}

func FuzzMixedScripts(f *testing.F) {
	f.Add("hi", "कल Delhi में १५/८ को\u200d நாளை നാളെ ന്\u200dറ ൌ #टैग")
	f.Add("", "\u093c \u200d\u093c ্ कल")
	tagger := nlp.Shipped().NewTagger(nlp.Options{})
	f.Fuzz(func(t *testing.T, lang, text string) {
		d := tagIndic(tagger, lang, text)
		spanTexts(d, slices.Concat(d.Entities, d.Events))
		if d.IsEvent != (len(d.Events) > 0) || len(d.POS) != len(d.Tokens) {
			t.Errorf("%q gives %+v", text, d)
		}
	})
}
