package ml

import "twical/internal/lang/spec"

var names = spec.Names{}
