package fuzz

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/verify/instance"
)

// The kinds of source and of start. Each is drawn as often as it is listed.
var (
	kindOdds = []string{
		"elementary", "elementary", "elementary", "wolfram", "formula", "formula", "machine", "machine",
		"colors", "colors", periodicMachine, programKind,
	}
	startOdds = []string{"step", "finite", "finite", "periodic", "periodic", "periodic"}
)

// dice are the random choices of one case.
type dice struct{ *rand.Rand }

// newDice depends on its arguments alone, so no case depends on another.
func newDice(seed, index uint64) dice {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], index)
	return dice{rand.New(rand.NewChaCha8(key))}
}

func (d dice) between(lo, hi int) int { return lo + d.IntN(hi-lo+1) }
func (d dice) oneIn(n int) bool       { return d.IntN(n) == 0 }

func pick[T any](d dice, from ...T) T { return from[d.IntN(len(from))] }

// allows reports whether a list, in which none stands for all, has the name.
func allows(list []string, name string) bool { return len(list) == 0 || slices.Contains(list, name) }

func (d dice) among(odds, allowed []string) string {
	return pick(d, slices.DeleteFunc(slices.Clone(odds), func(name string) bool { return !allows(allowed, name) })...)
}

// kinds are those that the run draws. The later ones must be asked for, since a compiler may not know of them.
func (o Options) kinds() []string {
	if len(o.Kinds) == 0 {
		return []string{"elementary", "wolfram", "formula", "machine"}
	}
	return o.Kinds
}

// draw returns the case that a run has at an index.
func (o Options) draw(index int) Case {
	d := newDice(o.Seed, uint64(index))
	c := Case{Source: d.source(d.among(kindOdds, o.kinds()), o.Starts), Prove: o.Prove}
	model := source.Of(c.Source)
	if len(model.Tracks()) == 1 {
		c.Pattern = d.word(d.between(1, 5))
	}

	c.Steps = d.between(4, 48)
	switch {
	case o.Mutate:
		c.Steps, c.Mutation = d.between(3, 10), d.Uint32()|1
		if far := kindOf(c.Source).far(); d.oneIn(4) && o.admits(far) && far != c.Source {
			c.Source, c.Steps = far, tiledSteps
		}
	case o.Prove:
		c.Steps = 0
	case d.oneIn(16): // enough columns for several tiles, and so for several workers
		c.Steps, c.Width = d.between(64, 160), d.between(32_000, 70_000)
	case d.oneIn(5): // enough for one
		c.Steps, c.Width = d.between(48, 400), d.between(2000, 9000)
	case d.oneIn(3): // at the end of a machine word
		c.Width = 64*d.between(1, 9) + d.between(-1, 1)
	}
	if o.Steps > 0 {
		c.Steps = o.Steps
	}
	switch {
	case kindOf(c.Source).name() == programKind: // it has no pair
		c.Pattern = ""
	case model.Colors() > 2 && !d.oneIn(4):
		c.Pattern = d.paint(d.word(d.between(1, 4)), model.Colors())
	case c.Pattern == "" && kindOf(c.Source).name() != "machine" && (model.HeadTracks() == 0 || d.oneIn(2)):
		c.Pattern = ca.Word(pick(d, model.Tracks()...)) + "=" + d.word(d.between(1, 4))
	}
	return c
}

// edgeLength is a length at which the cells just fill one or two 64-bit words, or just fail to.
func (d dice) edgeLength() int { return pick(d, 63, 63, 64, 64, 64, 64, 65, 65, 127, 128, 128, 129) }

func (d dice) word(length int) ca.Word {
	cells, density := slices.Repeat([]byte("0"), length), pick(d, 2, 4, 4, 6)
	for i := range cells {
		if d.IntN(8) < density {
			cells[i] = '1'
		}
	}
	return ca.Word(cells)
}

// symbols draws a word over an alphabet of some size.
func (d dice) symbols(length, alphabet int) (word []int) {
	for range length {
		word = append(word, d.IntN(alphabet))
	}
	return word
}

// admits reports whether a source is of a kind, and has starts, that the run draws.
func (o Options) admits(s instance.Source) bool {
	return allows(o.kinds(), kindOf(s).name()) && kindOf(s).startsAs(o.Starts)
}
