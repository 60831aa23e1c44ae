package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"

	"github.com/spf13/cobra"

	"twical/internal/input"
	"twical/internal/nlp/docjson"
	"twical/shared/api"
	"twical/shared/post"
)

// maxReceiptProblems keeps the answer to a body of bad records short.
const maxReceiptProblems = 20

// postAdder returns what POST /v1/posts does with a body.
func (f *serveFlags) postAdder(cmd *cobra.Command, sink *storeSink) (func(context.Context, []byte) (api.Receipt, error), error) {
	// The sample's server is a playground. Elsewhere, an answer promises that the posts are kept.
	if !f.store.chosen() && !f.sample {
		return func(context.Context, []byte) (api.Receipt, error) {
			return api.Receipt{}, api.Refuse(http.StatusConflict, "this server stores nothing; start it with --data DIR")
		}, nil
	}
	reading, err := f.input.options(cmd)
	reading.Strict = false
	return func(ctx context.Context, body []byte) (api.Receipt, error) { return addBody(ctx, sink, reading, body) }, err
}

func addBody(ctx context.Context, sink *storeSink, reading input.Options, body []byte) (receipt api.Receipt, err error) {
	reading.Report = func(p input.Problem) {
		if len(receipt.Problems) < maxReceiptProblems {
			receipt.Problems = append(receipt.Problems, p.Error())
		} else if p.Fatal { // no count shows that the rest of the body was not read
			receipt.Problems[maxReceiptProblems-1] = p.Error()
		}
	}
	newWorker := func() func([]post.Post) (refused int, err error) {
		return func(posts []post.Post) (int, error) {
			tally, err := sink.add(ctx, posts, 0)
			return tally.Refused, err
		}
	}
	refused := 0
	summary, err := input.Read(ctx, []input.File{{Name: "body", Reader: bytes.NewReader(body)}}, reading, newWorker,
		func(n int) error { refused += n; return nil })
	if err == nil && summary.Skipped > 0 {
		_, err = sink.add(ctx, nil, summary.Skipped)
	}
	if refused > 0 {
		receipt.Problems = append(receipt.Problems, fmt.Sprintf("%d dated more than a day ahead", refused))
	}
	receipt.Accepted, receipt.Skipped = summary.Posts+summary.Deletes+summary.Unmatched-refused, summary.Skipped+refused
	return receipt, err
}

// pasteBox returns what POST /v1/tag does with a post. People type slowly, so one tagger will do.
func (f *serveFlags) pasteBox() (func(*post.Post) (json.RawMessage, error), error) {
	newTagger, err := f.tagger.open()
	if err != nil {
		return nil, err
	}
	var turn sync.Mutex
	tagger := newTagger()
	return func(p *post.Post) (json.RawMessage, error) {
		turn.Lock()
		defer turn.Unlock()
		return new(docjson.Encoder).Append(nil, tagger.Tag(p)), nil
	}, nil
}
