package ml

import "twical/internal/lang/spec"

var names = spec.Names{
	AfterLocation:   []string{"സമീപം", "ജില്ലയിൽ"},
	LocationEndings: []string{"ിൽ", "ിലെ", "ത്ത്", "ത്തെ"},
	FirstPerson:     []string{"ഞാൻ", "എന്റെ", "എനിക്ക്", "എന്നെ"},
}
