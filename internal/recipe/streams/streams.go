// Package streams reads the corpora of posts as `twical calendar` would, link cards included.
package streams

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"twical/internal/input"
	"twical/shared/post"
)

// Each visits the posts of a corpus in the streams folder of data. Its name is that of a folder, such
// as "congress-2020", or of one file in it.
func Each(ctx context.Context, data, corpus string, visit func(*post.Post) error) error {
	path := filepath.Join(data, "streams", corpus)
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("a corpus is missing (see docs/ranking.md): %w", err)
	}
	files := []input.File{{Name: path}}
	if inside, _ := filepath.Glob(filepath.Join(path, "*.jsonl.gz")); len(inside) > 0 {
		files = nil
		for _, name := range inside {
			files = append(files, input.File{Name: name})
		}
	}
	_, err := input.Each(ctx, files, input.Options{}, visit)
	return err
}

// Family returns the name of a corpus's folder, without the file within it.
func Family(corpus string) string {
	family, _, _ := strings.Cut(corpus, "/")
	return family
}
