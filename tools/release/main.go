// Command release builds the archives of a release, and their checksums. Run it from the root
// of the checkout:
//
//	go run ./tools/release v1.0.0
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"twical/internal/atomicfile"
)

func main() {
	log.SetFlags(0)
	out := flag.String("out", "dist", "the folder to write to")
	targets := flag.String("targets", "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64", "the systems to build for")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: release [-out DIR] [-targets OS/ARCH,...] VERSION")
	}
	if err := release(flag.Arg(0), strings.Split(*targets, ","), *out); err != nil {
		log.Fatal(err)
	}
}

func release(version string, targets []string, out string) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, target := range targets {
		system, arch, _ := strings.Cut(target, "/")
		name, archive, err := build(version, system, arch)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := os.WriteFile(filepath.Join(out, name), archive, 0o644); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
		log.Printf("%s (%d MB)", filepath.Join(out, name), len(archive)>>20)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums.Bytes(), 0o644)
}

// build returns the archive for one system: a folder with the binary and the manual.
func build(version, system, arch string) (name string, archive []byte, err error) {
	stage, err := os.MkdirTemp("", "twical-release")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	name = fmt.Sprintf("twical_%s_%s_%s", version, system, arch)
	folder := filepath.Join(stage, name)
	if err := copyManual(folder); err != nil {
		return "", nil, err
	}
	compile := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X main.version="+version, "-o", folder, "./cmd/twical")
	compile.Env = append(os.Environ(), "GOOS="+system, "GOARCH="+arch, "CGO_ENABLED=0")
	compile.Stderr = os.Stderr
	if err := compile.Run(); err != nil {
		return "", nil, err
	}

	var packed bytes.Buffer
	if system == "windows" {
		files := zip.NewWriter(&packed)
		err = errors.Join(files.AddFS(os.DirFS(stage)), files.Close())
		return name + ".zip", packed.Bytes(), err
	}
	zipped := gzip.NewWriter(&packed)
	files := tar.NewWriter(zipped)
	err = errors.Join(files.AddFS(os.DirFS(stage)), files.Close(), zipped.Close())
	return name + ".tar.gz", packed.Bytes(), err
}

// copyManual copies the docs, and the cards that credit the built-in models' data, to their own paths in folder.
func copyManual(folder string) error {
	for _, pattern := range []string{"*.md", "docs/*.*", "docs/examples/*", "internal/nlp/models/*.md", "internal/*/shipped/*.md"} {
		paths, _ := fs.Glob(os.DirFS("."), pattern)
		if len(paths) == 0 {
			return fmt.Errorf("nothing matches %s: run this from the root of the checkout", pattern)
		}
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			if err := atomicfile.Write(filepath.Join(folder, path), content); err != nil {
				return err
			}
		}
	}
	return nil
}
