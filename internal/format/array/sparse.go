package array

import (
	"context"
	"fmt"
	"math"
	"slices"

	"example.org/holdfast/graph"
	"example.org/holdfast/internal/memory"
	"example.org/holdfast/internal/radix"
	"example.org/holdfast/internal/words"
)

// Entries are those of a matrix, from row to column, in any order. Repeated ones add,
// unless there are no weights.
type Entries struct {
	graph.List
	// Symmetric says that each entry also stands for its mirror image, which is not listed.
	Symmetric bool
}

// Coordinates reads a sparse matrix from vectors of rows, columns (both from 0) and values.
func Coordinates(ctx context.Context, shape []int, rows, columns, values *Array) (e Entries, err error) {
	if rows.Len() != values.Len() || columns.Len() != values.Len() {
		return e, Damaged("there are %d rows and %d columns for %d values", rows.Len(), columns.Len(), values.Len())
	}
	if e.From, err = rows.indices(ctx, shape[0]); err != nil {
		return e, err
	}
	if e.To, err = columns.indices(ctx, shape[1]); err != nil {
		return e, err
	}
	return e, e.weigh(ctx, values)
}

// Compressed reads a sparse matrix in which the entries of row i, or of column i, are
// those from starts[i] to starts[i+1] in indices and values.
func Compressed(ctx context.Context, shape []int, byColumn bool, starts, indices, values *Array) (e Entries, err error) {
	lines, length := shape[0], shape[1]
	if byColumn {
		lines, length = length, lines
	}
	if starts.Len() != lines+1 {
		return e, Damaged("there are %d offsets for %d rows or columns", starts.Len(), lines)
	}
	// Opening first shows that the indices which the offsets count are really there.
	view, err := indices.open(ctx)
	if err != nil {
		return e, err
	}
	defer view.Close()
	if e.From, err = starts.expand(ctx, min(indices.Len(), values.Len())); err != nil {
		return e, err
	}
	if e.To, err = indices.head(len(e.From)).indices(ctx, length); err != nil {
		return e, err
	}
	if byColumn {
		e.From, e.To = e.To, e.From
	}
	return e, e.weigh(ctx, values.head(len(e.From)))
}

// head leaves out the spare room at the end of a vector.
func (a *Array) head(length int) *Array {
	short := *a
	short.Shape = []int{length}
	return &short
}

// expand turns offsets, none above limit, into the row or column of each entry.
func (a *Array) expand(ctx context.Context, limit int) ([]int32, error) {
	if err := checkEntries(limit); err != nil {
		return nil, err
	}
	lines, line := memory.Make[int32](0, limit), int32(-1)
	err := a.eachNumber(ctx, func(offsets []float64) error {
		for _, end := range offsets {
			if end != math.Trunc(end) || end < float64(len(lines)) || end > float64(limit) || line < 0 && end != 0 {
				return Damaged("offset %d is %v, but they must rise from 0 to at most %d", line+2, end, limit)
			}
			run := lines[len(lines):int(end)]
			for i := range run {
				run[i] = line
			}
			lines = lines[:int(end)]
			line++
		}
		return nil
	})
	return lines, err
}

func (a *Array) indices(ctx context.Context, limit int) ([]int32, error) {
	if err := checkEntries(a.Len()); err != nil {
		return nil, err
	}
	var all []int32
	values := make([]float64, min(a.Len(), blockBytes/8))
	err := a.blocks(ctx, len(values), func(first int, raw []byte) error {
		if first == 0 {
			all = memory.Make[int32](a.Len(), a.Len())
		}
		block := all[first:][:len(raw)/a.Element.Size]
		if a.Element.Class == Int && a.Element.Size == 4 && copyIndices(block, raw, limit) {
			return nil
		}
		a.Element.decode(values[:len(block)], raw)
		for i, value := range values[:len(block)] {
			index := int32(value)
			if float64(index) != value || index < 0 || int(index) >= limit {
				return Damaged("entry %d has the index %v, outside 0 to %d", first+i+1, value, limit-1)
			}
			block[i] = index
		}
		return nil
	})
	return all, err
}

// copyIndices takes the usual type as it is, and reports whether all are within the limit.
func copyIndices(indices []int32, raw []byte, limit int) bool {
	var highest uint32
	for i := range indices {
		index := little.Uint32(raw[4*i : 4*i+4])
		indices[i], highest = int32(index), max(highest, index)
	}
	return int64(highest) < min(int64(limit), math.MaxInt32)
}

func (e *Entries) weigh(ctx context.Context, values *Array) (err error) {
	if e.Weights, err = values.Numbers(ctx); err == nil && values.Element.Class == Bool {
		e.drop(func(i int) bool { return e.Weights[i] == 0 })
		e.Weights = nil // true twice is still true
	}
	return err
}

// drop removes some weighted entries, and returns how many.
func (e *Entries) drop(unwanted func(i int) bool) int {
	kept, all := 0, len(e.Weights)
	for i, weight := range e.Weights {
		if !unwanted(i) {
			e.From[kept], e.To[kept], e.Weights[kept] = e.From[i], e.To[i], weight
			kept++
		}
	}
	e.From, e.To, e.Weights = e.From[:kept], e.To[:kept], e.Weights[:kept]
	return all - kept
}

// Mirror lists the mirror image of each weighted entry off the diagonal, times sign.
func (e *Entries) Mirror(sign float64) {
	for i, weight := range e.Weights {
		if e.From[i] != e.To[i] {
			e.AddWeighted(int(e.To[i]), int(e.From[i]), sign*weight)
		}
	}
	e.Symmetric = false
}

// HasRepeats reports whether two entries share a row and a column.
func (e *Entries) HasRepeats() bool {
	if isRising(e.From, e.To) || isRising(e.To, e.From) {
		return false
	}
	places := make([]uint64, len(e.From))
	for i := range places {
		places[i] = place(e.From[i], e.To[i])
	}
	return len(slices.Compact(radix.Sorted(places, 0))) < len(places)
}

func place(major, minor int32) uint64 { return uint64(major)<<32 | uint64(minor) }

func isRising(major, minor []int32) bool {
	for i := 1; i < len(major); i++ {
		if place(major[i], minor[i]) <= place(major[i-1], minor[i-1]) {
			return false
		}
	}
	return true
}

func checkEntries(count int) error {
	if count > 2*graph.MaxLinks {
		return fmt.Errorf("there are more links than the limit of %s", words.Number(graph.MaxLinks))
	}
	return nil
}
