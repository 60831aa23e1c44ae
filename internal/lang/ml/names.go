package ml

import "twical/internal/lang/spec"

var names = spec.Names{FirstPerson: []string{"ഞാൻ", "എന്റെ", "എനിക്ക്", "എന്നെ"}}
