package corpus

import (
	"twical/internal/nlp/tagger"
	"twical/internal/nlp/token"
)

// Lesson returns the example as the taggers' trainer takes it.
func (e *Example) Lesson(weight float32) tagger.Lesson {
	l := tagger.Lesson{Tokens: e.Tokens(new(token.Tokenizer)), POS: e.POS, Weight: weight}
	if e.Entities != nil {
		l.Entities = Spans(e.Entities, l.Tokens)
	}
	if e.Events != nil {
		l.Events = Spans(e.Events, l.Tokens)
	}
	return l
}
