// Package memory makes large slices that are quick to jump about in.
package memory

import "unsafe"

// hugePage is the usual size of a huge page. A smaller slice gains nothing.
const hugePage = 2 << 20

// Make is make for slices of numbers. It asks for huge pages where the system gives
// them only on request. That saves most page faults and misses in address
// translation, which are half the cost of building or searching a large graph.
func Make[T any](length, capacity int) []T {
	s := make([]T, length, capacity)
	if pages := hugePages(s[:capacity], 2); pages != nil {
		adviseHuge(pages)
	}
	return s
}

// Release gives a long slice of numbers back to the system now, where the collector
// would wait for the heap to grow. Its elements are lost.
func Release[T any](s []T) {
	if pages := hugePages(s, 16); pages != nil {
		adviseUnneeded(pages)
	}
}

// hugePages returns the whole huge pages within s, or nil if it is shorter than so many.
func hugePages[T any](s []T, least int) []byte {
	var element T
	bytes := len(s) * int(unsafe.Sizeof(element))
	if bytes < least*hugePage {
		return nil
	}
	start := unsafe.Pointer(unsafe.SliceData(s))
	skip := int(-uintptr(start) % hugePage)
	return unsafe.Slice((*byte)(start), bytes)[skip : skip+(bytes-skip)/hugePage*hugePage]
}

// Double returns s with twice its capacity. Left to itself, append grows a long
// slice by a quarter, and so copies five times as much.
func Double[T any](s []T) []T { return append(Make[T](0, max(2*cap(s), 8)), s...) }

// Extended returns s with n more elements to be set, and doubles its capacity if it must.
func Extended[T any](s []T, n int) []T {
	if len(s)+n > cap(s) {
		s = append(Make[T](0, max(2*cap(s), len(s)+n)), s...)
	}
	return s[:len(s)+n]
}

// Resized returns s with length n, reusing its memory if it can. New memory is zero,
// and reused memory is as it was left.
func Resized[T any](s []T, n int) []T {
	if cap(s) < n {
		return Make[T](n, n+n/16) // the next size asked for is often a little more
	}
	return s[:n]
}

// Fetch starts to bring s into the processor's cache, and does not wait for it.
// Of a long slice it takes the start, since the processor then fetches the rest unasked.
func Fetch[T any](s []T) {
	var element T
	fetch(unsafe.Pointer(unsafe.SliceData(s)), min(len(s)*int(unsafe.Sizeof(element)), 1024))
}

// FetchAt is [Fetch] for the elements at some places.
func FetchAt[T any](s []T, places []int32) {
	var element T
	fetchAt(unsafe.Pointer(unsafe.SliceData(s)), int(unsafe.Sizeof(element)), places)
}
