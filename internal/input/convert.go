package input

import (
	"errors"
	"io"
	"os"
)

var (
	errParquet        = errors.New("this is a Parquet file, which is not read here: convert it to JSON Lines or CSV")
	errSpreadsheet    = errors.New("this is a spreadsheet, which is not read here: save it as CSV in UTF-8")
	errOldSpreadsheet = errors.New("this is an encrypted spreadsheet, or one in the old .xls format: save it as .xlsx or CSV, with no password")
	errNotOnDisk      = errors.New("a Parquet file is read only as a file of its own: give its path, or unpack it")
)

// Converter writes the rows of a file as text that Read understands. The libraries for these
// formats are large, so only the programs that read users' files link them.
type Converter func(file *os.File, text io.Writer) error

// Converters are those that a program has.
type Converters struct {
	Parquet     Converter // to JSON Lines
	Spreadsheet Converter // from xlsx to CSV
}

// convert reads a file through a converter, whose output has the given extension.
func (s *scanner) convert(m member, converter Converter, extension string, unsupported error) {
	file := s.fileOnDisk(m)
	switch {
	case converter == nil:
		s.fail(m.name, unsupported)
	case file == nil:
		s.fail(m.name, errNotOnDisk)
	default:
		r, w := io.Pipe()
		done := make(chan struct{})
		go func() {
			defer close(done)
			w.CloseWithError(converter(file, w))
		}()
		s.scanText(member{name: m.name, extension: extension}, r)
		r.Close()
		<-done
		if read, err := file.Seek(0, io.SeekCurrent); err == nil {
			s.doneBytes.Add(sizeOnDisk(file) - read)
		}
	}
}
