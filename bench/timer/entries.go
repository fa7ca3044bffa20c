package main

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"example.org/holdfast/connect"
	"example.org/holdfast/detect"
	"example.org/holdfast/inclusivity"
	"example.org/holdfast/load"
	"example.org/holdfast/partition"
)

func init() {
	tasks["on-graph"], tasks["on-partitions"] = timeOnGraph, timeOnPartitions
	tasks["correlation-null"] = timeCorrelationNull
}

// A call uses one entry point, and returns a figure for the peer to be held against.
type call func() float64

// timeCalls gives each call's median time, over as many turns as fit in a moment.
func timeCalls(calls map[string]call) any {
	runtime.GOMAXPROCS(1)
	answers := map[string]any{}
	for name, work := range calls {
		var times []float64
		var figure float64
		for total := 0.0; total < 0.3; total += times[len(times)-1] {
			times = append(times, seconds(func() { figure = work() }))
		}
		slices.Sort(times)
		answers[name] = map[string]float64{"seconds": times[len(times)/2], "figure": figure}
	}
	return answers
}

func timeOnGraph(ctx context.Context, paths []string) any {
	g, rng := readGraph(ctx, paths[0]), rand.New(rand.NewPCG(1, 1))
	labels := make([]int, g.NodeCount())
	for v := range labels {
		labels[v] = v % 50
	}
	dealt, leiden, louvain := partition.New(labels), detect.Defaults(), detect.Defaults()
	louvain.Method = detect.Louvain
	found := must(louvain.Once(ctx, g, rng))
	return timeCalls(map[string]call{
		"Modularity": func() float64 { return detect.Modularity(g, dealt, 1) },
		"Louvain":    func() float64 { return detect.Modularity(g, must(louvain.Once(ctx, g, rng)), 1) },
		"Improve":    func() float64 { return detect.Modularity(g, must(leiden.Improve(ctx, g, found, rng)), 1) },
		"Subgraph": func() float64 {
			sub, _ := g.Subgraph(func(v int) bool { return v%2 == 0 })
			return float64(sub.LinkCount())
		},
		"Reweighted": func() float64 { return float64(g.Reweighted(math.Floor).LinkCount()) },
		"Apply": func() float64 {
			kept, _, err := connect.Rule{MeanDegree: 4}.Apply(g)
			check(err)
			return float64(kept.LinkCount())
		},
	})
}

func timeOnPartitions(ctx context.Context, paths []string) any {
	partitions := readPartitions(ctx, paths[0])
	first, others, o := partitions[0], partitions[1:], inclusivity.Options{Threads: 1}
	return timeCalls(map[string]call{
		"New":     func() float64 { return float64(partition.New(first.Labels()).Count()) },
		"Compare": func() float64 { return partition.Compare(first, others[0], partition.Common).NMI },
		"Against": func() float64 { return inclusivity.Against(first, others)[0] },
		"From":    func() float64 { return must(must(inclusivity.From(partitions, 0, o.Absent)).Score(ctx, o)).Map[0] },
		"Signed":  func() float64 { return must(inclusivity.Signed(partitions, 0, 0, o.Absent))[0] },
	})
}

// timeCorrelationNull draws from the null of a correlation matrix or of series, at a density of 0.1.
func timeCorrelationNull(ctx context.Context, args []string) any {
	in := must(load.Open(ctx, args[:1], load.Options{As: load.Kind(args[1]), Density: 0.1}))
	defer in.Close()
	null, rng := must(in.Read(ctx, 0)).Null, rand.New(rand.NewPCG(1, 1))
	must(null(ctx, rng)) // the first draw fits the model
	return timeCalls(map[string]call{"Null": func() float64 { return float64(must(null(ctx, rng)).LinkCount()) }})
}
