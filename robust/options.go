package robust

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"example.org/holdfast/detect"
	"example.org/holdfast/graph"
)

// DefaultCommunities is the most communities studied, unless others are asked for.
const DefaultCommunities = 10

// Auto lets the network's size decide a part of an [Effort].
const Auto = -1

const (
	// maxEffort is the most nulls and the most repeats.
	maxEffort = 100_000
	// runsBudget, over the number of links, is the default number of runs, from 2 to maxAutoRuns.
	runsBudget = 100_000
	// With 10, the search misses one of the karate club's best partitions for a third of seeds.
	maxAutoRuns = 40
)

// Errors for networks that cannot be studied.
var (
	ErrNegative = errors.New("critical resolutions and null networks need weights that are not negative")
	ErrNoLinks  = errors.New("the network has no link between two nodes")
)

// An Effort says how much work is done. More makes results steadier.
type Effort struct {
	// Runs is the number of searches for the communities. It also sets how hard each
	// breakpoint of a profile is searched.
	Runs int `json:"runs"`
	// Nulls is the number of null networks in the perturbation test, from 0.
	Nulls int `json:"nulls"`
	// Repeats is the number of times that each share of the links is moved.
	Repeats int `json:"repeats"`
}

// profiledNulls is a fifth of the nulls and at least 8, or more where that is quick.
func (e Effort) profiledNulls(links int) int { return min(max(e.Nulls/5, 8, 25_000/links), e.Nulls) }

// For fills in what is [Auto], for a network with so many links.
func (e Effort) For(links int) Effort {
	auto := Effort{Runs: min(max(runsBudget/max(links, 1), 2), maxAutoRuns)}
	auto.Nulls, auto.Repeats = perturbationEffort(links)
	or := func(given, auto int) int {
		if given == Auto {
			return auto
		}
		return given
	}
	return Effort{or(e.Runs, auto.Runs), or(e.Nulls, auto.Nulls), or(e.Repeats, auto.Repeats)}
}

// Options control an analysis. Start from [Defaults].
type Options struct {
	// Communities are the numbers of communities to study, each from 2. The default is 2 to
	// [DefaultCommunities], as far as there are nodes, and the number detected.
	Communities []int
	// AllComponents studies the whole network instead of its largest component.
	AllComponents bool
	Effort
	// Null, if not nil, draws every null network, in place of swapping links. Networks of
	// correlations need one, as from connect.SeriesNull. It is called from any goroutine.
	// Its networks lose any negative links, and are cut to the part that would be studied.
	Null func(ctx context.Context, rng *rand.Rand) (*graph.Graph, error) `json:"-"`

	Method     detect.Method
	Resolution float64 // of the communities that are detected and perturbed
	Pick       detect.Pick
	Seed       uint64
	Threads    int // 0 for all
	// OnProgress, if not nil, is called from any goroutine with shares of the work that add up to about 1.
	OnProgress func(share float64)
}

// Defaults returns the search of [detect.Defaults], with all effort scaled to the network.
func Defaults() Options {
	d := detect.Defaults()
	return Options{Effort: Effort{Auto, Auto, Auto}, Method: d.Method, Resolution: d.Resolution, Pick: d.Pick, Seed: d.Seed}
}

// Validate says which option is out of range, if any.
func (o Options) Validate() error {
	switch {
	case len(o.Communities) > 0 && (slices.Min(o.Communities) < 2 || slices.Max(o.Communities) > graph.MaxNodes):
		return fmt.Errorf("communities must each be 2 to %d, not %v", graph.MaxNodes, o.Communities)
	case o.Nulls != Auto && (o.Nulls < 0 || o.Nulls > maxEffort):
		return fmt.Errorf("nulls must be 0 to %d, not %d", maxEffort, o.Nulls)
	case o.Repeats != Auto && (o.Repeats < 1 || o.Repeats > maxEffort):
		return fmt.Errorf("repeats must be 1 to %d, not %d", maxEffort, o.Repeats)
	case o.Runs == Auto:
		o.Runs = 1
	}
	return o.detecting().Validate()
}

func (o Options) detecting() detect.Options {
	return detect.Options{Method: o.Method, Resolution: o.Resolution, Runs: o.Runs, Pick: o.Pick, Seed: o.Seed, Threads: o.Threads}
}

// Check returns [ErrNegative] or [ErrNoLinks] if g cannot be studied.
func Check(g *graph.Graph) error {
	if g.Signed() {
		return ErrNegative
	}
	if _, targets, _ := g.CSR(); len(targets) == 0 {
		return ErrNoLinks
	}
	return nil
}

// prepare checks o and g, and settles the effort. It returns the part of g to study, and its nodes' numbers in g.
func (o *Options) prepare(g *graph.Graph) (part *graph.Graph, nodes []int32, err error) {
	if err := cmp.Or(o.Validate(), Check(g)); err != nil {
		return nil, nil, err
	}
	o.Effort = o.For(g.LinkCount())
	part, nodes = studiedPart(g, o.AllComponents)
	return part, nodes, nil
}

// counts returns the numbers of communities to study, rising. The extra ones join the default.
func (o Options) counts(nodes int, extra ...int) []int {
	counts := slices.Clone(o.Communities)
	if len(counts) == 0 {
		for c := 2; c <= min(DefaultCommunities, nodes); c++ {
			counts = append(counts, c)
		}
		counts = append(counts, extra...)
	}
	return slices.DeleteFunc(sortedSet(counts), func(c int) bool { return c < 2 })
}

func sortedSet(numbers []int) []int {
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// progress returns what to call after each of the steps that make up a share of the work.
func (o Options) progress(share float64, steps int) func() {
	return func() {
		if o.OnProgress != nil {
			o.OnProgress(share / float64(steps))
		}
	}
}

// subject names the random streams of one kind of work on a graph, so that no other shares them.
func subject(g *graph.Graph, work string) []byte {
	digest := g.Digest()
	return append(digest[:], work...)
}
