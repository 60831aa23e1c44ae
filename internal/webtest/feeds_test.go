//go:build browser

package webtest

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"testing"
	"time"
)

// TestFeedsWithIndependentParsers needs a Python, in $PYTHON, that has icalendar and feedparser.
func TestFeedsWithIndependentParsers(t *testing.T) {
	address := serve(t, "--sample")
	announce(t, address, "Marlow Quartet", 13, hostile)
	for deadline := time.Now().Add(patience); !bytes.Contains(get(t, address+"v1/events?q=marlow+quartet"), []byte("onerror")); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the posts never reached the calendar")
		}
	}
	if out, err := exec.Command(cmp.Or(os.Getenv("PYTHON"), "python3"), "check_feeds.py", address).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}
