package api

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"twical/shared/calendar"
)

// maxQueryBytes has room for a watch list of some thousands of names.
const maxQueryBytes = 56 << 10

// withParams refuses a query with any parameter but these, since a misspelt filter that is
// ignored gives a wrong answer that looks right.
func withParams(known []string, respond responder) responder {
	return func(r *http.Request) (answer, error) {
		if len(r.URL.RawQuery) > maxQueryBytes {
			return answer{}, Refuse(http.StatusRequestURITooLong, "the query is longer than %d bytes", maxQueryBytes)
		}
		for pair := range strings.SplitSeq(r.URL.RawQuery, "&") {
			name, _, _ := strings.Cut(pair, "=")
			shown := fmt.Sprintf("%.40s", name)
			if _, err := url.ParseQuery(pair); err != nil {
				return answer{}, badParam(shown, "not URL-encoded")
			}
			// Some clients add "_" to bypass caches, and presigned addresses have "X-Amz-" parameters.
			if name != "" && !slices.Contains(known, name) && name != "token" && name != "_" && !strings.HasPrefix(name, "X-Amz-") {
				return answer{}, badParam(shown, "unknown parameter; this route takes %s", cmp.Or(strings.Join(known, ", "), "none"))
			}
		}
		return respond(r)
	}
}

// selection is what a request for the calendar or a feed asks for.
type selection struct {
	calendar.Query
	evidence int // the most posts to give with an entry
	skip     int // entries that earlier pages held
}

const allEvidence = math.MaxInt32

// selection reads the query. The status is read only if the query's dates depend on it.
func (s *server) selection(values url.Values, window calendar.Window, status func() (calendar.Status, error)) (selection, error) {
	today := s.today()
	request, err := calendar.ParseRequest(values, today)
	if err != nil {
		return selection{}, err
	}
	var sel selection
	if sel.evidence, err = calendar.ParseCount(values, "evidence", allEvidence); err != nil {
		return selection{}, err
	}
	if sel.skip, err = calendar.ParseCount(values, "skip", 0); err != nil {
		return selection{}, err
	}
	var known calendar.Status
	if !request.HasFrom && !request.HasTo {
		if known, err = status(); err != nil {
			return selection{}, err
		}
	}
	sel.Query = request.Resolve(known, window, today)
	if days := sel.To - sel.From + 1; days > calendar.MaxDays && request.HasFrom {
		return selection{}, badParam("to", "the range has %d days, and the limit is %d", days, calendar.MaxDays)
	}
	return sel, nil
}

// values returns the parameters that ask for this selection.
func (sel selection) values() url.Values {
	values := sel.Values()
	if sel.evidence != allEvidence {
		values.Set("evidence", strconv.Itoa(sel.evidence))
	}
	if sel.skip > 0 {
		values.Set("skip", strconv.Itoa(sel.skip))
	}
	return values
}
