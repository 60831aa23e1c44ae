package api

import (
	"embed"
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"
)

//go:embed openapi.json page/index.html page/icon.svg page/src page/third_party
var files embed.FS

// addSlashHash lets the Content-Security-Policy allow the one inline script of index.html, which adds a
// missing slash to the page's address.
const addSlashHash = "sha256-oGKgPRxN9PvlYzkSrHTgemJRs1Y1Zlbwi5KIZo7DpY0="

const contentSecurityPolicy = "default-src 'none'; script-src 'self' '" + addSlashHash + "'; style-src 'self'; " +
	"img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'"

// pageFiles is the page as it is served: its HTML, one script and one style sheet. On a deployment
// each file is a Lambda call, and a new account may run only ten at once.
type pageFiles struct {
	html   answer
	assets map[string]answer // by name, which holds the hash of the content
}

var builtPage = sync.OnceValue(func() pageFiles {
	p := pageFiles{assets: map[string]answer{}}
	add := func(extension, contentType, body string) (address string) {
		name := fmt.Sprintf("%016x.%s", xxh3.HashString(body), extension)
		p.assets[name] = answer{contentType: contentType + "; charset=utf-8", body: []byte(body), immutable: true}
		return "assets/" + name
	}
	html := strings.NewReplacer(
		"{icon}", "data:image/svg+xml;base64,"+base64.StdEncoding.EncodeToString([]byte(pageFile("icon.svg"))),
		"{styles}", add("css", "text/css", pageFile("src/base.css")+pageFile("src/calendar.css")+pageFile("src/panels.css")),
		"{script}", add("js", "text/javascript", "/*! Includes Preact.\n"+pageFile("third_party/LICENSE")+"*/\n"+joinModules("./main.js", pageModule)),
	).Replace(pageFile("index.html"))
	p.html = answer{contentType: "text/html; charset=utf-8", body: []byte(html), static: true}
	return p
})

// pageFile panics if there is no such file. The names are all in the source, so any test of the page finds that.
func pageFile(name string) string {
	body, err := files.ReadFile("page/" + name)
	if err != nil {
		panic(err)
	}
	return string(body)
}

// pageModule returns the source of the module that an import names.
func pageModule(specifier string) string {
	switch specifier {
	case "preact":
		return pageFile("third_party/preact.mjs")
	case "preact/hooks":
		return pageFile("third_party/hooks.mjs")
	}
	return pageFile("src/" + strings.TrimPrefix(specifier, "./"))
}

// page sends the page even with a 401, since it is the page that asks for the token.
func (s *server) page(r *http.Request) (answer, error) {
	a := builtPage().html
	if !s.hasToken(r) {
		a.status = http.StatusUnauthorized
	}
	return a, nil
}

func asset(r *http.Request) (answer, error) {
	a, ok := builtPage().assets[r.PathValue("file")]
	if !ok {
		return answer{}, Refuse(http.StatusNotFound, "no such file")
	}
	return a, nil
}

func specification(*http.Request) (answer, error) {
	body, err := files.ReadFile("openapi.json")
	return answer{contentType: jsonType, body: body, static: true}, err
}
