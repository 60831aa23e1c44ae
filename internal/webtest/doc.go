// Package webtest tests the web page in headless Chromium and Firefox, and the feeds with independent
// parsers. Some tests run the built `twical serve`, and others the API over an invented calendar that
// they can change and break. The tests have the build tag browser; .ci/web runs them.
package webtest
