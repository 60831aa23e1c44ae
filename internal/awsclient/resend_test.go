package awsclient

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestResendGoesOnWhileAnythingIsAccepted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		calls := 0
		err := Resend(t.Context(), make([]int, 100), func(batch []int) ([]int, error) {
			if calls++; calls%3 != 0 {
				return batch, nil
			}
			return batch[1:], nil
		})
		if err != nil || calls != 300 {
			t.Errorf("got %v after %d calls, want success after 300", err, calls)
		}
	})
}

func TestResendGivesUpAfterAboutAMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		err := Resend(t.Context(), []int{1, 2}, func(batch []int) ([]int, error) { return batch, nil })
		if took := time.Since(start); !errors.Is(err, StalledError{Left: 2}) || took < 40*time.Second || took > 90*time.Second {
			t.Errorf("got %v after %v", err, took)
		}
	})
}

func TestCancelledWorkIsAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Resend(ctx, []int{1}, func(batch []int) ([]int, error) { return batch, nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("Resend: got %v", err)
	}
	if err := Each(ctx, slices.Values([]int{1}), func(context.Context, int) error { return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("Each: got %v", err)
	}
}
