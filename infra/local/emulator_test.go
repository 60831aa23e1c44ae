//go:build stack

package local

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"twical/internal/awsclient/awstest"
)

// emulator runs one function's binary under AWS's runtime interface emulator.
type emulator struct {
	*server
	url     string
	codeURI string
	calling sync.Mutex // two calls at once crash the emulator
}

// emulate gives the function only the variables that the template and Lambda give it.
// Its access key is its name, by which the gate knows whose rights to apply.
func emulate(t testing.TB, name string, f *function, endpoint string) *emulator {
	t.Helper()
	var env []string
	for key, value := range f.Variables {
		env = append(env, key+"="+value)
	}
	env = append(env, awstest.Env(endpoint, name)...)
	env = append(env, "AWS_LAMBDA_LOG_FORMAT=JSON",
		fmt.Sprint("AWS_LAMBDA_FUNCTION_TIMEOUT=", f.Timeout), fmt.Sprint("AWS_LAMBDA_FUNCTION_MEMORY_SIZE=", f.MemorySize))

	bootstrap := filepath.Join(t.TempDir(), "bootstrap")
	must(t, os.Symlink(filepath.Join(binaries, filepath.Base(f.CodeURI)), bootstrap))
	address := freeAddress()
	s, err := startServer(address, env, "aws-lambda-rie", "--log-level", "error",
		"--runtime-interface-emulator-address", address, "--runtime-api-address", freeAddress(), bootstrap)
	must(t, err)
	t.Cleanup(func() {
		s.stop()
		if t.Failed() {
			log := s.log()
			t.Logf("the end of %s's log:\n%s", name, log[max(0, len(log)-2000):])
		}
	})
	return &emulator{server: s, url: "http://" + address + "/2015-03-31/functions/function/invocations", codeURI: f.CodeURI}
}

func (s *stack) emulate(t *testing.T, name string) *emulator {
	t.Helper()
	if s.Functions[name] == nil {
		t.Fatalf("the stack has no %s", name)
	}
	return emulate(t, name, s.Functions[name], s.gate.url)
}

// try invokes the function. The emulator answers 200 even to a failure, so the body decides.
func (e *emulator) try(event []byte) ([]byte, error) {
	e.calling.Lock()
	defer e.calling.Unlock()
	response, err := http.Post(e.url, "application/json", bytes.NewReader(event))
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && (!json.Valid(body) || gjson.GetBytes(body, "errorType").Exists()) {
		err = fmt.Errorf("%s failed: %s", e.codeURI, body)
	}
	return body, err
}

func (e *emulator) invoke(t testing.TB, event []byte) []byte {
	t.Helper()
	body, err := e.try(event)
	must(t, err)
	return body
}

func (e *emulator) sampleEvent(t testing.TB) []byte {
	t.Helper()
	event, err := os.ReadFile(filepath.Join(root, e.codeURI, "event.json"))
	must(t, err)
	return event
}
