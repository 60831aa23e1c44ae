package indic

import (
	"strings"

	"twical/internal/nlp/doc"
	. "twical/internal/nlp/temporal/rule"
	"twical/shared/post"
)

var relativeRules = []Rule{{
	Name:    "relative day",
	Pattern: []Class{Relative},
	Build: func(m *Match) Result {
		word, before := m.Head(), m.Before(1)
		days := word.Value
		switch {
		case isName(m), word.Is(AlsoNoun) && before.Is(Number) && !before.Is(CaseMark|Year), days == 0 && isNowadays(m):
			return Swallow
		case !word.Is(ByTense), before.Is(Coming):
		case before.Is(Last), m.Tense() < 0:
			days = -days
		}
		return On(m.Today+post.Day(days), doc.Relative, 0)
	},
	Examples: `
		आज शहर बंद है => 03-10
		कल शहर में बड़ा मेला लगा था => 03-09
		कल शहर में मेला लगेगा => 03-11
		कल से स्कूल बंद => 03-11
		कल प्रशिक्षण दिया जाएगा => 03-11
		कल बाजार गिरावट के साथ खुले/VERB => 03-09
		मंत्री ने कहा कि कल स्कूल खुलेंगे => 03-11
		कल हुई बैठक के बाद फैसला होगा => 03-09
		परसों बारिश हुई थी => 03-08
		हम परसों जाएँगे => 03-12
		बीते कल की ख़बर => 03-09
		புதிய படம் நாளை வெளியாகும் => 03-11
		இன்றுடன் முடிகிறது => 03-10
		நாளை மறுநாள் தேர்வு => 03-12
		நேற்று முன்தினம் மழை => 03-08
		ഉത്സവം ഇന്നാരംഭിക്കും => 03-10
		ഇന്നലെയുണ്ടായ അപകടം => 03-09
		മറ്റന്നാൾ അവധി => 03-12
		@2026-03-10T20:00:00Z നാളെ അവധി => 03-12
		आज कल सब महंगा है =>
		आज देश तेजी से बदल रहा है =>
		आज देश में मतदान हो रहा है => 03-10
		आज देश नया नेता चुनेगा => 03-10
		பிறந்த நாளை கொண்டாடினார் =>
		ஒரு நாளைக்கு 3 வேளை =>
		இன்றி முடிந்தது =>
		ഇന്നിംഗ്സ് ജയം =>
		फिल्म [कल हो ना हो] देखी =>`,
}, {
	Name:    "so long from a date",
	Pattern: []Class{Date, From, Number, Unit, Ago | Later},
	Build: func(m *Match) Result {
		base, count := m.Date(m.Head()), min(m.Get(Number).Value, Years)
		if m.Final().Is(Ago) {
			count = -count
		}
		return On(Shift(base.Day, count, m.Get(Unit).Value), base.Kind, base.Form&HasYear)
	},
	Examples: `
		आज से दो हफ़्ते बाद => 03-24
		आज से दो दिन तक => 03-10`,
}, {
	Name:    "so many days ago or later",
	Pattern: []Class{Number, Unit, Ago | Later | Optional},
	Build: func(m *Match) Result {
		count, unit, link, before := m.Head(), m.Get(Unit), m.Final(), m.Before(1)
		switch {
		case unit.Value != Days || count.Value > Years || count.Is(Ordinal) || before.Is(Dash|Number|Date|From|Counted|And) || isRelativeTo(m):
		case link.Is(Ago):
			return On(m.Today-post.Day(count.Value), doc.Relative, 0)
		case link.Is(Later) && m.Tense() > 0, unit.Is(Later) && before.Is(Coming):
			return On(m.Today+post.Day(count.Value), doc.Relative, 0)
		}
		return Result{}
	},
	Examples: `
		तीन दिन पहले बारिश हुई => 03-07
		नतीजा 2 दिन बाद आएगा => 03-12
		இன்னும் 3 நாட்களில் தேர்வு => 03-13
		2 நாட்களுக்கு முன்பு மழை => 03-08
		മൂന്ന് ദിവസം മുമ്പ് മഴ പെയ്തു => 03-07
		वह दो दिन बाद लौटा था =>
		शादी से दो दिन पहले =>
		3 நாட்களில் 100 கோடி வசூல் =>`,
}, {
	Name:    "relative day beside its date",
	Pattern: []Class{Date, Comma | Optional, Date},
	Build: func(m *Match) Result {
		relative, written := m.Date(m.Head()), m.Date(m.Final())
		if relative.Kind == doc.Relative && written.Kind == doc.Explicit && m.Distance(relative.Day) == m.Distance(written.Day) {
			return *written
		}
		return Result{}
	},
	Examples: `
		मंत्री ने कल 11 मार्च की बैठक बुलाई => 03-11
		आज, 20 मार्च का कार्यक्रम आया => 03-10 03-20`,
}}

// isName reports whether the match is in a name of three words or more. The taggers often add a
// date to a shorter one.
func isName(m *Match) bool {
	name, ok := m.Name()
	return ok && name.End-name.First >= 3
}

// isRelativeTo reports whether a length of time counts from something that the post names.
func isRelativeTo(m *Match) bool {
	word := m.Word(m.Before(1))
	return word == "के" || word == "ठीक" || strings.HasSuffix(word, "க்கு") || strings.HasSuffix(word, "ിന്")
}

// isNowadays reports the "today" of "today the country is changing".
func isNowadays(m *Match) bool {
	return (m.Before(1).Is(Nation) || m.After(1).Is(Nation) && !m.After(2).Is(Postposition|Of|CaseMark|From)) && m.Tense() == 0
}
