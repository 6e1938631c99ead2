package evolve

import (
	"context"
	"slices"

	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/lut"
)

// ring is one period of a track's left background. The bits of its first word
// that lie outside the period are to be masked out.
func (f *Frame) ring(track int) (words bitrow.Row, mask uint64) {
	first := 64*f.zero - f.period
	return f.rows.Row(lut.Register(track))[first>>6 : f.zero], ^uint64(0) << (first & 63)
}

func (f *Frame) snapshot() []bitrow.Row {
	rings := make([]bitrow.Row, f.tracks)
	for track := range rings {
		words, _ := f.ring(track)
		rings[track] = slices.Clone(words)
	}
	return rings
}

func (f *Frame) shows(track int, ring bitrow.Row) bool {
	words, mask := f.ring(track)
	return (words[0]^ring[0])&mask == 0 && slices.Equal(words[1:], ring[1:])
}

func (f *Frame) showsAll(rings []bitrow.Row) bool {
	for track, ring := range rings {
		if !f.shows(track, ring) {
			return false
		}
	}
	return true
}

func (f *Frame) meets(g *Frame) bool {
	for track := range f.tracks {
		if ring, _ := g.ring(track); !f.shows(track, ring) {
			return false
		}
	}
	return true
}

// Orbit finds the least transient and period of the left backgrounds by Brent's
// method, which holds a fixed number of rows. The frames are three equal ones
// at step 0. The period is 0 if the two add up to more than limit.
func Orbit(ctx context.Context, frames [3]*Frame, limit int) (transient, period int, err error) {
	hare, ahead, behind := frames[0], frames[1], frames[2]
	step := func(f *Frame, t int) {
		f.Step()
		if t%256 == 0 && err == nil {
			err = ctx.Err()
		}
	}
	start := hare.snapshot()
	tortoise, since := start, 0
	for t := 1; period == 0; t++ {
		step(hare, t)
		switch {
		case err != nil || t-since > limit:
			return 0, 0, err
		case t <= limit && hare.showsAll(start):
			return 0, t, nil
		case hare.showsAll(tortoise):
			period = t - since
		case t == min(2*since+1, limit):
			tortoise, since = hare.snapshot(), t
		}
	}
	for t := 0; t < period && err == nil; t++ {
		step(ahead, t)
	}
	for ; !ahead.meets(behind) && err == nil; transient++ {
		step(ahead, transient)
		behind.Step()
	}
	if err != nil || transient+period > limit {
		return 0, 0, err
	}
	return transient, period, nil
}
