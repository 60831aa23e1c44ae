package corpus

import (
	"twical/internal/nlp/tagger"
	"twical/internal/nlp/token"
)

// Tokenized returns the example as the taggers' trainer takes it.
func (e *Example) Tokenized(weight float32) tagger.Example {
	t := tagger.Example{Tokens: e.Tokens(new(token.Tokenizer)), POS: e.POS, Weight: weight}
	if e.Entities != nil {
		t.Entities = Spans(e.Entities, t.Tokens)
	}
	if e.Events != nil {
		t.Events = Spans(e.Events, t.Tokens)
	}
	return t
}
