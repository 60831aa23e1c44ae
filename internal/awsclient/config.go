// Package awsclient holds what every AWS client of the project shares: its configuration and the
// way it resends the part of a batch that a service left unprocessed.
package awsclient

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/ratelimit"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
)

// Parallel is the number of calls that one operation keeps in flight.
const Parallel = 16

const (
	maxAttempts   = 6
	maxPause      = 5 * time.Second
	answerTimeout = 20 * time.Second
)

// Load reads the standard AWS settings: the environment, then the profile in ~/.aws.
func Load(ctx context.Context) (aws.Config, error) {
	client := awshttp.NewBuildableClient().WithTransportOptions(func(t *http.Transport) {
		t.MaxIdleConnsPerHost = Parallel
		t.ResponseHeaderTimeout = answerTimeout
	})
	retryer := func() aws.Retryer {
		return retry.NewStandard(func(o *retry.StandardOptions) {
			o.MaxAttempts, o.MaxBackoff = maxAttempts, maxPause
			// The SDK's retry budget would run out in a burst of throttling, when retries help most.
			o.RateLimiter = ratelimit.None
		})
	}
	cfg, err := config.LoadDefaultConfig(ctx, config.WithHTTPClient(client), config.WithRetryer(retryer))
	if err != nil {
		return cfg, fmt.Errorf("reading the AWS settings: %w", err)
	}
	return cfg, nil
}

// LoadRegional is Load for a caller that cannot work without a region and credentials.
func LoadRegional(ctx context.Context) (aws.Config, error) {
	cfg, err := Load(ctx)
	if err != nil {
		return cfg, err
	}
	if cfg.Region == "" {
		return cfg, errors.New("no AWS region is set: set AWS_REGION, or run 'aws configure'")
	}
	if _, err := cfg.Credentials.Retrieve(ctx); err != nil {
		return cfg, fmt.Errorf("no AWS credentials: set AWS_PROFILE, or run 'aws configure' (%w)", err)
	}
	return cfg, nil
}
