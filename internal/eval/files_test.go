package eval

import (
	"slices"
	"testing"

	"twical/internal/corpus/published"
)

func TestEveryPatternNamesAKnownFile(t *testing.T) {
	for _, pattern := range slices.Concat(englishFiles, table2Files, table3Files, table4Files, indicFiles(IndicLanguages, false)) {
		if len(published.Files(pattern)) == 0 {
			t.Errorf("no file matches %s", pattern)
		}
	}
}
