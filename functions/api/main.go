// Command api is the Lambda function that serves the calendar behind API Gateway.
package main

import (
	"fmt"
	"net/http"
	"os"
	"time"
	_ "time/tzdata" // the runtime need not have a zone database

	"twical/functions/api/gateway"
	"twical/functions/internal/host"
	"twical/internal/pipeline/desk"
	"twical/shared/api"
)

// maxAge is half of the time between folds.
const maxAge = 30 * time.Second

func main() {
	host.Start(func(h *host.Host) (any, error) {
		zone, err := time.LoadLocation(os.Getenv("TWICAL_ZONE"))
		if err != nil {
			return nil, fmt.Errorf("the stack's parameter Zone: %w", err)
		}
		reader := desk.Open(h.Store())
		options := api.Options{MaxAge: maxAge, Now: func() time.Time { return time.Now().In(zone) }}
		switch access := h.Text("TWICAL_ACCESS"); access {
		case "iam":
			serve := gateway.Adapt(api.New(reader, options))
			if h.AWS.BaseEndpoint != nil {
				return serve, nil // over stand-ins, nothing checks signatures
			}
			return gateway.OnlyAuthorized(serve), nil
		case "public":
			options.Public = true
			return gateway.Adapt(api.New(reader, options)), nil
		case "token":
			return gateway.Adapt(&tokenHandler{
				read: secretReader(h.AWS, h.Text("TWICAL_TOKEN_SECRET")),
				build: func(token string) http.Handler {
					options.Token = token
					return api.New(reader, options)
				},
			}), nil
		default:
			return nil, fmt.Errorf("TWICAL_ACCESS is iam, token or public, not %q", access)
		}
	})
}
