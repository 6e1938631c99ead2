package job

import (
	"reflect"
	"slices"
	"testing"

	"github.com/heapc/heapc/reduce"
)

// sift runs each instance of j alone, but sets aside those of the deadly sources.
func sift(t *testing.T, j *Job, limit int, deadly ...string) *Outcome {
	t.Helper()
	for s := j.Sift(limit); ; {
		one, err := s.Next()
		if err != nil {
			t.Fatal(err)
		}
		if one == nil {
			return &s.Outcome
		}
		o := one.SetAside("lost")
		if !slices.Contains(deadly, one.Sources[0]) {
			if o, err = one.Run(t.Context(), 1, true); err != nil {
				t.Fatal(err)
			}
		}
		s.Add(o)
	}
}

func TestSiftingGivesWhatTheWholeJobDoes(t *testing.T) {
	// Rule 30 has no dynamic game, so there are more refusals than findings are kept.
	j := &Job{Targets: []reduce.Target{reduce.Modular, reduce.Dynamic}, Steps: 4, Left: "0", Right: "0", Sources: slices.Repeat([]string{"30:1", "30:11"}, 6)}
	want, err := j.Run(t.Context(), 1, true)
	if err != nil || want.Verdicts[Refused] <= MaxFindings {
		t.Fatal(want, err)
	}
	if got := sift(t, j, 1); !reflect.DeepEqual(got.Tally, want.Tally) || len(got.Records) != len(want.Records) {
		t.Errorf("got %v and %d records, want %v and %d", got.Tally, len(got.Records), want.Tally, len(want.Records))
	}
}

func TestSiftingStopsAtItsLimit(t *testing.T) {
	j := &Job{Targets: []reduce.Target{reduce.Modular}, Steps: 4, Left: "0", Right: "0", Sources: []string{"1:", "2:", "3:", "4:", "5:", "6:"}}
	for limit, want := range map[int]struct {
		verified int64
		last     string
	}{
		2: {2, "the 2 instances from " + j.name(4) + " to " + j.name(5)},
		3: {3, j.name(5)},
		4: {3, j.name(5)},
	} {
		o := sift(t, j, limit, "2:", "4:", "6:")
		if o.Verdicts[Verified] != want.verified || o.Verdicts[SetAside] != 6-want.verified || len(o.Findings) != 3 || o.Findings[2].Instance != want.last {
			t.Errorf("limit %d: %v", limit, o.Tally)
		}
	}
}
