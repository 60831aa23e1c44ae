package english

import "twical/internal/corpus"

// Input is all that the English taggers learn from.
type Input struct {
	Sets    []Set
	Streams []corpus.Example
}

// ReadInput reads the labelled sets, the teacher's labels and the streams, without the held-out posts.
func ReadInput(data string, heldOut *corpus.HeldOut, own []corpus.Example) (*Input, error) {
	sets, err := ReadSets(data, heldOut)
	if err != nil {
		return nil, err
	}
	streams, err := corpus.ReadStreams(data, "en", heldOut)
	if err != nil {
		return nil, err
	}
	taught, err := TeacherSet(streams)
	if err != nil {
		return nil, err
	}
	more := Set{Name: MorePosts, Credit: modelLabelled, Licence: "the posts are their authors'", Weight: 3, EventWeight: 1.2}
	if more.Examples, err = corpus.Taught(streams, spanLabels); err != nil {
		return nil, err
	}
	dropCutNames(taught.Examples, sets)
	sets = append(sets, more, taught)
	if own = heldOut.Drop(own); len(own) > 0 {
		sets = append(sets, Set{Name: "Your own labelled posts", Credit: "yours", Licence: "yours", Examples: own, Weight: 4})
	}
	return &Input{sets, streams}, nil
}
