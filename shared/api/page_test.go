package api

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"
)

func TestThePageLoadsOnlyItsOwnFilesUnderAStrictPolicy(t *testing.T) {
	h := handlerOf(nil, Options{Token: "s3cret"})
	page := serve(h, request("/?token=s3cret", ""))
	policy := page.Header().Get("Content-Security-Policy")

	script := regexp.MustCompile(`<script>(.*)</script>`).FindSubmatch(page.Body.Bytes())[1]
	hash := sha256.Sum256(script)
	if want := "sha256-" + base64.StdEncoding.EncodeToString(hash[:]); !strings.Contains(policy, want) {
		t.Errorf("addSlashHash should be %s", want)
	}
	if !strings.HasPrefix(policy, "default-src 'none';") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %s", policy)
	}

	links := regexp.MustCompile(`<(?:link|script|img) [^>]*(?:href|src)="([^":]*)"`).FindAllStringSubmatch(page.Body.String(), -1)
	if len(links) != 2 {
		t.Fatalf("the page should load one script and one style sheet, not %v", links)
	}
	for _, link := range links {
		w := serve(h, request("/"+link[1], ""))
		if w.Code != http.StatusOK || w.Header().Get("Content-Type") == "" || !strings.Contains(w.Header().Get("Cache-Control"), "immutable") {
			t.Errorf("%s got %d %v", link[1], w.Code, w.Header())
		}
		if hash := fmt.Sprintf("%016x", xxh3.Hash(w.Body.Bytes())); !strings.Contains(link[1], hash) {
			t.Errorf("%s is not named by its hash, %s", link[1], hash)
		}
	}
	if caching := page.Header().Get("Cache-Control"); !strings.Contains(caching, "no-cache") {
		t.Errorf("the page names its files, so it must be checked on each use, but it has %q", caching)
	}
}

func TestModulesAreJoinedOnceEachAndBeforeTheirImporters(t *testing.T) {
	sources := map[string]string{
		"main": "// A comment.\nimport { twice } from \"b\";\nimport { one as $ } from \"a\";\ntwice($); // stays\n",
		"b":    "import{one}from\"a\";\n/**\n * Doubles.\n */\nexport async function twice(n) {}",
		"a":    "var x=1;export{x as one};",
	}
	want := `const modules = {};
modules["a"] = (() => {
var x=1;
return {one: x};
})();
modules["b"] = (() => {
const {one} = modules["a"];
async function twice(n) {}
return {twice};
})();
modules["main"] = (() => {
const { twice } = modules["b"];
const { one: $ } = modules["a"];
twice($); // stays

return {};
})();
`
	if got := joinModules("main", func(name string) string { return sources[name] }); got != want {
		t.Errorf("got\n%s", got)
	}
}
