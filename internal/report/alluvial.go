package report

import (
	"cmp"
	"fmt"
	"slices"

	"example.org/holdfast/internal/figure"
	"example.org/holdfast/internal/pick"
	"example.org/holdfast/internal/words"
	"example.org/holdfast/partition"
)

// The most that an alluvial chart has.
const (
	maxColumns = 48
	maxBlocks  = 24
	maxRibbons = 6000
)

// An alluvialColumn tells the page's script how to find a node's block.
type alluvialColumn struct {
	Division int `json:"division"`
	Own      int `json:"own"` // communities with a block of their own; the rest share the next
}

func (s *study) alluvialNetworks() []*division { return pick.Spread(s.timeline, maxColumns) }

// inOrder returns the networks in order of time, if they have one.
func (s *study) inOrder() []*division {
	if s.timeline != nil {
		return s.timeline
	}
	return s.networks
}

// ownBlocks counts the communities that are large enough for a block each. They come first.
func ownBlocks(p *division) (count int) {
	for count < min(p.Count(), maxBlocks) && p.Sizes()[count] > 1 {
		count++
	}
	return count
}

// A stack is one network's blocks.
type stack struct {
	*division
	own   int
	sizes []float64
	order []int       // of the blocks, from the top
	tops  []float64   // in nodes, from the middle of the chart
	flows [][]float64 // to the blocks of the next stack
}

func (s *stack) block(v int) int { return min(s.Label(v), s.own) }

func (s *stack) colour(block int) figure.Colour {
	if block == s.own {
		return figure.Other
	}
	return figure.Category(s.colours[block])
}

func newStacks(networks []*division) []*stack {
	stacks := make([]*stack, len(networks))
	for i, p := range networks {
		s := &stack{division: p, own: ownBlocks(p)}
		s.sizes = make([]float64, min(p.Count(), s.own+1))
		for c, size := range p.Sizes() {
			s.sizes[min(c, s.own)] += float64(size)
		}
		s.order, s.tops, stacks[i] = pick.Indices(len(s.sizes)), make([]float64, len(s.sizes)), s
	}
	for i, next := range stacks[1:] {
		s := stacks[i]
		for range s.sizes {
			s.flows = append(s.flows, make([]float64, len(next.sizes)))
		}
		for v := range s.Len() {
			if s.Label(v) != partition.Absent && next.Label(v) != partition.Absent {
				s.flows[s.block(v)][next.block(v)]++
			}
		}
	}
	return stacks
}

// pile sets the blocks' tops from their order, and returns the stack's height.
func (s *stack) pile(gap float64) float64 {
	height := -gap
	for _, size := range s.sizes {
		height += size + gap
	}
	top := -height / 2
	for _, block := range s.order {
		s.tops[block], top = top, top+s.sizes[block]+gap
	}
	return height
}

// follow orders the blocks by where most of their nodes lie in a neighbouring stack, so that few ribbons cross.
func (s *stack) follow(other *stack, flow func(own, others int) float64, gap float64) {
	places := make([]float64, len(s.sizes))
	for block := range places {
		sum, weight := 1e-6*s.tops[block], 1e-6
		for others, top := range other.tops {
			squared := flow(block, others) * flow(block, others)
			sum, weight = sum+squared*(top+other.sizes[others]/2), weight+squared
		}
		if places[block] = sum / weight; block == s.own {
			places[block] = 1e18
		}
	}
	slices.SortStableFunc(s.order, func(a, b int) int { return cmp.Compare(places[a], places[b]) })
	s.pile(gap)
}

func alluvial(networks []*division) *figure.Figure {
	stacks, nodes, blocks := newStacks(networks), 1, 1
	for _, s := range stacks {
		nodes, blocks = max(nodes, s.Present()), max(blocks, len(s.sizes))
	}
	gap, height := min(0.03, 0.25/float64(blocks))*float64(nodes), 0.0
	for _, s := range stacks {
		height = max(height, s.pile(gap))
	}
	for sweep := range 5 {
		for i := 1; i < len(stacks); i++ {
			if s, before := stacks[i], stacks[i-1]; sweep%2 == 0 {
				s.follow(before, func(own, others int) float64 { return before.flows[others][own] }, gap)
			} else {
				s, after := stacks[len(stacks)-1-i], stacks[len(stacks)-i]
				s.follow(after, func(own, others int) float64 { return s.flows[own][others] }, gap)
			}
		}
	}
	x := figure.Named("network", namesOf(networks))
	x.Low, x.High = -0.2, x.High-0.3
	p := figure.NewPlot(figure.Width, min(220+14*float64(blocks), 460), x, figure.Axis{Low: height * 0.52, High: -height * 0.51, Hidden: true})
	half := min(0.11, 7*(x.High-x.Low)/p.Area.W)
	least := leastFlow(stacks)
	for i, next := range stacks[1:] {
		drawRibbons(p, i, half, least, stacks[i], next)
	}
	for i, s := range stacks {
		for block, size := range s.sizes {
			p.Add(figure.Shape{
				Boxes: []figure.Box{p.Span(float64(i)-half, s.tops[block], float64(i)+half, s.tops[block]+size)}, Fill: s.colour(block),
				Key: fmt.Sprint(i, ":", block), Title: cut(s.name, 60) + ": " + words.Count(int(size), "node"),
			})
		}
	}
	if least > 1 {
		return figure.Stack("", p.Figure, figure.Note(fmt.Sprintf("Ribbons of fewer than %s are left out.", words.Count(int(least), "node"))))
	}
	return p.Figure
}

// leastFlow returns the fewest nodes that get a ribbon.
func leastFlow(stacks []*stack) float64 {
	var flows []float64
	for _, s := range stacks {
		flows = append(flows, slices.Concat(s.flows...)...)
	}
	if slices.Sort(flows); len(flows) <= maxRibbons {
		return 1
	}
	return flows[len(flows)-maxRibbons-1] + 1
}

func drawRibbons(p *figure.Plot, column int, half, least float64, from, to *stack) {
	const pieces = 10
	arrived := slices.Clone(to.tops)
	for _, a := range from.order {
		left := from.tops[a]
		for _, b := range to.order {
			flow := from.flows[a][b]
			if flow >= least {
				ring := make([]figure.Point, 2*pieces+2)
				for i := range pieces + 1 {
					t := float64(i) / pieces
					x, y := float64(column)+half+t*(1-2*half), left+t*t*(3-2*t)*(arrived[b]-left)
					ring[i], ring[len(ring)-1-i] = p.At(x, y), p.At(x, y+flow)
				}
				p.Add(figure.Shape{Rings: [][]figure.Point{ring}, Fill: from.colour(a).Faded(0.45), Key: fmt.Sprint(column, ":", a, ":", b), Title: words.Count(int(flow), "node")})
			}
			left, arrived[b] = left+flow, arrived[b]+flow
		}
	}
}
