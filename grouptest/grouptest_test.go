package grouptest_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.org/holdfast/grouptest"
	"example.org/holdfast/inclusivity"
	"example.org/holdfast/internal/testkit"
	"example.org/holdfast/partition"
)

func Example() {
	// Node 2 is with the first two nodes in five networks, and with the last three in five more.
	var networks []partition.Partition
	var design grouptest.Design
	for i := range 10 {
		networks = append(networks, partition.New([]int{0, 0, i / 5, 1, 1, 1, 2, 2}))
		design.Groups = append(design.Groups, i/5)
	}
	result, _ := grouptest.Run(context.Background(), networks, design, grouptest.Options{})
	structure := result.Tests[0]
	fmt.Printf("overall %.3f, node 2 %.3f, node 7 %.3f\n", structure.Overall.P, structure.Nodes[2].FamilyP, structure.Nodes[7].FamilyP)
	// Output: overall 0.008, node 2 0.008, node 7 1.000
}

func run(t *testing.T, networks []partition.Partition, d grouptest.Design, o grouptest.Options) *grouptest.Result {
	t.Helper()
	r, err := grouptest.Run(t.Context(), networks, d, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func without(p partition.Partition, v int) partition.Partition {
	labels := slices.Clone(p.Labels())
	labels[v] = partition.Absent
	return partition.New(labels)
}

func TestAPlantedMoveIsFoundWhereItIs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	before := blocks(120, 20)
	labels := slices.Clone(before.Labels())
	var networks []partition.Partition
	var d grouptest.Design
	var o grouptest.Options
	for v := range labels {
		if o.Systems = append(o.Systems, v/20); v < 8 {
			labels[v] = 1
		}
	}
	for i := range 60 {
		networks = append(networks, blurred(random, []partition.Partition{before, partition.New(labels)}[i%2], 0.05))
		d.Groups = append(d.Groups, i%2)
	}
	structure := run(t, networks, d, o).Tests[0]
	for v, node := range structure.Nodes {
		if node.FamilyP <= 0.05 != (v < 40) {
			t.Errorf("node %d has a family-wise p of %v", v, node.FamilyP)
		}
	}
	for system, got := range structure.Systems {
		if got.FamilyP <= 0.05 != (system < 2) {
			t.Errorf("system %d has a family-wise p of %v", system, got.FamilyP)
		}
	}
	testkit.Near(t, "p", structure.Overall.P, 1e-4, 0)
}

func TestAdjustingRemovesTheNuisanceAndNoMore(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	networks, d := drawNull(random, slices.Repeat([]partition.Partition{blocks(200, 50)}, 60), "adjust", 0.5)
	level := func(d grouptest.Design) grouptest.Outcome {
		tests := run(t, networks, d, grouptest.Options{Permutations: 199}).Tests
		return tests[slices.IndexFunc(tests, func(test grouptest.Test) bool { return test.Name == grouptest.Level })].Overall
	}
	plain := level(grouptest.Design{Groups: d.Groups})
	if adjusted := level(d); plain.P > 0.01 || adjusted.P < 0.05 {
		t.Errorf("p is %v, and %v once adjusted", plain.P, adjusted.P)
	}
	testkit.Near(t, "adjusted for a constant", level(grouptest.Design{Groups: d.Groups, Nuisance: [][]float64{make([]float64, 60)}}).Statistic, plain.Statistic, 1e-12)
	for i, group := range d.Groups {
		networks[i] = blurred(random, networks[i], 0.1*float64(group))
	}
	if got := level(d); got.P > 0.01 || got.Statistic <= 0 {
		t.Errorf("a noisier second group gives %+v", got)
	}
}

func TestThreadsSlabsAndAssemblyChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	networks, d := drawNull(random, madeSubjects(random, 21, 300), "within", 0.4)
	for i := range networks {
		networks[i] = without(networks[i], random.IntN(300))
	}
	networks[3], networks[4] = blocks(300, 150), blocks(300, 200)
	adjusted := grouptest.Design{Groups: d.Groups, Values: d.Values, Nuisance: make([][]float64, 2)}
	for i := range 2 * len(networks) {
		adjusted.Nuisance[i%2] = append(adjusted.Nuisance[i%2], random.Float64())
	}
	describe := func(threads int) string {
		o := grouptest.Options{Permutations: 98, Threads: threads, Systems: slices.Repeat([]int{0, 1, -1}, 100)}
		return fmt.Sprint(*run(t, networks, d, o), *run(t, networks, adjusted, o))
	}
	want := describe(1)
	if describe(5) != want {
		t.Error("threads change the result")
	}
	if grouptest.HoldFewScores(t); describe(3) != want {
		t.Error("slabs change the result")
	}
	if grouptest.Portable(t); describe(1) != want {
		t.Error("assembly changes the result")
	}
}

func TestAdjustingWorksWhereGroupsHaveTheirOwnCommunities(t *testing.T) {
	const n, nodes, draws = 40, 60, 100
	random, crossing := rand.New(rand.NewPCG(1, 2)), make([]int, nodes)
	for v := range crossing {
		crossing[v] = v % 5
	}
	alarms := 0
	for range draws {
		var networks []partition.Partition
		d := grouptest.Design{Nuisance: make([][]float64, 1)}
		for i := range n {
			motion := 0.7*random.Float64() + 0.3*float64(i%2)
			own := []partition.Partition{blocks(nodes, 12), partition.New(crossing)}[i%2]
			networks = append(networks, blurred(random, own, 0.1+0.15*random.Float64()+0.3*motion))
			d.Groups, d.Nuisance[0] = append(d.Groups, i%2), append(d.Nuisance[0], motion)
		}
		if run(t, networks, d, grouptest.Options{Permutations: 99}).Tests[0].Overall.P <= 0.05 {
			alarms++
		}
	}
	if t.Log(alarms); alarms > 12 {
		t.Errorf("%d of %d equally consistent groups differ in level", alarms, draws)
	}
}

func TestANodeThatNoNetworkHasIsNotASingleton(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	networks := madeSubjects(random, 6, 200)
	for i := range networks {
		if networks[i] = without(networks[i], 0); i > 1 {
			networks[i] = without(networks[i], 1)
		}
	}
	r := run(t, networks, grouptest.Design{Groups: []int{0, 0, 0, 1, 1, 1}}, grouptest.Options{Absent: inclusivity.Singleton, Score: grouptest.Raw})
	testkit.Near(t, "a node in none", r.NodeMeans[1][0], math.NaN(), 0)
	testkit.Near(t, "a node only in the other group", r.NodeMeans[1][1], 1, 0)
}

func TestUntestableNodes(t *testing.T) {
	var networks []partition.Partition
	for i := range 6 {
		networks = append(networks, partition.New([]int{0, 0, 1, 1 + i%2, 2, 2 - 3*(i/4), 3 - 4*(i%2), -1}))
	}
	d := grouptest.Design{Groups: []int{0, 1, 0, 1, 0, 1}, Values: []float64{1, 2, 3, 4, 5, 6}}
	for i, test := range run(t, networks, d, grouptest.Options{}).Tests {
		testkit.Near(t, "a node that never changes", test.Nodes[0].FamilyP, []float64{1, 1, math.NaN(), math.NaN()}[i], 0)
		for _, v := range []int{6, 7} {
			if o := test.Nodes[v]; (v == 7 || i < 2) && !(math.IsNaN(o.Statistic) && math.IsNaN(o.P) && math.IsNaN(o.FamilyP) && math.IsNaN(o.FalseDiscoveryP)) {
				t.Errorf("%s at node %d: %+v", test.Name, v, o)
			}
		}
	}
}

func TestFalseDiscoveryP(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	networks, d := drawNull(random, madeSubjects(random, 12, 40), "within", 0.5)
	d.Strata = nil
	nodes := run(t, networks, d, grouptest.Options{Permutations: 199}).Tests[3].Nodes
	for _, node := range nodes {
		want := 1.0
		for _, other := range nodes {
			rank := len(slices.DeleteFunc(slices.Clone(nodes), func(o grouptest.Outcome) bool { return o.P > other.P }))
			if other.P >= node.P {
				want = min(want, other.P*40/float64(rank))
			}
		}
		testkit.Near(t, "p", node.FalseDiscoveryP, want, 1e-12)
	}
}

func TestRefusals(t *testing.T) {
	networks, groups := madeSubjects(rand.New(rand.NewPCG(1, 2)), 4, 8), []int{0, 0, 1, 1}
	for _, c := range []struct {
		grouptest.Design
		want error
	}{
		{grouptest.Design{Groups: groups, Strata: groups}, grouptest.ErrFixed},
		{grouptest.Design{Groups: groups, Nuisance: [][]float64{{3, 3, 5, 5}}}, grouptest.ErrConfounded},
		{grouptest.Design{Groups: groups, Nuisance: [][]float64{{1, 2, 3, 5}, {1, 0, 0, 7}}}, grouptest.ErrSaturated},
		{Groups: []int{0, 0, 0, 1}},
		{Groups: []int{0, 0, 1, 1, 1}},
		{Values: []float64{1, 2, 3, math.Inf(1)}},
		{},
	} {
		if _, err := grouptest.Run(t.Context(), networks, c.Design, grouptest.Options{}); err == nil || c.want != nil && !errors.Is(err, c.want) {
			t.Errorf("%+v gives %v", c, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := grouptest.Run(ctx, networks, grouptest.Design{Groups: groups}, grouptest.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gives %v", err)
	}
}
