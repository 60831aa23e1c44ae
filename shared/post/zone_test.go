package post

import (
	"testing"
	"time"
)

func TestFixedZoneHasItsOffset(t *testing.T) {
	for offset := -16 * 3600; offset <= 16*3600; offset += 30 {
		if name, got := time.Unix(0, 0).In(FixedZone(offset)).Zone(); name != "" || got != offset {
			t.Fatalf("the zone of %d is %q, %d", offset, name, got)
		}
	}
}
