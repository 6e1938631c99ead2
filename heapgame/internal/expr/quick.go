package expr

import (
	"cmp"
	"math"
)

// quick is exact without allocation. It gives up at a fraction, an overflow or a fault.
func (n *node) quick(args []int) (value int, ok bool) {
	switch n.op {
	case opNumber:
		return n.small, n.fits
	case opVariable:
		return args[n.small], true
	}
	a, ok := n.args[0].quick(args)
	if !ok {
		return 0, false
	}
	switch n.op {
	case opIf:
		return n.args[1+opEqual.holds(a)].quick(args)
	case opOr, opAnd:
		if (a == 0) == (n.op == opOr) {
			a, ok = n.args[1].quick(args)
		}
		return opUnequal.holds(a), ok
	case opAbs:
		return max(a, -a), a != math.MinInt
	case opFloor, opCeil:
		return a, true
	case opIsqrt:
		return 0, false
	}
	for _, arg := range n.args[1:] {
		b, ok := arg.quick(args)
		if ok {
			a, ok = n.op.quick(a, b)
		}
		if !ok {
			return 0, false
		}
	}
	return a, true
}

func (o op) quick(a, b int) (value int, ok bool) {
	switch o {
	case opAdd:
		return a + b, (a+b > a) == (b > 0)
	case opSub:
		return a - b, (a-b < a) == (b > 0)
	case opMul:
		return a * b, a == 0 || b != math.MinInt && a*b/a == b
	case opDiv, opFloorDiv, opMod:
		if a < 0 || b <= 0 {
			return 0, false
		}
		if o == opMod {
			return a % b, true
		}
		return a / b, o == opFloorDiv || a%b == 0
	case opPow:
		for value, ok = 1, 0 <= b && b < 64; ok && b > 0; b-- {
			value, ok = opMul.quick(value, a)
		}
		return value, ok
	case opMin:
		return min(a, b), true
	case opMax:
		return max(a, b), true
	}
	return o.holds(cmp.Compare(a, b)), true
}
