package input

import (
	"errors"
	"io"
	"sync/atomic"

	"github.com/klauspost/compress/zstd"
)

// A zstd stream says how much of its past output the decoder must keep, which is its window.
const (
	maxUploadWindow = 8 << 20 // the limit for HTTP, by RFC 9659
	maxStreamWindow = 256 << 20
	// maxFileWindow is that of Reddit's dumps. Memory is touched only as the window fills.
	maxFileWindow = 2 << 30
	// maxWideRatio is how many times its own size a file may unpack to, once it has filled more of a
	// window than maxStreamWindow. Real posts unpack to about 15 times theirs.
	maxWideRatio = 100
)

var (
	errUploadWindow = errors.New("its zstd window is larger than an upload's limit of 8 MB: pack it without --long or --ultra, or with gzip")
	errZstdWindow   = errors.New("its zstd window is larger than the limit of 256 MB, or of 2 GB for a file on disk that is no compressed bomb: pipe it through 'zstd -dc --long=31'")
)

// zstdReader unpacks a stream within the limits on its window.
type zstdReader struct {
	*zstd.Decoder
	tooWide  error
	isWide   bool // whether the window is past maxStreamWindow
	packed   atomic.Int64
	unpacked int64
}

func (s *scanner) openZstd(r io.Reader, start []byte) (z *zstdReader, err error) {
	z = &zstdReader{tooWide: errZstdWindow}
	var header zstd.Header
	window := uint64(maxStreamWindow)
	if s.opts.Upload {
		window, z.tooWide = maxUploadWindow, errUploadWindow
	} else if !s.live && header.Decode(start) == nil && (header.WindowSize > window || header.SingleSegment && header.FrameContentSize > window) {
		window, z.isWide = maxFileWindow, true
	}
	z.Decoder, err = zstd.NewReader(&countingReader{r, &z.packed},
		zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(window))
	return z, err
}

func (z *zstdReader) Read(p []byte) (int, error) {
	n, err := z.Decoder.Read(p)
	z.unpacked += int64(n)
	if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) ||
		z.isWide && z.unpacked > max(maxStreamWindow, maxWideRatio*z.packed.Load()) {
		return n, z.tooWide
	}
	return n, err
}
