// Package generate draws benchmark networks from random models.
//
// [LFR], [Cities] and [GN] plant communities; [ER], [BA] and [PS] do not. Every
// network is simple and unweighted, and has exactly round(Size × MeanDegree / 2)
// links. Parameters that cannot be met give a [ParameterError].
//
// The same random stream gives the same network. Powers, whose last bit differs
// between processors, only ever meet continuous random numbers, so that bit has
// a negligible chance of deciding anything.
package generate

import (
	"context"
	"errors"
	"math/rand/v2"

	"example.org/holdfast/graph"
	"example.org/holdfast/internal/memory"
	"example.org/holdfast/internal/parallel"
	"example.org/holdfast/internal/seed"
	"example.org/holdfast/partition"
)

// A Model is a family of random networks, with its parameters.
type Model interface {
	// Validate returns a [ParameterError] if the parameters cannot be met. It draws nothing.
	Validate() error
	// Generate validates the parameters and draws one network.
	Generate(ctx context.Context, rng *rand.Rand) (Network, error)
}

// A Network is one draw from a [Model].
type Network struct {
	Graph   *graph.Graph
	Planted partition.Partition // of length 0 if the model plants no communities
}

// MaxCount is the most networks in a [Batch].
const MaxCount = 20_000

// A Batch is a numbered series of independent networks.
type Batch struct {
	Count   int
	Seed    uint64
	Threads int // 0 for all
}

// Validate returns a [ParameterError] if the count is out of range.
func (b Batch) Validate() error { return within("count", b.Count, 1, MaxCount) }

// Each draws the networks and hands them to use in order, one at a time, from 0.
// Network i depends on the model, the seed and i, and not on Count or Threads.
func (b Batch) Each(ctx context.Context, model Model, use func(i int, n Network) error) error {
	if err := b.Validate(); err != nil {
		return err
	}
	draw := func(i int) (Network, error) {
		return model.Generate(ctx, seed.Stream(b.Seed, []byte("generate"), i))
	}
	return parallel.Ordered(ctx, parallel.NewPool(b.Threads), b.Count, draw, use)
}

// ready makes the checks with which every Generate starts.
func ready(model Model, rng *rand.Rand) error {
	if rng == nil {
		return errors.New("a network needs a random stream, but rng is nil")
	}
	return model.Validate()
}

// checkEvery is how many cheap steps pass between looks at a context.
const checkEvery = 1 << 12

// interrupted reports, at every so many steps, whether ctx is done. Loops just stop
// then, and leave it to [assemble] to return the error.
func interrupted(ctx context.Context, step int) bool {
	return step%checkEvery == 0 && ctx.Err() != nil
}

func newList(links int) graph.List {
	return graph.List{From: memory.Make[int32](0, links), To: memory.Make[int32](0, links)}
}

// assemble makes a network of the links, which it uses up, and of the labels if there are any.
func assemble(ctx context.Context, nodes int, links graph.List, labels []int32) (Network, error) {
	if err := ctx.Err(); err != nil {
		return Network{}, err
	}
	g, _, err := graph.BuildInPlace(nodes, links, graph.Rules{})
	if err != nil {
		return Network{}, err
	}
	return Network{g, partition.New(labels)}, nil
}
