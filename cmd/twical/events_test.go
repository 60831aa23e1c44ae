package main

import (
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"twical/shared/calendar"
)

func TestEventsPicksAndPrints(t *testing.T) {
	dir := t.TempDir()
	storeCommand(t, 0, "", "ingest", "--data", dir, "--sample")
	events := func(args ...string) (stdout, stderr string) {
		return storeCommand(t, 0, "", append([]string{"events", "--data", dir}, args...)...)
	}

	// The sample's newest post is of 12 March.
	table, _ := events()
	wantSaid(t, table, "Mon 2026-03-09", "Paper Moons", "Sun 2026-03-22")
	if strings.Contains(table, "2026-03-08") || strings.Contains(table, "2026-03-24") || strings.Contains(table, "\x1b") {
		t.Errorf("other days, or colour in a pipe:\n%s", table)
	}
	rows, _ := events("--date", "2026-03-13", "--search", "BLUE atlas", "--top", "1", "--format", "CSV", "--bom")
	if wantSaid(t, rows, "\ufeffdate,", "\n2026-03-13,,", "Paper Moons"); strings.Count(rows, "\n") != 2 {
		t.Errorf("got %s", rows)
	}
	ics, _ := events("--from", "2026-03-14", "--to", "2026-03-14+1d", "--type", "sports", "--format", "ics")
	wantSaid(t, ics, "SUMMARY:Harbor City Rovers")

	empty, why := events("--from", "2001-01-01", "--to", "2001-01-31", "--format", "json")
	if wantSaid(t, why, "No entries from 2001-01-01", "2026-03-12", "--all"); empty != `{"days":[]}`+"\n" {
		t.Errorf("got %s", empty)
	}

	t.Setenv("COLUMNS", "60")
	table, _ = events("--lang", "en")
	for line := range strings.SplitSeq(table, "\n") {
		if len([]rune(line)) > 60 {
			t.Errorf("too wide: %q", line)
		}
	}
}

func TestWrongUsageOfEventsAndServeNamesTheCause(t *testing.T) {
	for line, cause := range map[string]string{
		"events":                                    "--data DIR, --stack NAME or --api URL",
		"events --data x --from soon":               "--from:",
		"events --data x --from today --to -1d":     "--to:",
		"events --data x --min-authors many":        "--min-authors:",
		"events --data x --format xml":              "not one of table",
		"events --data x --bom":                     "--bom",
		"events --data x --entity Blue Atlas":       `"Atlas" is one argument too many`,
		"events --data x --entity=":                 "the watch list is empty",
		"changes --data x --entity ,":               "the watch list is empty",
		"events .":                                  `--data "."`,
		"posts --data x":                            "missing: twical posts ID",
		"events --api nowhere":                      "--api:",
		"events --data x --api http://127.0.0.1:1":  "api",
		"serve --sample --addr 8080":                "--addr:",
		"serve --sample posts.jsonl":                "not both",
		"serve --api http://127.0.0.1:1 posts.json": "only reads",
	} {
		_, said := storeCommand(t, exitUsage, "", strings.Fields(line)...)
		wantSaid(t, said, cause)
	}
}

func TestEveryCommandHasExamples(t *testing.T) {
	var check func(cmd *cobra.Command)
	check = func(cmd *cobra.Command) {
		if cmd.Short == "" || cmd.Runnable() && !cmd.HasSubCommands() && !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s lacks a summary or an example", cmd.CommandPath())
		}
		for _, sub := range cmd.Commands() {
			check(sub)
		}
	}
	check(rootCommand())
}

func TestVersionAndCompletion(t *testing.T) {
	out, _ := storeCommand(t, 0, "", "--version")
	wantSaid(t, out, "twical version ", "(go1.")
	out, _ = storeCommand(t, 0, "", "completion", "bash")
	wantSaid(t, out, "__start_twical")
	out, _ = storeCommand(t, 0, "", cobra.ShellCompRequestCmd, "events", "--format", "")
	wantSaid(t, out, "csv\n")
}

func TestAnEmptyCalendarNamesTheLikelyCause(t *testing.T) {
	wantSaid(t, whyEmpty(calendar.Query{}, calendar.Status{Backlog: 3}, ""), "ingest was interrupted")
	_, why := storeCommand(t, 0, "", "calendar", "--sample", "--type", "Sprots")
	wantSaid(t, why, "twical types show")
	wantSaid(t, whyEmpty(calendar.Query{Lang: "english"}, calendar.Status{NewestPost: time.Unix(1, 0)}, ""), "The languages are en, ")
}

func TestATableOfTheDefaultDaysTellsOfOthers(t *testing.T) {
	both := []string{"calendar", examples + "monday.jsonl", examples + "tuesday.jsonl"}
	_, said := storeCommand(t, 0, "", both...)
	wantSaid(t, said, "Shown: 2026-03-07 to 2026-03-20. --all shows every day")
	_, said = storeCommand(t, 0, "", append(both, "--search", "atlas")...)
	wantSaid(t, said, "No entries match", "--all shows every day")
	for _, flag := range []string{"--all", "--date=2026-03-12", "--format=json"} {
		if _, said := storeCommand(t, 0, "", append(both, flag)...); strings.Contains(said, "Shown") {
			t.Errorf("with %s: %s", flag, said)
		}
	}
}
