package ta

import "twical/internal/lang/spec"

var title = spec.Title{}
