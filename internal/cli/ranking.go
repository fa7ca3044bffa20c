package cli

import (
	"cmp"
	"math"
	"slices"

	"example.org/holdfast/internal/result"
)

// mean is [result.Mean] of a value of each item.
func mean[T any](items []T, value func(T) float64) float64 {
	values := make([]float64, len(items))
	for i, item := range items {
		values[i] = value(item)
	}
	return result.Mean(values)
}

// sortFalling keeps items in order where their values differ only by rounding.
func sortFalling(items []int, value func(int) float64) {
	slices.SortFunc(items, func(a, b int) int {
		return cmp.Or(cmp.Compare(math.Round(1e10*value(b)), math.Round(1e10*value(a))), cmp.Compare(a, b))
	})
}

// ends lays out a ranking's top and bottom, or all of it if it is short.
func ends(ranked []int, shown int, header []string, row func(int) []any) string {
	var rows [][]any
	for place, item := range ranked {
		if place < shown || place >= len(ranked)-shown || len(ranked) == 2*shown+1 {
			rows = append(rows, row(item))
		} else if place == shown {
			rows = append(rows, append([]any{"..."}, slices.Repeat([]any{""}, len(header)-1)...))
		}
	}
	return columns(header, rows)
}
