package ca

import (
	"fmt"
	"strings"

	"github.com/heapc/heapc/internal/refuse"
)

// maxDynamic bounds the parameters of Dynamic, as those of the games are.
const maxDynamic = 1 << 10

// Dynamic returns the rule that Larsson's move-size dynamic game with the
// parameters g and G computes. Cell i becomes 0 iff cells i − 1 and i are both
// 0, or cells i − 1 − G to i + g are all 1. (0, 0) is rule 60, and (1, 0) is rule
// 124, the mirror image of rule 110. The others are formulas.
func Dynamic(g, bigG int) (*Rule, error) {
	switch {
	case min(g, bigG) < 0 || max(g, bigG) > maxDynamic:
		return nil, refuse.Errorf("g = %d, G = %d: each must be from 0 to the limit of %d", g, bigG, maxDynamic)
	case g == 0 && bigG == 0:
		return Elementary(60), nil
	case g == 1 && bigG == 0:
		return Elementary(124), nil
	}
	var window []string
	for offset := -1 - bigG; offset <= g; offset++ {
		window = append(window, fmt.Sprintf("x[%d]", offset))
	}
	return ParseFormula("(x[-1] | x[0]) & !(" + strings.Join(window, " & ") + ")")
}
