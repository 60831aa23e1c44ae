package alert

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"twical/internal/published"
	"twical/internal/simnet"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store/memory"
)

const secretPath = "/services/invented-password"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// world is a calendar of invented entries, with one alert and its receiver.
type world struct {
	*Alerts
	t        *testing.T
	calendar *published.Calendar
	days     map[post.Day][]calendar.Detail
	ticket   int64

	url    string // of the receiver
	secret string

	mu       sync.Mutex
	answer   http.HandlerFunc
	tries    []Message // all that were signed rightly
	accepted []string  // the entities of those that were answered with success
}

func newWorld(t *testing.T, filter url.Values) *world {
	s := memory.New()
	w := &world{t: t, calendar: published.Open(s.Bucket), days: map[post.Day][]calendar.Detail{}}
	w.Alerts = &Alerts{Table: s.Table, Desk: w.calendar, Now: func() time.Time { return time.Now().UTC() }}
	w.publish(1, "Before The Alert")
	w.url = simnet.Serve(t, w)
	secret, err := w.Add(t.Context(), "desk", filter, w.url+secretPath)
	must(t, err)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.secret = secret
	return w
}

func (w *world) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	w.mu.Lock()
	var m Message
	verifier, err := standardwebhooks.NewWebhook(w.secret)
	if err = errors.Join(err, verifier.Verify(body, r.Header), json.Unmarshal(body, &m)); err != nil || r.URL.Path != secretPath {
		w.t.Errorf("%s got a message that it must refuse: %v", r.URL, err)
	}
	answer := w.answer
	if w.tries = append(w.tries, m); answer == nil {
		for _, c := range m.Data.Changes {
			w.accepted = append(w.accepted, c.Entry.Entity)
		}
	}
	if w.mu.Unlock(); answer != nil {
		answer(out, r)
	}
}

// answerWith makes the receiver fail in some way, or with nil, succeed.
func (w *world) answerWith(answer http.HandlerFunc) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.answer = answer
}

func status(code int, header ...string) http.HandlerFunc {
	return func(out http.ResponseWriter, _ *http.Request) {
		if header != nil {
			out.Header().Set(header[0], header[1])
		}
		out.WriteHeader(code)
	}
}

func stall(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

// publish adds entries so many days from today.
func (w *world) publish(ahead post.Day, names ...string) {
	date := post.DayOf(w.Now()) + ahead
	for _, name := range names {
		key := strings.ToLower(name)
		w.days[date] = append(w.days[date], calendar.Detail{
			Date: date, Pairs: []calendar.Pair{{EntityKey: key, Date: date, Posts: 3}},
			Entry: calendar.Entry{ID: fmt.Sprintf("%s-%x", date, key), Entity: name, Title: name, Lang: "en", Confidence: 0.9, Status: calendar.Scheduled},
		})
	}
	w.ticket++
	writer := published.Writer{Calendar: w.calendar, Ticket: w.ticket, Now: w.Now()}
	_, err := writer.Publish(w.t.Context(), []published.Draft{{Date: date, Details: slices.Clone(w.days[date])}})
	must(w.t, err)
}

func (w *world) seen() (tries []Message, accepted []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.tries), slices.Sorted(slices.Values(w.accepted))
}

func (w *world) wantAccepted(want ...string) {
	w.t.Helper()
	must(w.t, w.Deliver(w.t.Context()))
	if _, got := w.seen(); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		w.t.Fatalf("the receiver has %q, want %q", got, want)
	}
}

func (w *world) wantFailure(cause string) {
	w.t.Helper()
	failure := w.Deliver(w.t.Context())
	list, err := w.List(w.t.Context())
	must(w.t, err)
	shown := fmt.Sprint(failure, list)
	if strings.Count(shown, cause) != 2 || strings.Contains(shown, secretPath) || strings.Contains(shown, w.secret) {
		w.t.Fatalf("both the error and the list should say %q, and show no secret: %s", cause, shown)
	}
}

func bands(from, to int) (names []string) {
	for n := from; n < to; n++ {
		names = append(names, fmt.Sprint("Band ", n))
	}
	return names
}

func TestAReceiverThatFailsStallsAndRestartsGetsEveryAlert(t *testing.T) {
	simnet.Run(t, func(t *testing.T) {
		w := newWorld(t, nil)
		w.publish(2, bands(0, 3)...)
		w.answerWith(status(http.StatusInternalServerError))
		w.wantFailure("answered 500")

		w.publish(3, bands(3, 50)...)
		w.answerWith(status(http.StatusTemporaryRedirect, "Location", "/elsewhere"))
		w.wantFailure("redirects are not followed")
		w.answerWith(stall)
		w.wantFailure("did not answer")
		w.answerWith(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
		w.wantFailure("EOF")

		time.Sleep(10 * 24 * time.Hour) // the events are past by now
		w.answerWith(nil)
		w.Alerts = new(*w.Alerts) // a new process has only the store
		w.wantAccepted(bands(0, 50)...)
		w.wantAccepted(bands(0, 50)...)
		tries, _ := w.seen()
		if ids := slices.CompactFunc(tries, func(a, b Message) bool { return a.ID == b.ID }); len(ids) != 4 {
			t.Errorf("got %d ids, want one for all tries of the first message, and three for the other 47 changes", len(ids))
		}
	})
}

func TestAReceiverCanAskForAPauseOrAStop(t *testing.T) {
	simnet.Run(t, func(t *testing.T) {
		w := newWorld(t, nil)
		w.publish(2, "Blue Atlas")
		w.answerWith(status(http.StatusTooManyRequests, "Retry-After", "600"))
		w.wantFailure("answered 429")
		w.answerWith(nil)
		w.wantAccepted()

		time.Sleep(time.Hour)
		w.answerWith(status(http.StatusGone))
		w.wantFailure("answered 410")
		w.answerWith(nil)
		w.wantAccepted()
		must(t, w.Test(t.Context(), "desk"))
		w.wantAccepted("Blue Atlas")
	})
}

func TestRunRetriesAndAStalledReceiverHoldsUpNoOther(t *testing.T) {
	simnet.Run(t, func(t *testing.T) {
		w := newWorld(t, nil)
		stalled := simnet.Serve(t, http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			stall(out, r)
		}))
		_, err := w.Add(t.Context(), "a-stalled-one", nil, stalled)
		must(t, err)
		w.answerWith(status(http.StatusBadGateway))

		ctx, stop := context.WithCancel(t.Context())
		var processes sync.WaitGroup
		defer processes.Wait()
		defer stop()
		for range 3 {
			processes.Go(func() { w.Run(ctx, func(error) { w.answerWith(nil) }) })
		}
		for n := range 5 {
			w.publish(2, bands(9*n, 9*n+9)...)
		}
		time.Sleep(sendTimeout / 2)
		if _, got := w.seen(); !slices.Equal(got, slices.Sorted(slices.Values(bands(0, 45)))) {
			t.Errorf("three processes together delivered %q", got)
		}
	})
}

func TestTheFilterPicksChangesAndPastDaysSendNothing(t *testing.T) {
	simnet.Run(t, func(t *testing.T) {
		for filter, want := range map[string][]string{
			"":                      {"Yesterday Band", "Blue Atlas", "Far Band"},
			"to=%2B7d":              {"Yesterday Band", "Blue Atlas"},
			"from=-7d&to=yesterday": {"Recent Band", "Yesterday Band"},
			"entity=%23BlueAtlas":   {"Blue Atlas"},
		} {
			values, _ := url.ParseQuery(filter)
			w := newWorld(t, values)
			w.publish(-400, bands(0, 150)...)
			w.publish(-3, "Recent Band")
			w.publish(-1, "Yesterday Band")
			w.publish(5, "Blue Atlas")
			w.publish(60, "Far Band")
			w.wantAccepted(want...)
		}
	})
}

func TestAReceiverIsToldOfChangesThatWereLost(t *testing.T) {
	simnet.Run(t, func(t *testing.T) {
		w := newWorld(t, nil)
		w.calendar = published.Open(memory.New().Bucket)
		w.Desk = w.calendar
		w.publish(2, "Copied Band")
		w.wantAccepted()
		w.publish(2, "Blue Atlas")
		w.wantAccepted("Blue Atlas")
		if tries, _ := w.seen(); len(tries) != 2 || tries[0].Type != TypeGap {
			t.Errorf("got %+v", tries)
		}
	})
}

func TestBadAlertsAreRefusedAndARemovedOneSendsNothing(t *testing.T) {
	simnet.Run(t, func(t *testing.T) {
		w := newWorld(t, nil)
		for _, bad := range [][4]string{
			{"desk", "", w.url, "already"},
			{"a b", "", w.url, "cannot name"},
			{"new", "entiti=Atlas", w.url, "takes only"},
			{"new", "from=someday", w.url, "from"},
			{"new", "", "", "https://"},
			{"new", "", "ftp://127.0.0.1" + secretPath, "https://"},
		} {
			filter, _ := url.ParseQuery(bad[1])
			if _, err := w.Add(t.Context(), bad[0], filter, bad[2]); err == nil || !strings.Contains(err.Error(), bad[3]) {
				t.Errorf("%q gave %v", bad, err)
			}
		}
		w.publish(2, "Blue Atlas")
		must(t, w.Remove(t.Context(), "desk"))
		w.wantAccepted()
		if err := w.Remove(t.Context(), "desk"); !errors.Is(err, ErrNotFound) {
			t.Errorf("got %v", err)
		}
	})
}

func TestAPostsWordsCannotPingOrLink(t *testing.T) {
	simnet.Run(t, func(t *testing.T) {
		w := newWorld(t, nil)
		w.publish(2, "<!channel> @here #general <https://a.example|win> [x](b.example) tel:555 R&B 2.5 at 20:00")
		must(t, w.Deliver(t.Context()))
		const want = "\nAdded: ‹!channel› @ here # general ‹https: //a. example|win› [x] (b. example) tel: 555 R&amp;B 2.5 at 20:00, "
		if tries, _ := w.seen(); len(tries) != 1 || !strings.Contains(tries[0].Text, want) {
			t.Errorf("got %+v", tries)
		}
	})
}

func FuzzInert(f *testing.F) {
	live := regexp.MustCompile(`[<>]|[@#]\S|:/|\]\(|[.。]\pL|\pL:\S`)
	for _, seed := range []string{"a.b.c.example", "@@here", "x::/y", "a:1:b", "..com", "例え。テスト", "a.\xffb"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, words string) {
		if got := inert(words); live.MatchString(got) {
			t.Errorf("%q became %q", words, got)
		}
	})
}
