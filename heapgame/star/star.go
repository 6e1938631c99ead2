package star

import (
	"context"
	"fmt"

	"github.com/heapc/heapc/heapgame"
)

// Star returns M*: the P-positions of m other than the origin. It is exact in
// m's box. Like every operator here, it gives up with heapgame.ErrBudget after
// 2^40 operations.
func (m *Set) Star(ctx context.Context) (*Set, error) {
	s, err := newSieve(ctx)
	if err != nil {
		return nil, err
	}
	return s.star(m)
}

// StarStar returns M**, which is exact in m's box.
func (m *Set) StarStar(ctx context.Context) (*Set, error) {
	s, err := newSieve(ctx)
	if err != nil {
		return nil, err
	}
	return s.starStar(m)
}

func (s *sieve) starStar(m *Set) (*Set, error) {
	once, err := s.star(m)
	if err != nil {
		return nil, err
	}
	return s.star(once)
}

// Reflexivity says whether M** = M in a box. A difference holds for the whole
// game, but agreement is only evidence about it.
type Reflexivity struct {
	// Reflexive says that M and M** agree on all heaps up to Bound.
	Reflexive bool `json:"reflexive"`
	Bound     int  `json:"bound"`
	// Witness is the lexicographically least vector of the box that is in just one of them.
	Witness heapgame.Vector `json:"witness,omitempty"`
	// Lost says that the one is M.
	Lost bool `json:"lost,omitempty"`
}

// String says what was shown.
func (r Reflexivity) String() string {
	switch {
	case r.Reflexive:
		return fmt.Sprintf("reflexive up to %d: M** = M in that box", r.Bound)
	case r.Lost:
		return fmt.Sprintf("not reflexive: %v is in M but not in M**", r.Witness)
	}
	return fmt.Sprintf("not reflexive: %v is in M** but not in M", r.Witness)
}

// Reflexive computes M** and compares it with M.
func (m *Set) Reflexive(ctx context.Context) (Reflexivity, error) {
	twice, err := m.StarStar(ctx)
	if err != nil {
		return Reflexivity{}, err
	}
	witness := m.difference(twice)
	return Reflexivity{witness == nil, m.bound, witness, m.Contains(witness)}, nil
}

// Limit returns the limit of M, M**, M****, ..., and how many rounds of ** changed
// something. Once a round changes nothing in the box no later one does, so the
// result is exact there.
func (m *Set) Limit(ctx context.Context) (limit *Set, rounds int, err error) {
	s, err := newSieve(ctx)
	if err != nil {
		return nil, 0, err
	}
	for ; ; rounds++ {
		next, err := s.starStar(m)
		if err != nil {
			return nil, 0, err
		}
		if m.difference(next) == nil {
			return m, rounds, nil
		}
		m = next
	}
}
