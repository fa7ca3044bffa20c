// Package radix sorts whole numbers in linear time.
package radix

import (
	"math/bits"

	"example.org/holdfast/internal/memory"
)

// maxDigitBits keeps the places that a pass writes to in the cache.
const maxDigitBits = 11

// Sorted returns keys in rising order of their bits from the given one up. Keys
// that are equal in those keep their order. It uses keys as scratch.
func Sorted(keys []uint64, fromBit int) []uint64 {
	var used uint64
	for _, key := range keys {
		used |= key
	}
	width := bits.Len64(used) - fromBit
	if width <= 0 {
		return keys
	}
	passes := (width-1)/min(bits.Len(uint(len(keys))), maxDigitBits) + 1
	digitBits := (width-1)/passes + 1
	sorted, next := memory.Make[uint64](len(keys), len(keys)), make([]int, 1<<digitBits)
	for pass := range passes {
		deal(keys, sorted, next, uint(fromBit+pass*digitBits))
		keys, sorted = sorted, keys
	}
	return keys
}

// deal sorts by one digit. next has a place for each of its values.
func deal(keys, sorted []uint64, next []int, shift uint) {
	mask := uint64(len(next) - 1)
	clear(next)
	for _, key := range keys {
		next[key>>shift&mask]++
	}
	start := 0
	for digit, count := range next {
		next[digit], start = start, start+count
	}
	for _, key := range keys {
		place := &next[key>>shift&mask]
		sorted[*place] = key
		*place++
	}
}
