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
