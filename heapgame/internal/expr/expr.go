// Package expr reads the arithmetic that users type for a function parameter,
// such as "2j", "u+1" or "x <= 2 ? 2 : 1". From the loosest to the tightest:
//
//	c ? a : b
//	||
//	&&
//	<  <=  >  >=  ==  !=     1 if true, 0 if false
//	+  -
//	*  /  //  %              "2j" and "3(j+1)" are products
//	-a
//	^  **                    to a whole power, grouped from the right
//
// The functions are min, max, abs, floor, ceil, isqrt and if(c, a, b).
// Arithmetic is exact, in fractions, and only the result is rounded down: so
// 3j/2 and 1.5j are ⌊3j/2⌋. a // b is ⌊a/b⌋, and a % b is a − b·⌊a/b⌋.
package expr

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/heapc/heapc/heapgame/internal/mapped"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

const (
	maxLength = 1000    // characters of an expression, and so its depth
	maxBits   = 1 << 16 // of any numerator or denominator on the way
)

// Expr is a function of whole numbers. It is safe for concurrent use.
type Expr struct {
	source    string
	variables []string
	roots     bool // it is for a Field
	root      *node
}

// node is a number, a variable, or an operator or function with its arguments.
type node struct {
	op     op
	column int
	args   []*node
	number *big.Rat
	small  int  // the number if it fits, or the variable's index
	fits   bool // in small
}

type op int

const (
	opNumber op = iota
	opVariable
	opIf
	opOr
	opAnd
	opLess
	opAtMost
	opGreater
	opAtLeast
	opEqual
	opUnequal
	opAdd
	opSub
	opMul
	opDiv
	opFloorDiv
	opMod
	opPow
	opMin
	opMax
	opAbs
	opFloor
	opCeil
	opIsqrt
	opRoot // only in a Field
)

// Parse reads a function of the named variables. Its errors are refusals that give a column.
func Parse(source string, variables ...string) (*Expr, error) {
	e := &Expr{source: source, variables: variables}
	if err := e.parse(); err != nil {
		return nil, err
	}
	return e, nil
}

// String is the expression as it was typed.
func (e *Expr) String() string { return e.source }

func (e *Expr) errorf(column int, format string, args ...any) error {
	return refuse.Errorf("%s, column %d: %s", text.Quote(e.source), column, fmt.Sprintf(format, args...))
}

// Eval takes one argument for each variable. It refuses a division by zero, and
// a result that overflows an int.
func (e *Expr) Eval(args ...int) (int, error) {
	if value, ok := e.root.quick(args); ok {
		return value, nil
	}
	large := mapped.Slice(args, func(arg int) *big.Int { return big.NewInt(int64(arg)) })
	value, err := e.EvalBig(large...)
	if err != nil {
		return 0, err
	}
	small, fits := toInt(value)
	if !fits {
		return 0, e.errorf(e.root.column, "the value overflows 64 bits%s", e.at(large))
	}
	return small, nil
}

// EvalBig is Eval for numbers of any size.
func (e *Expr) EvalBig(args ...*big.Int) (*big.Int, error) {
	value, f := e.root.exact(args)
	if f != nil {
		return nil, e.errorf(f.column, "%s%s", f.cause, e.at(args))
	}
	return floor(value), nil
}

// at is " at u = 1, v = 2".
func (e *Expr) at(args []*big.Int) string {
	if len(args) == 0 {
		return ""
	}
	parts := make([]string, len(args))
	for i, arg := range args {
		parts[i] = fmt.Sprintf("%s = %v", e.variables[i], arg)
	}
	return " at " + strings.Join(parts, ", ")
}

func toInt(n *big.Int) (value int, fits bool) {
	return int(n.Int64()), n.IsInt64() && int64(int(n.Int64())) == n.Int64()
}
