package aws

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/aws/smithy-go"

	"twical/internal/awsclient"
	"twical/shared/store"
)

// maxBatchDelete is the most objects that S3 deletes in one call.
const maxBatchDelete = 1000

// Bucket is a store.Bucket on S3. Tags are ETags.
type Bucket struct {
	client *s3.Client
	name   string
}

// Get implements store.Bucket. Without the right s3:ListBucket, S3 reports a missing object as
// access denied, which is not ErrNotFound.
func (b *Bucket) Get(ctx context.Context, name string) ([]byte, string, error) {
	out, err := b.client.GetObject(ctx, &s3.GetObjectInput{Bucket: &b.name, Key: &name})
	if hasCode(err, "NoSuchKey") {
		return nil, "", store.ErrNotFound
	}
	if err != nil {
		return nil, "", b.wrap(name, err)
	}
	defer out.Body.Close()
	data := bytes.NewBuffer(make([]byte, 0, max(0, aws.ToInt64(out.ContentLength))+bytes.MinRead))
	if _, err := data.ReadFrom(out.Body); err != nil {
		return nil, "", b.wrap(name, err)
	}
	return data.Bytes(), aws.ToString(out.ETag), nil
}

// Put implements store.Bucket.
func (b *Bucket) Put(ctx context.Context, objects ...store.Object) error {
	return awsclient.Each(ctx, slices.Values(objects), func(ctx context.Context, object store.Object) error {
		_, err := b.client.PutObject(ctx, b.putInput(object))
		return b.wrap(object.Name, err)
	})
}

// Swap implements store.Bucket.
func (b *Bucket) Swap(ctx context.Context, object store.Object, oldTag string) (string, error) {
	in := b.putInput(object)
	if oldTag == "" {
		in.IfNoneMatch = aws.String("*")
	} else {
		in.IfMatch = &oldTag
	}
	out, err := b.client.PutObject(ctx, in)
	// 412: the condition failed. 409: another write was in flight. 404: the object is gone.
	if hasCode(err, "PreconditionFailed", "ConditionalRequestConflict", "NoSuchKey") {
		return "", store.ErrConflict
	}
	if err != nil {
		return "", b.wrap(object.Name, err)
	}
	return aws.ToString(out.ETag), nil
}

func (b *Bucket) putInput(object store.Object) *s3.PutObjectInput {
	return &s3.PutObjectInput{Bucket: &b.name, Key: &object.Name, Body: bytes.NewReader(object.Data)}
}

// List implements store.Bucket.
func (b *Bucket) List(ctx context.Context, prefix string) ([]string, error) {
	var names []string
	pages := s3.NewListObjectsV2Paginator(b.client, &s3.ListObjectsV2Input{Bucket: &b.name, Prefix: &prefix})
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, b.wrap(prefix, err)
		}
		for _, object := range page.Contents {
			names = append(names, aws.ToString(object.Key))
		}
	}
	return names, nil
}

// Delete implements store.Bucket.
func (b *Bucket) Delete(ctx context.Context, names ...string) error {
	return awsclient.Each(ctx, slices.Chunk(names, maxBatchDelete), func(ctx context.Context, batch []string) error {
		request := &types.Delete{Quiet: aws.Bool(true)}
		for _, name := range batch {
			request.Objects = append(request.Objects, types.ObjectIdentifier{Key: &name})
		}
		out, err := b.client.DeleteObjects(ctx, &s3.DeleteObjectsInput{Bucket: &b.name, Delete: request})
		if err != nil {
			return b.wrap(batch[0], err)
		}
		// A refusal of single objects comes inside a successful answer.
		if len(out.Errors) > 0 {
			first := out.Errors[0]
			return b.wrap(aws.ToString(first.Key), fmt.Errorf("not deleted: %s: %s", aws.ToString(first.Code), aws.ToString(first.Message)))
		}
		return nil
	})
}

func (b *Bucket) wrap(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("s3://%s/%s: %w", b.name, name, err)
}

func hasCode(err error, codes ...string) bool {
	apiErr, ok := errors.AsType[smithy.APIError](err)
	return ok && slices.Contains(codes, apiErr.ErrorCode())
}
