package solver

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
)

func TestSweepIsAwaited(t *testing.T) {
	const last = 1000
	var steps atomic.Int64
	s := ahead(t.Context(), last, func() { steps.Add(1) })
	defer s.stop()
	for total := range last + 100 {
		if err := s.await(total); err != nil || steps.Load() <= int64(min(total, last)) {
			t.Fatalf("total %d after %d steps: %v", total, steps.Load(), err)
		}
	}
}

func TestSweepIsCalledOff(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := ahead(ctx, 1000, cancel)
	defer s.stop()
	if err := s.await(1000); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
}

func TestSweepPanicsInItsReader(t *testing.T) {
	s := ahead(t.Context(), 1000, func() { panic("broken") })
	defer s.stop()
	defer func() {
		if p := recover(); p != "broken" {
			t.Errorf("recovered %v", p)
		}
	}()
	_ = s.await(0)
}
