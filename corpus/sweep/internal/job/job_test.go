package job

import (
	"testing"

	"github.com/heapc/heapc/reduce"
)

// With one of two cores held by another job throughout, a job must still end.
func TestAJobNeedsOnlyOneFreeCore(t *testing.T) {
	j := &Job{Targets: []reduce.Target{reduce.Modular}, Steps: 4, Left: "0", Right: "0", Sources: []string{"30:1", "90:1", "110:1"}}
	cores := make(Cores, 2)
	cores <- struct{}{}
	o, err := j.RunOn(t.Context(), cores, false)
	if err != nil || o.Verdicts[Verified] != 3 || len(cores) != 1 {
		t.Errorf("got %+v, %v, with %d cores busy", o, err, len(cores))
	}
}
