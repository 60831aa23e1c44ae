package en

import "twical/internal/lang/spec"

var title = spec.Title{}
