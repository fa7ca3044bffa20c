// Package natural sorts text as people do: 2 before 10.
package natural

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
)

// Order returns the indices of names in natural order: runs of digits compare by
// value and all else by bytes. Names such as 7 and 007, equal so far, compare by bytes,
// and those that are the same keep their order.
func Order(names []string) []int32 {
	if order := orderOfNumbers(names); order != nil {
		return order
	}
	type entry struct {
		head  uint64 // the first bytes of its key, which mostly decide
		index int32
	}
	entries, shared := make([]entry, len(names)), sharedStart(names)
	keys, starts := make([]byte, 0, 8*len(names)), make([]int, len(names)+1)
	for i, name := range names {
		keys = appendKey(keys, name[shared:])
		var head [8]byte
		copy(head[:], keys[starts[i]:])
		entries[i], starts[i+1] = entry{binary.BigEndian.Uint64(head[:]), int32(i)}, len(keys)
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.head != b.head {
			return cmp.Compare(a.head, b.head)
		}
		if order := bytes.Compare(keys[starts[a.index]:starts[a.index+1]], keys[starts[b.index]:starts[b.index+1]]); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(names[a.index], names[b.index]), cmp.Compare(a.index, b.index))
	})
	order := make([]int32, len(names))
	for i, e := range entries {
		order[i] = e.index
	}
	return order
}

// Sort returns names in [Order], and the new position of each.
func Sort(names []string) (sorted []string, positions []int32) {
	sorted, positions = make([]string, len(names)), make([]int32, len(names))
	for position, i := range Order(names) {
		sorted[position], positions[i] = names[i], int32(position)
	}
	return sorted, positions
}

// Distinct returns each different name once, in [Order].
func Distinct(names []string) []string {
	sorted, _ := Sort(names)
	return slices.Compact(sorted)
}

// sharedStart returns how many bytes all the names start with, short of any number that those run into.
func sharedStart(names []string) int {
	if len(names) == 0 {
		return 0
	}
	start := names[0]
	for _, name := range names {
		for !strings.HasPrefix(name, start) {
			start = start[:len(start)-1]
		}
	}
	return len(strings.TrimRight(start, "0123456789"))
}

// appendKey writes each run of digits after its length, so that keys sort as bytes.
func appendKey(key []byte, name string) []byte {
	for i := 0; i < len(name); {
		end := i
		for end < len(name) && name[end]-'0' <= 9 {
			end++
		}
		if end == i {
			key = append(key, name[i])
			i++
			continue
		}
		digits := strings.TrimLeft(name[i:end], "0")
		key = append(key, '0')
		for range len(digits) / 255 {
			key = append(key, 255)
		}
		key = append(append(key, byte(len(digits)%255)), digits...)
		i = end
	}
	return key
}

// orderOfNumbers is the usual case, in linear time: different numbers with few gaps.
// For any other it returns nil.
func orderOfNumbers(names []string) []int32 {
	var places []int32 // by value: the name's index plus 1, or 0 for none
	for i, name := range names {
		value, ok := Number(name)
		if !ok || value > 8*len(names) {
			return nil
		}
		if value >= len(places) {
			places = append(places, make([]int32, value+1-len(places))...)
		}
		if places[value] != 0 {
			return nil
		}
		places[value] = int32(i + 1)
	}
	order := places[:0]
	for _, place := range places {
		if place != 0 {
			order = append(order, place-1)
		}
	}
	return order
}

// Number returns the value of a name of up to nine digits with no needless zero.
// No two such names have the same value.
func Number[Text string | []byte](name Text) (value int, ok bool) {
	if len(name) == 0 || len(name) > 9 || name[0] == '0' && len(name) > 1 {
		return 0, false
	}
	for i := range len(name) {
		digit := name[i] - '0'
		if digit > 9 {
			return 0, false
		}
		value = 10*value + int(digit)
	}
	return value, true
}
