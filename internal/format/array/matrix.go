package array

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.org/holdfast/graph"
	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/words"
)

// readMatrix reads a square array as a network. Names may be nil.
func readMatrix(ctx context.Context, a *Array, names []string) (*format.Content, error) {
	read := a.Entries
	if a.Form == Dense {
		read = a.nonzero
	}
	e, err := read(ctx)
	if err != nil {
		return nil, err
	}
	nodes := a.Shape[0]
	content := &format.Content{Kind: format.Matrix, Nodes: nodes, Names: names}
	if hasZeroOrNotFinite(e.Weights) {
		e.drop(func(i int) bool { return e.Weights[i] == 0 })
		for i, w := range e.Weights {
			if !isFinite(w) && e.From[i] != e.To[i] {
				return e.byRows(ctx, nodes, names, i)
			}
		}
		if dropped := e.drop(func(i int) bool { return !isFinite(e.Weights[i]) }); dropped > 0 {
			content.Notef("dropped %s on the diagonal", words.Count(dropped, "value that is not finite", "values that are not finite"))
		}
	}
	content.Links = e.List
	// Ones that are listed twice add up to a matrix that is not binary.
	if content.UnweightedIfBinary(); content.Links.Weights == nil && e.Weights != nil && e.HasRepeats() {
		content.Links.Weights = e.Weights
	}
	return content, nil
}

func isFinite(w float64) bool { return math.Abs(w) <= math.MaxFloat64 }

// hasZeroOrNotFinite is a loop of its own, since slices.ContainsFunc would make a call for each weight.
func hasZeroOrNotFinite(weights []float64) bool {
	for i := range weights {
		if size := math.Abs(weights[i]); !(size > 0 && size <= math.MaxFloat64) {
			return true
		}
	}
	return false
}

// nonzero lists the entries of a dense square matrix. It counts them first, which
// is quicker than growing the list.
func (a *Array) nonzero(ctx context.Context) (Entries, error) {
	count := 0
	err := a.eachNumber(ctx, func(values []float64) error {
		found := 0
		for _, w := range values {
			found += oneUnlessZero(w)
		}
		count += found
		return checkEntries(count)
	})
	if err != nil {
		return Entries{}, err
	}
	// Zeros are written too, and then overwritten, so the last needs a spare place.
	list := graph.List{From: make([]int32, count+1), To: make([]int32, count+1), Weights: make([]float64, count+1)}
	nodes, seen, kept := a.Shape[0], 0, 0
	err = a.eachNumber(ctx, func(values []float64) error {
		for len(values) > 0 {
			run := values[:min(len(values), nodes-seen%nodes)]
			kept = putRun(&list, kept, run, int32(seen/nodes), int32(seen%nodes))
			seen, values = seen+len(run), values[len(run):]
		}
		return nil
	})
	if err == nil && kept != count {
		err = errors.New("the file changed while it was read; run again")
	}
	if a.ColumnMajor {
		list.From, list.To = list.To, list.From
	}
	return Entries{From: list.From[:count], To: list.To[:count], Weights: list.Weights[:count]}, err
}

// putRun writes the nonzero values of part of a row at a place in list, and returns the next.
func putRun(list *graph.List, at int, run []float64, row, column int32) int {
	weights := list.Weights
	from, to := list.From[:len(weights)], list.To[:len(weights)]
	for i, w := range run {
		if at >= len(weights) {
			break
		}
		from[at], to[at], weights[at] = row, column+int32(i), w
		at += oneUnlessZero(w)
	}
	return at
}

// oneUnlessZero has no branch, which a thresholded matrix would make unpredictable.
func oneUnlessZero(w float64) int {
	magnitude := math.Float64bits(w) &^ (1 << 63)
	return int(-magnitude >> 63)
}

// byRows puts a matrix through the rules for NaN and infinity, one of which is the
// entry at odd. They look at every place, so a large sparse matrix is refused instead.
func (e *Entries) byRows(ctx context.Context, nodes int, names []string, odd int) (*format.Content, error) {
	if int64(nodes)*int64(nodes) > 1<<26+64*int64(len(e.From)) {
		return nil, fmt.Errorf("row %d, column %d is %v; replace it with a number, or leave it out for no link", e.From[odd]+1, e.To[odd]+1, e.Weights[odd])
	}
	if e.Symmetric {
		e.Mirror(1)
	}
	// Each row is a chain of its entries, numbered from 1.
	first, next := make([]int32, nodes), make([]int32, len(e.From))
	for i, v := range slices.Backward(e.From) {
		first[v], next[i] = int32(i+1), first[v]
	}
	var adjacency format.Adjacency
	row := make([]float64, nodes)
	for _, entry := range first {
		clear(row)
		for ; entry > 0; entry = next[entry-1] {
			row[e.To[entry-1]] += e.Weights[entry-1]
		}
		if err := cmp.Or(ctx.Err(), adjacency.AddRow(row)); err != nil {
			return nil, err
		}
	}
	return adjacency.Content(names)
}

// isSymmetric reports whether a dense square matrix is symmetric, but for rounding.
func (a *Array) isSymmetric(ctx context.Context) (bool, error) {
	values, err := a.Numbers(ctx)
	if err != nil {
		return false, err
	}
	var largest, asymmetry float64
	for row := range a.Shape[0] {
		for column := range row {
			there, back := values[a.index(row, column)], values[a.index(column, row)]
			if isFinite(there) && isFinite(back) {
				largest, asymmetry = max(largest, math.Abs(there)), max(asymmetry, math.Abs(there-back))
			} else if cmp.Compare(there, back) != 0 {
				return false, nil
			}
		}
	}
	return asymmetry <= 1e-6*largest, nil
}
