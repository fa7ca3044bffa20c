//go:build !purego

package memory

import "unsafe"

// CanFetch says whether [Fetch] does anything on this processor.
const CanFetch = true

//go:noescape
func fetch(start unsafe.Pointer, bytes int)

//go:noescape
func fetchAt(table unsafe.Pointer, size int, places []int32)
