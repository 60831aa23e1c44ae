package hi

import "twical/internal/lang/spec"

var names = spec.Names{
	AfterLocation: []string{"में", "जिले", "जिला", "जनपद", "स्थित"},
	FirstPerson:   []string{"मैं", "मैंने", "मुझे", "मेरा", "मेरी", "मेरे"},
}
