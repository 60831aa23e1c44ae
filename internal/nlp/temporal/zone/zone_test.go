package zone

import (
	"testing"
	"time"
	_ "time/tzdata"

	"twical/shared/post"
)

func TestEveryZoneLoads(t *testing.T) {
	for z := range Names {
		if Zone(z).Location().String() != Names[z].location {
			t.Errorf("%s loads as %v", Names[z].location, Zone(z).Location())
		}
	}
}

func TestOffsetChangesWithTheClocks(t *testing.T) {
	day := post.NewDay(2026, time.March, 8)
	if before, after := Central.Offset(day, 60), Central.Offset(day, 4*60); before != -6*60 || after != -5*60 {
		t.Errorf("got %d and %d", before, after)
	}
}
