package main

import (
	"encoding/csv"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// entityNames returns the names given and the lines of a file, if one is named, with tidy spaces.
func entityNames(given []string, file string) ([]string, error) {
	lines, err := readLines(file)
	return tidyNames(slices.Concat(given, lines)), err
}

// readWatchList takes a file of one name a line, or a table, each of whose cells is then a name.
// A name can contain a comma, so the file is taken for CSV only if all its lines have equally many cells.
// Even then, a line with a space after a comma may be one name, and is also kept whole.
func readWatchList(file string) ([]string, error) {
	lines, err := readLines(file)
	text := strings.Join(lines, "\n")
	if rows, err := csv.NewReader(strings.NewReader(text)).ReadAll(); err == nil {
		whole := slices.DeleteFunc(lines, func(line string) bool { return !strings.Contains(line, ", ") })
		text = strings.Join(append(slices.Concat(rows...), whole...), "\n")
	}
	return tidyNames(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\t' || r == ';' })), err
}

func readLines(file string) ([]string, error) {
	if file == "" {
		return nil, nil
	}
	text, err := os.ReadFile(file)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' }), err
}

func tidyNames(names []string) []string {
	for i, name := range names {
		names[i] = strings.Join(strings.Fields(name), " ")
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}
