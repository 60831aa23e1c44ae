package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"twical/internal/deployment"
	"twical/shared/post"
)

// streamFlags are the flags of ingest that send posts to a deployment.
type streamFlags struct {
	name      string
	aggregate bool
}

// register must be called after the store's flags are registered, since it refers to them.
func (f *streamFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.name, "stream", "", "send the posts to the Kinesis stream `NAME`, a deployment's output StreamName")
	cmd.Flags().BoolVar(&f.aggregate, "aggregate", false, "pack many posts into each Kinesis record, which is faster and cheaper")
	cmd.MarkFlagsMutuallyExclusive("data", "stream", "stack")
	cmd.MarkFlagsMutuallyExclusive("data", "aggregate")
}

// sendToStream passes the posts on untagged: the deployment does the rest.
func (f *ingestFlags) sendToStream(cmd *cobra.Command, in *postInput, feed *liveFeed) error {
	if f.tagger.models != "" {
		return usagef("--models is for a local store: a deployment tags with the models that it was built with")
	}
	if f.tagger.dayFirst {
		cmd.PrintErrln("twical: --day-first applies to the files' time stamps alone; the stack's parameter DayFirst reads dates in the text")
	}
	ctx := cmd.Context()
	producer, err := deployment.OpenStream(ctx, f.stream.name, f.store.stack)
	if err != nil {
		return err
	}
	producer.Aggregate = f.stream.aggregate
	send := func(ctx context.Context, posts []post.Post) error {
		giveZone(posts, in.opts.Zone)
		return producer.Send(ctx, posts)
	}
	if feed != nil {
		err = feed.forward(ctx, producer.Stream, send)
	} else {
		// Sending in input order keeps out the posts after a bad record, under --strict.
		err = in.recordRead(in.input().Each(ctx, func(posts []post.Post) error { return send(ctx, posts) }))
	}
	if err != nil {
		return err
	}
	return in.finish()
}

// giveZone writes the offset of --tz into the posts that carry none. Otherwise the stack would use its own zone.
func giveZone(posts []post.Post, zone *time.Location) {
	for i := 0; zone != nil && i < len(posts); i++ {
		_, offset := posts[i].WrittenAt(zone).Zone()
		posts[i].UTCOffset, posts[i].HasOffset = int32(offset), true
	}
}
