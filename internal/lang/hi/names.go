package hi

import "twical/internal/lang/spec"

var names = spec.Names{}
