version: "2"
run:
  build-tags: [corpus, stack, browser]
linters:
  default: standard
  enable: [errorlint, misspell, unconvert, copyloopvar, nilerr, bodyclose]
  settings:
    errcheck:
      # A buffer's error shows at its Flush, and a test server's in its client.
      exclude-functions: [(*bufio.Writer).WriteByte, (*bufio.Writer).WriteString, io.WriteString(net/http.ResponseWriter)]
    staticcheck:
      # Date rules are written in these packages' pattern language.
      dot-import-whitelist: [twical/internal/nlp/temporal/rule, twical/internal/nlp/temporal/detail]
  exclusions:
    presets: [std-error-handling]
