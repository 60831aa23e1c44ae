//go:build stack

package local

import (
	"net/http"
	"path/filepath"
	"testing"

	"twical/internal/sample"
)

// TestAStoreMovesToAStackAndBack also corrects, on the stack, a load that was made in the wrong zone.
func TestAStoreMovesToAStackAndBack(t *testing.T) {
	r := start(t, "moved")
	zoneless := sample.Posts()
	for i := range zoneless {
		zoneless[i].HasOffset = false
	}
	posts, laptop, backup := writePosts(t, zoneless), filepath.Join(t.TempDir(), "laptop"), filepath.Join(t.TempDir(), "backup")
	r.twical(t, "ingest", "--data", laptop, "--tz", "Asia/Tokyo", posts)
	r.twical(t, "copy", "--data", laptop, "--to-stack", r.name)
	r.tick("functions/fold")
	misread := r.calendarFrom("events", "--data", laptop)
	r.get("/v1/events/"+misread.Days[0].Entries[0].ID, http.StatusOK)
	r.wantCalendar(misread)

	r.twical(t, "ingest", "--stack", r.name, "--replace", "--tz", "America/Chicago", posts)
	r.tick("functions/fold")
	corrected := r.calendarFrom("calendar", "--tz", "America/Chicago", posts)
	if string(withoutHistory(corrected)) == string(withoutHistory(misread)) {
		t.Fatal("the zone makes no difference, so this test shows nothing")
	}
	r.wantCalendar(corrected)

	r.twical(t, "copy", "--stack", r.name, "--to", backup)
	r.wantCalendar(r.calendarFrom("events", "--data", backup))
}
