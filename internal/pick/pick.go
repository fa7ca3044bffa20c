// Package pick takes items from slices by their places.
package pick

// Indices returns 0 to n−1.
func Indices(n int) []int {
	indices := make([]int, n)
	for i := range indices {
		indices[i] = i
	}
	return indices
}

// At returns the items at some indices.
func At[T any](items []T, indices []int) []T {
	picked := make([]T, len(indices))
	for i, index := range indices {
		picked[i] = items[index]
	}
	return picked
}

// Spread returns up to limit of some items, evenly spaced from the first to the last.
func Spread[T any](items []T, limit int) []T {
	if len(items) <= limit {
		return items
	}
	kept := make([]T, limit)
	for i := range kept {
		kept[i] = items[i*(len(items)-1)/max(limit-1, 1)]
	}
	return kept
}
