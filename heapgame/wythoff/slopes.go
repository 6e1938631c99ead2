package wythoff

import (
	"context"
	"slices"

	"github.com/heapc/heapc/internal/refuse"
)

// DefaultGap is a gap in y/x that tells beams apart from about 10^5 columns on.
const DefaultGap = 0.01

// Beam is a cluster of the slopes y/x of upper P-positions.
type Beam struct {
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	Mean  float64 `json:"mean"`
	Count int     `json:"count"`
	Share float64 `json:"share"` // of the P-positions looked at
}

// Slopes sorts y/x over the upper P-positions with columns/2 <= x <= columns, and
// starts a new beam wherever two neighbours differ by more than gap. Several beams
// suggest that the game splits. They prove nothing: a short range can show a gap
// that later closes.
func Slopes(ctx context.Context, g Game, columns int, gap float64) ([]Beam, error) {
	if !(gap > 0) {
		return nil, refuse.Errorf("the gap between beams is %v; it must be positive", gap)
	}
	pairs, err := Columns(ctx, g, columns)
	if err != nil {
		return nil, err
	}
	var slopes []float64
	for _, p := range pairs {
		if p.X > 0 && 2*p.X >= columns {
			slopes = append(slopes, float64(p.Y)/float64(p.X))
		}
	}
	if len(slopes) == 0 {
		return nil, refuse.Errorf("%v has no upper P-position with a slope in columns %d to %d; raise the bound",
			g, (columns+1)/2, columns)
	}
	slices.Sort(slopes)
	var beams []Beam
	for i, slope := range slopes {
		if i == 0 || slope-slopes[i-1] > gap {
			beams = append(beams, Beam{Low: slope})
		}
		b := &beams[len(beams)-1]
		b.High = slope
		b.Count++
		b.Mean += (slope - b.Mean) / float64(b.Count)
		b.Share = float64(b.Count) / float64(len(slopes))
	}
	return beams, nil
}
