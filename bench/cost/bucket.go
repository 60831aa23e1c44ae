//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"twical/shared/store"
)

// folderBucket keeps each object in a file, so that a long history takes neither the fold's memory nor
// a database's CPU time. It serves one writer.
type folderBucket string

func (b folderBucket) path(name string) string {
	return filepath.Join(string(b), strings.ReplaceAll(name, "/", "+"))
}

// tagOf returns an object's ETag. It need only tell the versions of a root apart, so it hashes just the end, which
// holds the checksum.
func tagOf(data []byte) string { return fmt.Sprint(len(data), xxh3.Hash(data[max(0, len(data)-64):])) }

func (b folderBucket) Get(_ context.Context, name string) ([]byte, string, error) {
	data, err := os.ReadFile(b.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, "", store.ErrNotFound
	}
	return data, tagOf(data), err
}

// Put writes new files and never overwrites one, since an old file may be hard-linked from another folder.
func (b folderBucket) Put(ctx context.Context, objects ...store.Object) (err error) {
	for _, o := range objects {
		err = errors.Join(err, b.Delete(ctx, o.Name), os.WriteFile(b.path(o.Name), o.Data, 0o600))
	}
	return err
}

func (b folderBucket) Swap(ctx context.Context, o store.Object, _ string) (string, error) {
	return tagOf(o.Data), b.Put(ctx, o)
}

func (b folderBucket) List(_ context.Context, prefix string) (names []string, err error) {
	files, err := os.ReadDir(string(b))
	for _, file := range files {
		if name := strings.ReplaceAll(file.Name(), "+", "/"); strings.HasPrefix(name, prefix) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, err
}

func (b folderBucket) Delete(_ context.Context, names ...string) error {
	for _, name := range names {
		if err := os.Remove(b.path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// linkInto returns a copy of the bucket in a new folder. The bucket "" is empty.
func (b folderBucket) linkInto(ctx context.Context, dir string) (folderBucket, error) {
	to := folderBucket(dir)
	if err := errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o750)); err != nil || b == "" {
		return to, err
	}
	names, err := b.List(ctx, "")
	for _, name := range names {
		err = errors.Join(err, os.Link(b.path(name), to.path(name)))
	}
	return to, err
}
