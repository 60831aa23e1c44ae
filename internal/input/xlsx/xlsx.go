// Package xlsx turns the sheets of a spreadsheet into CSV, for package input to read.
package xlsx

import (
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/xuri/excelize/v2"
)

const (
	// headRows is how many rows set a sheet's width. A header stands within them.
	headRows = 100
	// spillBytes is the size past which a sheet or the table of strings is unpacked to a temporary file.
	spillBytes = 1 << 20
)

// EachSheet calls read for each sheet, with a function that writes it as CSV. Cells are written as
// they are stored and not as they are shown, so a date is a number of days since dayZero, whatever its format.
func EachSheet(file *os.File, read func(sheet string, dayZero time.Time, writeCSV func(io.Writer) error)) (err error) {
	defer recoverDamage(&err)
	if err := checkParts(file); err != nil {
		return err
	}
	book, err := excelize.OpenFile(file.Name(), excelize.Options{RawCellValue: true, UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: spillBytes})
	if book != nil {
		defer book.Close()
	}
	if err != nil {
		return damaged(err)
	}
	dayZero := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if properties, err := book.GetWorkbookProps(); err != nil {
		return damaged(err)
	} else if properties.Date1904 != nil && *properties.Date1904 {
		dayZero = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC) // an option of Excel, and long its default on the Mac
	}
	for _, sheet := range book.GetSheetList() {
		read(sheet, dayZero, func(out io.Writer) error { return writeSheet(book, sheet, out) })
	}
	return nil
}

func writeSheet(book *excelize.File, sheet string, out io.Writer) (err error) {
	defer recoverDamage(&err)
	rows, err := book.Rows(sheet)
	if err != nil {
		return damaged(err)
	}
	defer rows.Close()

	// A stored row lacks its last cells if they are blank, but a table's rows are all as wide.
	var head [][]string
	width := 1
	for len(head) < headRows && rows.Next() {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return damaged(err)
		}
		head, width = append(head, cells), max(width, len(cells))
	}
	w, padded := csv.NewWriter(out), make([]string, width)
	defer w.Flush()
	write := func(cells []string) error {
		if len(cells) == 0 {
			return w.Write(nil)
		}
		clear(padded[copy(padded, cells):])
		return w.Write(padded)
	}
	for _, cells := range head {
		if err := write(cells); err != nil {
			return err
		}
	}
	for len(head) == headRows && rows.Next() {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return damaged(err)
		}
		if err := write(cells); err != nil {
			return err
		}
	}
	if err := rows.Error(); err != nil {
		return damaged(err)
	}
	return nil
}

func damaged(cause error) error {
	return fmt.Errorf("the spreadsheet is damaged (%.200q)", cause.Error())
}

// recoverDamage turns a panic of the library, on a file that no spreadsheet wrote, into an error.
func recoverDamage(err *error) {
	if cause := recover(); cause != nil {
		*err = damaged(fmt.Errorf("%v", cause))
	}
}
