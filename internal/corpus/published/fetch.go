package published

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"

	"twical/internal/atomicfile"
	"twical/internal/corpus"
)

// GitHub serves the files of its repositories at this address, as OWNER/REPOSITORY/COMMIT/PATH.
const GitHub = "https://raw.githubusercontent.com"

const (
	maxDownloadBytes = 64 << 20 // four times the largest file
	downloadTimeout  = 10 * time.Minute
)

// Fetch downloads the public files that dir lacks, and checks all of them. It replaces no file,
// and keeps none with a wrong checksum. It calls starting before the first download of each set.
func Fetch(ctx context.Context, server, dir string, files []File, starting func(set string)) (downloaded int, err error) {
	var faults []error
	started, failed := map[*origin]bool{}, map[*origin]bool{}
	for _, f := range files {
		if !f.IsPublic() || failed[f.origin] {
			continue
		}
		err := f.check(dir)
		if errors.Is(err, fs.ErrNotExist) {
			if o := f.origin; !started[o] {
				starting(fmt.Sprintf("%s (%s)", o.repository, o.licence))
			}
			if err = f.download(ctx, server, dir); err == nil {
				downloaded++
			}
			started[f.origin], failed[f.origin] = true, err != nil
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", f.Path, err))
		}
		if _, unreachable := errors.AsType[*url.Error](err); unreachable {
			break
		}
	}
	return downloaded, errors.Join(faults...)
}

func (f File) check(dir string) error {
	content, err := corpus.Open(f.in(dir))
	if err != nil {
		return err
	}
	defer content.Close()
	if err := f.copyChecked(io.Discard, content); err != nil {
		return fmt.Errorf("%w; remove the file to fetch it again", err)
	}
	return nil
}

func (f File) copyChecked(w io.Writer, content io.Reader) error {
	hash := sha256.New()
	if _, err := io.Copy(io.MultiWriter(w, hash), io.LimitReader(content, maxDownloadBytes)); err != nil {
		return err
	}
	if sum := fmt.Sprintf("%x", hash.Sum(nil)); sum != f.SHA256 {
		return fmt.Errorf("its SHA-256 is %s, not %s", sum, f.SHA256)
	}
	return nil
}

func (f File) download(ctx context.Context, server, dir string) error {
	address, err := url.JoinPath(server, f.origin.repository, f.origin.commit, f.upstreamPath())
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, http.NoBody)
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: downloadTimeout}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %d %s", request.URL.Redacted(), response.StatusCode, http.StatusText(response.StatusCode))
	}
	var content bytes.Buffer
	if err := f.copyChecked(&content, response.Body); err != nil {
		return fmt.Errorf("%s: %w", request.URL.Redacted(), err)
	}
	return save(f.in(dir), content.Bytes())
}

// save writes a file whole or not at all, and gzips it if its name says so.
func save(path string, content []byte) error {
	if strings.HasSuffix(path, ".gz") {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, err := w.Write(content)
		if err := errors.Join(err, w.Close()); err != nil {
			return err
		}
		content = packed.Bytes()
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(path, content)
}
