// Package attempt names the files that a writer stores before its commit, and deletes those of commits that
// failed. A file takes effect only once a conditional write points to it.
//
// Writers who race for commit number n put their files under PREFIX/n/, each with names of its own.
// Once commit n is decided, a file there that is not in use now will not be used later.
package attempt

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"

	"twical/shared/store"
)

// Dir returns what the names of all attempts at a commit start with.
func Dir(prefix string, commit int64) string { return fmt.Sprintf("%s%012d/", prefix, commit) }

// Start returns what the names of one new attempt start with.
func Start(prefix string, commit int64) string { return Dir(prefix, commit) + rand.Text()[:13] + "-" }

// Sweep deletes the files of all commits up to the decided one, except those in used. It reorders used.
func Sweep(ctx context.Context, bucket store.Bucket, prefix string, decided int64, used []string) error {
	names, err := bucket.List(ctx, prefix+"0")
	if err != nil {
		return err
	}
	undecided, _ := slices.BinarySearch(names, Dir(prefix, decided+1))
	return DeleteUnused(ctx, bucket, names[:undecided], used)
}

// DeleteUnused deletes the named files that are not in use. It reorders both lists.
func DeleteUnused(ctx context.Context, bucket store.Bucket, names, used []string) error {
	slices.Sort(used)
	names = slices.DeleteFunc(names, func(name string) bool {
		_, found := slices.BinarySearch(used, name)
		return found
	})
	if len(names) == 0 {
		return nil
	}
	return bucket.Delete(ctx, names...)
}
