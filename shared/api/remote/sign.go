package remote

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"time"

	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"

	"twical/internal/awsclient"
)

// authorize adds to a request what shows who sends it.
type authorize func(r *http.Request, body []byte) error

func bearer(token string) authorize {
	return func(r *http.Request, _ []byte) error {
		r.Header.Set("Authorization", "Bearer "+token)
		return nil
	}
}

// signer signs for API Gateway with the user's AWS credentials, or says why it cannot.
func signer(ctx context.Context, host string) (authorize, error) {
	cfg, err := awsclient.Load(ctx)
	if err != nil {
		return nil, err
	}
	region := cfg.Region
	if match := regexp.MustCompile(`\.execute-api\.([a-z0-9-]+)\.`).FindStringSubmatch(host); match != nil {
		region = match[1]
	}
	if region == "" {
		return nil, errors.New("the address names no region, and AWS_REGION is not set")
	}
	if _, err := cfg.Credentials.Retrieve(ctx); err != nil {
		return nil, errors.Join(errors.New("no AWS credentials: set AWS_PROFILE, or run 'aws configure'"), err)
	}
	sigv4 := v4.NewSigner()
	return func(r *http.Request, body []byte) error {
		// The provider keeps the credentials, and renews them when they expire.
		credentials, err := cfg.Credentials.Retrieve(r.Context())
		if err != nil {
			return err
		}
		return sigv4.SignHTTP(r.Context(), credentials, r, fmt.Sprintf("%x", sha256.Sum256(body)), "execute-api", region, time.Now())
	}, nil
}
