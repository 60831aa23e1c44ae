package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"twical/internal/eventtype"
	"twical/internal/pipeline/settings"
	"twical/internal/schema"
	"twical/shared/store"
)

const (
	typesPrefix    = "types/2/"
	typesStateName = typesPrefix + "state"

	kindTypesState schema.Kind = 'y'
	kindTypeModel  schema.Kind = 'M'
	kindSampler    schema.Kind = 'S'
)

// typesState names the current files of FitTypes. The files themselves never change.
type typesState struct {
	Serial  int64  `cbor:"1,keyasint"`
	Model   string `cbor:"2,keyasint,omitempty"` // empty until a fit has done better than the base model
	Sampler string `cbor:"3,keyasint,omitempty"` // of a fit that is not finished
	Stamp   int64  `cbor:"4,keyasint,omitempty"` // the ledger's last change when the last fit took its sample
}

// baseTypesName returns the file of the model that a store was given, or "" for the shipped one.
func baseTypesName(s settings.Settings) string {
	if s.BaseTypes == "" {
		return ""
	}
	return typesPrefix + "base-" + s.BaseTypes
}

// setBaseTypes stores a model, so that later commands use it without being given it again.
func setBaseTypes(ctx context.Context, s store.Store, chosen *settings.Settings, model *eventtype.Model) error {
	version := model.Version()
	if version == eventtype.Shipped().Version() {
		version = ""
	}
	if version == chosen.BaseTypes {
		return nil
	}
	if chosen.BaseTypes = version; version != "" {
		data, err := model.MarshalBinary()
		if err == nil {
			err = s.Bucket.Put(ctx, store.Object{Name: baseTypesName(*chosen), Data: schema.Seal(kindTypeModel, data)})
		}
		if err != nil {
			return err
		}
	}
	return settings.Save(ctx, s.Table, chosen)
}

// typesCache keeps the type model that is in use from one run to the next.
type typesCache struct {
	file     string
	plain    *eventtype.Model
	version  string
	revision int64
	labelled *eventtype.Model
}

// serving returns the fitted model, or else the base model, with the labels that the settings give.
func (c *typesCache) serving(ctx context.Context, bucket store.Bucket, s settings.Settings) (*eventtype.Model, error) {
	var state typesState
	if _, err := schema.LoadOptional(ctx, bucket, typesStateName, kindTypesState, &state); err != nil {
		return nil, err
	}
	if file := cmp.Or(state.Model, baseTypesName(s)); c.plain == nil || c.file != file {
		plain, err := loadModel(ctx, bucket, file)
		if err != nil {
			return nil, err
		}
		*c = typesCache{file: file, plain: plain, version: plain.Version()}
	}
	if c.labelled == nil || c.revision != s.Revision {
		c.labelled, c.revision = c.plain.WithOverrides(s.Overrides), s.Revision
	}
	return c.labelled, nil
}

// errBadModel is wrapped by the error for a stored model that cannot be read. Its text tells the user what to do.
var errBadModel = errors.New("'twical types fit' makes a new one")

// loadModel returns the shipped model for an empty name.
func loadModel(ctx context.Context, bucket store.Bucket, name string) (*eventtype.Model, error) {
	if name == "" {
		return eventtype.Shipped(), nil
	}
	frame, _, err := bucket.Get(ctx, name)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	var model *eventtype.Model
	if err == nil {
		frame, err = schema.Open(kindTypeModel, frame)
	}
	if err == nil {
		model, err = eventtype.Unmarshal(frame)
	}
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", schema.About("type model "+name, err), errBadModel)
	}
	return model, nil
}

// TypeModel returns the model that types a store's entries, with the user's labels. If the store has fitted no
// model of its own, and base is not nil, base is used.
func TypeModel(ctx context.Context, s store.Store, base *eventtype.Model) (*eventtype.Model, error) {
	chosen, err := settings.Load(ctx, s.Table)
	if err != nil {
		return nil, err
	}
	var cache typesCache
	if base != nil {
		cache.file, cache.plain = baseTypesName(chosen), base
	}
	return cache.serving(ctx, s.Bucket, chosen)
}
