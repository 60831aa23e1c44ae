// Package formats lets a twical.Input read Parquet and xlsx files. Their libraries are large and slow
// to start, so a program links them only if it imports this package.
package formats

import (
	"twical/internal/input"
	"twical/internal/input/parquet"
	"twical/internal/input/xlsx"
)

// ParquetAndXLSX returns the value for the Converters field of a twical.Input.
func ParquetAndXLSX() input.Converters {
	return input.Converters{Parquet: parquet.WriteJSONLines, Spreadsheet: xlsx.EachSheet}
}
