package reduce

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/prove"
)

func proves(ctx context.Context, in *instance.Instance) (bool, error) {
	report, err := prove.Instance(ctx, in, prove.Options{Jobs: 1})
	return err == nil && report.Verdict == prove.Proved, err
}

func trusts(context.Context, *instance.Instance) (bool, error) { return true, nil }

// optimised also tests the network by its definition, and the report against the game.
func optimised(t *testing.T, src instance.Source, opts OptimizeOptions) (*instance.Instance, *Search, *network) {
	t.Helper()
	var n *network
	opts.Dump = func(_ string, form fmt.Stringer) {
		if last, ok := form.(*network); ok {
			n = last
		}
	}
	in, search, err := Optimize(t.Context(), src, opts)
	if err != nil {
		t.Fatalf("%v: %v", src, err)
	}
	c := networkClaim(n, 24, 12)
	values := c.cells
	c.cells = func(track, cell, step int) bool { return values(track, cell, step) != in.Embedding.Inverted }
	if err := c.test(src, 24, 12); err != nil {
		t.Fatalf("%v: %v\n%v", src, err, n)
	}
	if g, ok := in.Game.(*heapgame.Modular); ok && search.Size != (Size{g.Modulus(), g.NumMoves()}) {
		t.Errorf("%v: the report says %v of\n%v", src, search.Size, g)
	}
	ordinary := compile(src, Modular).Game.(*heapgame.Modular)
	if search.Ordinary != (Size{ordinary.Modulus(), ordinary.NumMoves()}) || cmp.Or(n.measure().Modulus-ordinary.Modulus(), n.measure().Moves-ordinary.NumMoves()) > 0 {
		t.Errorf("%v: %v, but Compile gives\n%v", src, search, ordinary)
	}
	if opts.Budget > 0 && search.Work > opts.Budget || search.Rejected > 0 {
		t.Errorf("%v: work %d of %d, and %d rejected", src, search.Work, opts.Budget, search.Rejected)
	}
	return in, search, n
}

// everyWindow computes one period by the definition of a network, from each
// window of a rule of one track, far from the edge.
func everyWindow(src instance.Source, n *network) error {
	left, right := src.Automaton.Rule().Neighbourhood()
	const column, period = 40, 1
	values, track := evaluate(n, column+1, period+2), n.tracks[0]
	for window := range 2 << (left + right) {
		word := ca.Word(fmt.Sprintf("%0*b", left+right+1, window))
		cell := func(x int) bool { return window>>(column-x)&1 == 1 }
		var value func(s, x, t int) bool
		value = func(s, x, t int) bool {
			switch {
			case t == period && s == track:
				return cell(x) != n.inverted
			case t == period && s == track-1 && n.signals[s].name == "nout":
				return cell(x) == n.inverted
			case t < period || strings.HasPrefix(n.signals[s].name, "comb") || strings.HasSuffix(n.signals[s].name, "clock"):
				return values[t][s][x]
			}
			return !slices.ContainsFunc(n.signals[s].reads, func(r read) bool {
				return r.left <= x && r.ago <= t && value(r.signal, x-r.left, t-r.ago)
			})
		}
		want := history(automaton(src.Automaton.Rule(), ca.Finite(word)), left, left, 1)(0, left, 1)
		if value(track, column, period+1) != n.inverted != want {
			return fmt.Errorf("%v: wrong on the window %s\n%v", src, word, n)
		}
	}
	return nil
}

// A budget of this size finds every least modulus, though it does not show them all least.
func TestOptimizeEvenRules(t *testing.T) {
	sum := 0
	for rule := 0; rule < 256; rule += 2 {
		src := elementary(rule, "0", "", "1")
		_, search, n := optimised(t, src, OptimizeOptions{Check: proves, Budget: 2_000_000})
		if sum += search.Modulus; len(search.Claims) == 0 {
			t.Errorf("rule %d: %v", rule, search)
		}
		if err := everyWindow(src, n); err != nil {
			t.Error(err)
		}
	}
	if sum != 519 {
		t.Errorf("the moduli sum to %d, want 519", sum)
	}
}

// The check is one that accepts anything, so this tests the search's own guards.
func TestOptimizeKeepsEveryWindow(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for rule := range 256 {
		start := []ca.Start{ca.StepStart(), randomStart(rng), ca.Finite(""), ca.StepStart(), ca.Finite("101")}[rule%5]
		src := automaton(ca.Elementary(uint8(rule)), start)
		_, _, n := optimised(t, src, OptimizeOptions{Check: trusts, Budget: 1_000_000})
		if err := everyWindow(src, n); err != nil {
			t.Error(err)
		}
	}
}

func TestOptimizeOtherSources(t *testing.T) {
	wide := func(number int64) *ca.Rule { return must.Get(ca.Wolfram(big.NewInt(number), 2)) }
	for _, test := range []struct {
		src     instance.Source
		smaller bool
	}{
		{elementary(105, "0", "", "1"), true},
		{elementary(137, "1", "", "0"), true},
		{elementary(110, ether, "101", ether), true},
		{elementary(110, "0", "101", "0"), false},
		{automaton(wide(1436965291), ca.Finite("101")), true},
		{automaton(must.Get(ca.ParseFormula("x[-3] & x[3] | x[-3] & x[0] & x[3]")), ca.Finite("11")), true},
		{automaton(must.Get(ca.ParseFormula("a' = b[0] | b[0] & a[1]; b' = a[-1]")), ca.Finite("1"), ca.Ring("01")), true},
		{machine(champion2), false},
		{machine("1RB1LB_1LA---"), false},
	} {
		for _, target := range []Target{Modular, Invariant} {
			in, search, _ := optimised(t, test.src, OptimizeOptions{Options: Options{Target: target}, Check: proves, Budget: 8_000_000})
			if smaller := search.Size != search.Ordinary; smaller != test.smaller || search.Claims != nil || strings.Contains(search.String(), "least") {
				t.Errorf("%v: %v", test.src, search)
			}
			if kind := instance.GameKind(in.Game); kind != string(target) {
				t.Errorf("%v: the game is %s, want %s", test.src, kind, target)
			}
		}
	}
}

func TestOptimizeRandomSources(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	for i := range 60 {
		src := automaton(randomFormula(rng, 1), []ca.Start{ca.StepStart(), randomStart(rng)}[i%2])
		if i%5 == 0 {
			src = instance.Source{Machine: randomMachine(rng)}
		}
		optimised(t, src, OptimizeOptions{Check: proves, Budget: 1_000_000})
	}
}

func TestOptimizeClaimsNoMoreThanItsBudgetShows(t *testing.T) {
	src := elementary(110, "0", "", "1")
	_, full, _ := optimised(t, src, OptimizeOptions{Check: proves})
	if len(full.Claims) != 1 || full.Claims[0].Window != 4 || !full.Claims[0].FewestMoves || full.Exhausted {
		t.Fatalf("with the whole budget: %v", full)
	}
	seen := map[string]bool{}
	for budget := 1; budget < full.Work; budget += 1 + budget/5 {
		in, search, _ := optimised(t, src, OptimizeOptions{Check: trusts, Budget: budget})
		again, same, _ := optimised(t, src, OptimizeOptions{Check: trusts, Budget: budget})
		if !reflect.DeepEqual(search, same) || fmt.Sprint(in.Game) != fmt.Sprint(again.Game) {
			t.Errorf("budget %d: two runs differ", budget)
		}
		for _, c := range search.Claims {
			seen[fmt.Sprint(c.Window, c.LeastModulus, c.FewestMoves)] = true
			if !search.Exhausted || c.Window == 4 && c.FewestMoves || c.LowerBound > full.Modulus || c.LeastModulus != strings.Contains(c.String(), "least") {
				t.Errorf("budget %d of %d: %v", budget, full.Work, search)
			}
		}
	}
	for _, stage := range []string{"3 false false", "3 true false", "3 true true", "4 false false", "4 true false"} {
		if !seen[stage] {
			t.Errorf("no budget stopped at %s: %v", stage, seen)
		}
	}
}

func TestOptimizeObeysItsCheck(t *testing.T) {
	// Rule 92 has modulus 4, but 5 without optimising.
	src := elementary(92, "0", "", "1")
	var last *instance.Instance
	in, search, err := Optimize(t.Context(), src, OptimizeOptions{Check: func(_ context.Context, in *instance.Instance) (bool, error) {
		last = in
		return in.Game.(*heapgame.Modular).Modulus() > 4, nil
	}})
	if err != nil || search.Modulus != 5 || search.Rejected != 1 || fmt.Sprint(in.Game) != fmt.Sprint(last.Game) {
		t.Fatalf("got %+v, %v", search, err)
	}
	if claim := search.Claims[len(search.Claims)-1]; claim.Window != 4 || claim.LeastModulus {
		t.Errorf("a rejected game still gives the claim %v", claim)
	}

	broken := errors.New("broken")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, test := range []struct {
		opts OptimizeOptions
		want error
	}{
		{OptimizeOptions{Check: func(context.Context, *instance.Instance) (bool, error) { return false, nil }}, ErrUnproved},
		{OptimizeOptions{Check: func(context.Context, *instance.Instance) (bool, error) { return true, broken }}, broken},
		{OptimizeOptions{Options: Options{Target: Invariant}, Check: func(_ context.Context, in *instance.Instance) (bool, error) {
			return in.Game.Heaps() == 2, nil
		}}, ErrUnproved},
		{OptimizeOptions{Options: Options{Dump: func(string, fmt.Stringer) { cancel() }}, Check: trusts}, context.Canceled},
	} {
		if in, _, err := Optimize(ctx, src, test.opts); in != nil || !errors.Is(err, test.want) {
			t.Errorf("got the error %v, want %v", err, test.want)
		}
	}
}

func TestMeterStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	m := meter{ctx: ctx, budget: DefaultBudget}
	if found := (&exact{goal: stepGoal(150, 5), meter: &m}).search(optimum{}, maxExactGates); found.complete || m.work > 1<<18 {
		t.Errorf("the search did %d units of work", m.work)
	}
}

func TestOptimizeRefusals(t *testing.T) {
	src := elementary(110, "0", "", "1")
	for want, opts := range map[string]OptimizeOptions{
		"needs a check":    {},
		"is negative":      {Check: trusts, Budget: -1},
		"can be optimised": {Check: trusts, Options: Options{Target: "pair"}},
	} {
		_, _, err := Optimize(t.Context(), src, opts)
		checkRefusal(t, err, want)
	}
	_, _, err := Optimize(t.Context(), instance.Source{}, OptimizeOptions{Check: trusts})
	checkRefusal(t, err, "needs either an automaton or a machine")
}

func TestRewiringKeepsTheRule(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	for i := range 8 {
		src := automaton(must.Get(ca.Wolfram(big.NewInt(int64(rng.Uint32()&^1)), 2)), []ca.Start{ca.StepStart(), ca.Finite("1")}[i%2])
		_, search, n := optimised(t, src, OptimizeOptions{Check: proves, Budget: 6_000_000})
		if err := everyWindow(src, n); err != nil {
			t.Error(err)
		}
		if 3*search.Modulus > 2*search.Ordinary.Modulus || strings.Contains(search.String(), "least") {
			t.Errorf("%v: %v", src, search)
		}
	}
}

func TestTrialAgreesWithTheDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	for range 40 {
		start := ca.Start{Left: randomWord(rng, 1, 5), Word: randomWord(rng, 0, 140), Right: randomWord(rng, 1, 70)}
		c := compilation{source: source{Source: automaton(randomFormula(rng, 1), start)}}
		if err := c.run(t.Context(), toNetwork, Options{}); err != nil {
			t.Fatal(err)
		}
		box := trial{columns: 192, periods: 8}
		got, want := box.run(c.network), evaluate(c.network, box.columns, box.periods)
		for period := range box.periods {
			for x, value := range want[period][c.network.tracks[0]] {
				if got[period*box.words()+x/64]>>(x%64)&1 == 1 != value {
					t.Fatalf("column %d of period %d differs in\n%v", x, period, c.network)
				}
			}
		}
	}
}
