// Package awstest keeps a test's AWS clients on loopback, away from the user's own account.
package awstest

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"

	"twical/internal/awsclient"
)

// The region of every test, and the access key that Use sets.
const (
	Region    = "us-east-1"
	AccessKey = "dummy"
)

// Env returns the variables that send a client to endpoint, with dummy keys.
func Env(endpoint, accessKey string) []string {
	return []string{
		"AWS_ENDPOINT_URL=" + endpoint, "AWS_REGION=" + Region, "AWS_EC2_METADATA_DISABLED=true",
		"AWS_ACCESS_KEY_ID=" + accessKey, "AWS_SECRET_ACCESS_KEY=dummy",
		"AWS_CONFIG_FILE=" + os.DevNull, "AWS_SHARED_CREDENTIALS_FILE=" + os.DevNull,
	}
}

// Use replaces the AWS variables with Env for the rest of the test, and returns what they load.
func Use(t testing.TB, endpoint string) aws.Config {
	t.Helper()
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "AWS_") {
			t.Setenv(name, "") // so that it comes back
			os.Unsetenv(name)
		}
	}
	for _, variable := range Env(endpoint, AccessKey) {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	cfg, err := awsclient.Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

// Serve answers all of a test's AWS calls with handler.
func Serve(t testing.TB, handler http.HandlerFunc) aws.Config {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return Use(t, server.URL)
}
