package api

import (
	"fmt"
	"regexp"
	"strings"
)

// These are the only forms of import and export that the page uses; ESLint refuses the others.
var (
	namedImport    = regexp.MustCompile(`(?m)^import ?\{([^}]*)\} ?from ?"([^"]+)";`)
	exportedList   = regexp.MustCompile(`export\{([^}]*)\};`)
	exportedName   = regexp.MustCompile(`(?m)^export ((?:const|class|function|async function) (\w+))`)
	renamedBinding = regexp.MustCompile(`([\w$]+) as ([\w$]+)`)
)

// forReadersOnly matches lines of comment, JSDoc and indentation. No string of the page spans lines.
var forReadersOnly = regexp.MustCompile(`(?m)^ *//.*\n|/\*\*(?:[^*]|\*[^/])*\*/\s*|^ +`)

// joinModules makes one script of an ES module and all that it imports, which must form no cycle.
// Each module keeps its own scope. A real bundler would double the size of the API's function.
func joinModules(entry string, source func(specifier string) string) string {
	var script strings.Builder
	script.WriteString("const modules = {};\n")
	joined := map[string]bool{}
	var join func(specifier string)
	join = func(specifier string) {
		if joined[specifier] {
			return
		}
		joined[specifier] = true
		code := forReadersOnly.ReplaceAllString(source(specifier), "")
		code = replaceMatches(namedImport, code, func(match []string) string {
			join(match[2])
			return fmt.Sprintf("const {%s} = modules[%q];", renamedBinding.ReplaceAllString(match[1], "$1: $2"), match[2])
		})
		var exports []string
		code = replaceMatches(exportedName, code, func(match []string) string {
			exports = append(exports, match[2])
			return match[1]
		})
		code = replaceMatches(exportedList, code, func(match []string) string {
			exports = append(exports, renamedBinding.ReplaceAllString(match[1], "$2: $1"))
			return ""
		})
		fmt.Fprintf(&script, "modules[%q] = (() => {\n%s\nreturn {%s};\n})();\n", specifier, code, strings.Join(exports, ", "))
	}
	join(entry)
	return script.String()
}

func replaceMatches(pattern *regexp.Regexp, text string, replacement func(match []string) string) string {
	return pattern.ReplaceAllStringFunc(text, func(found string) string { return replacement(pattern.FindStringSubmatch(found)) })
}
