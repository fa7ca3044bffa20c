package input

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"example.org/holdfast/connect"
	"example.org/holdfast/graph"
	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/natural"
	"example.org/holdfast/internal/words"
	"example.org/holdfast/partition"
)

// A Network is that of package load, which documents it.
type Network struct {
	Name      string
	Kind      Kind
	Nodes     []string
	Graph     *graph.Graph
	Partition partition.Partition
	Null      func(ctx context.Context, rng *rand.Rand) (*graph.Graph, error)
	Positions map[string][]float64
	Declared  int
	Unnamed   bool
	Notices   []string
}

// Outline returns what a [Roster] and notices need of a network, so that the rest can be released.
func (n *Network) Outline() *Network {
	return &Network{Name: n.Name, Nodes: n.Nodes, Declared: n.Declared, Unnamed: n.Unnamed, Notices: n.Notices}
}

func (in *Inputs) canonical(ctx context.Context, c *format.Content, from *file) (*Network, error) {
	own := *c // content can be shared between reads
	c = &own
	c.Notices = slices.Clone(c.Notices)
	if from.places != nil {
		c.Positions = positionsOf(c.Names, from.places.byName, from.places.positions)
	}
	if err := in.name(c, from); err != nil {
		return nil, err
	}
	n := &Network{Kind: c.Kind, Declared: c.Nodes, Unnamed: c.Names == nil}
	if n.Unnamed {
		numberNodes(c)
	}
	var err error
	switch names, places := in.sorter.sort(c.Names); c.Kind {
	case Partitions:
		n.Nodes, n.Partition = names, partition.New(c.Labels).Embed(len(names), places)
		if in.options.rule().Selects() {
			c.Notef("a partition has no links to choose among, so it is taken as it is")
		}
	case Series:
		err = in.correlate(ctx, n, c, names, places)
	default:
		err = n.build(c, names, places, in.options)
	}
	switch {
	case err != nil:
		return nil, err
	case in.nodes != nil && len(in.nodes.positions) > 0:
		n.Positions = positionsOf(n.Nodes, in.nodes.byName, in.nodes.positions)
	case in.regions != nil:
		n.Positions = positionsOf(n.Nodes, in.regions.byName, in.regions.centres)
	case len(c.Positions) > 0:
		n.Positions = positionsOf(n.Nodes, indexOf(c.Names), c.Positions)
	}
	n.Notices = c.Notices
	return n, nil
}

// name matches a network's nodes to the mask or atlas and to the node table, where there are such.
func (in *Inputs) name(c *format.Content, from *file) error {
	if in.regions != nil {
		if err := in.regions.match(c, from); err != nil {
			return err
		}
	}
	if in.nodes != nil {
		return in.nodes.name(c)
	}
	if c.Kind == Series && in.regions == nil && (c.Names == nil || areRowNumbers(c.Names)) {
		noteIfTurned(c, in.options.Transpose)
	}
	return nil
}

// numberNodes names nodes from 1. Of a vast matrix with few links it keeps only
// the linked nodes, so that memory follows the data and not what a file declares.
func numberNodes(c *format.Content) {
	var numbers []int32
	if c.Kind != Partitions && c.Kind != Series && c.Positions == nil && c.Nodes > 4*len(c.Links.From) {
		numbers = slices.Concat(c.Links.From, c.Links.To)
		slices.Sort(numbers)
		numbers = slices.Compact(numbers)
		for _, ends := range [][]int32{c.Links.From, c.Links.To} {
			for i, v := range ends {
				place, _ := slices.BinarySearch(numbers, v)
				ends[i] = int32(place)
			}
		}
	} else {
		numbers = make([]int32, c.Nodes)
		for v := range numbers {
			numbers[v] = int32(v)
		}
	}
	for i := range numbers {
		numbers[i]++
	}
	c.Names = format.NamesOf(numbers)
}

func (n *Network) build(c *format.Content, names []string, places []int32, o Options) error {
	if !slices.IsSorted(places) {
		for i := range c.Links.From {
			c.Links.From[i], c.Links.To[i] = places[c.Links.From[i]], places[c.Links.To[i]]
		}
	}
	diagonal := diagonalOf(c)
	g, changes, err := graph.BuildInPlace(len(names), c.Links, o.Rules)
	if err != nil {
		return err
	}
	noteChanges(c, changes, o.Rules)
	rule := o.rule()
	n.Null = matrixNull(c, diagonal, g, changes, rule)
	kept, outcome, err := rule.Apply(g)
	if err != nil {
		return err
	}
	if rule.Selects() && rule.Threshold == nil && !g.Weighted() && kept.LinkCount() < g.LinkCount() {
		return errors.New("its links have no weights, so none is stronger than another; give them weights, or leave out the flags that keep the strongest")
	}
	n.keep(c, kept, names, outcome)
	return nil
}

// keep makes the nodes of a graph that have links the network's.
func (n *Network) keep(c *format.Content, g *graph.Graph, names []string, outcome connect.Outcome) {
	var linked []int32
	n.Graph, linked = g.Subgraph(g.Linked)
	if n.Nodes = names; len(linked) < len(names) {
		n.Nodes = make([]string, len(linked))
		for i, v := range linked {
			n.Nodes[i] = names[v]
		}
	}
	if outcome.Shortfall > 0 {
		c.Notef("it has only %s of the %s asked for", words.Number(outcome.Budget-outcome.Shortfall), words.Count(outcome.Budget, "link"))
	}
	if unlinked := n.Declared - len(outcome.Absent) - len(linked); unlinked > 0 {
		c.Notef("%s no links, and so no community", words.Count(unlinked, "node has", "nodes have"))
	}
	if g.Signed() {
		c.Notef("some weights are negative, so modularity is signed (see --negative)") // reports look for these words in saved results
	}
}

// linkedOnly leaves out the nodes that a null network has no links for, as for the real one.
func linkedOnly(null connect.Null) connect.Null {
	return func(ctx context.Context, rng *rand.Rand) (*graph.Graph, error) {
		g, err := null(ctx, rng)
		if err == nil {
			g, _ = g.Subgraph(g.Linked)
		}
		return g, err
	}
}

func noteChanges(c *format.Content, changes graph.Changes, rules graph.Rules) {
	weighted := c.Links.Weights != nil || rules.CountRepeats
	if c.Kind == Matrix && changes.Loops == c.Nodes {
		c.Notef("dropped the diagonal (--keep-loops keeps it, as self-loops)")
	} else if changes.Loops > 0 {
		c.Notef("dropped %s (--keep-loops keeps them)", words.Count(changes.Loops, "self-loop"))
	}
	if changes.Zeros > 0 && c.Kind == Edges {
		c.Notef("dropped %s of weight 0", words.Count(changes.Zeros, "link"))
	}
	repeats := words.Count(changes.Repeats, "row repeats", "rows repeat") + " a link"
	if changes.Repeats > 0 && c.Links.Weights != nil {
		c.Notef("%s; the weights were added", repeats)
	} else if changes.Repeats > 0 && !rules.CountRepeats {
		c.Notef("%s, which counts once (--count-repeats makes the count its weight)", repeats)
	}
	twoWay := fmt.Sprintf("%s in both directions", words.Count(changes.TwoWay, "link is given", "links are given"))
	switch symmetric := changes.Averaged || !weighted && 2*changes.TwoWay+changes.Loops == len(c.Links.From); {
	case c.Kind == Matrix && (symmetric || len(c.Links.From) == changes.Loops):
	case c.Kind == Matrix && weighted:
		c.Notef("the matrix is not symmetric, so each link's two directions were added")
	case c.Kind == Matrix:
		c.Notef("the matrix is not symmetric; a link in either direction counts once")
	case changes.Averaged:
		c.Notef("%s with the same weight, which counts once", twoWay)
	case changes.TwoWay > 0 && weighted:
		c.Notef("%s; since the directions don't agree throughout, their weights were added", twoWay)
	case changes.TwoWay > 0:
		c.Notef("%s; each counts once", twoWay)
	}
}

// A sorter remembers the last names that it sorted, since networks often share them.
type sorter struct {
	mutex         sync.Mutex
	names, sorted []string
	places        []int32
}

func (s *sorter) sort(names []string) (sorted []string, places []int32) {
	s.mutex.Lock()
	last, sorted, places := s.names, s.sorted, s.places
	s.mutex.Unlock()
	if areSame(last, names) {
		return sorted, places
	}
	if sorted, places = natural.Sort(names); slices.IsSorted(places) {
		sorted = names // one copy will do
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.names, s.sorted, s.places = names, sorted, places
	return sorted, places
}
