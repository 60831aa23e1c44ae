package hi

import "twical/internal/lang/spec"

var title = spec.Title{}
