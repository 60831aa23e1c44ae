// Package topic sends alerts to an SNS topic.
package topic

import (
	"context"
	"encoding/json"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sns/types"

	"twical/internal/alert"
)

type topic struct {
	client *sns.Client
	arn    string
}

// New returns a Sender that publishes to an SNS topic.
func New(cfg aws.Config, arn string) alert.Sender { return topic{sns.NewFromConfig(cfg), arn} }

// Send gives the text to subscribers by email, and the JSON to all others. The attribute "alert"
// lets a subscription's filter policy choose alerts by name.
func (t topic) Send(ctx context.Context, m *alert.Message) error {
	whole, err := json.Marshal(m)
	if err != nil {
		return err
	}
	byProtocol, err := json.Marshal(map[string]string{"default": string(whole), "email": m.Text})
	if err != nil {
		return err
	}
	_, err = t.client.Publish(ctx, &sns.PublishInput{
		TopicArn: &t.arn, Subject: new("twical alert " + m.Data.Alert), Message: new(string(byProtocol)), MessageStructure: new("json"),
		MessageAttributes: map[string]types.MessageAttributeValue{"alert": {DataType: new("String"), StringValue: &m.Data.Alert}},
	})
	return err
}
