package detect

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"example.org/holdfast/graph"
	"example.org/holdfast/internal/testkit"
	"example.org/holdfast/partition"
)

// Weights are whole, so that the order in which they are added does not matter.
func TestSharingAStoreChangesNoPartition(t *testing.T) {
	defer func(stored, sampled int) { storedEntries, sampledEntries = stored, sampled }(storedEntries, sampledEntries)
	testkit.Check(t, func(t *rapid.T) {
		seed, weighted := rapid.Uint64().Draw(t, "seed"), rapid.Bool().Draw(t, "weighted")
		sampledEntries = rapid.SampledFrom([]int{0, math.MaxInt}).Draw(t, "sampled from")
		rng := rand.New(rand.NewPCG(seed, 0))
		nodes := 20 + rng.IntN(1500)
		var list graph.List
		for range nodes * (1 + rng.IntN(8)) {
			list.AddWeighted(rng.IntN(nodes), rng.IntN(nodes), float64(1+rng.IntN(5)))
		}
		if !weighted {
			list.Weights = nil
		}
		g, _, err := graph.Build(nodes, list, graph.Rules{})
		if err != nil {
			t.Fatal(err)
		}
		var found [2]partition.Partition
		for i, from := range []int{0, math.MaxInt} {
			storedEntries = from
			if found[i], err = Defaults().Once(t.Context(), g, rand.New(rand.NewPCG(seed, 1))); err != nil {
				t.Fatal(err)
			}
		}
		if !found[0].Equal(found[1]) {
			t.Fatalf("with a store %v, without %v", found[0].Labels(), found[1].Labels())
		}
	})
}
