package ta

import "twical/internal/lang/spec"

var names = spec.Names{FirstPerson: []string{"நான்", "என்", "எனக்கு", "எனது", "என்னை"}}
