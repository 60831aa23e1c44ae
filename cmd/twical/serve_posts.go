package main

import (
	"bytes"
	"context"
	"fmt"
	"net/http"

	"github.com/spf13/cobra"

	"twical/shared/api"
	"twical/shared/twical"
)

// maxReceiptProblems keeps the answer to a body of bad records short.
const maxReceiptProblems = 20

// postAdder returns what POST /v1/posts does with a body.
func (f *serveFlags) postAdder(cmd *cobra.Command, s *twical.Store) (func(context.Context, []byte) (api.Receipt, error), error) {
	// A successful answer promises that the posts are kept, so it needs a store. The sample is only for trying things out.
	if !f.store.chosen() && !f.sample {
		return func(context.Context, []byte) (api.Receipt, error) {
			return api.Receipt{}, api.Refuse(http.StatusConflict, "this server stores nothing; start it with --data DIR")
		}, nil
	}
	reading, err := f.input.options(cmd)
	reading.Strict, reading.Upload = false, true
	return func(ctx context.Context, body []byte) (api.Receipt, error) { return addBody(ctx, s, reading, body) }, err
}

func addBody(ctx context.Context, s *twical.Store, reading twical.ReadOptions, body []byte) (receipt api.Receipt, err error) {
	reading.Report = func(p twical.Problem) {
		if len(receipt.Problems) < maxReceiptProblems {
			receipt.Problems = append(receipt.Problems, p.Error())
		} else if p.Fatal { // always report this one, since the counts do not show that reading stopped
			receipt.Problems[maxReceiptProblems-1] = p.Error()
		}
	}
	summary, err := s.Queue(ctx, twical.Input{Files: []twical.File{{Name: "body", Reader: bytes.NewReader(body)}}, ReadOptions: reading})
	refused := summary.Refused
	if refused > 0 {
		receipt.Problems = append(receipt.Problems, fmt.Sprintf("%d dated more than a day ahead", refused))
	}
	receipt.Accepted, receipt.Skipped = summary.Posts+summary.Deletes+summary.Unmatched-refused, summary.Skipped+refused
	return receipt, err
}
