package claim

import (
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/repetition"
)

// Ranges that several claims share.
const (
	heapsToN   = "heaps up to N"
	columnsToN = "columns up to N"
	lateSlopes = "columns N/2 to N"
	nimRange   = "2, 3, 4 and 5 heaps up to N, 3N/5, 3N/10 and N/6"
	sumRange   = "two Nim heaps, and {1,2} plus {1,3,4}; heaps up to N"
	setRange   = "1000 random sets on two heaps up to N"
	graphRange = "all games on 2 positions and 2000 random ones on 3 to 6; k up to N"
	wordRange  = "the sets of the 32 winner words of length 5; k up to N"
)

// table is every claim: its name, status and statement; then its range, the default
// and the greatest N, and its check. A name is promised for ever, and so is the
// report for each N, which corpora reproduce: a changed check takes a new name.
//
// "The thesis" is U. Larsson's Impartial Games and Recursive Functions (2013), and
// "the slides" are a talk on variants of Nim.
var table = []Claim{
	{"twenty-one", Theorem, `In "21", the subtraction game {1,2}, heap n has Grundy value n mod 3.`,
		heapsToN, 1000, 1e6, repeating([]int{1, 2}, 0, 1, 2)},
	{"subtraction-134", Theorem, "The Grundy values of the subtraction game {1,3,4} are 0,1,0,1,2,3,2, repeating.",
		heapsToN, 1000, 1e6, repeating([]int{1, 3, 4}, 0, 1, 0, 1, 2, 3, 2)},
	{"kayles", Theorem, "The Grundy values of Kayles have period 12 from heap 71 on.",
		heapsToN, 1000, 50_000, kayles},
	{"nim", Theorem, "The Grundy value of a Nim position is the XOR of its heaps (Bouton).",
		nimRange, 24, 80, nimValues},
	{"nim-strategy", Theorem,
		"The winning moves of Nim replace a heap h by h XOR s where that is smaller, s being the XOR of all heaps.",
		"3 heaps up to N", 15, 100, nimStrategy},
	{"misere-nim", Theorem, "Misère Nim is P iff the XOR is 0 and some heap exceeds 1, or it is 1 and none does (Bouton).",
		nimRange, 24, 80, misereNim},
	{"sprague-grundy", Theorem, "The Grundy value of a sum is the XOR of those of its terms.",
		sumRange, 60, 500, spragueGrundy},
	{"sum-by-addition", False, "A sum is P iff g(x) + g(y) = 0, by ordinary addition (the slides).",
		sumRange, 60, 500, sumsByAddition},

	{"move-function", Theorem,
		"For any move function F, (n,q) is P iff q < t(n), where t(n) is the least j with t(n−j) > F(j).",
		"30 random F; n and q up to N", 40, 300, leastWinningMove},
	{"schwenk", Theorem, "If F never falls and F(j) >= j, the P starting heaps are Schwenk's base, " +
		"and a heap's last greedy term is its least winning move.",
		"six F; heaps up to N", 150, 1000, schwenk},
	{"fibonacci-nim", Theorem, "The P starting heaps of Fibonacci Nim are the Fibonacci numbers, " +
		"and a heap's last Zeckendorf term is its least winning move.",
		heapsToN, 200, 1000, fibonacciNim},
	{"fibonacci-midgame", False,
		"In mid-game, Fibonacci Nim is P iff the heap is a Fibonacci number and the last move was not (the slides).",
		"heaps and moves up to N", 60, 1000, fibonacciMidgame},

	{"blocking-count", Theorem, "If b options may be blocked, a position is P iff at most b of its options are P.",
		"Nim with every block played out, b <= 3; 2 heaps up to N", 12, 30, countingRule},
	{"blocking-nim-2", Theorem, "With one option blocked, the P-positions of Nim on two heaps are (0,0) and (a,a+1).",
		heapsToN, 60, 500, blockedNim(2, false, nil)},
	{"blocking-nim-3", Theorem,
		"With one option blocked, x <= y <= z is P in Nim iff all are equal or x + y + 1 = z (Holshouser, Reiter).",
		heapsToN, 20, 100, blockedNim(3, false, nil)},
	{"blocking-nim-position", Computed,
		"With one sorted position blocked, the P-positions of Nim on two heaps are (a,a), and (a,a+1) for even a.",
		heapsToN, 60, 500, blockedNim(2, true, nil)},
	{"blocking-nim-position-printed", False, "With one sorted position blocked, the P-positions of Nim on two heaps " +
		"are (a,a) and (a,a+1) for even a only (the slides).",
		heapsToN, 60, 500, blockedNim(2, true, evenPairsOnly)},
	{"odd-or-even-nim", Theorem, "Odd-or-even Nim with parity even is P iff the XOR is 0 or 1; " +
		"with parity odd, iff it is 0 and every heap is even (Smith, Stănică).",
		"2, 3 and 4 heaps up to N, 3N/5 and 3N/10", 24, 80, oddOrEven},

	{"beatty", Theorem,
		"For irrational α and β with 1/α + 1/β = 1, ⌊nα⌋ and ⌊nβ⌋ over n >= 1 partition the positive integers.",
		"seven quadratic α; integers up to N", 5000, 1e6, beattyPartition},
	{"wythoff", Theorem, "The P-positions of Wythoff Nim are (⌊nφ⌋, ⌊nφ⌋ + n).",
		columnsToN, 100_000, 1e7, beattyFormula(1, 1)},
	{"m-wythoff", Theorem, "The P-positions of m-Wythoff are (⌊nα⌋, ⌊nα⌋ + mn), with α = (2 − m + √(m²+4))/2 (Fraenkel).",
		"m <= 6; " + columnsToN, 20_000, 1e7, beattyFormula(1, 6)},
	{"p-blocking-wythoff", Theorem,
		"In p-blocking m-Wythoff, a(n) is the least unused number and b(n) = a(n) + m⌊n/p⌋ (Hegarty, Larsson).",
		"p, m <= 4; " + columnsToN, 10_000, 1e7, blockingRecurrence},
	{"p-blocking-divides", Theorem,
		"If p divides m, the P-positions of p-blocking m-Wythoff are (px+j, py+j) for j < p and (x,y) P in (m/p)-Wythoff.",
		"p <= 8, m <= 4p; " + columnsToN, 5000, 1e6, scaledPairs},
	{"p-blocking-permutation", Computed,
		"In p-blocking 1-Wythoff, with A(k) = a(k+p−1) + 1 and r = (2p − 1 + √(4p²+1))/2p, A(k) − ⌈kr⌉ is from 0 to 2p−2.",
		"p <= 12; " + columnsToN, 20_000, 1e7, permutation(func(p int) (int, int) { return 0, 2*p - 2 })},
	{"p-blocking-permutation-printed", False,
		"In p-blocking 1-Wythoff, |A(k) − ⌈kr⌉| <= p−1, with A and r as in p-blocking-permutation (the slides, Theorem 4).",
		"p <= 12; " + columnsToN, 1000, 1e7, permutation(func(p int) (int, int) { return 1 - p, p - 1 })},
	{"p-blocking-slope", Conjecture,
		"In p-blocking m-Wythoff, b(n) − L·a(n) is bounded, with L = (m + √(m²+4p²))/2p. For m = 1 it is a theorem.",
		columnsToN, 100_000, 1e7, fromSlope("b − L·a", func(x int) int { return x })},
	{"p-blocking-slope-printed", Doubtful,
		"In p-blocking m-Wythoff, b(n) itself stays near the constant L (the slides). It cannot, being unbounded.",
		columnsToN, 100_000, 1e7, fromSlope("b − L", func(int) int { return 1 })},
	{"wythoff-closed-forms", Theorem,
		"The closed forms for large heaps give the outcome and every winning move, in six Wythoff and blocking games.",
		heapsToN, 30, 500, closedForms},

	{"fg-constant", Theorem, "(f,g)-Wythoff with constant f = m and g = p has the P-positions of p-blocking m-Wythoff.",
		"p, m <= 4; " + columnsToN, 100, 3000, fgConstant},
	{"fg-recurrence", Computed, "For positive, monotone f and g, " +
		"the mex recurrence gives the P-positions of (f,g)-Wythoff if its distinct diagonals lie at least f apart.",
		"300 random (f,g); " + columnsToN, 30, 150, fgRecurrence},
	{"fg-condition-printed", False,
		"Any two P-positions of (f,g)-Wythoff lie on diagonals at least f apart, as the slides require of the recurrence.",
		"constant f, g <= 4; " + columnsToN, 50, 1000, fgPrintedCondition},
	{"fg-recurrence-printed", False,
		"The recurrence for (f,g)-Wythoff leaves a diagonal when it holds exactly g(u,v,a(n−1)) pairs (the slides).",
		"f = 1, and g falling from 2 to 1; " + columnsToN, 50, 1000, fgPrintedTest},

	{"imitation-nim", Theorem, "The P starting positions of Imitation Nim are those of p-blocking m-Wythoff (Larsson).",
		"p, m <= 4; " + heapsToN, 20, 100, imitationStarts},
	{"imitation-midgame", Computed,
		"In plain Imitation Nim, (x,y) after a move of z is P iff (x,y) or (x,y−z) is an upper Wythoff P-position.",
		heapsToN, 30, 150, imitationMidgame(1)},
	{"imitation-midgame-wythoff", False, "In plain Imitation Nim, (x,y) is P in mid-game too iff it is P in Wythoff Nim.",
		heapsToN, 30, 150, imitationMidgame(0)},

	{"blocking-wythoff-2", Theorem,
		"The P-positions of 2-blocking Wythoff Nim are (0,0), (n,2n+1) and (2⌊nφ⌋+2, 2⌊nφ²⌋+2) (Larsson).",
		columnsToN, 5000, 100_000, twoBlocking},
	{"blocking-wythoff-3", Theorem,
		"The P-positions of 3-blocking Wythoff Nim are (0,0), (n,2n+1) and (n,2n+2) (Larsson).",
		columnsToN, 5000, 100_000, threeBlocking},
	{"blocking-wythoff-slopes", Conjecture,
		"The slopes of k-blocking Wythoff Nim tend to 2.414 for k = 4; 1.476 and 2.5 for k = 5; 1.28, 2 and 2.5 for k = 6.",
		lateSlopes, 5000, 100_000, blockingSlopes},
	{"blocking-wythoff-diagonal", Theorem,
		"With blocks on diagonal moves only, k-blocking Wythoff Nim is k-blocking 1-Wythoff.",
		"k <= 6; " + columnsToN, 5000, 100_000, diagonalBlocks},
	{"comply", Theorem, "The N-positions of the comply game are the P-positions of the k-blocking game.",
		"Wythoff Nim with every offer played out, k <= 3; " + heapsToN, 12, 40, complyDuality},
	{"comply-share", Theorem, "Almost all positions of comply Wythoff Nim are P.",
		"k <= 3; " + heapsToN, 500, 3000, complyShare},
	{"comply-share-any-game", False, "Almost all positions of any comply game are P (the thesis).",
		`"21"; ` + heapsToN, 100, 1000, complyAnyGame},

	{"extension-columns", Theorem,
		"In GDWN and Maharaja Nim each column has one P-position, the least cell that reaches no earlier one.",
		"eight games; " + heapsToN, 30, 400, onePerColumn},
	{"gdwn-splits", Theorem,
		"(1,2)-GDWN splits: a sector of slopes is in the end empty, with infinitely many P-positions on each side (Larsson).",
		lateSlopes, 100_000, 4e6, gdwnBeams},
	{"gdwn-two-slopes", Conjecture,
		"The upper P-positions of (1,2)-GDWN tend to exactly two slopes, near 1.478 and 2.248.",
		lateSlopes, 200_000, 4e6, gdwnBeams},
	{"gdwn-splitting-pairs", Conjecture,
		"(p,q)-GDWN splits iff (p,q) is a Wythoff pair (⌊nφ⌋, ⌊nφ²⌋) with n >= 1, or such a pair plus (1,1).",
		"q <= 13; " + lateSlopes, 200_000, 2e6, splittingPairs},
	{"gdwn-keeps-wythoff", Computed,
		"If q/p < φ and (p,q) is neither a Wythoff pair nor one plus (1,1), (p,q)-GDWN has the P-positions of Wythoff Nim.",
		"q <= 13; " + columnsToN, 10_000, 1e6, keepsWythoff},
	{"gdwn-density", Doubtful, "In any extension of Wythoff Nim, the share of columns below n with an upper P-position " +
		"has lim inf >= 0.618 (the thesis, Lemma 5).",
		"n from 1000 to N", 100_000, 4e6, upperShare},
	{"maharaja-bounded", Theorem, "Over the upper P-positions of Maharaja Nim, y − φx is bounded (Larsson, Wästlund).",
		columnsToN, 200_000, 1e7, maharajaBand},
	{"maharaja-dictionary", Computed,
		"The dictionary process with nine words tells which columns of Maharaja Nim have an upper P-position.",
		columnsToN, 200_000, 1e7, maharajaDictionary},

	{"star-reflexive", Theorem, "M is reflexive iff no non-zero difference of two moves is a P-position of M (Larsson).",
		setRange, 14, 60, reflexivityCriterion},
	{"star-limit", Theorem, "M, M**, M****, ... settles at every point (Larsson).",
		setRange, 14, 60, limitGame},
	{"star-two-moves", Conjecture, "If M has at most two moves, M** is reflexive.",
		"moves up to N in a box of 15N; on two heaps up to N/8 in a box of N; on three up to 2 in a box of 6",
		24, 100, twoMoves},
	{"star-three-moves", False, "If M has three moves, M** is reflexive.",
		"one heap; moves up to N", 12, 40, threeMoves},
	{"star-example", Computed, "{(1,1),(1,2)}** is {(1,1),(2,2)}, which is reflexive (the thesis, Figure 11).",
		heapsToN, 100, 2000, figureStarStar},
	{"star-example-printed", False, "(3,2) is in {(1,1),(1,2)}* (the thesis, caption of Figure 11).",
		heapsToN, 6, 2000, figureCaption},
	{"duchene-rigo", Theorem,
		"The pairs of complementary Beatty sequences are the P-positions of their own star (Larsson, Hegarty, Fraenkel).",
		"seven quadratic α; " + heapsToN, 300, 5000, ducheneRigo},
	{"star-super-additive", Computed, "The pairs of increasing complementary a and b are reflexive if a(1) = 1 " +
		"and b(i) + b(j) <= b(i+j) < b(i) + b(j) + b(1).",
		"300 random b; " + heapsToN, 40, 300, superAdditivePairs},
	{"wythoff-star", Theorem, "W** has the P-positions of W, Wythoff Nim.",
		heapsToN, 400, 10_000, wythoffSamePositions},
	{"wythoff-reflexive", False, "Wythoff Nim is reflexive: W** = W.",
		heapsToN, 400, 10_000, wythoffReflexive},
	{"wythoff-star-cone", Computed, "Off the axes, the moves of W** lie between the slopes 1/φ and φ.",
		heapsToN, 400, 10_000, wythoffCone(1)},
	{"wythoff-star-cone-printed", False, "All moves of W** lie between the slopes 1/φ and φ (the thesis).",
		heapsToN, 400, 10_000, wythoffCone(0)},

	{"vector-added-move", Theorem, "A further move keeps a game's P-positions iff it joins no two of them.",
		"M and each move with entries up to ±7; x + y up to N", 60, 1000, addedMove},
	{"vector-equivalent", Computed, "M = {(0,−2), (−2,0), (2,−3), (−3,2), (−5,4), (−5,−2), (−4,−3)} " +
		"keeps its P-positions with (−4,−2) added, or (−5,−3).",
		heapsToN, 1500, 20_000, keepsM(heapgame.Vector{-4, -2}, heapgame.Vector{-5, -3})},
	{"vector-prime", False, "M′, which is the M of vector-equivalent with (−1,−4), has the P-positions of M.",
		heapsToN, 100, 20_000, keepsM(prime)},
	{"vector-rigid", Computed, "No game that has one move more or one fewer has the P-positions of M′.",
		heapsToN, 200, 2000, rigidity},
	{"vector-sectors", Computed,
		"P(M) has the periods (9,5) and (0,7) in a sector by the y-axis, and (9,5) and (3,25) in one by the x-axis.",
		"x + y from N/2 to N", 600, 10_000, sectors},

	{"ban-lemma", Theorem, "A player who wins with no ban on repetition wins under the ban, for every k (Kříž).",
		graphRange, 3, 4, banLemma(false)},
	{"ban-lemma-shared-counts", False,
		"A player who wins with no ban wins under it, also if the players share one count of entries for each position.",
		graphRange, 3, 4, banLemma(true)},
	{"trap", Theorem, "TRAP is a draw with no ban, and player I wins it for every k (Kříž, Proposition 1).",
		"k up to N", 40, 300, trap},
	{"trap-crossed", Computed, "With the further edges e0→b1 and e1→b0, player II wins TRAP for every k.",
		"k up to N", 12, 30, crossedTrap},
	{"trap-states", Computed, "Under the ban, 6k² + 6k + 2 states of TRAP can be reached.",
		"k up to N", 20, 200, trapStates},
	{"ban-threshold", Theorem, "F(n) is a draw with no ban, and player I wins it iff k <= n (Kříž, Proposition 2).",
		"n <= 4; k up to N", 10, 16, threshold(func(k, n int) bool { return k <= n })},
	{"ban-threshold-printed", False, "Player I wins F(n) iff k < n (Kříž, outline 2.2).",
		"n <= 4; k up to N", 10, 16, threshold(func(k, n int) bool { return k < n })},
	{"ban-set", Theorem, "Player I wins G(M) iff k is in M (Kříž).",
		wordRange, 7, 12, everySet(func(m repetition.Set) repetition.Set { return m })},
	{"ban-set-printed", False,
		"Player I wins G(M) iff k is in M, also with F(i) at the i-th break, as Kříž's edge formulas have it.",
		wordRange, 7, 12, everySet(breaksInOrder)},
}
