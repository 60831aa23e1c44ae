// Package gateway puts an HTTP handler behind API Gateway.
package gateway

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"

	"github.com/aws/aws-lambda-go/events"
	"github.com/awslabs/aws-lambda-go-api-proxy/core"
	"github.com/awslabs/aws-lambda-go-api-proxy/httpadapter"

	"twical/shared/api"
)

// The events of an HTTP API, and what answers them.
type (
	Request  = events.APIGatewayV2HTTPRequest
	Response = events.APIGatewayV2HTTPResponse
	Function = func(context.Context, Request) (Response, error)
)

// Adapt makes handler answer the events of an HTTP API.
func Adapt(handler http.Handler) Function {
	adapter := httpadapter.NewV2(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The adapter splits a header at its commas, and Header.Get would see only the first part.
		for name, parts := range r.Header {
			r.Header.Set(name, strings.Join(parts, ", "))
		}
		handler.ServeHTTP(w, r)
	}))
	return func(ctx context.Context, event Request) (Response, error) {
		// The adapter logs an address that it cannot parse, and the address may hold the token.
		if _, err := url.Parse("https://host/" + event.RawPath + "?" + event.RawQueryString); err != nil {
			return refusal(http.StatusBadRequest, "the address is not URL-encoded")
		}
		return adapter.ProxyWithContext(ctx, event)
	}
}

// OnlyAuthorized refuses a request whose signature API Gateway did not check. When a stack changes to
// Access=iam, the function is updated before its route, and would be open to all in between.
func OnlyAuthorized(serve Function) Function {
	return func(ctx context.Context, event Request) (Response, error) {
		if event.RequestContext.Authorizer == nil {
			return refusal(http.StatusForbidden, "the request must be signed with AWS credentials")
		}
		return serve(ctx, event)
	}
}

// editRoute is the route of template.yaml that has an IAM permission of its own.
const editRoute = "PATCH /v1/events/{id}"

// CameByEditRoute reports whether API Gateway found that the caller may use the route for corrections.
func CameByEditRoute(r *http.Request) bool {
	gateway, _ := core.GetAPIGatewayV2ContextFromContext(r.Context())
	return gateway.RouteKey == editRoute && gateway.Authorizer != nil && gateway.Authorizer.IAM != nil
}

func refusal(status int, detail string) (Response, error) {
	body, err := json.Marshal(api.Problem{Title: http.StatusText(status), Status: status, Detail: detail})
	return Response{StatusCode: status, Headers: map[string]string{"Content-Type": "application/problem+json"}, Body: string(body)}, err
}
