package twical_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"twical/shared/twical"
)

func TestKeepFreshDeliversAlerts(t *testing.T) {
	ctx, arrived := context.WithTimeout(t.Context(), 5*time.Minute)
	defer arrived()
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), "Blue Atlas") {
			arrived()
		}
	}))
	defer receiver.Close()
	var posts []twical.Post
	for i, text := range []string{"So glad that Blue Atlas releases Paper Moons", "Cannot wait to see Blue Atlas play", "I hear Blue Atlas will perform the whole album"} {
		posts = append(posts, twical.Post{ID: fmt.Sprint(i), User: fmt.Sprint("fan", i), CreatedAt: tuesday, Text: text + " tomorrow"})
	}
	s, err := twical.OpenTemporary(twical.Options{})
	if err == nil {
		_, err = s.AddAlert(ctx, "all", url.Values{"min_confidence": {"0"}, "from": {"2026-03-01"}}, receiver.URL)
	}
	if err != nil {
		t.Fatal(err)
	}
	err = s.KeepFresh(ctx, func(err error) { t.Error(err) }, func(ctx context.Context) error {
		if _, err := s.Queue(t.Context(), twical.Posts(posts...)); err != nil {
			return err
		}
		<-ctx.Done()
		return ctx.Err()
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("no alert came: %v", err)
	}
}
