//go:build linux

package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"twical/bench/internal/process"
)

// compareStages runs each benchmark in turn on the same core. All print their rates as Go does.
func (b *bench) compareStages(ctx context.Context) error {
	seconds := fmt.Sprint(b.budget.Seconds())
	var programs [][]string
	for _, ours := range [][2]string{{"./internal/nlp", "Stages/(taggers|all)$"}, {"./internal/nlp/temporal", "Dates/whole"}} {
		binary := filepath.Join(b.scratch, filepath.Base(ours[0]))
		if err := b.goTool(ctx, "test", "-c", "-tags", "corpus", "-o", binary, ours[0]); err != nil {
			return err
		}
		programs = append(programs, []string{binary, "-test.run", "^$", "-test.bench", ours[1], "-test.benchtime", b.budget.String()})
	}
	programs = append(programs,
		[]string{".tools/peers/bin/python", "bench/peers/time_taggers.py", b.data, b.sample, seconds},
		[]string{"env", "NODE_PATH=.tools/chrono/node_modules", "node", "bench/peers/time_chrono.cjs", b.sample, seconds},
	)
	var output strings.Builder
	for _, args := range programs {
		cmd := b.command(ctx, 1, args...)
		cmd.Stdout = &output
		if _, err := process.Measure(cmd); err != nil {
			return err
		}
	}
	table, err := stageTable(output.String())
	fmt.Println(table)
	return err
}

// comparisons pair one of our benchmarks with the peers that do the same work, one after another.
var comparisons = []struct {
	work, ours, peer string
	theirs           []string
}{
	{"POS, entities, events, dates", "Stages/all", "python-crfsuite and chrono-node", []string{"crfsuite", "chrono"}},
	{"POS, entities, events", "Stages/taggers", "python-crfsuite", []string{"crfsuite"}},
	{"POS, entities, events", "Stages/taggers", "CRFsuite's C core, given its features", []string{"crfsuite-core"}},
	{"POS, entities, events", "Stages/taggers", "spaCy `en_core_web_sm`, without events", []string{"spacy"}},
	{"Dates", "Dates/whole", "chrono-node", []string{"chrono"}},
}

// stageTable reads the lines "BenchmarkNAME ... RATE posts/s" of the programs' output.
func stageTable(output string) (string, error) {
	rates := map[string]float64{}
	for line := range strings.Lines(output) {
		if fields := strings.Fields(line); len(fields) >= 3 && fields[len(fields)-1] == "posts/s" {
			rate, err := strconv.ParseFloat(fields[len(fields)-2], 64)
			if err != nil {
				return "", err
			}
			rates[strings.TrimPrefix(fields[0], "Benchmark")] = rate
		}
	}
	table := "| Work on one core, from the text | twical, posts/s | Peer | Its posts/s | Ratio |\n|---|--:|---|--:|--:|\n"
	for _, c := range comparisons {
		var seconds float64
		for _, name := range append([]string{c.ours}, c.theirs...) {
			if rates[name] <= 0 {
				return "", fmt.Errorf("no rate for %s in:\n%s", name, output)
			}
			if name != c.ours {
				seconds += 1 / rates[name]
			}
		}
		table += fmt.Sprintf("| %s | %s | %s | %s | %.0f× |\n", c.work, whole(rates[c.ours]), c.peer, whole(1/seconds), rates[c.ours]*seconds)
	}
	return table, nil
}

func whole(x float64) string { return humanize.Comma(int64(x + 0.5)) }
