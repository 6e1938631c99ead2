package claim

import (
	"context"
	"fmt"
	"iter"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/impartial"
	"github.com/heapc/heapc/heapgame/repetition"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/must"
)

// budget is the positions that a general solver may hold. No claim needs more within its Max.
const budget = 1 << 23

// run is one check in progress, with the bound n.
type run struct {
	ctx       context.Context
	n         int
	construct func(Construction) (*repetition.Game, error)
	report    Report
}

// refuted ends a check at its counterexample.
type refuted struct{}

// do runs a check, which ends at a counterexample or an error by a panic that goes no
// further, so that it reads as its mathematics alone.
func (r *run) do(check func(*run)) (err error) {
	defer func() {
		switch p := recover().(type) {
		case nil, refuted:
		case runtime.Error:
			panic(p)
		case error:
			err = p
		default:
			panic(p)
		}
	}()
	r.count(0)
	check(r)
	return nil
}

func succeed(err error) {
	if err != nil {
		panic(err)
	}
}

// count adds to the cases, and is where a check notices that it was called off.
func (r *run) count(cases int) {
	succeed(r.ctx.Err())
	r.report.Cases += int64(cases)
}

// expect is one case. The game and the place are printed only if it fails.
func expect[T comparable](r *run, game, at any, claimed, found T) {
	r.count(1)
	if claimed != found {
		r.refute(game, at, claimed, found)
	}
}

// require is one case of a claim that is not an equation.
func (r *run) require(holds bool, game, at, claimed, found any) {
	r.count(1)
	if !holds {
		r.refute(game, at, claimed, found)
	}
}

func (r *run) refute(game, at, claimed, found any) {
	p, _ := at.(heapgame.Vector)
	r.report.Counterexample = &Counterexample{
		Game: fmt.Sprint(game), At: fmt.Sprint(at), Position: slices.Clone(p),
		Claimed: fmt.Sprint(claimed), Found: fmt.Sprint(found),
	}
	panic(refuted{})
}

// observe notes what so many positions show of a claim that they cannot decide.
func (r *run) observe(cases int, format string, args ...any) {
	r.count(cases)
	if cases > 0 {
		r.report.Observations = append(r.report.Observations, fmt.Sprintf(format, args...))
	}
}

// words is text that is formatted only when it is printed.
type words struct {
	format string
	args   []any
}

func say(format string, args ...any) words { return words{format, args} }
func (w words) String() string             { return fmt.Sprintf(w.format, w.args...) }

// outcomes compares a rule with a general solver at each of the positions.
func (r *run) outcomes(game any, s *impartial.Solver, at iter.Seq[heapgame.Vector], isP func(heapgame.Vector) bool) {
	for p := range at {
		expect(r, game, p, heapgame.Outcome(isP(p)), must.Get(s.Outcome(r.ctx, p)))
	}
}

// box yields the vectors from 0 to the corner in lexicographic order. The vector is reused.
func box(corner ...int) iter.Seq[heapgame.Vector] { return arith.Box(heapgame.Vector(corner), 0) }

func cube(heaps, side int) iter.Seq[heapgame.Vector] {
	return box(slices.Repeat([]int{side}, heaps)...)
}

// subsets yields the choices of k of the items, in a slice that is reused.
func subsets[T any](items []T, k int) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		var extend func(chosen, rest []T) bool
		extend = func(chosen, rest []T) bool {
			if len(chosen) == k {
				return yield(chosen)
			}
			for i, item := range rest {
				if !extend(append(chosen, item), rest[i+1:]) {
					return false
				}
			}
			return true
		}
		extend(make([]T, 0, k), items)
	}
}

func collect(vectors iter.Seq[heapgame.Vector]) (list []heapgame.Vector) {
	for v := range vectors {
		list = append(list, slices.Clone(v))
	}
	return list
}

// seeded gives the same samples in every run, so that a report can be reproduced.
func seeded() *rand.Rand { return rand.New(rand.NewPCG(1907, 2013)) }

func bigs(p heapgame.Vector) (heaps []*big.Int) {
	for _, heap := range p {
		heaps = append(heaps, big.NewInt(int64(heap)))
	}
	return heaps
}

// isqrt is exact below 2^62: the float is only a first guess.
func isqrt(n int) int {
	root := int(math.Sqrt(float64(n)))
	for root*root > n {
		root--
	}
	for (root+1)*(root+1) <= n {
		root++
	}
	return root
}
