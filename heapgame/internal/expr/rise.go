package expr

import (
	"math/big"
	"slices"
)

// Increasing reports whether the form of a function of one variable proves
// that f(j+1) > f(j) for every j ≥ 1. False says nothing about the function.
func (e *Expr) Increasing() bool {
	rise := e.root.rise()
	return len(e.variables) == 1 && rise != nil && floor(rise).Sign() > 0
}

func (n *node) varies() bool {
	return n.op == opVariable || slices.ContainsFunc(n.args, (*node).varies)
}

// constant returns the value of a node without variables, and otherwise nil.
func (n *node) constant() *big.Rat {
	if n.varies() {
		return nil
	}
	value, _ := n.exact(nil)
	return value
}

// rise returns a lower bound on f(j+1) − f(j) for j ≥ 1, or nil if it knows none.
func (n *node) rise() *big.Rat {
	if !n.varies() {
		return new(big.Rat)
	}
	if n.op == opVariable {
		return big.NewRat(1, 1)
	}
	first, last := n.args[0], n.args[len(n.args)-1]
	if n.op == opMul && !first.varies() {
		first, last = last, first
	}
	rise, c := first.rise(), last.constant()
	switch positive := c != nil && c.Sign() > 0; {
	case rise == nil:
		return nil
	case n.op == opAdd:
		if other := last.rise(); other != nil {
			return rise.Add(rise, other)
		}
	case n.op == opSub && c != nil, n.op == opPow && first.op == opVariable && positive && c.IsInt():
		return rise
	case n.op == opMul && positive:
		return rise.Mul(rise, c)
	case n.op == opDiv && positive:
		return rise.Quo(rise, c)
	case n.op == opFloorDiv && positive:
		return whole(floor(rise.Quo(rise, c)))
	case n.op == opFloor, n.op == opCeil:
		return whole(floor(rise))
	}
	return nil
}
