//go:build !amd64 || purego

package memory

import "unsafe"

// CanFetch says whether [Fetch] does anything on this processor.
const CanFetch = false

func fetch(unsafe.Pointer, int) {}

func fetchAt(unsafe.Pointer, int, []int32) {}
