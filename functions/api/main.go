// Command api is the Lambda function that serves the calendar behind API Gateway.
package main

import (
	"fmt"
	"net/http"
	"os"
	"time"

	"twical/functions/api/gateway"
	"twical/functions/internal/host"
	"twical/shared/api"
	"twical/shared/twical"
)

// maxAge is well below the time between folds.
const maxAge = 30 * time.Second

func main() {
	host.Start(func(h *host.Host) (any, error) {
		worker := twical.NewWorker(h.Store(), twical.WorkerOptions{})
		options := api.Options{MaxAge: maxAge, Now: h.Clock()}
		handler := &tokenHandler{read: secretReader(h.AWS), build: func(t tokens) http.Handler {
			options.Token, options.WriteToken = t.read, t.write
			return api.New(worker, options)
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
