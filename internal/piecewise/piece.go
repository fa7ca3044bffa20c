package piecewise

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"

	"example.org/holdfast/detect"
	"example.org/holdfast/graph"
	"example.org/holdfast/inclusivity"
	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/ration"
	"example.org/holdfast/partition"
)

// A Piece is all that one network gives a study. It does not depend on the others, so
// pieces can be made at different times and on different machines, and then joined.
type Piece struct {
	Network
	Digest [sha256.Size]byte // of the graph
	// Partition and Repeatability, which is nil with fewer than two runs, are of Nodes.
	Partition     partition.Partition
	Repeatability []float64

	// These are as in [input.Network].
	Nodes     []string
	Positions map[string][]float64
	Declared  int
	Unnamed   bool
	Notices   []string
}

// Pieces reads and partitions the networks with some indices. It passes each piece to
// done as soon as it is made, from any goroutine. It holds one graph a thread at most,
// and fewer if the runtime's memory limit (GOMEMLIMIT) calls for it. OnRun is called
// o.Runs times a network, also for those given.
func Pieces(ctx context.Context, in *input.Inputs, networks []int, o detect.Options, done func(i int, p Piece) error) error {
	if err := o.Validate(); err != nil {
		return err
	}
	reader := ration.NewReader(ctx, in, networks, o.Threads)
	begun := make([]Piece, len(networks))
	return detect.AsFound(ctx, len(networks), reader.AtOnce, o, func(k int) (*graph.Graph, error) {
		n, err := reader.Read(ctx, networks[k])
		if err != nil {
			return nil, err
		}
		if err := check(n, o); err != nil {
			return nil, fmt.Errorf("%s: %w", in.Origin(networks[k]), err)
		}
		begun[k] = begin(n, o)
		ration.Tidy(begun[k].Links)
		return n.Graph, nil
	}, func(k int, found detect.Result) error {
		p := begun[k]
		begun[k] = Piece{}
		ration.Tidy(p.Links)
		p.finish(found)
		for range o.Runs - len(found.Runs) {
			if o.OnRun != nil {
				o.OnRun()
			}
		}
		return done(networks[k], p)
	})
}

// begin keeps neither the graph nor any series behind it.
func begin(n *input.Network, o detect.Options) Piece {
	p := Piece{
		Name: n.Name, Modularity: math.NaN(), Partition: n.Partition,
		Nodes: n.Nodes, Positions: n.Positions, Declared: n.Declared, Unnamed: n.Unnamed, Notices: n.Notices,
	}
	if g := n.Graph; g != nil {
		p.Links, p.Digest, p.Notices = g.LinkCount(), g.Digest(), append(p.Notices, advice(g, o)...)
	}
	return p
}

func (p *Piece) finish(found detect.Result) {
	if found.Runs != nil {
		p.Modularity, p.Partition = found.Modularity, found.Partition
	}
	for _, run := range found.Runs {
		p.Runs = append(p.Runs, Run{run.Modularity, run.Partition.Count()})
	}
	if len(found.Runs) > 1 {
		p.Repeatability = inclusivity.Against(p.Partition, found.Others())
	}
}

func check(n *input.Network, o detect.Options) error {
	switch {
	case n.Graph == nil && n.Partition.Present() == 0:
		return errors.New("no node has a community; leave this partition out, or check --missing")
	case n.Graph != nil && n.Graph.LinkCount() == 0:
		return fmt.Errorf("%w between two nodes, so it has no communities; leave it out, or see how it is read with holdfast inspect", detect.ErrNoLinks)
	case n.Graph != nil && n.Graph.Signed() && o.Method == detect.QCut:
		return fmt.Errorf("%w; use --negative drop or --negative abs, or another --method", detect.ErrSigned)
	}
	return nil
}

func advice(g *graph.Graph, o detect.Options) []string {
	positive, negative := g.TotalWeight()
	if nodes := float64(g.NodeCount()); o.Method == detect.Leiden && negative > positive && float64(g.LinkCount()) < nodes*nodes/8 {
		return []string{"most weight is negative, and Leiden keeps communities connected; --method louvain also groups nodes that only share enemies"}
	}
	return nil
}
