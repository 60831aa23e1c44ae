//go:build stack

package local

import (
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/aws/aws-lambda-go/events"
)

// signed passes for a signature with the stand-in gateway.
const signed = "AWS4-HMAC-SHA256 Credential=dummy"

// gateway stands in for API Gateway before the api function, with the template's routes, and returns
// its URL. On a route that needs IAM it vouches for any signed request: checking one is AWS's part.
func (e *emulator) gateway(t *testing.T, routes map[string]string) string {
	mux := http.NewServeMux()
	for key, authorization := range routes {
		mux.HandleFunc(strings.Replace(key, "$default", "/", 1), func(w http.ResponseWriter, r *http.Request) {
			var answer events.APIGatewayV2HTTPResponse
			body, err := e.try(gatewayEvent(r, key, authorization))
			if err == nil {
				err = json.Unmarshal(body, &answer)
			}
			if err != nil {
				t.Error(err)
				http.Error(w, err.Error(), http.StatusBadGateway)
				return
			}
			writeGatewayAnswer(w, answer)
		})
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

func gatewayEvent(r *http.Request, route, authorization string) []byte {
	body, _ := io.ReadAll(r.Body)
	request := events.APIGatewayV2HTTPRequest{
		Version: "2.0", RouteKey: route, RawPath: r.URL.EscapedPath(), RawQueryString: r.URL.RawQuery,
		Headers: map[string]string{}, Body: base64.StdEncoding.EncodeToString(body), IsBase64Encoded: true,
	}
	about := &request.RequestContext
	about.RouteKey, about.DomainName, about.HTTP.Method = route, "api.example", r.Method
	if authorization == "AWS_IAM" && strings.HasPrefix(r.Header.Get("Authorization"), signed) {
		about.Authorizer = &events.APIGatewayV2HTTPRequestContextAuthorizerDescription{
			IAM: &events.APIGatewayV2HTTPRequestContextAuthorizerIAMDescription{AccountID: account},
		}
	}
	for name, values := range r.Header {
		request.Headers[strings.ToLower(name)] = strings.Join(values, ",")
	}
	event, _ := json.Marshal(request)
	return event
}

func writeGatewayAnswer(w http.ResponseWriter, answer events.APIGatewayV2HTTPResponse) {
	for name, value := range answer.Headers {
		w.Header().Set(name, value)
	}
	w.WriteHeader(answer.StatusCode)
	var body io.Reader = strings.NewReader(answer.Body)
	if answer.IsBase64Encoded {
		body = base64.NewDecoder(base64.StdEncoding, body)
	}
	_, _ = io.Copy(w, body)
}
