package xlsx

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"os"
	"strings"
)

const (
	maxUnpackedBytes = 2 << 30
	// maxHeldBytes is for the parts that the library keeps in memory: pictures, styles, small sheets.
	maxHeldBytes = 128 << 20
	// maxItemBytes is for the XML of one row or one string.
	maxItemBytes = 4 << 20
	// maxStrings bounds the library's index of the strings, which takes about 40 bytes for each.
	maxStrings = 6_000_000
	// maxRatio is how many times its size a large part may unpack to. Real sheets unpack to under 30.
	maxRatio = 200
)

var (
	errLarge = errors.New("the spreadsheet is larger than the limit of 2 GB unpacked, 6 million strings, " +
		"or 128 MB beside its large sheets: save its posts as CSV in UTF-8")
	errBomb    = errors.New("the spreadsheet unpacks to more than the limit of 200 times its size: is this a compressed bomb?")
	errLongRow = errors.New("a row or a cell of the spreadsheet is larger than the limit of 4 MB")
	errCutOff  = errors.New("the spreadsheet is cut off: a sheet lacks its end")
)

// checkParts refuses a file that would take too much memory or disk, or that the library would
// read only in part without saying so.
func checkParts(file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	z, err := zip.NewReader(file, info.Size())
	if err != nil {
		return damaged(err)
	}
	var unpacked, held uint64
	for _, part := range z.File {
		size := min(part.UncompressedSize64, maxUnpackedBytes+1)
		if unpacked += size; size <= spillBytes || !isSheet(part) && !isStrings(part) {
			held += size
		}
		switch {
		case unpacked > maxUnpackedBytes, held > maxHeldBytes:
			return errLarge
		case size > maxItemBytes && size/maxRatio > part.CompressedSize64:
			return errBomb
		}
	}
	for _, part := range z.File {
		if isSheet(part) {
			err = checkItems(part, "row>", "worksheet>")
		} else if isStrings(part) {
			err = checkItems(part, "si>", "sst>")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func isSheet(part *zip.File) bool {
	return strings.HasPrefix(strings.ToLower(part.Name), "xl/worksheets/sheet")
}

func isStrings(part *zip.File) bool { return strings.EqualFold(part.Name, "xl/sharedStrings.xml") }

// checkItems reads a part through, which tests its checksum, and measures the items between its tags.
func checkItems(part *zip.File, itemTag, rootTag string) error {
	r, err := part.Open()
	if err != nil {
		return damaged(err)
	}
	defer r.Close()
	tag, tags, whole := []byte(itemTag), 0, false
	items := bufio.NewScanner(r)
	items.Buffer(make([]byte, 64<<10), maxItemBytes)
	items.Split(func(data []byte, atEnd bool) (int, []byte, error) {
		if i := bytes.LastIndex(data, tag); i >= 0 {
			tags += bytes.Count(data, tag)
			return i + len(tag), data[:i], nil
		}
		rest := bytes.TrimSpace(data)
		whole = atEnd && (bytes.HasSuffix(rest, []byte(rootTag)) || tags == 0 && bytes.HasSuffix(rest, []byte("/>")))
		return 0, nil, nil
	})
	for items.Scan() {
		if tags > 2*maxStrings { // a string has two tags
			return errLarge
		}
	}
	switch err := items.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return errLongRow
	case err != nil:
		return damaged(err)
	case !whole:
		return errCutOff
	}
	return nil
}
