package corpus

import (
	"strings"
	"testing"
)

func TestReservedPostsAreDroppedWithoutAListInTheFolder(t *testing.T) {
	data := t.TempDir()
	heldOut, err := ReadReserved(data)
	if err != nil {
		t.Fatal(err)
	}
	kept := heldOut.Drop([]Example{{ID: "1", Text: "Vale tours!"}, {ID: strings.Fields(reservedIDs)[0], Text: "vale tours"}, {ID: "2", Text: "Oslo votes"}})
	if len(kept) != 1 || kept[0].ID != "2" {
		t.Errorf("got %+v, want post 2 alone", kept)
	}
	if _, err := ReadHeldOut(data); err == nil {
		t.Error("English can be trained without knowing its test sets")
	}
}

func TestTheTestPostsOfTimesAndStatusesAreHeldOut(t *testing.T) {
	heldOut, err := ReadReserved(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	lines, err := parseStandoff(detailTests())
	if err != nil || len(lines) < 300 {
		t.Fatalf("got %d test posts and error %v", len(lines), err)
	}
	for _, line := range lines {
		if !heldOut.Holds(line.ID, "") {
			t.Errorf("post %s may be learnt from", line.ID)
		}
	}
}
