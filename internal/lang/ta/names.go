package ta

import "twical/internal/lang/spec"

var names = spec.Names{
	AfterLocation:   []string{"அருகே", "மாவட்டம்", "மாவட்டத்தில்"},
	LocationEndings: []string{"த்தில்", "யில்", "வில்", "ட்டில்", "ரில்"},
	FirstPerson:     []string{"நான்", "என்", "எனக்கு", "எனது", "என்னை"},
}
