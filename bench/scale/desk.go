//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"twical/shared/calendar"
)

// watchedNames is the length of the watch list.
const watchedNames = 1000

// desk times what an editor does with a stored calendar. It takes its correction back.
func (b *bench) desk(ctx context.Context, size int) error {
	dir, err := b.ingested(ctx, size)
	if err != nil {
		return err
	}
	top, err := decode[calendar.Calendar](exec.CommandContext(ctx, b.twical, "events", "--data", dir, "--format", "json").Output())
	if err != nil {
		return err
	}
	var entries []calendar.Entry
	for _, day := range top.Days {
		entries = append(entries, day.Entries...)
	}
	if len(entries) == 0 {
		return errors.New("the calendar is empty")
	}
	watchList := filepath.Join(b.work, "watch-list.txt")
	if err := writeWatchList(watchList, entries); err != nil {
		return err
	}
	largest := slices.MaxFunc(entries, func(a, b calendar.Entry) int { return a.Posts - b.Posts }).ID
	for _, c := range []struct {
		label string
		args  []string
	}{
		{"`events --all`, as CSV", []string{"events", "--all", "--format", "csv"}},
		{fmt.Sprintf("`events --all`, a watch list of %d names", watchedNames), []string{"events", "--all", "--entity-file", watchList}},
		{"`changes`, one page", []string{"changes", "--format", "json"}},
		{"`posts` of the largest entry shown", []string{"posts", largest, "--format", "csv"}},
		{"`edit`", []string{"edit", largest, "--title", "A corrected title"}},
		{"`edit --undo`", []string{"edit", largest, "--undo"}},
	} {
		if err := b.onStore(ctx, size, c.label, c.args...); err != nil {
			return err
		}
	}
	return nil
}

// writeWatchList lists the entries' entities, and fills up with names that no entry has.
func writeWatchList(path string, entries []calendar.Entry) error {
	names := make([]string, watchedNames)
	for i := range names {
		if names[i] = fmt.Sprint("Absent Firm ", i); i < len(entries) {
			names[i] = entries[i].Entity
		}
	}
	return os.WriteFile(path, []byte(strings.Join(names, "\n")), 0o600)
}
