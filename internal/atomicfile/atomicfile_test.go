package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestReplacesAndLeavesNoDraft(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "new", "file")
	for _, want := range []string{"a long text", "short"} {
		if err := Write(path, []byte(want)); err != nil {
			t.Fatal(err)
		}
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("read %q, want %q", got, want)
		}
	}
	if err := Write(filepath.Dir(path), nil); err == nil {
		t.Error("a folder was replaced")
	}
	drafts, _ := filepath.Glob(filepath.Join(dir, "*.partial"))
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 || len(drafts) > 0 {
		t.Errorf("left %v and %v", files, drafts)
	}
}
