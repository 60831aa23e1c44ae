package input

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"time"
)

var (
	errParquet        = errors.New("this is a Parquet file, which is not read here: convert it to JSON Lines or CSV")
	errSpreadsheet    = errors.New("this is a spreadsheet, which is not read here: save it as CSV in UTF-8")
	errOldSpreadsheet = errors.New("this is an encrypted spreadsheet, or one in the old .xls format: save it as .xlsx or CSV, with no password")
	errNotOnDisk      = errors.New("a Parquet file is read only as a file of its own: give its path, or unpack it")
)

// Converters turn the formats that are not text into text. Their libraries are large, so only the
// programs that read users' files link them.
type Converters struct {
	// Parquet writes each row as a line of JSON, with those columns whose path of keys is wanted.
	Parquet func(file *os.File, wanted func(path []string) bool, jsonLines io.Writer) error
	// Spreadsheet calls read for each sheet of an xlsx file, with the day from which its dates count and a
	// function that writes it as CSV.
	Spreadsheet func(file *os.File, read func(sheet string, dayZero time.Time, writeCSV func(io.Writer) error)) error
}

func (s *scanner) scanParquet(m member) error {
	file := s.fileOnDisk(m)
	switch {
	case s.opts.Converters.Parquet == nil:
		return errParquet
	case file == nil:
		return errNotOnDisk
	}
	defer s.countWhole(file)
	chosen := s.opts.Columns.chosen()
	wanted := func(path []string) bool { return isWantedPath(path, chosen) }
	return s.scanWritten(member{name: m.name, extension: ".jsonl"}, func(w io.Writer) error { return s.opts.Converters.Parquet(file, wanted, w) })
}

// scanSpreadsheet reads every sheet that is a table of posts. If none is, it says why the first is not.
func (s *scanner) scanSpreadsheet(m member, file *os.File) error {
	if s.opts.Converters.Spreadsheet == nil {
		return errSpreadsheet
	}
	defer s.countWhole(file)
	var firstErr error
	before := s.filesRead
	err := s.opts.Converters.Spreadsheet(file, func(sheet string, dayZero time.Time, writeCSV func(io.Writer) error) {
		if !s.keepsReading() {
			return
		}
		if err := s.scanWritten(member{name: m.inner(sheet).name, extension: ".csv", dayZero: dayZero}, writeCSV); firstErr == nil {
			firstErr = err
		}
	})
	if err == nil && s.filesRead == before {
		return firstErr
	}
	return err
}

// scanWritten is scanText for the text that a function writes.
func (s *scanner) scanWritten(m member, write func(io.Writer) error) error {
	r, w := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		w.CloseWithError(write(w))
	}()
	defer func() { r.Close(); <-done }()
	return s.scanText(m, r)
}

// countWhole moves the progress past a file that was not read from start to end.
func (s *scanner) countWhole(file *os.File) {
	if read, err := file.Seek(0, io.SeekCurrent); err == nil {
		s.doneBytes.Add(sizeOnDisk(file) - read)
	}
}

// isWantedPath reports whether a value under these JSON keys may be read, or named in a warning.
func isWantedPath(path []string, chosen []chosenColumn) bool {
	whole := foldName(strings.Join(path, ""))
	if hints(whole, authorHints) || hints(whole, timeHints) || slices.ContainsFunc(chosen, func(c chosenColumn) bool {
		return strings.HasSuffix(whole, c.name) || strings.HasPrefix(c.name, whole)
	}) {
		return true
	}
	k := postKeys()
	for i, name := range path {
		switch next := k.keys[name]; {
		case next == nil:
			return k == postKeys() && i == len(path)-1 && slotOf(name).field != noField
		case next.role == noteRole:
			k = noteKeys()
		case next.role != partRole:
			k = postKeys()
		default:
			k = next
		}
	}
	return true
}
