package parquet

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"os"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"
	library "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// The library allocates whatever a file asks for, so the file's sizes are checked first.
const (
	maxFooterBytes = 32 << 20
	// maxPageBytes is for one page and the dictionary of every column that is read, together.
	maxPageBytes = 256 << 20
	// valueBytes is what a value takes in a decoded page, at the least: an offset and two levels.
	valueBytes = 6
)

var (
	errCutOff    = errors.New("the Parquet file is cut off: it lacks its footer")
	errEncrypted = errors.New("the Parquet file is encrypted: save it again without encryption")
	errFooter    = errors.New("the Parquet file's footer is larger than the limit of 32 MB: save it with fewer row groups")
	errPages     = errors.New("the Parquet file's pages are larger than the limit of 256 MB: save it with smaller row groups")
	errPageSize  = errors.New("a page unpacks to more than its header says")
)

func open(file *os.File) (*library.File, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	var tail [8]byte // the footer's length, and a magic number
	_, _ = file.ReadAt(tail[:], info.Size()-int64(len(tail)))
	switch magic := string(tail[4:]); {
	case magic == "PARE":
		return nil, errEncrypted
	case magic != "PAR1":
		return nil, errCutOff
	case binary.LittleEndian.Uint32(tail[:]) > maxFooterBytes:
		return nil, errFooter
	}
	f, err := library.OpenFile(file, info.Size(), library.SkipPageIndex(true), library.SkipBloomFilters(true),
		library.ReadBufferSize(64<<10), library.FileCompressionCodecs(boundedCodecs()...))
	switch {
	case err != nil:
		return nil, damaged(err)
	case f.Metadata().EncryptionAlgorithm.Value != nil:
		return nil, errEncrypted
	}
	return f, nil
}

// checkPages reads the page headers of a row group, and refuses it if it would take too much memory.
func checkPages(file io.ReaderAt, group *format.RowGroup, columns []*column) error {
	var total int64
	buffered := bufio.NewReader(nil)
	for _, c := range columns {
		chunk := &group.Columns[c.index].MetaData
		at := chunk.DataPageOffset
		if chunk.DictionaryPageOffset > 0 {
			at = chunk.DictionaryPageOffset
		}
		var largest int64
		for end := at + chunk.TotalCompressedSize; at < end; {
			buffered.Reset(io.NewSectionReader(file, at, end-at))
			r := new(thrift.CompactProtocol).NewReader(buffered)
			var h format.PageHeader
			if err := thrift.NewDecoder(r).Decode(&h); err != nil {
				return damaged(err)
			}
			values := max(h.DataPageHeader.V.NumValues, h.DataPageHeaderV2.V.NumValues, h.DictionaryPageHeader.V.NumValues)
			size := max(int64(h.UncompressedPageSize), int64(h.CompressedPageSize), int64(values)*valueBytes)
			if h.Type == format.DictionaryPage {
				total += size
			} else {
				largest = max(largest, size)
			}
			if total+largest > maxPageBytes {
				return errPages
			}
			at += int64(r.BytesRead()) + int64(max(h.CompressedPageSize, 0))
		}
		total += largest
	}
	return nil
}

// boundedCodec unpacks a page only as far as the room that was made for it by its header.
type boundedCodec struct {
	compress.Codec
	decode func(dst, src []byte) ([]byte, error)
}

func (c boundedCodec) Decode(dst, src []byte) ([]byte, error) { return c.decode(dst[:cap(dst)], src) }

func boundedCodecs() []compress.Codec {
	// These options are valid, and a decoder of whole buffers holds nothing that needs closing.
	z, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
	return []compress.Codec{
		boundedCodec{&library.Zstd, func(dst, src []byte) ([]byte, error) { return z.DecodeAll(src, dst[:0]) }},
		boundedCodec{&library.Snappy, func(dst, src []byte) ([]byte, error) {
			if n, err := s2.DecodedLen(src); err == nil && n > len(dst) {
				return nil, errPageSize
			}
			return s2.Decode(dst, src)
		}},
		boundedCodec{&library.Brotli, func(dst, src []byte) ([]byte, error) { return fill(dst, brotli.NewReader(bytes.NewReader(src))) }},
		boundedCodec{&library.Gzip, func(dst, src []byte) ([]byte, error) {
			r, err := gzip.NewReader(bytes.NewReader(src))
			if err != nil {
				return nil, err
			}
			return fill(dst, r)
		}},
	}
}

// fill reads all of r, which must fit in dst.
func fill(dst []byte, r io.Reader) ([]byte, error) {
	page := bytes.NewBuffer(dst[:0])
	if _, err := page.ReadFrom(io.LimitReader(r, int64(len(dst))+1)); err != nil {
		return nil, err
	}
	if page.Len() > len(dst) {
		return nil, errPageSize
	}
	return page.Bytes(), nil
}
