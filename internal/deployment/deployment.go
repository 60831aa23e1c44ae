// Package deployment finds the parts of a deployed stack from the stack's name.
package deployment

import (
	"context"
	"errors"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/smithy-go"

	"twical/internal/alert"
	"twical/internal/alert/topic"
	"twical/internal/awsclient"
	"twical/internal/kinesis"
	"twical/shared/store"
	awsstore "twical/shared/store/aws"
)

// Deployment is a stack made from template.yaml, reached with the user's AWS credentials.
type Deployment struct {
	Store         store.Store
	FailedBatches store.Bucket
	Stream        *kinesis.Producer
	// AlertTopic is nil in a stack of a release that had no alerts.
	AlertTopic alert.Sender
}

// Open reads the outputs of the CloudFormation stack of that name.
func Open(ctx context.Context, stack string) (*Deployment, error) {
	cfg, err := awsclient.LoadRegional(ctx)
	if err != nil {
		return nil, err
	}
	out, err := cloudformation.NewFromConfig(cfg).DescribeStacks(ctx, &cloudformation.DescribeStacksInput{StackName: &stack})
	if refusal, ok := errors.AsType[smithy.APIError](err); ok && refusal.ErrorCode() == "ValidationError" {
		return nil, fmt.Errorf("this account has no stack %q in %s: check the name and AWS_REGION", stack, cfg.Region)
	}
	if err != nil {
		return nil, fmt.Errorf("stack %s: %w", stack, err)
	}
	outputs := map[string]string{}
	for _, found := range out.Stacks {
		for _, output := range found.Outputs {
			outputs[aws.ToString(output.OutputKey)] = aws.ToString(output.OutputValue)
		}
	}
	output := func(key string) string {
		if outputs[key] == "" {
			err = fmt.Errorf("stack %s has no output %s: it is still deploying, or it is not twical's", stack, key)
		}
		return outputs[key]
	}
	d := &Deployment{
		Store: store.Store{
			Table:  awsstore.NewTable(cfg, output("TableName")),
			Bucket: awsstore.NewBucket(cfg, output("BucketName")),
		},
		FailedBatches: awsstore.NewBucket(cfg, output("FailedBatchBucketName")),
		Stream:        kinesis.NewProducer(cfg, output("StreamName")),
	}
	if err != nil {
		return nil, err
	}
	if arn := outputs["AlertTopic"]; arn != "" {
		d.AlertTopic = topic.New(cfg, arn)
	}
	return d, nil
}

// OpenStream returns the Kinesis stream of that name or, if the name is empty, the stack's.
func OpenStream(ctx context.Context, name, stack string) (*kinesis.Producer, error) {
	if name != "" {
		cfg, err := awsclient.LoadRegional(ctx)
		return kinesis.NewProducer(cfg, name), err
	}
	d, err := Open(ctx, stack)
	if err != nil {
		return nil, err
	}
	return d.Stream, nil
}

// Redriver returns what sends the deployment's failed batches through its stream again.
func (d *Deployment) Redriver() kinesis.Redriver {
	return kinesis.Redriver{Failed: d.FailedBatches, Producer: d.Stream}
}
