package aws

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"

	"twical/internal/awsclient/awstest"
	"twical/shared/store"
)

// These tests cover the answers that AWS documents and moto never gives.
// The contract suite runs on moto in infra/local.

// exchange is one expected call: text that its body must and must not have, and the answer.
type exchange struct {
	has, lacks string
	status     int
	answer     string
}

func script(t *testing.T, exchanges ...exchange) aws.Config {
	queue := make(chan exchange, len(exchanges))
	for _, e := range exchanges {
		queue <- e
	}
	close(queue)
	t.Cleanup(func() {
		if len(queue) > 0 {
			t.Errorf("%d calls were never made", len(queue))
		}
	})
	return awstest.Serve(t, func(w http.ResponseWriter, r *http.Request) {
		data, _ := io.ReadAll(r.Body)
		body := string(data)
		e, ok := <-queue
		if !ok || !strings.Contains(body, e.has) || (e.lacks != "" && strings.Contains(body, e.lacks)) {
			t.Errorf("unexpected call %s", body)
			e.status = http.StatusBadRequest
		}
		w.WriteHeader(e.status)
		io.WriteString(w, e.answer)
	})
}

var twoKeys = []store.Key{{Group: "g", Name: "first"}, {Group: "g", Name: "second"}}

const secondKey = `{"pk":{"S":"g"},"sk":{"S":"second"}}`

func stored(name string) string {
	return `{"pk":{"S":"g"},"sk":{"S":"` + name + `"},"ver":{"N":"7"},"val":{"B":"eA=="}}`
}

func TestGetAsksAgainForUnprocessedKeys(t *testing.T) {
	table := NewTable(script(t,
		exchange{"first", "", 200, `{"Responses":{"t":[` + stored("first") + `]},"UnprocessedKeys":{"t":{"Keys":[` + secondKey + `]}}}`},
		exchange{`"ConsistentRead":true`, "first", 200, `{"Responses":{"t":[` + stored("second") + `]}}`},
	), "t")
	items, err := table.Get(t.Context(), twoKeys...)
	if err != nil || len(items) != 2 || items[1].Key != twoKeys[1] || items[1].Version != 7 || string(items[1].Value) != "x" {
		t.Errorf("got %v, %v", items, err)
	}
}

func TestDeleteResendsUnprocessedItems(t *testing.T) {
	table := NewTable(script(t,
		exchange{"first", "", 200, `{"UnprocessedItems":{"t":[{"DeleteRequest":{"Key":` + secondKey + `}}]}}`},
		exchange{"second", "first", 200, `{"UnprocessedItems":{}}`},
	), "t")
	if err := table.Delete(t.Context(), twoKeys...); err != nil {
		t.Error(err)
	}
}

func TestQueryFollowsAnEmptyPage(t *testing.T) {
	table := NewTable(script(t,
		exchange{`"ConsistentRead":true`, "ExclusiveStartKey", 200, `{"Items":[],"LastEvaluatedKey":` + secondKey + `}`},
		exchange{"second", "", 200, `{"Items":[` + stored("third") + `]}`},
	), "t")
	if items, err := table.Query(t.Context(), store.Range{Group: "g"}); err != nil || len(items) != 1 {
		t.Errorf("got %v, %v", items, err)
	}
}

func TestAForeignItemIsAnError(t *testing.T) {
	table := NewTable(script(t, exchange{"", "", 200, `{"Items":[` + secondKey + `]}`}), "t")
	if _, err := table.Query(t.Context(), store.Range{Group: "g"}); err == nil || !strings.Contains(err.Error(), "did not write") {
		t.Errorf("got %v", err)
	}
}

func s3Error(status int, code string) exchange {
	return exchange{status: status, answer: fmt.Sprintf("<Error><Code>%s</Code></Error>", code)}
}

func TestOnlyAMissingObjectIsNotFound(t *testing.T) {
	// A fold that took a refusal for a missing manifest would start its counts again from nothing.
	bucket := NewBucket(script(t, s3Error(403, "AccessDenied"), s3Error(404, "NoSuchBucket"), s3Error(404, "NoSuchKey")), "b")
	for i, missing := range []bool{false, false, true} {
		if _, _, err := bucket.Get(t.Context(), "manifest"); err == nil || errors.Is(err, store.ErrNotFound) != missing {
			t.Errorf("answer %d: got %v", i, err)
		}
	}
}

func TestARaceInFlightIsAConflict(t *testing.T) {
	bucket := NewBucket(script(t, s3Error(409, "ConditionalRequestConflict")), "b")
	if _, err := bucket.Swap(t.Context(), store.Object{Name: "manifest", Data: []byte("x")}, `"old"`); !errors.Is(err, store.ErrConflict) {
		t.Errorf("got %v", err)
	}
}

func TestAnObjectThatWasNotDeletedIsAnError(t *testing.T) {
	answer := "<DeleteResult><Error><Key>text</Key><Code>AccessDenied</Code></Error></DeleteResult>"
	bucket := NewBucket(script(t, exchange{"text", "", 200, answer}), "b")
	if err := bucket.Delete(t.Context(), "text"); err == nil || !strings.Contains(err.Error(), "AccessDenied") {
		t.Errorf("got %v", err)
	}
}

// The template declares AWS_ENDPOINT_URL as empty, so that sam local can set it.
func TestAnEmptyEndpointMeansAWSItself(t *testing.T) {
	cfg := awstest.Use(t, "")
	if o := NewBucket(cfg, "b").client.Options(); o.BaseEndpoint != nil || o.UsePathStyle {
		t.Error("the bucket has an endpoint of its own")
	}
	if NewTable(cfg, "t").client.Options().BaseEndpoint != nil {
		t.Error("the table has an endpoint of its own")
	}
}
