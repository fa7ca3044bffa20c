// Package piecewise partitions networks one by one, and joins the pieces into a study. Package
// study is its public face; commands take the two steps apart, to resume and to share the work.
package piecewise

import (
	"context"
	"fmt"

	"example.org/holdfast/detect"
	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/parallel"
	"example.org/holdfast/internal/pick"
	"example.org/holdfast/partition"
)

// A Study is that of package study, which documents it.
type Study struct {
	Nodes         []string
	Networks      []Network
	Partitions    []partition.Partition
	Repeatability []float64
	Positions     map[string][]float64
	Notices       []input.Notice
}

// A Network is what remains of one after its graph is released.
type Network struct {
	Name       string
	Links      int
	Modularity float64 // of the kept run; NaN for a given partition
	Runs       []Run   // none for a given partition
}

// A Run is the outcome of one search for communities.
type Run struct {
	Modularity  float64
	Communities int
}

// Partition is [Pieces] and a [Joiner] for all the networks.
func Partition(ctx context.Context, in *input.Inputs, o detect.Options) (*Study, error) {
	j := NewJoiner(in.NewRoster().Names, in.Notices)
	all := pick.Indices(len(in.Names))
	inOrder := parallel.NewSequence(0, func(i int, p Piece) error {
		if err := j.Add(p); err != nil {
			return fmt.Errorf("%s: %w", in.Origin(i), err)
		}
		return nil
	})
	if err := Pieces(ctx, in, all, o, inOrder.Put); err != nil {
		return nil, err
	}
	return j.Finish(), nil
}
