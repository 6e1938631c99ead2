package wythoff

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/internal/mapped"
)

// Limits on the telescope.
const (
	leastOpening = 200 // columns that are solved directly, since mirror images interfere near the origin
	// A window has the bits up to a radius from its middle.
	// Those below reach about 0.38 radii further down, which is the margin.
	leastRadius, maxRadius = 1 << 8, 1 << 14
)

// factorLengths are those with which a closure is tried.
var factorLengths = []int{4, 6, 9, 13, 19, 28, 42, 63}

// ErrUnknown says that the telescope cannot tell. An error that wraps it also wraps heapgame.ErrBudget.
var ErrUnknown = errors.New("unknown")

var errNarrow = errors.New("the windows are too narrow")

// Telescope solves positions of Maharaja Nim in time polynomial in their digits. The bits near column x are
// written while those near x/φ are read, so it climbs from the origin by about log x windows of bits. In each
// it runs all frontiers of the game's closure until they merge. They are not known to do so always, but every
// answer is exact. A Telescope is not safe for concurrent use.
type Telescope struct {
	game *Maharaja
	*closure
	opening int // the first column from which the closure holds
	radius  int
	direct  []Pair // the upper P-positions up to the horizon
}

// NewTelescope finds a closure of the game. It gives up with ErrUnknown after about so many states in all.
func NewTelescope(ctx context.Context, g *Maharaja, states int) (*Telescope, error) {
	t := &Telescope{game: g, opening: max(leastOpening, 4*g.q)}
	if err := t.widen(ctx, leastRadius); err != nil {
		return nil, err
	}
	start, front, ok := g.frontierAt(t.opening, t.direct[:t.before(t.opening)])
	each := states / len(factorLengths)
	for i := 0; ok && i < len(factorLengths); i++ {
		m := factorLengths[i]
		c, err := g.close(ctx, start, t.solved(t.opening-m+1, front).bits, m, each)
		if c != nil || err != nil {
			t.closure = c
			return t, err
		}
	}
	return nil, fmt.Errorf("%w: no closure of %v ends within %d states: %w", ErrUnknown, g, each, heapgame.ErrBudget)
}

// horizon is the last column that is solved directly. The window that ends nearest to it starts after the opening.
func (t *Telescope) horizon() int { return 2*t.opening + 4*t.radius }

func (t *Telescope) widen(ctx context.Context, radius int) (err error) {
	wider := Telescope{opening: t.opening, radius: radius}
	direct, err := Columns(ctx, t.game, wider.horizon())
	if err == nil {
		t.radius, t.direct = radius, direct
	}
	return err
}

// before counts the upper P-positions before a column that is solved directly.
func (t *Telescope) before(column int) int {
	n, _ := slices.BinarySearchFunc(t.direct, Pair{column, 0}, comparePairs)
	return n
}

// window is the bits of some columns, and the number of zeros before them.
type window struct {
	from, zeros *big.Int
	bits        []byte
}

func (t *Telescope) solved(from, to int) window {
	w := window{number(from), number(t.before(from)), slices.Repeat([]byte{1}, to-from)}
	for _, p := range t.direct[t.before(from):t.before(to)] {
		w.bits[p.X-from] = 0
	}
	return w
}

func zerosIn(bits []byte) int { return bytes.Count(bits, []byte{0}) }

// run reads a window from where the frontiers have merged, and returns the window that this
// writes. If visit is set, it gets the upper P-positions of those columns.
func (t *Telescope) run(w window, visit func(BigPair)) (written window, err error) {
	state, margin, ok := t.merge(w.bits)
	if !ok {
		return window{}, errNarrow
	}
	// Each zero before the column has used a diagonal, and each but the first a row.
	f, zeros := t.frontiers[state], plus(w.zeros, zerosIn(w.bits[:margin]))
	front := plus(zeros, margin-bits.OnesCount64(f.diagonals))
	front.Add(front, w.from)
	ones := plus(zeros, -1-bits.OnesCount64(f.rows))
	written = window{front, ones.Sub(front, ones), make([]byte, 0, 2*len(w.bits))}
	for x := margin; x < len(w.bits); x++ {
		s := t.steps[state][w.bits[x]]
		if w.bits[x] == 0 && visit != nil {
			visit(BigPair{plus(w.from, x), plus(front, len(written.bits)+s.above)})
		}
		for row := range s.passed {
			written.bits = append(written.bits, byte(s.written>>row&1))
		}
		state = s.next
	}
	return written, nil
}

// around cuts a window down to a radius from a middle.
func (w window) around(middle *big.Int, radius int) (window, error) {
	from := plus(middle, -radius)
	offset := sub(from, w.from)
	if offset.Sign() < 0 || offset.Cmp(number(len(w.bits)-2*radius)) > 0 {
		return window{}, errNarrow
	}
	skipped := int(offset.Int64())
	return window{from, plus(w.zeros, zerosIn(w.bits[:skipped])), w.bits[skipped:][:2*radius]}, nil
}

// zeckendorf writes n as a sum of the Fibonacci numbers 1, 2, 3, 5, …, the greatest first.
func zeckendorf(n *big.Int) (digits []int64) {
	lower, upper, count := big.NewInt(1), big.NewInt(1), 1
	for ; upper.Cmp(n) <= 0; count++ {
		lower, upper = upper, lower.Add(lower, upper)
	}
	rest := new(big.Int).Set(n)
	for range count {
		digits = append(digits, 0)
		if upper.Cmp(rest) <= 0 {
			digits[len(digits)-1] = 1
			rest.Sub(rest, upper)
		}
		lower, upper = upper.Sub(upper, lower), lower
	}
	return digits
}

// near lists upper P-positions of columns near a given one. The middles of the windows are the
// numbers that the first digits of its Zeckendorf form spell, each about φ times the last.
func (t *Telescope) near(ctx context.Context, column *big.Int) (pairs []BigPair, err error) {
	lastSolved := number(t.horizon() - t.radius)
	if column.Cmp(lastSolved) <= 0 {
		return mapped.Slice(t.direct, func(p Pair) BigPair { return BigPair{number(p.X), number(p.Y)} }), nil
	}
	var w window
	middle, shifted := new(big.Int), new(big.Int) // the second is the first with each digit worth the next lower number
	for _, digit := range zeckendorf(column) {
		last := middle
		middle = new(big.Int).Add(last, shifted.Add(shifted, big.NewInt(digit)))
		shifted.Add(last, big.NewInt(digit))
		if middle.Cmp(lastSolved) <= 0 {
			continue
		}
		if w.bits == nil {
			w = t.solved(int(last.Int64())-t.radius, int(last.Int64())+t.radius)
		}
		w, err = t.run(w, nil)
		if err == nil {
			w, err = w.around(middle, t.radius)
		}
		if err != nil || ctx.Err() != nil {
			return nil, errors.Join(err, ctx.Err())
		}
	}
	_, err = t.run(w, func(p BigPair) { pairs = append(pairs, p) })
	return pairs, err
}

// overPhi is within 1 of n/φ.
func overPhi(n *big.Int) *big.Int { return div(sub(root(1, n), n), 2) }

// sightings returns, among other upper P-positions, those on the lines of a position and of its jumps.
// Each row, column and diagonal holds exactly one, so one that is not seen calls for wider windows.
func (t *Telescope) sightings(ctx context.Context, at BigPair) (pairs []BigPair, err error) {
	find := func(on func(BigPair) bool, columns ...*big.Int) error {
		for _, column := range columns {
			if !slices.ContainsFunc(pairs, on) {
				more, err := t.near(ctx, column)
				if err != nil {
					return err
				}
				pairs = append(pairs, more...)
			}
		}
		if !slices.ContainsFunc(pairs, on) {
			return errNarrow
		}
		return nil
	}
	for _, heap := range []*big.Int{at.X, plus(at.X, -t.game.p), plus(at.X, -t.game.q), at.Y} {
		if heap.Sign() >= 0 && err == nil {
			err = find(func(p BigPair) bool { return p.X.Cmp(heap) == 0 || p.Y.Cmp(heap) == 0 }, heap, overPhi(heap))
		}
	}
	if err != nil {
		return nil, err
	}
	diagonal := distance(at.X, at.Y)
	onDiagonal := func(p BigPair) bool { return sub(p.Y, p.X).Cmp(diagonal) == 0 }
	err = find(onDiagonal, new(big.Int).Add(diagonal, overPhi(diagonal)))
	return pairs, err
}

// At is [At] for heaps of up to 65,536 bits. It fails with ErrUnknown where the frontiers do not merge.
func (t *Telescope) At(ctx context.Context, x, y *big.Int) (BigAnswer, error) {
	at := BigPair{x, y}
	if err := at.check(); err != nil {
		return BigAnswer{}, err
	}
	pairs, err := t.sightings(ctx, at)
	for errors.Is(err, errNarrow) && t.radius < maxRadius {
		err = t.widen(ctx, 2*t.radius)
		if err == nil {
			pairs, err = t.sightings(ctx, at)
		}
	}
	if errors.Is(err, errNarrow) {
		return BigAnswer{}, fmt.Errorf("%w: the %d states of %v do not merge in windows of %d columns: %w",
			ErrUnknown, len(t.steps), t.game, 2*maxRadius, heapgame.ErrBudget)
	}
	if err != nil {
		return BigAnswer{}, err
	}
	jumps := []BigPair{{plus(x, -t.game.p), plus(y, -t.game.q)}, {plus(x, -t.game.q), plus(y, -t.game.p)}}
	return at.among(pairs, func(to BigPair) bool {
		return isBigMove(at, to, 1) || compareBig(to, jumps[0]) == 0 || compareBig(to, jumps[1]) == 0
	}).tidy(), nil
}
