package aws

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"twical/internal/awsclient"
	"twical/shared/store"
)

// The most keys that DynamoDB takes in one call.
const (
	maxBatchGet   = 100
	maxBatchWrite = 25
)

// Table is a store.Table on DynamoDB. Every read is strongly consistent.
type Table struct {
	client *dynamodb.Client
	name   string
}

// Get implements store.Table.
func (t *Table) Get(ctx context.Context, keys ...store.Key) ([]store.Item, error) {
	var (
		mu    sync.Mutex
		found []attributes
	)
	err := awsclient.Each(ctx, slices.Chunk(encodeKeys(keys), maxBatchGet), func(ctx context.Context, batch []attributes) error {
		return awsclient.Resend(ctx, batch, func(batch []attributes) ([]attributes, error) {
			out, err := t.client.BatchGetItem(ctx, &dynamodb.BatchGetItemInput{
				RequestItems: map[string]types.KeysAndAttributes{t.name: {Keys: batch, ConsistentRead: aws.Bool(true)}},
			})
			if err != nil {
				return nil, err
			}
			mu.Lock()
			defer mu.Unlock()
			found = append(found, out.Responses[t.name]...)
			return out.UnprocessedKeys[t.name].Keys, nil
		})
	})
	if err != nil {
		return nil, t.wrap(err)
	}
	items, err := appendItems(nil, found)
	return items, t.wrap(err)
}

// Query implements store.Table.
func (t *Table) Query(ctx context.Context, r store.Range) ([]store.Item, error) {
	in := t.queryInput(r)
	var items []store.Item
	for {
		if r.Limit > 0 {
			in.Limit = aws.Int32(int32(min(r.Limit-len(items), math.MaxInt32)))
		}
		out, err := t.client.Query(ctx, in)
		if err == nil {
			items, err = appendItems(items, out.Items)
		}
		if err != nil {
			return nil, t.wrap(err)
		}
		if len(out.LastEvaluatedKey) == 0 || (r.Limit > 0 && len(items) >= r.Limit) {
			return items, nil
		}
		in.ExclusiveStartKey = out.LastEvaluatedKey
	}
}

func (t *Table) queryInput(r store.Range) *dynamodb.QueryInput {
	condition, values := groupAttribute+" = :group", attributes{":group": text(r.Group)}
	switch {
	case r.From != "" && r.To != "":
		condition += " AND " + nameAttribute + " BETWEEN :from AND :to"
		values[":from"], values[":to"] = text(r.From), text(r.To)
	case r.From != "":
		condition += " AND " + nameAttribute + " >= :from"
		values[":from"] = text(r.From)
	case r.To != "":
		condition += " AND " + nameAttribute + " <= :to"
		values[":to"] = text(r.To)
	}
	in := &dynamodb.QueryInput{
		TableName: &t.name, ConsistentRead: aws.Bool(true),
		KeyConditionExpression: &condition, ExpressionAttributeValues: values,
	}
	if r.KeysOnly {
		in.ProjectionExpression = aws.String(groupAttribute + ", " + nameAttribute + ", " + versionAttribute)
	}
	return in
}

// Put implements store.Table. It writes each item with a call of its own, at the same price as a
// batch, because the right to call BatchWriteItem is also the right to delete.
func (t *Table) Put(ctx context.Context, items ...store.Item) error {
	return t.put(ctx, items, false)
}

// PutNewer implements store.Table.
func (t *Table) PutNewer(ctx context.Context, items ...store.Item) error {
	return t.put(ctx, items, true)
}

func (t *Table) put(ctx context.Context, items []store.Item, onlyNewer bool) error {
	if err := store.CheckSizes(items); err != nil {
		return err
	}
	var refused atomic.Bool
	err := awsclient.Each(ctx, slices.Values(items), func(ctx context.Context, item store.Item) error {
		in := &dynamodb.PutItemInput{TableName: &t.name, Item: encodeItem(item)}
		if onlyNewer {
			in.ConditionExpression = aws.String("attribute_not_exists(" + groupAttribute + ") OR " + versionAttribute + " < :version")
			in.ExpressionAttributeValues = attributes{":version": in.Item[versionAttribute]}
		}
		_, err := t.client.PutItem(ctx, in)
		if _, stale := errors.AsType[*types.ConditionalCheckFailedException](err); stale {
			refused.Store(true)
			return nil
		}
		return err
	})
	if err == nil && refused.Load() {
		return store.ErrConflict
	}
	return t.wrap(err)
}

// Delete implements store.Table.
func (t *Table) Delete(ctx context.Context, keys ...store.Key) error {
	requests := make([]types.WriteRequest, len(keys))
	for i, key := range keys {
		requests[i].DeleteRequest = &types.DeleteRequest{Key: encodeKey(key)}
	}
	return t.wrap(awsclient.Each(ctx, slices.Chunk(requests, maxBatchWrite), func(ctx context.Context, batch []types.WriteRequest) error {
		return awsclient.Resend(ctx, batch, func(batch []types.WriteRequest) ([]types.WriteRequest, error) {
			out, err := t.client.BatchWriteItem(ctx, &dynamodb.BatchWriteItemInput{
				RequestItems: map[string][]types.WriteRequest{t.name: batch},
			})
			if err != nil {
				return nil, err
			}
			return out.UnprocessedItems[t.name], nil
		})
	}))
}

func (t *Table) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("table %s: %w", t.name, err)
}
