//go:build stack

package local

import (
	"database/sql"
	"errors"
	"net/http"
	"strings"
	"testing"

	"twical/internal/pipeline/settings"
	"twical/shared/store"
)

// TestAnUpgradedStack gives the new functions the table and the bucket that the first release left.
func TestAnUpgradedStack(t *testing.T) {
	r := start(t, "upgraded", "Partitions=2", "RetentionDays=0", "AllowEdits=true")
	s := r.store()
	putVersion1Store(t, s)

	r.twical(t, "ingest", "--stack", r.name, writePosts(t, comingPosts()))
	r.ingest(r.poll()...)
	r.tick("functions/types")
	r.tick("functions/alerts")
	before := r.busiestEntry("") // the old calendar is served meanwhile
	r.tick("functions/fold")

	r.get("/v1/events/"+before, http.StatusOK)
	var old, fresh int
	for _, e := range r.events().All {
		for _, evidence := range e.Evidence {
			if strings.HasPrefix(evidence.ID, "frozen") {
				old++
			} else if e.Entity == "Green Harbor" {
				fresh++
			}
		}
	}
	cursor, cursorErr := settings.Cursors{Table: s.Table}.Cursor(t.Context(), "feed")
	left, err := s.Bucket.List(t.Context(), "log/")
	if must(t, errors.Join(cursorErr, err)); old == 0 || fresh == 0 || cursor != "42" || len(left) > 0 {
		t.Errorf("got %d old posts and %d new as evidence, the cursor %q, and the old objects %v", old, fresh, cursor, left)
	}

	id := r.busiestEntry("")
	r.patch(id, "", http.StatusForbidden)
	r.twical(t, "edit", "--api", r.apiURL, id, "--title", correctedTitle)
	r.wantCorrected(id, "")
}

func putVersion1Store(t *testing.T, s store.Store) {
	db, err := sql.Open("sqlite", "file:"+root+"/testdata/store-v1/twical.db?mode=ro&immutable=1")
	must(t, err)
	defer db.Close()
	rows, err := db.QueryContext(t.Context(), "SELECT grp, name, version, value FROM items UNION ALL SELECT '', name, 0, data FROM objects")
	must(t, err)
	defer rows.Close()
	for rows.Next() {
		var item store.Item
		if must(t, rows.Scan(&item.Group, &item.Name, &item.Version, &item.Value)); item.Group == "" {
			must(t, s.Bucket.Put(t.Context(), store.Object{Name: item.Name, Data: item.Value}))
		} else {
			must(t, s.Table.Put(t.Context(), item))
		}
	}
	must(t, rows.Err())
}
