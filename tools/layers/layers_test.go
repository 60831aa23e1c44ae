package layers

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// layers lists folders of shared/ and internal/ from the bottom up. A package may import its own
// folder's packages and those of a lower layer. The longest folder that holds a package is its own.
var layers = [][]string{
	{"atomicfile", "garbage", "awsclient", "ml", "post", "simnet", "byteset", "swar", "parallel", "hugepage"},
	{"input", "store", "sourcetest", "nlp/token"},
	{"source", "sample", "nlp/doc", "schema"},
	{"nlp/temporal/holiday", "nlp/temporal/zone", "feed"},
	{"nlp/temporal/rule"},
	{"nlp/temporal/detail"},
	{"lang"},
	{"namekey"},
	{"namekind"},
	{"calendar", "kinesis", "nlp", "keyword"},
	{"publicity"},
	{"mention", "corpus", "entry", "alert"},
	{"accuracy", "published"},
	{"count", "eventtype"},
	{"lexicon"},
	{"merge"},
	{"describe"},
	{"score"},
	{"rank"},
	{"oneshot"},
	{"recipe"},
	{"api", "pipeline", "deployment", "eval", "train", "webtest"},
	{"twical"},
}

// forbidden lists what a package must not link, even through others.
var forbidden = map[string][]string{
	"internal/pipeline": {"twical/shared/store/sqlite", "twical/shared/store/aws"},
	"shared/api":        {"twical/shared/store"},
}

type goPackage struct {
	ImportPath, Doc string
	Imports, Deps   []string
}

func packages(t *testing.T) (all []goPackage) {
	t.Helper()
	watchSources(t)
	listing, err := exec.Command("go", "list", "-json=ImportPath,Doc,Imports,Deps", "twical/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(strings.NewReader(string(listing))); decoder.More(); {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		all = append(all, p)
	}
	return all
}

func shortName(path string) string {
	return strings.TrimPrefix(strings.TrimPrefix(path, "twical/shared/"), "twical/internal/")
}

// placeOf returns a package's folder and layer. Whatever is outside shared/ is on top.
func placeOf(path string) (folder string, layer int) {
	layer = len(layers)
	for n, folders := range layers {
		for _, f := range folders {
			if strings.HasPrefix(shortName(path)+"/", f+"/") && len(f) > len(folder) {
				folder, layer = f, n
			}
		}
	}
	return folder, layer
}

func TestImportsRunOneWay(t *testing.T) {
	checked := 0
	for _, p := range packages(t) {
		folder, layer := placeOf(p.ImportPath)
		if folder == "" && shortName(p.ImportPath) != p.ImportPath {
			t.Errorf("%s is in no layer", p.ImportPath)
		}
		for _, imported := range p.Imports {
			if other, otherLayer := placeOf(imported); strings.HasPrefix(imported, "twical/") && other != folder && otherLayer >= layer {
				t.Errorf("%s imports %s, which is not below it", p.ImportPath, imported)
			}
		}
		if unwanted, has := forbidden[strings.TrimPrefix(p.ImportPath, "twical/")]; has {
			checked++
			for _, dependency := range unwanted {
				if slices.Contains(p.Deps, dependency) {
					t.Errorf("%s links %s", p.ImportPath, dependency)
				}
			}
		}
	}
	if checked != len(forbidden) {
		t.Errorf("found %d of the %d packages that have forbidden dependencies", checked, len(forbidden))
	}
}

func TestLambdasUseTheLibraryAndLinkNoLargeAdapter(t *testing.T) {
	lambdas := 0
	for _, p := range packages(t) {
		if !strings.HasPrefix(p.ImportPath, "twical/functions/") {
			continue
		}
		for _, large := range []string{"modernc.org/sqlite", "twical/internal/deployment", "twical/internal/input/parquet", "twical/internal/input/xlsx"} {
			if slices.Contains(p.Deps, large) {
				t.Errorf("%s links %s", p.ImportPath, large)
			}
		}
		for _, imported := range p.Imports {
			if folder, _ := placeOf(imported); slices.Contains([]string{"pipeline", "published", "schema", "nlp"}, folder) {
				t.Errorf("%s imports %s, which it should reach through the library", p.ImportPath, imported)
			}
		}
		if strings.HasPrefix(p.Doc, "Command ") {
			if lambdas++; !slices.Contains(p.Imports, "twical/shared/twical") {
				t.Errorf("%s does not use the library", p.ImportPath)
			}
		}
	}
	if lambdas == 0 {
		t.Error("found no Lambda function")
	}
}

func TestEveryPackageSaysItsJob(t *testing.T) {
	for _, p := range packages(t) {
		if !strings.HasPrefix(p.Doc, "Package ") && !strings.HasPrefix(p.Doc, "Command ") {
			t.Errorf("%s has no doc comment", p.ImportPath)
		}
	}
}

// watchSources looks at every source file. Go's test cache sees the files that a test looks at, but
// not those that a child process reads, and would otherwise repeat a pass after an import has changed.
func watchSources(t *testing.T) {
	t.Helper()
	const root = "../.."
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case filepath.Ext(path) == ".go":
			_, err = os.Stat(path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheWayInStaysSmall(t *testing.T) {
	const maxPublic, maxCommandImports = 20, 15
	var public, imported []string
	for _, p := range packages(t) {
		if strings.HasPrefix(p.ImportPath, "twical/shared/") && !strings.Contains(p.ImportPath, "/internal/") {
			public = append(public, p.ImportPath)
		}
		if p.ImportPath == "twical/cmd/twical" {
			imported = slices.DeleteFunc(p.Imports, func(path string) bool { return !strings.HasPrefix(path, "twical/") })
		}
	}
	if len(public) > maxPublic || len(imported) == 0 || len(imported) > maxCommandImports {
		t.Errorf("public: %v\nimported by the command: %v", public, imported)
	}
}
