package schema

import (
	"context"
	"errors"
	"fmt"

	"twical/shared/store"
)

// LoadObject reads an object into value, and returns its tag. A missing object is an error that
// wraps store.ErrNotFound.
func LoadObject(ctx context.Context, bucket store.Bucket, name string, kind Kind, value any) (tag string, err error) {
	frame, tag, err := bucket.Get(ctx, name)
	if errors.Is(err, store.ErrNotFound) {
		return "", About(name, err)
	} else if err != nil {
		return "", err
	}
	return tag, About(name, Unmarshal(kind, frame, value))
}

// LoadOptional is LoadObject for an object that need not exist. If it does not, value is left
// alone and the tag is empty.
func LoadOptional(ctx context.Context, bucket store.Bucket, name string, kind Kind, value any) (tag string, err error) {
	if tag, err = LoadObject(ctx, bucket, name, kind, value); errors.Is(err, store.ErrNotFound) {
		return "", nil
	}
	return tag, err
}

// LoadItem reads an item into value, and returns its version. If there is no such item, value is
// left alone and the version is 0.
func LoadItem(ctx context.Context, table store.Table, key store.Key, kind Kind, value any) (version int64, err error) {
	items, err := table.Get(ctx, key)
	if err != nil || len(items) == 0 {
		return 0, err
	}
	return items[0].Version, UnmarshalItem(kind, items[0], value)
}

// UnmarshalItem is Unmarshal with an error that names the item.
func UnmarshalItem(kind Kind, item store.Item, value any) error {
	return AboutItem(item.Key, Unmarshal(kind, item.Value, value))
}

// About names the stored object that an error is about, and passes nil through.
func About(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("stored %s: %w", name, err)
}

// AboutItem is About for an item.
func AboutItem(key store.Key, err error) error {
	if err == nil {
		return nil
	}
	return About(key.Group+"/"+key.Name, err)
}
