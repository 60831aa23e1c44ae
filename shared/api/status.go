package api

import (
	"net/http"

	"twical/shared/calendar"
)

// TypeList is the answer of GET /v1/types.
type TypeList struct {
	Types []calendar.Type `json:"types"`
}

func (s *server) types(r *http.Request) (answer, error) {
	types, err := s.reader.Types(r.Context())
	if err != nil {
		return answer{}, err
	}
	list := TypeList{Types: make([]calendar.Type, len(types))}
	for i, t := range types {
		t.Phrases, t.Entities = orEmpty(t.Phrases), orEmpty(t.Entities)
		list.Types[i] = t
	}
	return jsonAnswer(list)
}

// serverStatus adds to the calendar's status what the page must know of this server.
type serverStatus struct {
	calendar.Status
	CanTag  bool `json:"can_tag,omitempty"`
	CanAdd  bool `json:"can_add,omitempty"`
	CanEdit bool `json:"can_edit,omitempty"`
	Sample  bool `json:"sample,omitempty"`
}

func (s *server) status(r *http.Request) (answer, error) {
	status, err := s.reader.Status(r.Context())
	if err != nil {
		return answer{}, err
	}
	if status.Models == nil {
		status.Models = map[string]string{}
	}
	return jsonAnswer(serverStatus{
		Status: status, Sample: s.Sample,
		CanTag: s.Tag != nil && s.mayTag(r), CanAdd: s.AddPosts != nil && s.mayAdd(r), CanEdit: s.desk != nil && s.mayEdit(r),
	})
}
