package ta

import "twical/internal/lang/spec"

var rank = spec.Rank{}
