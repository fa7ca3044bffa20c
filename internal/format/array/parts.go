package array

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.org/holdfast/graph"
	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/words"
)

// A part is one network within the chosen variables.
type part struct {
	name     string
	position int // from 0, in its variable
	nodes    int
	array    *Array
	columns  []*Array // of an edge list
}

// parts cuts the chosen variables into networks.
func (l *lister) parts(ctx context.Context, chosen []*Array) (parts []part, err error) {
	pieces := chosen
	if len(chosen) == 1 {
		pieces, err = l.cut(ctx, chosen[0])
	} else {
		err = checkNetworks(len(chosen))
	}
	if err != nil {
		return nil, err
	}
	for position, a := range pieces {
		p := part{name: strconv.Itoa(position + 1), position: position, array: a}
		if len(chosen) > 1 {
			p.name = a.Name
		}
		if a == nil {
			continue
		}
		if p.nodes = l.nodesOf(a); l.kind == format.Edges {
			p.columns = l.oriented(a).Split(true)
		}
		if p.nodes > graph.MaxNodes {
			return nil, fmt.Errorf("%s has more nodes than the limit of %s", a, words.Number(graph.MaxNodes))
		}
		parts = append(parts, p)
	}
	return parts, nil
}

// nodesOf returns the number of nodes in one network, or 0 where only reading it can tell.
func (l *lister) nodesOf(a *Array) int {
	switch l.kind {
	case format.Edges:
		return 0
	case format.Partitions:
		return a.Len()
	case format.Series:
		return l.oriented(a).Shape[1]
	}
	return a.Shape[0]
}

// cut returns the networks in one variable, with nil at any position that has none.
func (l *lister) cut(ctx context.Context, a *Array) ([]*Array, error) {
	switch {
	case a.Form == Unreadable:
		return nil, a.unreadable()
	case l.isSingle(a):
		return []*Array{a}, l.checkUnlikeEdges(ctx, a)
	case a.Form == Cell && l.mayHold(a):
		return l.cutCell(a)
	case a.Form != Dense || a.Len() < 2:
	case l.kind == format.Partitions && len(a.Shape) == 2:
		table := l.oriented(a)
		l.NoteIfTurned(a.String(), table.Shape[1], table.Shape[0])
		if err := checkNetworks(table.Shape[1]); err != nil {
			return nil, fmt.Errorf("%s: %w; if each row is a network, add --transpose", a, err)
		}
		return table.Split(true), nil
	case l.kind == format.Matrix && len(a.Shape) == 3 && a.IsNumbers():
		return l.cutStack(ctx, a)
	case l.kind == format.Series && len(a.Shape) == 3 && a.IsNumbers():
		return l.cutSeries(a)
	}
	return nil, l.noneAmong([]*Array{a})
}

// isSingle reports whether an array is exactly one network.
func (l *lister) isSingle(a *Array) bool {
	switch l.kind {
	case format.Edges:
		return a.Form == Dense && l.isEdgeList(a)
	case format.Partitions:
		return a.Form == Dense && a.isVector()
	case format.Series:
		return a.isSeries()
	}
	return (a.IsNumbers() || a.Form == Sparse) && len(a.Shape) == 2 && a.Shape[0] == a.Shape[1] && a.Shape[0] > 1
}

func (l *lister) isEdgeList(a *Array) bool {
	shape := l.oriented(a).Shape
	return len(shape) == 2 && shape[0] > 0 && (shape[1] == 2 || shape[1] == 3)
}

// oriented returns a table with a row a node, link or time point.
func (l *lister) oriented(a *Array) *Array {
	if l.Transpose {
		return a.transposed()
	}
	return a
}

// checkUnlikeEdges refuses a matrix so small that it could be two or three links.
func (l *lister) checkUnlikeEdges(ctx context.Context, a *Array) error {
	if l.As != "" || a.Form != Dense || a.Element.Class == Bool || !l.isEdgeList(a) {
		return nil
	}
	if symmetric, err := a.isSymmetric(ctx); symmetric || err != nil {
		return a.placed(err)
	}
	for _, column := range l.oriented(a).Split(true)[:2] {
		ends, err := column.Numbers(ctx)
		if err != nil || slices.ContainsFunc(ends, func(v float64) bool { return v < 0 || v != math.Trunc(v) }) {
			return a.placed(err)
		}
	}
	return fmt.Errorf("%s could be a matrix or an edge list; say which with --as matrix or --as edges", a)
}

func (l *lister) cutCell(cell *Array) ([]*Array, error) {
	if err := checkNetworks(len(cell.Children)); err != nil {
		return nil, cell.placed(err)
	}
	pieces := make([]*Array, len(cell.Children))
	var empty []string
	for position := range pieces {
		switch a := cell.element(position); {
		case l.isSingle(a):
			pieces[position] = a
		case a.Len() == 0:
			empty = append(empty, strconv.Itoa(position+1))
		case a.Form == Unreadable:
			return nil, a.unreadable()
		default:
			example := cell.element(slices.IndexFunc(cell.Children, l.mayHold))
			return nil, fmt.Errorf("%s holds %s, which is not one network; choose an element, as in --variable %s", cell, a, words.Quote(example.Name))
		}
	}
	if len(empty) > 0 {
		l.notef("passed over what is empty in %s: number %s", cell, words.List(empty, 8))
	}
	if len(pieces) > 1 && !cell.isVector() {
		l.notef("the networks in %s are numbered down its columns, as MATLAB does", cell)
	}
	return pieces, nil
}

// cutStack cuts a 3-D array along the axis that leaves square matrices.
func (l *lister) cutStack(ctx context.Context, a *Array) ([]*Array, error) {
	nodes := a.Shape[1]
	first, last := a.Shape[2] == nodes, a.Shape[0] == nodes
	if nodes < 2 || !first && !last {
		return nil, l.noneAmong([]*Array{a})
	}
	if err := checkNetworks(a.Len() / nodes / nodes); err != nil {
		return nil, a.placed(err)
	}
	if first != last {
		return a.Split(last), nil
	}
	// A cube that is symmetric both ways gives the same networks either way.
	for _, last := range []bool{a.ColumnMajor, !a.ColumnMajor} {
		pieces := a.Split(last)
		symmetric, err := areSymmetric(ctx, pieces)
		if err != nil {
			return nil, a.placed(err)
		}
		if symmetric {
			axis := map[bool]string{false: "first", true: "last"}[last]
			l.notef("the networks in %s were taken along its %s axis, which makes them symmetric", a, axis)
			return pieces, nil
		}
	}
	return nil, fmt.Errorf("the networks in %s could lie along its first axis or its last, and neither makes them symmetric; save them as a cell array, or as members of an .npz file", a)
}

func areSymmetric(ctx context.Context, matrices []*Array) (bool, error) {
	for _, a := range matrices {
		if symmetric, err := a.isSymmetric(ctx); !symmetric {
			return false, err
		}
	}
	return true, nil
}

func checkNetworks(count int) error {
	if count > format.MaxNetworks {
		return fmt.Errorf("%s networks are more than the limit of %s", words.Number(count), words.Number(format.MaxNetworks))
	}
	return nil
}
