package api

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"twical/shared/calendar"
)

// Problem is the body of every error, in the form of RFC 9457.
type Problem struct {
	Title     string `json:"title"`
	Status    int    `json:"status"`
	Detail    string `json:"detail"`
	Parameter string `json:"parameter,omitempty"` // the one at fault
	// Code names the error for programs, if it is one of those of a calendar.Desk.
	Code string `json:"code,omitempty"`
}

func (p *Problem) Error() string { return p.Detail }

// Unwrap returns the error of package calendar that the Code stands for, or nil.
func (p *Problem) Unwrap() error { return deskErrors[p.Code].err }

var deskErrors = map[string]struct {
	err    error
	status int
	about  string
}{
	"not_found":      {calendar.ErrNotFound, http.StatusNotFound, "id"},
	"bad_cursor":     {calendar.ErrBadCursor, http.StatusBadRequest, "since"},
	"cursor_too_old": {calendar.ErrCursorTooOld, http.StatusGone, "since"},
	"bad_edit":       {calendar.ErrBadEdit, http.StatusBadRequest, "body"},
	"edit_conflict":  {calendar.ErrEditConflict, http.StatusConflict, "revision"},
}

func deskProblem(r *http.Request, err error) (*Problem, bool) {
	for code, known := range deskErrors {
		if errors.Is(err, known.err) {
			if known.about == "since" && r.URL.Query().Has("cursor") {
				known.about = "cursor"
			}
			problem := Refuse(known.status, "%v", err).about(known.about)
			problem.Code = code
			return problem, true
		}
	}
	return nil, false
}

// Refuse returns an error that reaches the client with that status.
func Refuse(status int, format string, args ...any) *Problem {
	return &Problem{Title: http.StatusText(status), Status: status, Detail: fmt.Sprintf(format, args...)}
}

// about names the parameter at fault.
func (p *Problem) about(parameter string) *Problem {
	p.Parameter, p.Detail = parameter, parameter+": "+p.Detail
	return p
}

func badParam(name, format string, args ...any) *Problem {
	return Refuse(http.StatusBadRequest, format, args...).about(name)
}

func (s *server) fail(w http.ResponseWriter, r *http.Request, err error) {
	problem := s.problemOf(r, err)
	body, _ := json.Marshal(problem) // strings and a number always encode
	s.send(w, r, answer{status: problem.Status, contentType: "application/problem+json", body: append(body, '\n')})
}

func (s *server) problemOf(r *http.Request, err error) *Problem {
	if problem, ok := errors.AsType[*Problem](err); ok {
		return problem
	}
	if bad, ok := errors.AsType[*calendar.ParamError](err); ok {
		return badParam(bad.Param, "%s", bad.Reason)
	}
	if known, ok := deskProblem(r, err); ok {
		return known
	}
	if r.Context().Err() == nil {
		// The route and not the address, which may hold the token.
		s.Log.Error("request failed", "route", r.Pattern, "error", err)
	}
	// The cause can name files and tables, which only this machine's user should see.
	if s.fromThisMachine(r) {
		return Refuse(http.StatusInternalServerError, "%v", err)
	}
	return Refuse(http.StatusInternalServerError, "the request failed; the server's log has the cause")
}
