package api

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"twical/shared/calendar"
	"twical/shared/post"
)

// fakeDesk has one change, post and correction for the entry 0-0 of its reader.
type fakeDesk struct {
	calendar.Reader
	edits []calendar.Edit
}

func (d *fakeDesk) Changes(ctx context.Context, q calendar.ChangeQuery) (calendar.ChangePage, error) {
	if q.Cursor == "c0" {
		return calendar.ChangePage{}, fmt.Errorf("%w: start again", calendar.ErrCursorTooOld)
	}
	changes, _ := d.History(ctx, "0-0")
	return calendar.ChangePage{Changes: changes, Next: "c1"}, nil
}

func (d *fakeDesk) History(ctx context.Context, id string) ([]calendar.Change, error) {
	detail, err := d.Entry(ctx, id)
	if err != nil {
		return nil, err
	}
	return []calendar.Change{{
		Kind: calendar.ChangeRescheduled, At: now, Cursor: "c1",
		Entry: calendar.DatedEntry{Entry: detail.Entry, Date: detail.Date}, Before: &calendar.DatedEntry{Entry: detail.Entry, Date: detail.Date - 1},
	}}, nil
}

func (d *fakeDesk) Posts(ctx context.Context, id, _ string, _ int) (calendar.PostPage, error) {
	detail, err := d.Entry(ctx, id)
	return calendar.PostPage{Posts: detail.Evidence}, err
}

func (d *fakeDesk) Edit(ctx context.Context, id string, e calendar.Edit) (calendar.Detail, error) {
	if e.Revision > 1 {
		return calendar.Detail{}, calendar.ErrEditConflict
	}
	d.edits = append(d.edits, e)
	return d.Entry(ctx, id)
}

func (d *fakeDesk) Corrections(ctx context.Context) (all []calendar.Correction, _ error) {
	if detail, err := d.Entry(ctx, "0-0"); err == nil {
		entry := calendar.DatedEntry{Entry: detail.Entry, Date: detail.Date}
		all = append(all, calendar.Correction{At: now, Entry: entry, Edit: calendar.Edit{Confirm: true}}, calendar.Correction{At: now, Entry: entry, Edit: calendar.Edit{Hide: true}})
	}
	return all, nil
}

func patch(target, body string, header ...string) *http.Request {
	r := request(target, body, header...)
	r.Method = http.MethodPatch
	return r
}

func TestOnlyWritersMayEdit(t *testing.T) {
	both := Options{Token: "read", WriteToken: "write"}
	for name, c := range map[string]struct {
		options       Options
		query, bearer string
		remote        bool
		want          int
	}{
		"this machine, with no tokens":     {want: http.StatusOK},
		"another machine":                  {remote: true, want: http.StatusForbidden},
		"a public server's visitor":        {options: Options{Public: true}, want: http.StatusForbidden},
		"a subscriber":                     {options: Options{Token: "read"}, bearer: "read", want: http.StatusForbidden},
		"a subscriber beside editors":      {options: both, bearer: "read", want: http.StatusForbidden},
		"this machine, without the token":  {options: Options{WriteToken: "write"}, want: http.StatusForbidden},
		"the write token in an address":    {options: both, query: "?token=write", want: http.StatusUnauthorized},
		"an editor":                        {options: both, bearer: "write", remote: true, want: http.StatusOK},
		"one whom the gateway vouches for": {options: Options{MayEdit: func(*http.Request) bool { return true }}, remote: true, want: http.StatusOK},
	} {
		desk := &fakeDesk{Reader: invented(1, 1, "")}
		r := patch("/v1/events/0-0"+c.query, `{"title": "New"}`, "Authorization", "Bearer "+c.bearer)
		if c.remote {
			r = arrivedAt(r, "192.0.2.1")
		}
		if w := serve(handlerOf(desk, c.options), r); w.Code != c.want || (len(desk.edits) == 1) != (c.want == http.StatusOK) {
			t.Errorf("%s: got %d after %d edits, want %d", name, w.Code, len(desk.edits), c.want)
		}
	}
	h := handlerOf(invented(1, 1, ""), withWrites(both))
	wantProblem(t, serve(h, request("/v1/posts?token=read", `{"text": "a"}`)), http.StatusForbidden, "")
}

func TestASecondCorrectionInABodyIsNotDroppedSilently(t *testing.T) {
	desk := &fakeDesk{Reader: invented(1, 1, "")}
	wantProblem(t, serve(handlerOf(desk, Options{}), patch("/v1/events/0-0", `{"title": "New"} {"hide": true}`)), http.StatusBadRequest, "body")
	if len(desk.edits) > 0 {
		t.Errorf("the refused body made the edits %v", desk.edits)
	}
}

func TestACorrectionSpellsAStatusAsAQueryMay(t *testing.T) {
	desk := &fakeDesk{Reader: invented(1, 1, "")}
	serve(handlerOf(desk, Options{}), patch("/v1/events/0-0", `{"status": "Canceled"}`))
	if len(desk.edits) != 1 || *desk.edits[0].Status != calendar.Cancelled {
		t.Errorf("got %v", desk.edits)
	}
}

func TestTheDesksErrorsHaveTheirStatuses(t *testing.T) {
	h := handlerOf(&fakeDesk{Reader: invented(1, 1, "")}, Options{})
	wantProblem(t, serve(h, request("/v1/changes?since=c0", "")), http.StatusGone, "since")
	wantProblem(t, serve(h, request("/v1/changes?since=soon", "")), http.StatusBadRequest, "since")
	wantProblem(t, serve(h, request("/v1/events/none/posts", "")), http.StatusNotFound, "id")
	wantProblem(t, serve(h, patch("/v1/events/0-0", `{"titel": "New"}`)), http.StatusBadRequest, "body")
	wantProblem(t, serve(h, patch("/v1/events/0-0", `{"date": "2026-02-30"}`)), http.StatusBadRequest, "body")
	wantProblem(t, serve(h, patch("/v1/events/0-0", `{"confirm": true, "revision": 2}`)), http.StatusConflict, "revision")
}

func TestAPublicDeskShowsNoTextAndNothingHidden(t *testing.T) {
	desk := &fakeDesk{Reader: invented(1, 1, secretText)}
	for _, route := range []string{"/v1/changes", "/v1/changes.atom", "/v1/events/0-0/history", "/v1/events/0-0/posts", "/v1/events.csv"} {
		private, public := serve(handlerOf(desk, Options{}), request(route, "")), serve(handlerOf(desk, Options{Public: true}), request(route, ""))
		if !strings.Contains(private.Body.String(), secretText) || public.Code != http.StatusOK || strings.Contains(public.Body.String(), secretText) {
			t.Errorf("%s: private %s\npublic %s", route, private.Body, public.Body)
		}
	}
	for public, want := range map[bool]int{false: 2, true: 1} {
		if got := decode[CorrectionList](t, serve(handlerOf(desk, Options{Public: public}), request("/v1/corrections", ""))); len(got.Corrections) != want {
			t.Errorf("public %v: got %d corrections", public, len(got.Corrections))
		}
	}
}

func TestAFeedThatNamesItsSubjectsHoldsAllTheirEventsAYearAhead(t *testing.T) {
	h := handlerOf(invented(366, 10, ""), Options{})
	for query, want := range map[string]int{"": 61 * 5, "&q=band+1,band+2": 366 * 2, "&entity=Band+7&to=%2B30d": 31, "&q=band&date=today": 10} {
		w := serve(h, request("/v1/events.ics?evidence=0"+query, ""))
		if got := strings.Count(w.Body.String(), "BEGIN:VEVENT"); got != want {
			t.Errorf("%s: got %d events, want %d", query, got, want)
		}
	}
}

func TestAFeedKeepsItsETagWhileOnlyScoresMove(t *testing.T) {
	detail, _ := invented(1, 1, "a").Entry(t.Context(), "0-0")
	tag := func(route string, status calendar.Status) string {
		return serve(handlerOf(calendar.NewMemory([]calendar.Detail{detail}, nil, status), Options{}), request(route+"?date=today", "")).Header().Get("ETag")
	}
	for _, route := range []string{"/v1/events.ics", "/v1/events.atom"} {
		before := tag(route, calendar.Status{NewestPost: now})
		detail.Score, detail.Confidence = detail.Score+7, detail.Confidence+0.01
		if after := tag(route, calendar.Status{NewestPost: now.AddDate(0, 0, 1)}); after != before {
			t.Errorf("%s changed", route)
		}
		if detail.Title += "!"; tag(route, calendar.Status{NewestPost: now}) == before {
			t.Errorf("%s did not change with a title", route)
		}
	}
}

func TestPagesListEachEventOnce(t *testing.T) {
	var details []calendar.Detail
	for i := range 120 {
		first := newest - 3 + post.Day(i/3)
		details = append(details, calendar.Detail{Date: first, Entry: calendar.Entry{
			ID: fmt.Sprint(i), Score: float64(i * 7 % 120), Confidence: 1, Until: new(first + 5),
			Evidence: []calendar.Evidence{{Text: strings.Repeat("x", 70_000)}},
		}})
	}
	h := handlerOf(calendar.NewMemory(details, nil, calendar.Status{}), Options{})
	for query, want := range map[string]int{"?from=today&top=0": 120, "?from=today&best=100": 100} {
		seen, pages := map[string]int{}, 0
		for next := query; next != ""; pages++ {
			page := decode[Page](t, serve(h, request("/v1/events"+next, "")))
			for _, e := range page.All {
				if seen[e.ID]++; seen[e.ID] > 1 {
					t.Fatalf("%s: %s is listed again", query, e.ID)
				}
			}
			next = page.Next
		}
		if len(seen) != want || pages < 3 {
			t.Errorf("%s: got %d entries on %d pages, want %d", query, len(seen), pages, want)
		}
	}
}

func TestStalledUploadsHoldUpNoOthers(t *testing.T) {
	h := handlerOf(invented(1, 1, ""), withWrites(Options{}))
	// stall sends so many bytes of a body, and then nothing until the test ends.
	stall := func(size int) {
		body, sender := io.Pipe()
		t.Cleanup(func() { sender.CloseWithError(io.ErrUnexpectedEOF) })
		r := request("/v1/posts", "unused")
		r.Body, r.ContentLength = body, -1
		go h.ServeHTTP(httptest.NewRecorder(), r)
		for _, part := range [][]byte{make([]byte, size), {'\n'}} { // the second shows that the first was counted
			if _, err := sender.Write(part); err != nil {
				t.Fatal(err)
			}
		}
	}
	for range 20 {
		stall(100)
	}
	large := `{"text": "a"}` + strings.Repeat(" ", 10<<20)
	if w := serve(h, request("/v1/posts", large)); w.Code != http.StatusOK {
		t.Errorf("got %d beside small stalled uploads", w.Code)
	}
	for range 3 {
		stall(30 << 20)
	}
	wantProblem(t, serve(h, request("/v1/posts", large)), http.StatusServiceUnavailable, "")
	if w := serve(h, request("/v1/posts", `{"text": "a"}`)); w.Code != http.StatusOK {
		t.Errorf("got %d for a small upload", w.Code)
	}
}
