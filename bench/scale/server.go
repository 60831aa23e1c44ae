//go:build linux

package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"

	"twical/bench/internal/process"
	"twical/shared/api"
	"twical/shared/calendar"
)

// server is a running `twical serve`, and its client.
type server struct {
	pid    int
	url    string
	client *http.Client
}

// serve runs `twical serve` on loopback while use runs. Anything that the server logs is an error.
func (b *bench) serve(ctx context.Context, dir string, use func(*server) error) error {
	cmd := exec.CommandContext(ctx, b.twical, "serve", "--data", dir, "--addr", "127.0.0.1:0")
	cmd.Env = append(cmd.Environ(), "TWICAL_SERVE_TOKEN=")
	pipe, err := cmd.StderrPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	log := bufio.NewReader(pipe)
	greeting, _ := log.ReadString('\n')
	logged := make(chan []byte, 1)
	go func() {
		rest, _ := io.ReadAll(log)
		logged <- rest
	}()
	transport := &http.Transport{MaxIdleConnsPerHost: 16}
	s := &server{pid: cmd.Process.Pid, client: &http.Client{Transport: transport, Timeout: time.Minute}}
	if _, err = fmt.Sscanf(greeting, "Serving on %s", &s.url); err != nil {
		err = fmt.Errorf("serve did not start: %s", greeting)
	} else {
		s.url = strings.TrimSuffix(s.url, "/")
		err = use(s)
	}
	transport.CloseIdleConnections()
	_ = cmd.Process.Signal(os.Interrupt) // if it has ended, Wait says how
	if rest := <-logged; len(rest) > 0 {
		err = errors.Join(err, fmt.Errorf("serve logged:\n%s", rest))
	}
	return errors.Join(err, cmd.Wait())
}

// call sends a GET, or a POST if there is a body, and returns the answer if that is a 200.
func (s *server) call(ctx context.Context, target string, body []byte) ([]byte, error) {
	method := http.MethodGet
	if body != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, s.url+target, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s %s: %s: %s", method, target, response.Status, answer)
	}
	return answer, err
}

// add fails unless the server accepts every post.
func (s *server) add(ctx context.Context, lines []byte, posts int) error {
	receipt, err := decode[api.Receipt](s.call(ctx, "/v1/posts", lines))
	if err == nil && receipt.Accepted != posts {
		err = fmt.Errorf("sent %d posts, and got %+v", posts, receipt)
	}
	return err
}

func (s *server) status(ctx context.Context) (calendar.Status, error) {
	return decode[calendar.Status](s.call(ctx, "/v1/status", nil))
}

// catchUp waits until the calendar has the newest post and none waits.
func (s *server) catchUp(ctx context.Context, newest time.Time) (calendar.Status, error) {
	const patience = 5 * time.Minute
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if status, err := s.status(ctx); err != nil || status.Backlog == 0 && !status.NewestPost.Before(newest) {
			return status, err
		}
	}
	return calendar.Status{}, fmt.Errorf("the calendar is still behind after %v", patience)
}

func decode[T any](answer []byte, err error) (value T, _ error) {
	if err == nil {
		err = json.Unmarshal(answer, &value)
	}
	return value, err
}

// rest waits until the server uses almost no CPU time.
func (s *server) rest() error {
	const look = 250 * time.Millisecond
	for {
		c, err := process.During(s.pid, func() error { time.Sleep(look); return nil })
		if err != nil || c.CPU < look/100 {
			return err
		}
	}
}
