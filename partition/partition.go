// Package partition holds divisions of nodes into communities, and compares them.
//
// A [Partition] is canonical: it does not remember what its communities were
// called, so renaming labels changes no result. A [Table] is the contingency
// table of two partitions, from which every comparison is read. Start with [New] and [Compare].
package partition

import (
	"cmp"
	"slices"
)

// Absent is the label of a node that has no community.
const Absent = -1

// A Partition gives each of the nodes 0, 1, ... a community or [Absent].
// Communities are numbered from 0 by falling size; of two equal ones, the one
// with the first node comes first. A Partition never changes.
type Partition struct {
	labels  []int32
	sizes   []int32
	present int
	views   *views
}

// New returns the partition in which nodes with equal labels share a community.
// A negative label means absent. The labels are not changed or kept.
func New[Label ~int | ~int32 | ~int64](labels []Label) Partition {
	p := Partition{labels: make([]int32, len(labels))}
	// Labels are mostly small, so a slice numbers them; a map takes the rest.
	var highest Label
	for _, label := range labels {
		highest = max(highest, label)
	}
	small := make([]int32, min(int64(highest), int64(len(labels)))+1)
	large := map[Label]int32{}
	var sizes []int32
	for v, label := range labels {
		if label < 0 {
			p.labels[v] = Absent
			continue
		}
		isSmall := int64(label) < int64(len(small))
		var number int32 // from 1, in order of first node
		if isSmall {
			number = small[label]
		} else {
			number = large[label]
		}
		if number == 0 {
			sizes = append(sizes, 0)
			number = int32(len(sizes))
			if isSmall {
				small[label] = number
			} else {
				large[label] = number
			}
		}
		p.labels[v] = number - 1
		sizes[number-1]++
		p.present++
	}
	p.rankBySize(sizes)
	p.views = newViews(p)
	return p
}

func (p *Partition) rankBySize(sizes []int32) {
	order := make([]int32, len(sizes))
	for c := range order {
		order[c] = int32(c)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(sizes[b], sizes[a]), cmp.Compare(a, b)) })
	rank := make([]int32, len(sizes))
	p.sizes = make([]int32, len(sizes))
	for r, c := range order {
		rank[c], p.sizes[r] = int32(r), sizes[c]
	}
	for v, c := range p.labels {
		if c != Absent {
			p.labels[v] = rank[c]
		}
	}
}

// Len returns the number of nodes, present or absent.
func (p Partition) Len() int { return len(p.labels) }

// Present returns the number of nodes that have a community.
func (p Partition) Present() int { return p.present }

// Count returns the number of communities.
func (p Partition) Count() int { return len(p.sizes) }

// Label returns v's community, or [Absent].
func (p Partition) Label(v int) int { return int(p.labels[v]) }

// Labels returns each node's community. The slice is read-only.
func (p Partition) Labels() []int32 { return p.labels }

// Sizes returns each community's number of nodes. The slice is read-only.
func (p Partition) Sizes() []int32 { return p.sizes }

// Equal reports whether two partitions group the same nodes in the same way.
func (p Partition) Equal(q Partition) bool { return slices.Equal(p.labels, q.labels) }

// Embed returns p among another set of nodes: each node v that is present becomes
// positions[v], which must all differ, and all other nodes are absent.
func (p Partition) Embed(nodes int, positions []int32) Partition {
	if nodes == p.Len() && p.present == nodes && slices.IsSorted(positions) {
		return p
	}
	labels := slices.Repeat([]int32{Absent}, nodes)
	for v, c := range p.labels {
		if c != Absent {
			labels[positions[v]] = c
		}
	}
	return New(labels)
}
