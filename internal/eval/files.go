package eval

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"twical/internal/corpus/published"
)

// What each table reads, as patterns within the folder of corpora.
var (
	englishTests = []string{"english/wnut16/dev", "english/twitter-supersense/ritter-eval.tsv"}
	englishFiles = append([]string{"english/dates", "model-labelled/en-*.test.jsonl", "streams/bluesky-*"}, englishTests...)

	benchFiles  = []string{"english/wnut16/dev", "english/twitter-supersense", "english/ud-english-ewt", "english/evita-event-words"}
	table2Files = append([]string{"english/wnut16/train"}, benchFiles...)
	table3Files = append([]string{"model-labelled/en-ritter.jsonl", "english/tempeval3"}, benchFiles...)
	table4Files = slices.Concat(judgedFiles, englishTests, []string{"indic/messages/ta.*"})
	table5Files = []string{"streams/semeval-*/2015.*"}

	calendarFiles = append([]string{"streams/sentiment140-*", "streams/congress-2020", "streams/bluesky-*", "streams/hindi-*"}, table5Files...)
	// judgedFiles are the corpora that the ranking and the types are fitted on.
	judgedFiles = append([]string{
		"streams/semeval-*/201[16].*", "streams/congress-spring-*", "streams/crisislex-*", "streams/health-*", "streams/malayalam-*",
		"streams/mastodon-*", "streams/public-*", "streams/sample-*", "streams/stocknet-*", "streams/tamil-*",
	}, calendarFiles...)

	indicTreebanks = map[string]string{"hi": "indic/ud-pos/Hindi-HDTB", "ta": "indic/ud-pos/Tamil-TTB", "ml": "indic/ud-pos/Malayalam-UFAL"}
	indicTraining  = map[string][]string{
		"hi": {"indic/ud-pos/Hindi-PUD", "indic/hi-*", "streams/hindi-*"},
		"ta": {"indic/ud-pos/Tamil-MWTT", "streams/tamil-*"},
		"ml": {"indic/ml-*", "streams/malayalam-*"},
	}
)

func indicFiles(languages []string, testsOnly bool) (patterns []string) {
	for _, lang := range languages {
		patterns = append(patterns, "model-labelled/"+lang+".test.jsonl", indicTreebanks[lang])
		if !testsOnly {
			patterns = append(patterns, "model-labelled/"+lang+".train.jsonl", "indic/messages/"+lang+".*", "indic/wikiann/train-"+lang+".*")
			patterns = append(patterns, indicTraining[lang]...)
		}
	}
	return patterns
}

// require fails if a file is missing, and warns of a labelled set that lacks some of its posts.
func (r *Run) require(patterns []string) error {
	for _, set := range published.Incomplete(r.Data, patterns...) {
		fmt.Fprintf(r.Progress, "%s has only %d of its %d posts, so its figures will differ from the manual's\n", set.Path, set.Posts, set.Size)
	}
	return published.Require(r.Data, patterns...)
}

// DefaultServer is where Fetch finds the public sets.
const DefaultServer = published.GitHub

// Fetch downloads and checks the public files that match the patterns, or all of them. Then it
// joins our labels to the posts that the folder has.
func (r *Run) Fetch(ctx context.Context, server string, patterns []string) error {
	files := slices.DeleteFunc(published.Files(patterns...), func(f published.File) bool { return !f.IsPublic() })
	if len(files) == 0 {
		return fmt.Errorf("no public file is in %s: 'twical eval fetch --list' lists them", strings.Join(patterns, " or "))
	}
	downloaded, err := published.Fetch(ctx, server, r.Data, files, func(set string) { fmt.Fprintln(r.Progress, "Fetching", set) })
	if err != nil {
		return err
	}
	fmt.Fprintf(r.Progress, "%s: downloaded %d files, and checked %d\n", r.Data, downloaded, len(files))
	return r.Join(ctx, nil)
}

// Join joins our labels to the posts in the folder and in files, and prints how many were found.
func (r *Run) Join(ctx context.Context, files []string) error {
	sets, err := published.Join(ctx, r.Data, files, func(problem error) { fmt.Fprintln(r.Progress, problem) })
	if err != nil {
		return err
	}
	table := "| Labelled set | Posts found | Of |\n|---|--:|--:|\n"
	for _, set := range sets {
		table += fmt.Sprintf("| %s | %d | %d |\n", set.Path, set.Posts, set.Size)
	}
	_, err = fmt.Fprint(r.Out, table)
	return err
}

// List prints the origin and checksum of the files that match the patterns, or of all.
func (r *Run) List(patterns []string) error {
	var table strings.Builder
	for _, f := range published.Files(patterns...) {
		fmt.Fprintf(&table, "| %s | %s | %s |\n", f.Path, f.Origin(), f.SHA256)
	}
	_, err := fmt.Fprint(r.Out, "| File | Origin | SHA-256, before any gzip |\n|---|---|---|\n", table.String())
	return err
}
