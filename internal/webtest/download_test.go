//go:build browser

package webtest

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
)

// downloadFolder makes a folder for the tab's downloads.
func (b *tab) downloadFolder() string {
	folder, c := b.t.TempDir(), chromedp.FromContext(b.ctx)
	_, err := cdp.Call(b.ctx, c.Browser, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "allow", BrowserContextID: c.BrowserContextID, DownloadPath: folder,
	})
	must(b.t, err)
	return folder
}

// takeFile waits for a file that matches, and removes it. A download gets its name only once it is whole.
func takeFile(t testing.TB, pattern string) string {
	t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(25 * time.Millisecond) {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			if content, _ := os.ReadFile(path); len(content) > 0 {
				must(t, os.Remove(path))
				return string(content)
			}
		}
	}
	t.Fatalf("no %s was downloaded", pattern)
	return ""
}
