package en

import "twical/internal/lang/spec"

var rank = spec.Rank{}
