package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// useEmptyCache returns the folder of corpora of a user who has only just installed twical.
func useEmptyCache(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	t.Chdir(t.TempDir())
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(cache, "twical", "corpora")
}

func TestEachTableNamesOnlyItsOwnMissingFiles(t *testing.T) {
	cache := useEmptyCache(t)
	for command, c := range map[string]struct{ wanted, unwanted string }{
		"eval":                              {"english/wnut16/dev", "wnut16/train"},
		"train":                             {"english/wnut16/dev", "reserved-ids"},
		"eval table2":                       {"https://github.com/aritter/twitter_nlp at commit 65f3d77", "model-labelled"},
		"eval table3":                       {"TimeBank", "streams/"},
		"eval table4":                       {"streams/stocknet", "congress-2022"},
		"eval table5":                       {"semeval-2011-2016/2015.jsonl.gz", "english/"},
		"eval calendar":                     {"streams/congress-2020", "stocknet"},
		"eval calendar --held-out":          {"stocknet", "english/"},
		"eval indic --lang ta":              {"Tamil-MWTT", "english/"},
		"eval indic --lang ta --tests-only": {"Tamil-TTB", "Tamil-MWTT"},
	} {
		_, said := storeCommand(t, exitFailure, "", strings.Fields(command)...)
		if wantSaid(t, said, cache, c.wanted, "SHA-256 "); strings.Contains(said, c.unwanted) {
			t.Errorf("%s asks for %s: %s", command, c.unwanted, said)
		}
	}
}

func TestFetchRefusesAFileWithAnotherChecksum(t *testing.T) {
	cache := useEmptyCache(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("Please sign in")) }))
	defer server.Close()
	_, said := storeCommand(t, exitFailure, "", "eval", "fetch", "--from", server.URL, "english/wnut16/")
	wantSaid(t, said, server.URL+"/aritter/twitter_nlp/65f3d77134c40d920db8d431c5c6faef1c051c94/data/annotated/wnut16/data/dev: its SHA-256 is")
	if _, err := os.Stat(cache); err == nil {
		t.Error("something was kept")
	}
	_, said = storeCommand(t, exitFailure, "", "eval", "join", "absent.jsonl")
	wantSaid(t, said, "absent.jsonl")
}

func TestTheTablesRunOnThePublicSetsInTheCache(t *testing.T) {
	// Invented stand-ins for the public sets, and no other file.
	var tweets strings.Builder
	for _, name := range strings.Fields("Vale Oslo Quill Atlas Finch Marrow Odessa Harbor") {
		tweets.WriteString("we\tO\nsaw\tO\n" + name + "\tB-person\nthere\tO\n\n")
	}
	var emptyGzip bytes.Buffer
	_ = gzip.NewWriter(&emptyGzip).Close()
	cache := useEmptyCache(t)
	files := map[string]string{
		"wnut16/train": tweets.String(), "wnut16/dev": "the\tO\nshow\tO\nis\tO\nin\tO\nLondon\tB-geo-loc\n", "ud-english-ewt/en_ewt-ud-train.conllu.gz": emptyGzip.String(),
		"twitter-supersense/ritter-train.tsv": "we\tPRP\nsaw\tVBD\n", "twitter-supersense/ritter-dev.tsv": "", "twitter-supersense/ritter-eval.tsv": "the\tDT\n",
	}
	for _, list := range strings.Fields("semcorNomEvent wnAllSensesAreEvents wnPrimSenseIsEvent wnSomeSensesAreEvents") {
		files["evita-event-words/"+list+".txt"] = ""
	}
	for name, content := range files {
		path := filepath.Join(cache, "english", name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	table, said := storeCommand(t, 0, "", "eval", "table2")
	wantSaid(t, table+said, "| Entities, 4-fold | 1.000 | 1.000 | 1.000 |", "word classes")
	table, said = storeCommand(t, exitFailure, "", "eval")
	wantSaid(t, table+said, "| Entities, wnut16/dev | 1.000", "model-labelled/en-stream.test.jsonl")
}
