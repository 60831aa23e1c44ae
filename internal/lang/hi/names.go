package hi

import "twical/internal/lang/spec"

var names = spec.Names{FirstPerson: []string{"मैं", "मैंने", "मुझे", "मेरा", "मेरी", "मेरे"}}
