package claim

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/impartial"
	"github.com/heapc/heapc/heapgame/repetition"
	"github.com/heapc/heapc/internal/must"
)

// build asks for a construction, and keeps it for the report.
func (r *run) build(c Construction) *repetition.Game {
	if r.construct == nil {
		succeed(errors.New("the claim is about Kříž's games, and Options.Construct is not set"))
	}
	g := must.Get(r.construct(c))
	if r.report.Games == nil {
		r.report.Games = map[string]*repetition.Game{}
	}
	r.report.Games[c.String()] = g
	return g
}

// winners claims that player I wins under the ban for just these k, from 1 to n.
func (r *run) winners(name any, g *repetition.Game, firstWins func(k int) bool) {
	for k := 1; k <= r.n; k++ {
		claimed := repetition.II
		if firstWins(k) {
			claimed = repetition.I
		}
		expect(r, name, say("the winner for k = %d", k), claimed, must.Get(g.Solve(r.ctx, k, 0)).Winner)
	}
}

// drawn is winners for a construction that is also claimed to be a draw with no ban.
func (r *run) drawn(c Construction, firstWins func(k int) bool) {
	g := r.build(c)
	expect(r, c, "the winner with no ban", repetition.Nobody, g.Unbanned())
	r.winners(c, g, firstWins)
}

func trap(r *run) { r.drawn(Construction{}, func(int) bool { return true }) }

func crossedTrap(r *run) {
	g := r.build(Construction{})
	edges := append(g.Edges(),
		repetition.Edge{Player: repetition.II, From: "e0", To: "b1"},
		repetition.Edge{Player: repetition.II, From: "e1", To: "b0"})
	r.winners("TRAP with crossed edges", must.Get(repetition.NewGame(g.Start(), edges)), func(int) bool { return false })
}

func trapStates(r *run) {
	g := r.build(Construction{})
	for k := 1; k <= r.n; k++ {
		expect(r, "TRAP", say("the states for k = %d", k), 6*k*k+6*k+2, must.Get(g.Naive(r.ctx, k, 0)).States)
	}
}

func threshold(firstWins func(k, n int) bool) func(*run) {
	return func(r *run) {
		for n := 1; n <= 4; n++ {
			r.drawn(Construction{N: n}, func(k int) bool { return firstWins(k, n) })
		}
	}
}

// everySet claims the theorem for the sets of the 32 winner words of length 5, each
// played on the game that is built from another set.
func everySet(builtFrom func(m repetition.Set) repetition.Set) func(*run) {
	return func(r *run) {
		for letters := range cube(5, 1) {
			word := ""
			for _, letter := range slices.Backward(letters) {
				word += "21"[letter : letter+1]
			}
			m := must.Get(repetition.ParseSet("word " + word))
			other := builtFrom(m)
			r.winners(say("the game for M = %v", m), r.build(Construction{M: &other}), m.Contains)
		}
	}
}

// breaksInOrder is the set with the breaks 1, 2, ..., t, whose game has F(i) where that of m has F(aᵢ).
func breaksInOrder(m repetition.Set) repetition.Set {
	letters := strings.Repeat("12", len(m.Breaks())+1)
	if !m.Contains(1) {
		letters = letters[1:]
	}
	return must.Get(repetition.ParseSet("word " + letters[:len(m.Breaks())+1]))
}

func graph(edges []repetition.Edge) (name words, g *repetition.Game) {
	var parts []string
	for _, e := range edges {
		parts = append(parts, fmt.Sprintf("%v: %s→%s", e.Player, e.From, e.To))
	}
	return say("the game with start 0 and edges %s", strings.Join(parts, ", ")), must.Get(repetition.NewGame("0", edges))
}

// possibleEdges lists the edges of both players on so many positions.
func possibleEdges(positions int) (edges []repetition.Edge) {
	for v := range box(1, positions-1, positions-1) {
		player := repetition.I + repetition.Player(v[0])
		edges = append(edges, repetition.Edge{Player: player, From: fmt.Sprint(v[1]), To: fmt.Sprint(v[2])})
	}
	return edges
}

// smallGames lists the edges of every game on two positions, the fewest first, and then of random ones on up to six.
func smallGames() (games [][]repetition.Edge) {
	all, random := possibleEdges(2), seeded()
	for size := range all {
		for edges := range subsets(all, size+1) {
			games = append(games, slices.Clone(edges))
		}
	}
	for range 2000 {
		positions := 3 + random.IntN(4)
		dropped := func(repetition.Edge) bool { return random.IntN(positions+1) > 0 }
		if edges := slices.DeleteFunc(possibleEdges(positions), dropped); len(edges) > 0 {
			games = append(games, edges)
		}
	}
	return games
}

// banLemma searches by the definition, since Game.Solve relies on the lemma.
func banLemma(sharedCounts bool) func(*run) {
	return func(r *run) {
		for _, edges := range smallGames() {
			name, g := graph(edges)
			claimed := g.Unbanned()
			for k := 1; k <= r.n && claimed != repetition.Nobody; k++ {
				expect(r, name, say("the winner for k = %d", k), claimed, r.search(g, k, sharedCounts))
			}
		}
	}
}

// search plays the ban as an impartial game on (mover, position, counts...).
func (r *run) search(g *repetition.Game, k int, sharedCounts bool) repetition.Player {
	names, edges := g.Positions(), g.Edges()
	options := func(p heapgame.Vector) (options []heapgame.Vector) {
		for _, e := range edges {
			if int(e.Player) != p[0] || e.From != names[p[1]] {
				continue
			}
			to := slices.Index(names, e.To)
			count := 2 + to
			if !sharedCounts && e.Player == repetition.II {
				count += len(names)
			}
			if next := slices.Clone(p); next[count] < k {
				next[0], next[1], next[count] = int(e.Player.Opponent()), to, next[count]+1
				options = append(options, next)
			}
		}
		return options
	}
	start := append(heapgame.Vector{int(repetition.I), slices.Index(names, g.Start())}, make([]int, 2*len(names))...)
	if must.Get(impartial.Normal(impartial.Func(options), budget).Outcome(r.ctx, start)) == heapgame.P {
		return repetition.II
	}
	return repetition.I
}
