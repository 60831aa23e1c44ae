package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
)

const (
	// tokenLife is how long a token that was replaced may still be accepted.
	tokenLife     = 5 * time.Minute
	minTokenBytes = 20
)

// tokens are the API's two tokens, or the secrets that hold them. One that the stack lacks is empty.
type tokens struct{ read, write string }

// tokenHandler serves with the stack's current tokens, and serves nothing while one is unusable.
// Lambda calls it one request at a time.
type tokenHandler struct {
	secrets tokens
	read    func(ctx context.Context, secret string) (token string, err error)
	build   func(tokens) http.Handler

	current http.Handler
	expires time.Time
}

func (h *tokenHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Round drops the monotonic clock, which need not advance while Lambda freezes the process.
	if now := time.Now().Round(0); !now.Before(h.expires) {
		read, readErr := h.token(r.Context(), h.secrets.read)
		write, writeErr := h.token(r.Context(), h.secrets.write)
		err := cmp.Or(readErr, writeErr)
		if write != "" && write == read {
			err = errors.New("the write token is the readers' token")
		}
		if err != nil {
			slog.ErrorContext(r.Context(), "the API's token is unusable", "error", err)
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		h.current, h.expires = h.build(tokens{read, write}), now.Add(tokenLife)
	}
	h.current.ServeHTTP(w, r)
}

func (h *tokenHandler) token(ctx context.Context, secret string) (string, error) {
	if secret == "" {
		return "", nil
	}
	token, err := h.read(ctx, secret)
	if err == nil && len(token) < minTokenBytes {
		err = fmt.Errorf("%s has fewer than %d characters", secret, minTokenBytes)
	}
	return token, err
}

func secretReader(cfg aws.Config) func(context.Context, string) (string, error) {
	client := secretsmanager.NewFromConfig(cfg)
	return func(ctx context.Context, secret string) (string, error) {
		out, err := client.GetSecretValue(ctx, &secretsmanager.GetSecretValueInput{SecretId: &secret})
		if err != nil {
			return "", err
		}
		return aws.ToString(out.SecretString), nil
	}
}
