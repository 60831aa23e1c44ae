//go:build browser

package webtest

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"twical/shared/api"
)

// offline keeps Firefox from every host but the test's server, which needs no name looked up.
const offline = `user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("app.update.enabled", false);
user_pref("app.normandy.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("browser.safebrowsing.update.enabled", false);
user_pref("dom.push.connection.enabled", false);
`

// firefox speaks WebDriver BiDi to the browser in $FIREFOX, or else firefox-esr.
type firefox struct {
	t      *testing.T
	ctx    context.Context
	socket *websocket.Conn
}

func startFirefox(t *testing.T) *firefox {
	ctx, cancel := context.WithTimeout(context.Background(), 5*patience)
	profile := t.TempDir()
	must(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(offline), 0o644))
	cmd := exec.CommandContext(ctx, cmp.Or(os.Getenv("FIREFOX"), "firefox-esr"), "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "about:blank")
	cmd.Env = append(os.Environ(), "HOME="+profile)
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, patience
	stderr, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() {
		cancel()
		_, _ = io.Copy(io.Discard, stderr) // it ends when the last of Firefox's processes has
		_ = cmd.Wait()
	})
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if address := regexp.MustCompile(`ws://\S+`).FindString(lines.Text()); address != "" {
			socket, _, err := websocket.Dial(ctx, address+"/session", nil) //nolint:bodyclose // Dial closes it
			must(t, err)
			f := &firefox{t, ctx, socket}
			f.call("session.new", `{"capabilities": {}}`, new(any))
			return f
		}
	}
	t.Fatal("Firefox did not start")
	return nil
}

func (f *firefox) call(method, params string, result any) {
	f.t.Helper()
	must(f.t, wsjson.Write(f.ctx, f.socket, map[string]any{"id": 1, "method": method, "params": json.RawMessage(params)}))
	reply := struct {
		Message string
		Result  any
	}{Result: result}
	if err := wsjson.Read(f.ctx, f.socket, &reply); err != nil || reply.Message != "" {
		f.t.Fatalf("%s: %s %v", method, reply.Message, err)
	}
}

func TestInFirefox(t *testing.T) {
	t.Parallel()
	d := newDesk(t, api.Options{})
	f := startFirefox(t)
	var tree struct{ Contexts []struct{ Context string } }
	f.call("browsingContext.getTree", "{}", &tree)
	window := tree.Contexts[0].Context
	f.call("browsingContext.navigate", fmt.Sprintf(`{"context": %q, "url": %q, "wait": "complete"}`, window, d.address), new(any))

	for _, step := range []struct{ await, then string }{
		{shows(".week .card", concert), "found.click()"},
		{shows("#entry blockquote", "Blue Atlas & friends"), "document.querySelector('#entry .close').click()"},
		{noDialog + " && " + shows("#tabs a", "Month"), "found.click()"},
		{shows(".month .card", "Salt Almanac"), "history.back()"},
		{shows(".week .badge", "Cancelled") + " && " + fitsWindow, ""},
	} {
		script := fmt.Sprintf(`(async () => {
			for (const deadline = Date.now() + %d; Date.now() < deadline; await new Promise((later) => setTimeout(later, 25))) {
				const found = %s;
				if (found) { %s; return "done" }
			}
			return document.body.innerText;
		})()`, patience.Milliseconds(), step.await, step.then)
		var evaluated struct{ Result struct{ Value string } }
		f.call("script.evaluate", fmt.Sprintf(`{"expression": %q, "target": {"context": %q}, "awaitPromise": true}`, script, window), &evaluated)
		if evaluated.Result.Value != "done" {
			t.Fatalf("never true: %s\nThe page has: %.500s", step.await, evaluated.Result.Value)
		}
	}
}
