// Package ration decides how many networks can be in memory at once.
package ration

import (
	"cmp"
	"context"
	"math"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"sync/atomic"

	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/parallel"
)

// About what one search holds beside its graph.
const (
	searchBytesPerLink = 24
	searchBytesPerNode = 120
)

// A Reader reads networks for a loop that works on several at once.
type Reader struct {
	// AtOnce is how many fit in memory, from 1 to the number of threads.
	AtOnce int

	in     *input.Inputs
	probed int
	held   atomic.Pointer[input.Network]
}

// NewReader plans for some of the networks within the runtime's memory limit
// (GOMEMLIMIT). It learns what one needs by reading the one in the largest file.
func NewReader(ctx context.Context, in *input.Inputs, networks []int, threads int) *Reader {
	threads = parallel.NewPool(threads).Threads()
	r, limit := &Reader{AtOnce: threads, in: in}, debug.SetMemoryLimit(-1)
	if threads == 1 || len(networks) < 2 || limit == math.MaxInt64 {
		return r
	}
	r.probed = slices.MaxFunc(networks, func(a, b int) int { return cmp.Compare(in.FileSize(a), in.FileSize(b)) })
	live, before := heap()
	n, err := in.Read(ctx, r.probed)
	if err != nil {
		return r // the loop meets it again, in its turn
	}
	_, after := heap()
	var search int64
	if n.Graph != nil {
		search = searchBytesPerLink*int64(n.Graph.LinkCount()) + searchBytesPerNode*int64(n.Graph.NodeCount())
	}
	fit := fitting(limit-live, after-before, search*int64(threads))
	if r.AtOnce = min(fit, threads); fit > threads || r.probed == networks[0] {
		r.held.Store(n)
	}
	return r
}

// fitting leaves a quarter of what is free for results and for garbage not yet collected.
func fitting(free, each, searches int64) int {
	return int(min(max((free/4*3-searches)/max(each, 1), 1), math.MaxInt32))
}

// heap returns the bytes in use, and all that have ever been. What a read adds to
// the second is at least its peak.
func heap() (live, allocated int64) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64()), int64(samples[1].Value.Uint64())
}

// largeLinks is the size of network whose memory is worth a collection of its own.
const largeLinks = 1 << 22

// Tidy is for when a network of so many links has been read, or let go. It gives a large one's
// garbage back to the system now, or the next step could be built beside it.
func Tidy(links int) {
	if links >= largeLinks {
		debug.FreeOSMemory()
	}
}

// Read is [input.Inputs.Read].
func (r *Reader) Read(ctx context.Context, i int) (*input.Network, error) {
	if i == r.probed {
		if n := r.held.Swap(nil); n != nil {
			return n, nil
		}
	}
	return r.in.Read(ctx, i)
}
