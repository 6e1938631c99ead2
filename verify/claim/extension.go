package claim

import (
	"fmt"
	"math"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/impartial"
	"github.com/heapc/heapc/heapgame/wythoff"
	"github.com/heapc/heapc/internal/must"
)

func gdwn(p, q int) wythoff.Game { return must.Get(wythoff.NewGDWN(p, q)) }

func onePerColumn(r *run) {
	for _, step := range [][2]int{{1, 2}, {2, 3}, {2, 4}, {3, 5}} {
		for _, g := range []wythoff.Game{gdwn(step[0], step[1]), must.Get(wythoff.NewMaharaja(step[0], step[1]))} {
			greedy := r.columns(g)
			r.outcomes(g, impartial.Normal(g, budget), cube(2, r.n), func(p heapgame.Vector) bool {
				return holds(greedy, min(p[0], p[1]), max(p[0], p[1]))
			})
		}
	}
}

// slopes clusters y/x over the second half of the columns, and counts the P-positions there.
func (r *run) slopes(g wythoff.Game) (beams []wythoff.Beam, count int) {
	beams = must.Get(wythoff.Slopes(r.ctx, g, r.n, wythoff.DefaultGap))
	for _, b := range beams {
		count += b.Count
	}
	return beams, count
}

func (r *run) beams(g wythoff.Game) {
	const mostShown = 8
	beams, count := r.slopes(g)
	var parts []string
	for _, b := range beams[:min(len(beams), mostShown)] {
		parts = append(parts, fmt.Sprintf("%.4f to %.4f (%.1f%%)", b.Low, b.High, 100*b.Share))
	}
	if len(beams) > mostShown {
		parts = append(parts, fmt.Sprintf("%d more", len(beams)-mostShown))
	}
	r.observe(count, "%v: y/x lies in %s", g, strings.Join(parts, ", "))
}

func gdwnBeams(r *run) { r.beams(gdwn(1, 2)) }

const mostStep = 13

// shouldSplit says that (p,q) is a Wythoff pair, or one plus (1,1).
func shouldSplit(p, q int) bool {
	pairs := beattyPairs(1, p)[1:]
	return holds(pairs, p, q) || holds(pairs, p-1, q-1)
}

func splittingPairs(r *run) {
	var gaps, surprises []pair
	total := 0
	for p, q := range upTo(mostStep, mostStep) {
		if p >= q {
			continue
		}
		beams, count := r.slopes(gdwn(p, q))
		total += count
		if len(beams) > 1 {
			gaps = append(gaps, pairOf(p, q))
		}
		if (len(beams) > 1) != shouldSplit(p, q) {
			surprises = append(surprises, pairOf(p, q))
		}
	}
	var differing any = surprises
	if surprises == nil {
		differing = "none"
	}
	r.observe(total, "a gap above %v in y/x for %v; pairs that differ from the conjecture: %v",
		wythoff.DefaultGap, gaps, differing)
}

func keepsWythoff(r *run) {
	for p, q := range upTo(mostStep, mostStep) {
		if p < q && q*q < p*q+p*p && !shouldSplit(p, q) { // q/p < φ
			r.listed(gdwn(p, q), beattyPairs(1, r.n))
		}
	}
}

func upperShare(r *run) {
	for _, step := range [][2]int{{1, 2}, {3, 5}} {
		g := gdwn(step[0], step[1])
		pairs, below := r.columns(g), 0
		for from := 1000; from < r.n; from *= 10 {
			low, high, through := 1.0, 0.0, min(10*from, r.n)
			for n := from; n <= through; n++ {
				for below < len(pairs) && pairs[below].X < n {
					below++
				}
				share := float64(below) / float64(n)
				low, high = min(low, share), max(high, share)
			}
			r.observe(through-from, "%v: for n from %d to %d the share lies from %.4f to %.4f", g, from, through, low, high)
		}
	}
}

func maharajaBand(r *run) {
	for _, step := range [][2]int{{1, 2}, {2, 3}} {
		g := must.Get(wythoff.NewMaharaja(step[0], step[1]))
		r.spread(g, "y − φx", func(_ int, p pair) float64 { return float64(p.Y) - math.Phi*float64(p.X) })
		r.spread(g, "y − x − n", func(n int, p pair) float64 { return float64(p.Y - p.X - n) })
	}
}

func maharajaDictionary(r *run) {
	g := must.Get(wythoff.NewMaharaja(1, 2))
	d, lead, start := wythoff.MaharajaDictionary()
	bits, _, err := d.Run(r.ctx, start, r.n)
	succeed(err)
	bits = lead + bits
	pairs := r.columns(g)
	for x := range r.n + 1 {
		claimed, found := "a stop", "1"
		if x < len(bits) {
			claimed = bits[x : x+1]
		}
		if len(pairs) > 0 && pairs[0].X == x {
			pairs, found = pairs[1:], "0"
		}
		r.count(1)
		if claimed != found {
			r.refute(g, say("bit %d", x), claimed, found)
		}
	}
}
