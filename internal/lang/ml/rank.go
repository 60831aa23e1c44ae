package ml

import "twical/internal/lang/spec"

var rank = spec.Rank{}
