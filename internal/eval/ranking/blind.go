package ranking

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"twical/internal/atomicfile"
	recipe "twical/internal/recipe/ranking"
)

// A folder of samples holds the sheets in judgeFolder, and beside it what the judge must not see.
const (
	judgeFolder = "judge"
	hiddenFile  = "scores.json"
)

// hiddenEntry is what is known of one entry of a sheet.
type hiddenEntry struct {
	Sample            string
	Number            int
	Score, Confidence float64
}

// WriteSamples draws every sample into a folder, for a judge who sees no score.
func (e *Experiment) WriteSamples(dir string) error {
	if err := os.MkdirAll(filepath.Join(dir, judgeFolder), 0o755); err != nil {
		return err
	}
	var hidden []hiddenEntry
	for _, sample := range Samples {
		entries, err := e.Draw(sample)
		if err != nil {
			return err
		}
		for i, d := range entries {
			hidden = append(hidden, hiddenEntry{sample.Name, i + 1, d.Score, d.Confidence})
		}
		if err := atomicfile.Write(filepath.Join(dir, judgeFolder, sample.Name+".md"), []byte(Sheet(sample.Name, entries))); err != nil {
			return err
		}
	}
	data, err := json.Marshal(hidden)
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, hiddenFile), data)
}

// ReadOutcomes joins the verdicts in a folder's judge/*.tsv to the entries that WriteSamples drew.
// A line is a sample's name, an entry's number, 1 or 0 for each of entity, date, phrase, type and
// usable, and then the number of another entry of the same event, if there is one.
func ReadOutcomes(dir string) (outcomes []recipe.Outcome, unjudged int, err error) {
	data, err := os.ReadFile(filepath.Join(dir, hiddenFile))
	if err != nil {
		return nil, 0, err
	}
	var hidden []hiddenEntry
	if err := json.Unmarshal(data, &hidden); err != nil {
		return nil, 0, fmt.Errorf("%s: %w", hiddenFile, err)
	}
	lines, err := readVerdictLines(filepath.Join(dir, judgeFolder))
	if err != nil {
		return nil, 0, err
	}
	for _, e := range hidden {
		c := lines[e.key()]
		if c == nil {
			unjudged++
			continue
		}
		isRepeat := false
		for _, other := range hidden {
			same := other.Sample == e.Sample && (sameEvent(c, other) || sameEvent(lines[other.key()], e))
			isRepeat = isRepeat || same && other.Score > e.Score
		}
		right := c[2] == "1" && c[3] == "1"
		outcomes = append(outcomes, recipe.Outcome{
			Group: e.Sample, Confidence: e.Confidence, Date: c[3] == "1", Right: right,
			Phrase: c[4] == "1", Type: c[5] == "1", Usable: right && c[6] == "1" && !isRepeat,
		})
	}
	return outcomes, unjudged, nil
}

func (e hiddenEntry) key() string { return fmt.Sprint(e.Sample, " ", e.Number) }

func sameEvent(columns []string, other hiddenEntry) bool {
	return len(columns) > 7 && columns[7] == fmt.Sprint(other.Number)
}

// readVerdictLines returns the columns of each line, by its sample and number.
func readVerdictLines(dir string) (map[string][]string, error) {
	paths, _ := filepath.Glob(filepath.Join(dir, "*.tsv"))
	lines := map[string][]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(data)) {
			switch c := strings.Fields(line); {
			case len(c) == 0 || strings.HasPrefix(line, "#"):
			case len(c) < 7 || strings.Trim(strings.Join(c[2:7], ""), "01") != "":
				return nil, fmt.Errorf("%s: %q is not a sample, a number and five verdicts of 1 or 0", path, strings.TrimSpace(line))
			default:
				lines[c[0]+" "+c[1]] = c
			}
		}
	}
	return lines, nil
}
