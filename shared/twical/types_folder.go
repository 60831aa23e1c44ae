package twical

import "twical/internal/eventtype"

type (
	// TypeFit is a run of the sampler that learns types. It can be saved in a folder and resumed.
	TypeFit = eventtype.Fit
	// TypeOptions tune a TypeFit.
	TypeOptions = eventtype.Options
	// TypeView picks what a TypeModel's report holds.
	TypeView = eventtype.View
)

// The defaults and limits of a fit of types.
const (
	DefaultTypes, MaxTypes         = eventtype.DefaultTypes, eventtype.MaxTypes
	DefaultSweeps                  = eventtype.DefaultSweeps
	MinTypePosts                   = eventtype.MinPosts
	DefaultTypePosts, MaxTypePosts = eventtype.DefaultSampleSize, eventtype.MaxSampleSize
	// MinPostsToReplaceTypes is the fewest posts of a language whose fit may replace a store's types.
	MinPostsToReplaceTypes = eventtype.MinPostsToReplace
)

// TypeFileName is the name of a TypeModel's file in a folder of models.
const TypeFileName = eventtype.FileName

// ErrTooFewPostsForTypes is the error for a sample that is too small to learn types from.
var ErrTooFewPostsForTypes = eventtype.ErrTooFewPosts

// LoadTypes returns the types in a folder of models, or the built-in ones if dir is empty or has none.
func LoadTypes(dir string) (*TypeModel, error) { return eventtype.Load(dir) }

// PrepareTypeFit makes a folder ready for a new model. It adds to o the user's own labels, which the new
// model must keep. They come from the folder, or from base if the folder has none.
func PrepareTypeFit(dir string, base *TypeModel, o TypeOptions) (_ TypeOptions, err error) {
	o.Overrides, err = eventtype.CarryOverrides(dir, base)
	return o, err
}

// NewTypeFit starts a fit of each language that has MinTypePosts in the sample.
func NewTypeFit(s *TypeSample, o TypeOptions) (*TypeFit, error) { return eventtype.NewFit(s, o) }

// ResumeTypeFit returns the interrupted fit that was saved in a folder.
func ResumeTypeFit(dir string) (*TypeFit, error) { return eventtype.LoadFit(dir) }

// SaveTypes writes a model and its user's labels into a folder of models.
func SaveTypes(dir string, m *TypeModel) error {
	if err := m.Save(dir); err != nil {
		return err
	}
	return eventtype.SaveOverrides(dir, m.Overrides())
}
