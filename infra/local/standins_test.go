//go:build stack

package local

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"

	"twical/internal/awsclient/awstest"
	"twical/shared/store"
	awsstore "twical/shared/store/aws"
)

const root = "../.."

var (
	binaries string // a folder with twical and each function, built for this machine
	motoURL  string
)

func TestMain(m *testing.M) {
	if os.Getenv("__SAM_CLI_APP_DIR") == "" {
		log.Fatal("run these tests with infra/local/test, which installs their tools")
	}
	if err := runWithStandIns(m); err != nil {
		log.Fatal(err)
	}
}

func runWithStandIns(m *testing.M) (err error) {
	if binaries, err = os.MkdirTemp("", "twical-stack"); err != nil {
		return err
	}
	defer os.RemoveAll(binaries)
	build := exec.Command("go", "build", "-o", binaries+"/", "./cmd/twical", "./functions/...")
	build.Dir = root
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	address := freeAddress()
	host, port, _ := net.SplitHostPort(address)
	moto, err := startServer(address, os.Environ(), "moto_server", "--host", host, "--port", port)
	if err != nil {
		return err
	}
	defer moto.stop()
	motoURL = "http://" + address
	m.Run()
	return nil
}

func freeAddress() string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// server is a stand-in's process, with all that it has printed.
type server struct {
	cmd    *exec.Cmd
	mu     sync.Mutex
	output bytes.Buffer
}

// startServer returns once the program listens on address.
func startServer(address string, env []string, program string, args ...string) (*server, error) {
	s := &server{cmd: exec.Command(program, args...)}
	s.cmd.Env, s.cmd.Stdout, s.cmd.Stderr, s.cmd.WaitDelay = env, s, s, time.Second
	if err := s.cmd.Start(); err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline); time.Sleep(25 * time.Millisecond) {
		if conn, err := net.Dial("tcp", address); err == nil {
			return s, conn.Close()
		}
	}
	s.stop()
	return nil, fmt.Errorf("%s did not start:\n%s", program, s.log())
}

func (s *server) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.output.Write(p)
}

func (s *server) log() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.output.String()
}

// stop ends the process. The emulator ends its function in turn.
func (s *server) stop() {
	_ = s.cmd.Process.Signal(syscall.SIGTERM)
	kill := time.AfterFunc(5*time.Second, func() { _ = s.cmd.Process.Kill() })
	defer kill.Stop()
	_ = s.cmd.Wait()
}

// stack is a deployment of template.yaml, as deploy.py reads it back from moto.
type stack struct {
	name      string
	gate      *gate
	aws       aws.Config
	Outputs   map[string]string
	Functions map[string]*function
	Routes    map[string]string // the type of authorization, by route key
}

// function is a Lambda function as the template describes it.
type function struct {
	CodeURI             string
	Variables           map[string]string
	Timeout, MemorySize int
	Statements          []statement
	Mappings            []struct{ EventSourceArn, StartingPosition string }
	ScheduledEvents     []string
}

func deploy(t testing.TB, name string, parameters ...string) *stack {
	t.Helper()
	awstest.Use(t, motoURL)
	t.Setenv("AWS_DEFAULT_REGION", awstest.Region)
	s := &stack{name: name}
	description := output(t, exec.Command("python", append([]string{"deploy.py", name}, parameters...)...))
	must(t, json.Unmarshal(description, s))
	s.gate = openGate(t, s.Functions)
	s.aws = awstest.Use(t, s.gate.url)
	return s
}

func (s *stack) store() store.Store {
	return store.Store{
		Table:  awsstore.NewTable(s.aws, s.Outputs["TableName"]),
		Bucket: awsstore.NewBucket(s.aws, s.Outputs["BucketName"]),
	}
}

// twical runs the command as a user who has every right, and returns what it prints.
func (s *stack) twical(t *testing.T, args ...string) []byte {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, filepath.Join(binaries, "twical"), args...)
	cmd.Env = awstest.Env(s.gate.url, awstest.AccessKey)
	return output(t, cmd)
}

func output(t testing.TB, cmd *exec.Cmd) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", strings.Join(cmd.Args, " "), err, &stderr)
	}
	return stdout
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
