// Package webtest tests the built `twical serve` from outside: its page in headless Chromium, and
// its feeds with independent parsers. The tests have the build tag browser; .ci/web runs them.
package webtest
