package connect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"example.org/holdfast/graph"
	"example.org/holdfast/internal/parallel"
	"example.org/holdfast/internal/testkit"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func built(g *graph.Graph, _ Outcome, err error) *graph.Graph { return must(g, err) }

func drawRule(t *rapid.T) Rule {
	r := Rule{
		SpanningTree: rapid.Bool().Draw(t, "tree"),
		Negative:     rapid.SampledFrom([]Negative{"", Signed, Drop, Absolute}).Draw(t, "negative"),
		Binary:       rapid.IntRange(0, 3).Draw(t, "binary") == 3,
	}
	switch rapid.IntRange(0, 4).Draw(t, "kind") {
	case 0:
		r.Density = rapid.SampledFrom([]float64{0.01, 0.1, 0.3, 0.5, 0.75, 1}).Draw(t, "density")
	case 1:
		r.MeanDegree = rapid.SampledFrom([]float64{0.01, 1, 2, 5, 1e30}).Draw(t, "degree")
	case 2:
		r.SizeExponent = rapid.SampledFrom([]float64{1.5, 2, 2.5}).Draw(t, "exponent")
	case 3:
		r.Threshold = new(rapid.SampledFrom([]float64{-5, -0.1, 0, 0.3, 1, 2.5}).Draw(t, "threshold"))
	}
	return r
}

// literally applies a rule to the list of all pairs, linked or not. It returns false if the tree can't fit.
func literally(r Rule, nodes int, pairs []graph.Link) (kept []graph.Link, ok bool) {
	for i, p := range pairs {
		if p.Weight < 0 && r.Negative == Drop {
			pairs[i].Weight = 0
		} else if r.Negative == Absolute {
			pairs[i].Weight = math.Abs(p.Weight)
		}
	}
	slices.SortStableFunc(pairs, func(a, b graph.Link) int { return cmp.Compare(b.Weight, a.Weight) })
	piece := map[int]int{}
	for _, p := range pairs {
		piece[p.From], piece[p.To] = p.From, p.To
	}
	var rest []graph.Link
	for _, p := range pairs {
		if a, b := piece[p.From], piece[p.To]; r.SpanningTree && a != b && p.Weight != 0 {
			kept = append(kept, p)
			for v := range piece {
				if piece[v] == a {
					piece[v] = b
				}
			}
		} else {
			rest = append(rest, p)
		}
	}
	switch {
	case r.budgeted() && r.budget(nodes) < len(kept):
		return nil, false
	case r.budgeted():
		rest = rest[:min(r.budget(nodes)-len(kept), len(rest))]
	case r.Threshold != nil:
		rest = slices.DeleteFunc(rest, func(p graph.Link) bool { return p.Weight < *r.Threshold })
	case r.SpanningTree:
		rest = nil
	}
	kept = slices.DeleteFunc(append(kept, rest...), func(p graph.Link) bool { return p.Weight == 0 })
	for i := 0; r.Binary && i < len(kept); i++ {
		kept[i].Weight /= math.Abs(kept[i].Weight)
	}
	slices.SortFunc(kept, func(a, b graph.Link) int { return cmp.Or(a.From-b.From, a.To-b.To) })
	return kept, true
}

func agree(t rapid.TB, r Rule, nodes int, pairs []graph.Link, g *graph.Graph, outcome Outcome, err error) {
	t.Helper()
	want, ok := literally(r, nodes, pairs)
	if !ok && errors.Is(err, ErrTreeOverBudget) {
		return
	} else if !ok || err != nil {
		t.Fatalf("%+v: the tree fits: %v, but the error is %v", r, ok, err)
	}
	got := slices.DeleteFunc(slices.Collect(g.Links()), func(l graph.Link) bool { return l.From == l.To })
	if !slices.Equal(got, want) {
		t.Fatalf("%+v keeps %d links, starting %v; want %d, starting %v", r, len(got), got[:min(len(got), 9)], len(want), want[:min(len(want), 9)])
	}
	if outcome.Present != nodes || r.budgeted() && outcome.Budget-outcome.Shortfall != len(want) {
		t.Fatalf("%+v for %d links among %d nodes", outcome, len(want), nodes)
	}
}

func TestApplyMatchesRankingEveryPair(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) { checkApply(t, testkit.DrawGraph(t, 12), drawRule(t)) })
}

// From this size Apply guesses the cut from a sample.
func TestApplyOnLargerGraphs(t *testing.T) {
	const nodes = 160
	rng := rand.New(rand.NewPCG(1, 2))
	for _, weight := range []func() float64{rng.NormFloat64, func() float64 { return float64(rng.IntN(9) - 6) }, func() float64 { return rng.Float64() - 0.95 }} {
		var list graph.List
		for u := range nodes {
			for v := range u + 1 {
				list.AddWeighted(u, v, weight())
			}
		}
		g, _, err := graph.Build(nodes, list, graph.Rules{KeepLoops: true})
		for _, negative := range []Negative{Signed, Drop, Absolute} {
			for _, density := range []float64{0.001, 0.1, 0.4} {
				checkApply(t, must(g, err), Rule{Density: density, Negative: negative})
			}
		}
	}
}

func checkApply(t rapid.TB, g *graph.Graph, r Rule) {
	weights := map[[2]int]float64{}
	for l := range g.Links() {
		weights[[2]int{l.From, l.To}] = l.Weight
	}
	var pairs []graph.Link
	nodes := joined(g)
	for i, u := range nodes {
		for _, v := range nodes[i+1:] {
			pairs = append(pairs, graph.Link{From: int(u), To: int(v), Weight: weights[[2]int{int(u), int(v)}]})
		}
	}
	got, outcome, err := r.Apply(g)
	agree(t, r, len(nodes), pairs, got, outcome, err)
	for v := 0; err == nil && v < g.NodeCount(); v++ {
		testkit.Near(t, "loop", got.Loop(v), r.final(r.treat(g.Loop(v))), 0)
	}
}

// mixture returns series that are each one of a few sources, plus noise.
func mixture(rng *rand.Rand, nodes, samples, sources int, noise float64) Series {
	s, source := Series{nodes, samples, make([]float64, nodes*samples)}, make([]float64, sources*samples)
	for t := range source {
		source[t] = normal(rng)
	}
	for v := range nodes {
		own := source[rng.IntN(sources)*samples:]
		for t := range samples {
			s.of(v)[t] = own[t] + float64(noise*normal(rng))
		}
	}
	return s
}

// checkSearch compares Correlate with settling every pair.
func checkSearch(t rapid.TB, s Series, r Rule, threads int) {
	u, _, err := s.standardise(context.Background(), parallel.NewPool(1))
	var pairs []graph.Link
	for i, from := range must(u, err).nodes {
		for j := i + 1; j < len(u.nodes); j++ {
			pairs = append(pairs, graph.Link{From: int(from), To: int(u.nodes[j]), Weight: (&search{units: u}).link(int32(i), int32(j)).weight})
		}
	}
	g, outcome, err := Correlate(context.Background(), s, r, threads)
	agree(t, r, len(u.nodes), pairs, g, outcome, err)
}

func TestCorrelateMatchesRankingEveryPair(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		nodes, samples := []int{0, 1, 2, 9, 60, 150, 270}[rng.IntN(7)], []int{3, 4, 17, 40}[rng.IntN(4)]
		s := mixture(rng, nodes, samples, []int{1, 2, 5, 300}[rng.IntN(4)], []float64{0, 1e-6, 0.01, 1}[rng.IntN(4)])
		if rng.IntN(3) == 0 { // for constant series, ties, and correlations of exactly 0
			for i, x := range s.Values {
				s.Values[i] = math.Copysign(1, x)
			}
		}
		checkSearch(t, s, drawRule(t), 1+rng.IntN(3))
	})
}

func TestMassesOfTiesGoByNodeOrder(t *testing.T) {
	for i, noise := range []float64{0, 0, 1e-5, 1e-3} {
		s := mixture(rand.New(rand.NewPCG(1, 1)), 400, 8, 1+i%2, noise)
		checkSearch(t, s, Rule{MeanDegree: 4, SpanningTree: i%2 == 1}, 2)
	}
}

func TestShortlistStaysSmallAmongTies(t *testing.T) {
	const nodes, count = 1000, 100
	u, _, err := mixture(rand.New(rand.NewPCG(1, 1)), nodes, 8, 1, 0).standardise(t.Context(), parallel.NewPool(1))
	list := newShortlist(&search{units: must(u, err), pool: parallel.NewPool(1), slack: 1e-4}, count, -1)
	for i := range int32(nodes) {
		var row []pair
		for j := i + 1; j < nodes; j++ {
			row = append(row, pair{i, j, 32767 * 32767})
		}
		if must(list.add(t.Context(), row)); len(list.pairs) > 15_000 {
			t.Fatalf("%d pairs are held", len(list.pairs))
		}
	}
}

func TestWeightsArePearsonCorrelationsInAnyUnit(t *testing.T) {
	s := mixture(rand.New(rand.NewPCG(2, 1)), 6, 33, 2, 1)
	for i, x := range s.Values {
		s.Values[i] = math.Round(100 * x)
	}
	for _, unit := range [][2]float64{{1, 0}, {1, 1e15}, {1e305, 0}, {5e-324, 0}, {-1e-200, 0}} {
		changed := Series{s.Nodes, s.Samples, nil}
		for _, x := range s.Values {
			changed.Values = append(changed.Values, unit[0]*x+unit[1])
		}
		g := built(Correlate(t.Context(), changed, Rule{}, 1))
		testkit.Near(t, "links", float64(g.LinkCount()), 15, 0)
		for l := range g.Links() {
			testkit.Near(t, fmt.Sprint(unit, l), l.Weight, stat.Correlation(s.of(l.From), s.of(l.To), nil), 1e-14)
		}
	}
}

func TestAbsentAndBadSeries(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	_, outcome, err := Correlate(t.Context(), Series{5, 3, []float64{1, 2, 4, 0.1, 0.1, 0.1, 1, 3, 2, nan, nan, nan, 3, 2, 1}}, Rule{Density: 1}, 1)
	if err != nil || outcome.Present != 3 || outcome.Budget != 3 || !slices.Equal(outcome.Absent, []int{1, 3}) {
		t.Errorf("%+v, %v", outcome, err)
	}
	for want, s := range map[string]Series{
		"series 2 is NaN at time point 3":  {2, 3, []float64{1, 2, 3, 1, 1, nan}},
		"series 1 is NaN at time point 1":  {1, 3, []float64{nan, nan, 1}},
		"series 1 is +Inf at time point 1": {1, 3, []float64{inf, inf, inf}},
		"at least 3 time points":           {2, 2, []float64{1, 2, 3, 4}},
		"4 values are not 2 series":        {2, 3, []float64{1, 2, 3, 4}},
	} {
		if _, _, err := Correlate(t.Context(), s, Rule{}, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
	if _, _, err := Correlate(t.Context(), mixture(rand.New(rand.NewPCG(1, 1)), 50_000, 3, 1, 1), Rule{}, 1); !errors.Is(err, errTooManyLinks) {
		t.Errorf("all links of 50,000 series: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := Correlate(ctx, Series{1, 3, []float64{1, 2, 3}}, Rule{}, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestBudgets(t *testing.T) {
	for _, c := range []struct {
		rule         Rule
		nodes, links int
	}{
		{Rule{Density: 0.1}, 200, 1990},
		{Rule{Density: 0.7}, 10, 32}, // 31.5, though 0.7 × 45 falls short of it
		{Rule{MeanDegree: 3}, 7, 11},
		{Rule{SizeExponent: 2.5}, 20_000, 525_306},
		{Rule{SizeExponent: 3}, 27, 41},
	} {
		if got := c.rule.budget(c.nodes); got != c.links {
			t.Errorf("%+v keeps %d links among %d nodes, want %d", c.rule, got, c.nodes, c.links)
		}
	}
}

func TestValidateNamesTheFlag(t *testing.T) {
	for want, r := range map[string]Rule{
		"density must":            {Density: 10},
		"density and --threshold": {Density: 0.1, Threshold: new(0.0)},
		"mean-degree must":        {MeanDegree: math.NaN()},
		"size-exponent must":      {SizeExponent: 0.5},
		"threshold must":          {Threshold: new(math.Inf(1))},
		"negative must":           {Negative: "keep"},
	} {
		if err := r.Validate(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}
