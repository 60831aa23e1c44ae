// Command api is the Lambda function that serves the calendar behind API Gateway.
package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"time"

	"twical/functions/api/gateway"
	"twical/functions/internal/host"
	"twical/internal/pipeline/desk"
	"twical/shared/api"
)

// maxAge is well below the time between folds.
const maxAge = 30 * time.Second

func main() {
	host.Start(func(h *host.Host) (any, error) {
		reader := desk.Open(h.Store())
		reader.Backlog = reusedFor(time.Minute, reader.Backlog)
		options := api.Options{MaxAge: maxAge, Now: h.Clock()}
		handler := &tokenHandler{read: secretReader(h.AWS), build: func(t tokens) http.Handler {
			options.Token, options.WriteToken = t.read, t.write
			return api.New(reader, options)
		}}
		handler.secrets.write = os.Getenv("TWICAL_WRITE_TOKEN_SECRET")
		serve := gateway.Adapt(handler)
		switch access := h.Text("TWICAL_ACCESS"); access {
		case "iam":
			options.MayEdit = gateway.CameByEditRoute
			if h.AWS.BaseEndpoint == nil { // over stand-ins, nothing checks signatures
				serve = gateway.OnlyAuthorized(serve)
			}
		case "public":
			options.Public = true
		case "token":
			handler.secrets.read = h.Text("TWICAL_TOKEN_SECRET")
		default:
			return nil, fmt.Errorf("TWICAL_ACCESS is iam, token or public, not %q", access)
		}
		return serve, nil
	})
}

type backlogCounter = func(ctx context.Context, partitions int) (int, error)

// reusedFor keeps a count of the backlog for a while. Most requests ask for the status, and DynamoDB
// bills the count by the deltas' size. Lambda makes one call at a time.
func reusedFor(life time.Duration, count backlogCounter) backlogCounter {
	var deltas int
	var expires time.Time
	return func(ctx context.Context, partitions int) (_ int, err error) {
		if now := wallClock(); !now.Before(expires) {
			if deltas, err = count(ctx, partitions); err == nil {
				expires = now.Add(life)
			}
		}
		return deltas, err
	}
}

// wallClock has no monotonic reading, which need not advance while Lambda freezes the process.
func wallClock() time.Time { return time.Now().Round(0) }
