package hi

import "twical/internal/lang/spec"

var rank = spec.Rank{}
