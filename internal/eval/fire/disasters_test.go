package fire

import "testing"

func TestAHeadingEndsWithoutAStop(t *testing.T) {
	for line, want := range map[string]bool{
		"शहर में तूफान":         true,
		"तूफान थमा। राहत शुरू":  true,
		"शहर में तूफान आया।":    false,
		"शहर में तूफान आया |":   false,
		"क्या फिर तूफान आएगा ?": false,
	} {
		if isHeading(line) != want {
			t.Errorf("%q: want %v", line, want)
		}
	}
}
