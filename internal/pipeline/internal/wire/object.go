package wire

import (
	"context"
	"errors"

	"twical/shared/store"
)

// Load returns the payload and the tag of an object.
func Load(ctx context.Context, bucket store.Bucket, name string, kind Kind) (payload []byte, tag string, err error) {
	frame, tag, err := bucket.Get(ctx, name)
	if errors.Is(err, store.ErrNotFound) {
		return nil, "", About(name, err)
	} else if err != nil {
		return nil, "", err
	}
	payload, err = Open(kind, frame)
	return payload, tag, About(name, err)
}

// LoadFields reads an object that Encode made, and returns its tag.
func LoadFields(ctx context.Context, bucket store.Bucket, name string, kind Kind, code func(*Codec)) (tag string, err error) {
	payload, tag, err := Load(ctx, bucket, name, kind)
	if err != nil {
		return "", err
	}
	return tag, About(name, Unmarshal(payload, code))
}

// LoadJSON reads an object that SealJSON made, and returns its tag. If there is no such object,
// it leaves value alone and the tag is empty.
func LoadJSON(ctx context.Context, bucket store.Bucket, name string, kind Kind, value any) (tag string, err error) {
	frame, tag, err := bucket.Get(ctx, name)
	if errors.Is(err, store.ErrNotFound) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	return tag, About(name, OpenJSON(kind, frame, value))
}

// LoadItemJSON is LoadJSON for an item. The version of a missing item is 0.
func LoadItemJSON(ctx context.Context, table store.Table, key store.Key, kind Kind, value any) (version int64, err error) {
	items, err := table.Get(ctx, key)
	if err != nil || len(items) == 0 {
		return 0, err
	}
	return items[0].Version, AboutItem(key, OpenJSON(kind, items[0].Value, value))
}

// AboutItem is About for an item.
func AboutItem(key store.Key, err error) error {
	if err == nil {
		return nil
	}
	return About(key.Group+"/"+key.Name, err)
}
